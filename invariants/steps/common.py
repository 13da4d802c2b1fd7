"""What holds of a step in any phase."""
