"""The set-up keys for Ambassadors and Terror tokens."""

from dune_model.game.keys import Key

KEYS: tuple[Key, ...] = ()
