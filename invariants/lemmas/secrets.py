"""What two paired states have in common."""
