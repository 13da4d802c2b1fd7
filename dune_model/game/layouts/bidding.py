"""The set-up keys for the auctions."""

from dune_model.game.keys import Key

KEYS: tuple[Key, ...] = ()
