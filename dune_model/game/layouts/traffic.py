"""The set-up keys for Shipment and Movement."""

from dune_model.game.keys import Key

KEYS: tuple[Key, ...] = ()
