"""The set-up keys for set-up, the storm, spice and victory."""

from dune_model.game.keys import Key

KEYS: tuple[Key, ...] = ()
