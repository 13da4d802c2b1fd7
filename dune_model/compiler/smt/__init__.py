"""The IR as formulas for Z3."""
