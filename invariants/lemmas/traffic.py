"""Shipment, movement and the board."""
