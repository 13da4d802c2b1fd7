"""The set-up keys for a battle, up to its result."""

from dune_model.game.keys import Key

KEYS: tuple[Key, ...] = ()
