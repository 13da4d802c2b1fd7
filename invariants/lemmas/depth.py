"""How deep the stack can grow."""
