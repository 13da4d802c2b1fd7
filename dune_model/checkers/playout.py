"""One sampled game: who plays it, and how it ended. Both simulators make the same game of the same sitting."""

from enum import Enum, auto
from typing import Protocol

import attrs

from dune_model.spec.bots import Question
from dune_model.spec.judge import Judge
from dune_model.spec.properties import Property
from dune_model.spec.scenario import Scenario
from dune_model.spec.steps import Move
from dune_model.spec.symbols import Symbol
from dune_model.spec.walk import Walk

#: A game that has not ended after this many transitions has stalled.
MOST_TRANSITIONS = 100_000
#: Before one in this many answers of a bot, some bot may make an any-time move.
INTERJECTIONS = 8


@attrs.frozen
class Sitting:
    start: Walk
    seed: tuple[int, ...]
    #: The seats that bots take. The others play at random.
    levels: dict[Symbol, int] = attrs.Factory(dict)


class Ending(Enum):
    """In the order of simulate.c."""

    FINISHED = 0
    BROKEN = auto()
    BLOCKED = auto()  # by the scenario's limits
    STALLED = auto()
    REFUSED = auto()  # a bot's move was, or it had none


@attrs.frozen
class Playout:
    ending: Ending
    transitions: int
    actions: int
    broken: tuple[Property, ...] = ()


class Simulator(Protocol):
    judge: Judge
    scenario: Scenario
    #: The steps and the goals of all its games.
    fired: set[str]
    reached: set[str]
    #: What each census has counted in them.
    counted: set[tuple[str, Symbol]]

    @property
    def asked(self) -> Question:
        """The latest question to a bot."""

    def play(self, sitting: Sitting) -> Playout: ...

    def moves(self) -> list[Move]:
        """Every transition of the latest game."""
