"""A case's position on a real table, and play from it through the engine."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from dune_model.conform import fields
from dune_model.conform.fields import Forces, field, group_of
from dune_model.conform.readings import LONE_ADVISORS, Readings
from dune_model.conform.records import Fields
from dune_model.game.components import BENE_GESSERIT, IXIANS, RICHESE, Faction
from dune_model.game.forces import deploy, settle_board
from dune_model.game.geography import AROUND, IN_SECTOR, SECTORS, Locations
from dune_model.game.rules import RULES
from dune_model.game.setups import start
from dune_model.game.state import Game, Phase
from dune_model.spec import Event, Frame, known
from dune_model.spec.codec import at
from dune_model.spec.engine import Engine
from dune_model.spec.errors import InputError, Refused
from dune_model.spec.steps import Kind, Move

E = TypeVar("E", bound=Event)
ENGINE = Engine(RULES)


class TurnedDown(Exception):
    """Our rules refuse what the other engine allowed."""


class Sitting:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.events: list[Event] = []

    def _apply(self, move: Move) -> None:
        self.game = ENGINE.apply(self.game, move)
        self.events += [entry.event for entry in self.game.log.entries]

    def play(self, by: Faction, action: str, **args: object) -> None:
        try:
            self._apply(Move(action, by, tuple(args[one.name] for one in RULES.actions[action].parameters)))
        except Refused as refusal:
            raise TurnedDown(f"our rules refuse {by.id}'s {action}: {refusal}") from None

    def is_at(self, *frames: type[Frame]) -> bool:
        return any(self.game.stack.top_is(frame) for frame in frames)

    def go_on(self, until: Callable[[], bool] = lambda: False) -> None:
        """Decline every offer, and make the plainest choice where there is none to decline."""
        while self.game.stack and not until():
            turns = ENGINE.turns(self.game)
            declines = [turn for turn in turns if turn.step.kind is Kind.DECLINE]
            self._apply(known(ENGINE.first_move(self.game, declines or turns)).move)

    def go_to(self, *frames: type[Frame]) -> None:
        self.go_on(lambda: self.is_at(*frames))

    def seen(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


def clear_sector(area: Locations) -> int:
    """Somewhere for the storm, in a case that it has no part in."""
    return next(sector for sector in range(SECTORS) if not IN_SECTOR[sector] & area)


def seat(factions: Iterable[Faction], phase: Phase, *, advanced: bool, **setup: object) -> Game:
    """An empty board, with the factions in storm order."""
    seated = list(dict.fromkeys(factions))
    names = [one.id for one in seated]
    level = "advanced" if advanced else "basic"
    empty: Fields = {name: {} for name in names}
    game = start({"factions": names, "game": level, "phase": phase.id, "turn": 2, "forces": empty} | setup, {})
    game.first_player = seated[0]
    return game


def place(game: Game, forces: Forces, readings: Readings = frozenset()) -> None:
    """Unlike a scenario's, this board need not be one that our rules could have led to."""
    board = game.board
    for owner, places in forces.items():
        for where, counts in places.items():
            if not board.armies[owner].reserves.holds(group_of(counts)):
                raise InputError(f"{owner.id} has more forces of one type than it owns in this game")
            deploy(board, owner, where, group_of(counts))
            if counts["no_field"]:  # A case never says what it is worth, so it is left at 0.
                if owner is not RICHESE or board.no_field is not None:
                    raise InputError("there is at most one No-Field, and it is Richese's")
                board.no_field = where
            if counts["advisors"]:
                if owner is not BENE_GESSERIT or not game.table.advanced:
                    raise InputError("advisors are Bene Gesserit's, in the Advanced game")
                if any(its["regular"] for other, its in places.items() if other in AROUND[where]):
                    raise InputError(f"{where}: fighters and advisors never share a territory")
                board.advising |= AROUND[where]
    if LONE_ADVISORS not in readings:
        settle_board(board)


def lay_out(
    given: Fields, phase: Phase, readings: Readings, *, advanced: bool, first: Iterable[Faction] = (), **setup: object
) -> Game:
    """For a case that gives the whole board."""
    forces = field(given, "board", fields.forces)
    for one in first:
        if one not in forces:
            raise InputError(f"board: {one.id} is missing")
    setup |= {"storm": field(given, "storm_sector", fields.sector), "alliances": given.get("alliances", [])}
    game = seat([*first, *forces], phase, advanced=advanced, **setup)
    game.board.mobile_stronghold = None
    if given.get("mobile_stronghold_at") is not None:
        if IXIANS not in forces:
            raise InputError("mobile_stronghold_at: it comes with the Ixians")
        game.board.mobile_stronghold = field(given, "mobile_stronghold_at", fields.location)
    with at("board"):
        place(game, forces, readings)
    with at("spice"):
        for where, amount in fields.spice(given.get("spice", {})).items():
            game.board.spice[where] = amount
    return game
