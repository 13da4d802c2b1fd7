"""Lots, Richese's and the Ixians' cards, and the market."""
