"""The searches and the prover. All of them hand back the one result type."""
