"""Moments that scenarios name as `reach` goals, to show that they test what they are meant to."""

from dune_model.game.parts import modules_of

GOALS = modules_of(__name__)
