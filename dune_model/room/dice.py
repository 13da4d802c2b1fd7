"""A room's random generator, and the table's steps, which are all that uses it."""

import hashlib
from collections.abc import Iterator
from typing import Any

import attrs

from dune_model.spec.dice import Dice
from dune_model.spec.engine import Engine
from dune_model.spec.errors import Breach
from dune_model.spec.random_moves import random_move
from dune_model.spec.scenario import UNLIMITED

#: More steps of the table in a row than this are taken for a circle.
MOST_TABLE_STEPS = 10_000


@attrs.define
class SecretDice(Dice):
    """Each number is a hash of the key and a count, so no draw that a player sees tells anything of the next."""

    key: str = attrs.field(repr=False)
    rolled: int = 0

    def roll(self) -> int:
        self.rolled += 1
        return int.from_bytes(hashlib.sha256(f"{self.key}:{self.rolled}".encode()).digest())


def table_steps(engine: Engine, game: Any, dice: Dice) -> Iterator[Any]:
    """The state after each automatic and chance step, until a seat is waited for or the table has none."""
    for _ in range(MOST_TABLE_STEPS):
        weights = dict.fromkeys(engine.offered(game).values(), 1)
        if (tried := random_move(engine, game, engine.nobody, UNLIMITED, weights, dice)) is None:
            return
        if tried.error:
            raise Breach(f"{tried.step.name}: {tried.error}")
        yield (game := tried.after)
    raise Breach(f"the table made {MOST_TABLE_STEPS:,} steps without waiting for anybody")
