"""`rulings`: what each alternative keeps, alone and in pairs (docs/rulings.md)."""
