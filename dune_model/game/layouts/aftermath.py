"""The set-up keys for a battle's aftermath."""

from dune_model.game.keys import Key

KEYS: tuple[Key, ...] = ()
