"""Players that choose from their own view alone."""
