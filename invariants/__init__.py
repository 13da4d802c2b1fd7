"""What must hold of Dune, and who may know what: the trusted specification."""
