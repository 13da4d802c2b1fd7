"""One faction's move, and the end of its turn."""

from typing import Annotated

from dune_model.game.cards.baliset import BalisetOffer, baliset_could_answer
from dune_model.game.components import BENE_GESSERIT, CHOAM, IXIANS, NOBODY, Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.factions.bene_gesserit import FlipOffer, could_fight
from dune_model.game.factions.mobile_stronghold import offer_relocation
from dune_model.game.forces import (
    ecaz_pair,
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
from dune_model.game.geography import AROUND, HOMEWORLDS, NOWHERE, POLAR_SINK, REGION, TERRITORY, Location, Locations
from dune_model.game.hands import unreserved
from dune_model.game.phases.entry import enter
from dune_model.game.phases.lulls import AfterLanding, AfterLastTurn, BeforeArrival, BetweenTurns, OwnTurn
from dune_model.game.ranges import barred_to, free_group, move_ends, move_origins, plain_range
from dune_model.game.records.traffic import Flight, Flown
from dune_model.game.refusals import Refusal
from dune_model.game.roster import FORCES_EACH, Elite, Forces, Group
from dune_model.game.state import Board, Game
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Ability
from dune_model.spec import Event, Range, Span, action, automatic, decline, frame, require, value

#: A Hajr that comes back to its player can be played again, once the first of the two moves is made.
MOST_MOVES = 2
ORNITHOPTER = Card.RICHESE_ORNITHOPTER


@value
class March:
    origin: Location
    to: Location
    group: Group
    #: The No-Field goes along (RIC-5).
    no_field: bool = False


@value
class Moved(Event):
    by: Faction
    march: March

    def __str__(self) -> str:
        its = self.march
        return f"{self.by} moves {described(its.group, its.no_field)} from {its.origin} to {its.to}"


def described(group: Group, no_field: bool) -> str:
    if not no_field:
        return str(group)
    return f"a No-Field and {group}" if group.size() else "a No-Field"


@frame(inside=())
class NextMover(BetweenTurns):
    """Its step is in shipping_order.py."""


def origins(game: Game, by: Faction) -> Locations:
    return move_origins(game.board, by)


def destinations(game: Game, by: Faction, origin: Location) -> Locations:
    return move_ends(game.board, game.traffic, game.denied, by, origin) - HOMEWORLDS


def regular_there(game: Game, by: Faction, origin: Location) -> Span:
    return Span(0, free_group(game.board, game.traffic, by, origin).regular)


def elite_there(game: Game, by: Faction, origin: Location) -> Span:
    return Span(0, free_group(game.board, game.traffic, by, origin).elite)


def is_long(game: Game, by: Faction, origin: Location, to: Location) -> bool:
    """Whether it takes the range of Fremen or of a Cyborg."""
    return to not in reach(game.board, by, origin, plain_range(game.board, game.traffic, by))


def elite_marching(game: Game, by: Faction, origin: Location, to: Location) -> Span:
    return Span(int(by is IXIANS and is_long(game, by, origin, to)), elite_there(game, by, origin).high)


def shared_with_ally(board: Board, by: Faction) -> Locations:
    """ALL-3, ECA-2."""
    allys = territories_of(occupied_by_any(board, side_of(board, by).minus(by)))
    shared = territories_of(occupied(board, by) & allys).minus(POLAR_SINK)
    return shared & HOMEWORLDS if by in ecaz_pair(board) else shared


def tolerated(game: Game, mover: Faction) -> Locations:
    """An alliance that a token brings about in mid-turn finds the mover's forces where they stand."""
    is_new = game.board.ally[mover] is not game.traffic.ally
    return shared_with_ally(game.board, mover) if is_new else game.traffic.shared


@frame(inside=())
class Moving(OwnTurn, AfterLanding):
    mover: Faction
    moves: Annotated[int, Range(0, MOST_MOVES)]

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.mover) if self.moves > 0 else NOBODY

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        """In an Ornithopter's flight it gives up that move alone."""
        game.stack.replace(Moving(by, 0 if game.traffic.flight is None else max(0, self.moves - 1)))
        end_flight(game, by)

    @action
    def play_hajr(self, game: Game, by: Faction) -> None:
        """SPC-3. It comes before the move, since a pause after every move would only ask for this card."""
        require(Card.HAJR in unreserved(game, by), Refusal.NOT_PLAYABLE)
        require(self.moves < MOST_MOVES, Refusal.OVER_THE_LIMIT)
        game.stack.replace(Moving(by, self.moves + 1))
        discard(game, by, Cards.of(Card.HAJR), shown=True)

    @action(origin=origins, to=destinations, regular=regular_there, elite=elite_marching)
    def move(self, game: Game, by: Faction, origin: Location, to: Location, regular: Forces, elite: Elite) -> None:
        """MOV-1. The group comes from `origin` first, and then from the sectors that are connected to it."""
        require(regular + elite > 0, Refusal.NOTHING_CHOSEN)
        march = March(origin, to, Group(regular, elite))
        if is_long(game, by, origin, to):
            game.stack.push(LongMarch(NOBODY, by, False, march))
        else:
            self.set_out(game, march)

    def set_out(self, game: Game, march: March) -> None:
        game.stack.push(Approach(march))
        if march.to not in AROUND[march.origin] and baliset_could_answer(game, self.mover, march.to):
            game.stack.push(BalisetOffer(CHOAM, TERRITORY[march.to]))

    def arrive(self, game: Game, march: March) -> None:
        board = game.board
        traffic = game.traffic
        by = self.mover
        to = march.to
        traffic.shared = tolerated(game, by)
        traffic.ally = board.ally[by]
        is_new_ground = not present(board, by) & AROUND[to] and to is not POLAR_SINK
        as_advisors = by is BENE_GESSERIT and march.origin in board.advising and is_new_ground
        put(board, by, to, lift(board, by, march.origin, REGION[march.origin][board.storm], march.group))
        if march.no_field:
            board.no_field = to
        if as_advisors:  # BEN-6
            board.advising |= AROUND[to]
        settle_board(board)
        game.log.announce(Moved(by, march))
        game.denied = game.denied.minus(Use.CANCEL_RANGE)
        has_second_group = traffic.flight is Flight.FIRST_GROUP
        if not has_second_group:
            self.use_move(game)
        if to not in AROUND[march.origin]:
            enter(game, by, to, min(march.group.size() + int(march.no_field), FORCES_EACH))
        if as_advisors and to in could_fight(board):
            game.stack.push(FlipOffer(BENE_GESSERIT, to))
        if has_second_group:
            traffic.flight = Flight.SECOND_GROUP
            traffic.flown = Flown(to, march.group, march.no_field)
        else:
            end_flight(game, by)

    def use_move(self, game: Game) -> None:
        game.stack.replace(Moving(self.mover, max(0, self.moves - 1)))
        if self.mover is IXIANS and self.moves == 1:
            offer_relocation(game)

    def doomed(self, game: Game) -> Locations:
        return shared_with_ally(game.board, self.mover) - tolerated(game, self.mover)

    @automatic
    def end_turn(self, game: Game) -> None:
        """ALL-3."""
        traffic = game.traffic
        wipe_out(game, Factions.of(self.mover), self.doomed(game))
        traffic.done = traffic.done.plus(self.mover)
        traffic.mover = None
        traffic.ally = None
        traffic.shared = NOWHERE
        traffic.has_kulon = False
        game.denied &= Uses.of(Use.CANCEL_TIMING)
        game.stack.replace(NextMover())
        if traffic.done == game.table.seated and game.board.no_field is not None:
            game.stack.push(AfterLastTurn(NOBODY))


def end_flight(game: Game, by: Faction) -> None:
    """RCC-4. The card's window comes before whatever the last arrival sets off."""
    if game.traffic.flight is not None:
        game.traffic.flight = None
        game.traffic.flown = Flown()
        discard(game, by, Cards.of(ORNITHOPTER), shown=True)


@frame(inside=Moving)
class LongMarch(Ability):
    """A move of two borders by Fremen or with a Cyborg. If it is cancelled they choose again, with a range of one."""

    march: March

    def use(self) -> Use:
        return Use.CANCEL_RANGE

    def settle(self, game: Game) -> None:
        game.stack.top(Moving).set_out(game, self.march)

    def forfeit(self, game: Game) -> None:
        game.denied = game.denied.plus(Use.CANCEL_RANGE)


@frame(inside=Moving)
class Approach(BeforeArrival):
    """A move on its way. If a Baliset has barred it, the mover chooses again."""

    march: March

    @automatic
    def resume(self, game: Game) -> None:
        game.stack.finish()
        moving = game.stack.top(Moving)
        if self.march.to not in barred_to(game.traffic, moving.mover, self.march.origin):
            moving.arrive(game, self.march)
