"""Comparing the rules with the recorded cases of another engine."""
