"""Hands, reservations and Karama attempts."""
