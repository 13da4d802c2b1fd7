"""Whole games of Dune, by bots and at random."""
