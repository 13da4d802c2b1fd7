"""One file for each card that does something outside a battle."""
