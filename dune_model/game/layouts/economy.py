"""The set-up keys for Charity, Revival and the market."""

from dune_model.game.keys import Key

KEYS: tuple[Key, ...] = ()
