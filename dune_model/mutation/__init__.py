"""Mechanical mutants of the rules, and what the gate makes of them (docs/mutation.md)."""
