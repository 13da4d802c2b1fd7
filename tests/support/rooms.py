"""Playing in a room from outside, and a small model that has a private step."""

import sys
from typing import Annotated

from dune_model.counterexamples.fault import ROOM, Fault, Patch, import_with
from dune_model.spec import (
    Array,
    Capacity,
    Event,
    Frame,
    Log,
    Model,
    Policy,
    Range,
    Rules,
    SetOf,
    Specification,
    Stack,
    Symbol,
    Who,
    action,
    anytime,
    chance,
    frame,
    state,
    value,
)
from dune_model.spec.codec import move_to_json
from dune_model.spec.dice import Dice
from dune_model.strategies.rooms import some_move

GAME = {"factions": ["atreides", "bene-gesserit", "emperor", "fremen", "guild", "harkonnen"], "phase": "setup"}


def patched_room(file, old, new):
    return import_with([Fault("a test's fault", "", "", (Patch(f"room/{file}.py", old, new),))], ROOM).Room


def next_move(room, pick):
    """A version and a move that the room would accept now, or None at the end. It looks behind the screens."""
    head, game = room._read()
    move = some_move(room._engine, game, Dice(head.revision, *str(pick).encode()))
    if move is None:
        return None
    version = room.view(move.by.id)["version"]
    # Another writer may have moved meanwhile.
    return (version, move_to_json(room._model.rules, move)) if room._read()[0] == head else next_move(room, pick)


class Seat(Symbol):
    LEFT, RIGHT = range(2)


class Seats(SetOf[Seat]):
    pass


Face = Annotated[int, Range(1, 6)]


@state
class DiceGame:
    noted: Array[Seat, bool]
    stack: Annotated[Stack, Capacity(2)]
    log: Log


@value
class Noted(Event):
    pass


@value
class Rolled(Event):
    face: Face


@frame(inside=None)
class Rolling(Frame):
    @chance
    def land(self, game: DiceGame, face: Face) -> None:
        game.log.announce(Rolled(face))
        game.stack.finish()


@frame(inside=())
class Turn(Frame):
    def waits_for(self, game: DiceGame) -> Seats:
        return Seats.of(Seat.LEFT)

    @action
    def roll(self, game: DiceGame, by: Seat) -> None:
        game.stack.push(Rolling())

    @anytime
    def note(self, game: DiceGame, by: Seat) -> None:
        game.noted[by] = not game.noted[by]
        game.log.tell(Seats.of(by), Noted())


def own_note(game: DiceGame, seat: Seat | None) -> bool:
    return seat is not None and game.noted[seat]


POLICY = Policy()
POLICY.label(DiceGame, "noted", to=Who.OWNER, rule="own")
POLICY.argument(Rolling.land, "face", to=Who.EVERYONE, rule="open")
POLICY.private(Turn.note)
DICE = Model(
    "dice",
    Rules(
        DiceGame, Seats, [sys.modules[__name__]], seated=lambda _: Seats.all(), is_over=lambda _: False, view=own_note
    ),
    Specification(),
    lambda setup, rulings: DiceGame(Array(dict.fromkeys(Seat, False)), Stack([Turn()]), Log()),
    POLICY,
)
