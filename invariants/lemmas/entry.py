"""Ambassadors and Terror."""
