"""Replaying, shrinking, telling and storing what the searches find, and the seeded faults."""
