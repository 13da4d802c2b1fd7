"""One file for each faction's abilities."""
