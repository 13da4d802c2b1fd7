"""Hypothesis machines that play any model."""
