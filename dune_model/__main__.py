"""`python -m dune_model`."""

from dune_model.cli import main

main()
