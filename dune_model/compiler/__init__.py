"""Python to one small IR, and the IR to C and to Z3."""
