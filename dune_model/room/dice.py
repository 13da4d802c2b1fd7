"""A room's random generator, and the table's steps, which are all that uses it."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from dune_model.spec.engine import Engine, next_values
from dune_model.spec.errors import Breach, Refused
from dune_model.spec.scenario import UNLIMITED
from dune_model.spec.steps import Move, Step
from dune_model.spec.symbols import Symbol

#: More steps of the table in a row than this are taken for a circle.
MOST_TABLE_STEPS = 10_000


@attrs.define
class Dice:
    """Each number is a hash of the key and a count, so no draw that a player sees tells anything of the next."""

    key: str = attrs.field(repr=False)
    rolled: int = 0

    def below(self, bound: int) -> int:
        self.rolled += 1
        # With 256 bits, the bias of the remainder is far too small to measure.
        return int.from_bytes(hashlib.sha256(f"{self.key}:{self.rolled}".encode()).digest()) % bound


def shuffled_moves(
    game: Any, step: Step, by: Symbol | None, below: Callable[[int], int], chosen: tuple[Any, ...] = ()
) -> Iterator[Move]:
    """A step's moves in random order. Each argument is drawn uniformly from its options, and only when needed."""
    if len(chosen) == len(step.parameters):
        yield Move(step.action, by, chosen)
        return
    options = list(next_values(game, step, by, UNLIMITED, chosen))
    while options:
        yield from shuffled_moves(game, step, by, below, (*chosen, options.pop(below(len(options)))))


def table_steps(engine: Engine, game: Any, dice: Dice) -> Iterator[Any]:
    """The state after each automatic and chance step, until a seat is waited for or the table has none."""
    for _ in range(MOST_TABLE_STEPS):
        if engine.waiting(game) or (game := _table_step(engine, game, dice)) is None:
            return
        yield game
    raise Breach(f"the table made {MOST_TABLE_STEPS:,} steps without waiting for anybody")


def _table_step(engine: Engine, game: Any, dice: Dice) -> Any:
    for step in engine.offered(game).values():
        for move in shuffled_moves(game, step, None, dice.below) if step.by_table else ():
            try:
                return engine.apply(game, move)
            except Refused:
                continue
    return None
