"""One faction's move, and the end of its turn."""

from typing import Annotated

from dune_model.game.components import BENE_GESSERIT, FREMEN, NOBODY, Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.factions.bene_gesserit import FlipOffer, could_fight, offer_intrusion
from dune_model.game.forces import (
    group_in,
    has_ornithopters,
    lift,
    occupied,
    occupied_by_any,
    present,
    put,
    reach,
    settle_board,
    side_of,
    territories_of,
    wipe_out,
)
from dune_model.game.geography import AROUND, IN_SECTOR, NOWHERE, POLAR_SINK, REGION, Location, Locations
from dune_model.game.hands import unreserved
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Elite, Forces, Group
from dune_model.game.state import Board, Game
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Ability
from dune_model.spec import Event, Frame, Range, Span, action, automatic, decline, evolve, frame, require, value

#: Semuta Drug can bring Hajr back, but never to the faction that played it.
MOST_MOVES = 2


@value
class Moved(Event):
    by: Faction
    origin: Location
    to: Location
    group: Group

    def __str__(self) -> str:
        return f"{self.by} moves {self.group} from {self.origin} to {self.to}"


@frame(inside=())
class NextMover(Frame):
    """Its step is in shipping_order.py."""


def origins(game: Game, by: Faction) -> Locations:
    return present(game.board, by) - IN_SECTOR[game.board.storm]


def regular_there(game: Game, by: Faction, origin: Location) -> Span:
    return Span(0, group_in(game.board, by, REGION[origin][game.board.storm]).regular)


def elite_there(game: Game, by: Faction, origin: Location) -> Span:
    return Span(0, group_in(game.board, by, REGION[origin][game.board.storm]).elite)


def range_of(game: Game, by: Faction) -> int:
    """MOV-2, FRE-2."""
    if has_ornithopters(game.board, by):
        return 3
    return 2 if by is FREMEN and Use.CANCEL_RANGE not in game.denied else 1


def destinations(game: Game, by: Faction, origin: Location) -> Locations:
    return reach(game.board, by, origin, range_of(game, by)).minus(origin)


def shared_with_ally(board: Board, by: Faction) -> Locations:
    allys = territories_of(occupied_by_any(board, side_of(board, by).minus(by)))
    return territories_of(occupied(board, by) & allys).minus(POLAR_SINK)


@frame(inside=())
class Moving(Frame):
    mover: Faction
    moves: Annotated[int, Range(0, MOST_MOVES)]

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.mover) if self.moves > 0 else NOBODY

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.stack.replace(Moving(by, 0))

    @action
    def play_hajr(self, game: Game, by: Faction) -> None:
        """SPC-3. It comes before the move, since a pause after every move would only ask for this card."""
        require(Card.HAJR in unreserved(game, by), Refusal.NOT_PLAYABLE)
        require(self.moves < MOST_MOVES, Refusal.OVER_THE_LIMIT)
        game.stack.replace(Moving(by, self.moves + 1))
        discard(game, by, Cards.of(Card.HAJR), shown=True)

    @action(origin=origins, to=destinations, regular=regular_there, elite=elite_there)
    def move(self, game: Game, by: Faction, origin: Location, to: Location, regular: Forces, elite: Elite) -> None:
        """MOV-1. The group comes from `origin` first, and then from the sectors that are connected to it."""
        require(regular + elite > 0, Refusal.NOTHING_CHOSEN)
        if range_of(game, by) == 2 and to not in reach(game.board, by, origin, 1):
            game.stack.push(LongMarch(NOBODY, FREMEN, False, origin, to, Group(regular, elite)))
        else:
            self.march(game, origin, to, Group(regular, elite))

    def march(self, game: Game, origin: Location, to: Location, group: Group) -> None:
        board = game.board
        by = self.mover
        is_new_ground = not present(board, by) & AROUND[to]
        as_advisors = by is BENE_GESSERIT and origin in board.advising and is_new_ground and to is not POLAR_SINK
        moved = lift(board, by, origin, REGION[origin][board.storm], group)
        put(board, by, to, moved)
        if as_advisors:  # BEN-6
            board.advising |= AROUND[to]
        settle_board(board)
        game.log.announce(Moved(by, origin, to, moved))
        game.denied = game.denied.minus(Use.CANCEL_RANGE)
        game.stack.replace(evolve(self, moves=max(0, self.moves - 1)))
        if as_advisors and to in could_fight(board):
            game.stack.push(FlipOffer(BENE_GESSERIT, to))
        elif to not in AROUND[origin]:
            offer_intrusion(game, by, to)

    @automatic
    def end_turn(self, game: Game) -> None:
        """ALL-3. Of allies that were together already, the one that goes second must leave."""
        traffic = game.traffic
        doomed = shared_with_ally(game.board, self.mover)
        if game.board.ally[self.mover] not in traffic.done:
            doomed -= traffic.shared
        wipe_out(game, Factions.of(self.mover), doomed)
        traffic.done = traffic.done.plus(self.mover)
        traffic.mover = None
        traffic.shared = NOWHERE
        game.denied &= Uses.of(Use.CANCEL_TIMING)
        game.stack.replace(NextMover())


@frame(inside=Moving)
class LongMarch(Ability):
    """A Fremen move of two borders. If it is cancelled they choose again, with a range of one."""

    origin: Location
    to: Location
    group: Group

    def use(self) -> Use:
        return Use.CANCEL_RANGE

    def settle(self, game: Game) -> None:
        game.stack.top(Moving).march(game, self.origin, self.to, self.group)

    def forfeit(self, game: Game) -> None:
        game.denied = game.denied.plus(Use.CANCEL_RANGE)
