"""A verifier for hidden-information game engines, built around the rules of Dune."""
