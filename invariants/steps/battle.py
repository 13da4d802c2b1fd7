"""The steps of a battle and of its aftermath."""
