"""The set-up keys that belong to one part of the game. Each module lists its `KEYS`."""
