"""A game in a SQLite file, which several processes may play at once (docs/saves.md)."""

from dune_model.room.room import Receipt, Rejection, Room

__all__ = ["Receipt", "Rejection", "Room"]
