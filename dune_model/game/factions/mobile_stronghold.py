"""The Ixians' mobile stronghold: where it is placed, and how it moves."""

from dune_model.game.cards.special import Opportunity, SpecialKarama, attempt_special, has_special_karama
from dune_model.game.components import IXIANS, NOBODY, Card, Faction, Factions
from dune_model.game.forces import group_in, occupied, region_of, under_storm
from dune_model.game.geography import (
    ARRAKIS,
    BEYOND,
    MOBILE_STRONGHOLD,
    NOWHERE,
    STRONGHOLDS,
    Location,
    Locations,
)
from dune_model.game.hands import held_karamas
from dune_model.game.homeworlds import is_low
from dune_model.game.modules import World
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.desert_moments import AfterStorm, BeforeStorm
from dune_model.game.phases.lulls import AfterLanding, OwnTurn
from dune_model.game.phases.turn import PhaseEnds
from dune_model.game.state import Board, Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, Frame, action, frame, value

MOORINGS = ARRAKIS - STRONGHOLDS
SPICE_A_FORCE = 2


@value
class StrongholdPlaced(Event):
    at: Location

    def __str__(self) -> str:
        return f"the mobile stronghold points at {self.at}"


def place_mobile_stronghold(game: Game) -> None:
    """IXI-6: after the first storm."""
    if IXIANS in game.table.seated and game.board.mobile_stronghold is None:
        game.stack.push(PlacingStronghold())


@frame(inside=(PhaseEnds, AfterStorm))
class PlacingStronghold(Frame):
    def waits_for(self, game: Game) -> Factions:
        return Factions.of(IXIANS)

    def moorings(self) -> Locations:
        return MOORINGS

    @action(to=moorings)
    def place_stronghold(self, game: Game, by: Faction, to: Location) -> None:
        game.board.mobile_stronghold = to
        game.log.announce(StrongholdPlaced(to))
        game.stack.finish()


@value
class Course:
    """Each stop is at most one border from the one before."""

    via: Location | None
    then_via: Location | None
    to: Location
    #: Where the Ixians leave the spice lying.
    spared: Locations


@value
class StrongholdMoved(Event):
    course: Course

    def __str__(self) -> str:
        return f"the mobile stronghold moves to {self.course.to}"


def can_travel(board: Board) -> bool:
    """IXI-7, HWC-8."""
    is_manned = MOBILE_STRONGHOLD in occupied(board, IXIANS) - under_storm(board)
    return is_manned and board.mobile_stronghold is not None and not is_low(board, World.IX)


def surroundings(board: Board, place: Location | None) -> Locations:
    return NOWHERE if place is None else region_of(board, place)


def next_stops(board: Board, place: Location | None) -> Locations:
    found = surroundings(board, place)
    for one in surroundings(board, place):
        found |= BEYOND[one][board.storm]
    return found


def course_ends(board: Board, last: Location | None) -> Locations:
    start = board.mobile_stronghold
    if start is None or not can_travel(board):
        return NOWHERE
    return (next_stops(board, start if last is None else last) & MOORINGS).minus(start)


def spice_passed(game: Game, via: Location | None, then_via: Location | None, to: Location) -> Locations:
    """A step within a territory costs nothing (MAP-2), so it passes all the spice that a stop is connected to."""
    board = game.board
    passed = surroundings(board, board.mobile_stronghold) | surroundings(board, to)
    return (passed | surroundings(board, via) | surroundings(board, then_via)) & board.spice.held()


def travel(game: Game, course: Course) -> None:
    board = game.board
    load = SPICE_A_FORCE * group_in(board, IXIANS, Locations.of(MOBILE_STRONGHOLD)).size()
    before = board.spice.total()
    for place in spice_passed(game, course.via, course.then_via, course.to) - course.spared:
        board.spice[place] -= min(load, board.spice[place])
    board.mobile_stronghold = course.to
    game.log.announce(StrongholdMoved(course))
    if board.spice.total() < before:
        pay(game, BANK, IXIANS, before - board.spice.total(), Charge.EN_ROUTE)


def first_stops(game: Game, by: Faction) -> Locations:
    board = game.board
    if by is not IXIANS or not can_travel(board):
        return NOWHERE
    return next_stops(board, board.mobile_stronghold) - surroundings(board, board.mobile_stronghold)


def offer_stronghold_move(game: Game) -> None:
    """IXI-7: as the Storm phase opens, from turn 2."""
    if can_travel(game.board):
        game.stack.push(StrongholdOffer(IXIANS))


@frame(inside=BeforeStorm)
class StrongholdOffer(Offer):
    def second_stops(self, game: Game, via: Location | None) -> Locations:
        return next_stops(game.board, via) - surroundings(game.board, via)

    def ends(self, game: Game, via: Location | None, then_via: Location | None) -> Locations:
        return course_ends(game.board, via if then_via is None else then_via)

    @action(via=first_stops, then_via=second_stops, to=ends, spared=spice_passed)
    def move_stronghold(
        self, game: Game, by: Faction, via: Location | None, then_via: Location | None, to: Location, spared: Locations
    ) -> None:
        game.stack.replace(StrongholdMove(NOBODY, IXIANS, False, Course(via, then_via, to, spared)))


@frame(inside=BeforeStorm)
class StrongholdMove(Ability):
    course: Course

    def use(self) -> Use:
        return Use.CANCEL_STRONGHOLD_MOVE

    def settle(self, game: Game) -> None:
        travel(game, self.course)


def relocation_ends(game: Game, by: Faction, via: Location | None) -> Locations:
    return course_ends(game.board, via) if by is IXIANS else NOWHERE


def spice_passed_in_relocation(game: Game, via: Location | None, to: Location) -> Locations:
    return spice_passed(game, via, None, to)


@action(card=held_karamas, via=first_stops, to=relocation_ends, spared=spice_passed_in_relocation)
def relocate(
    frame: OwnTurn, game: Game, by: Faction, card: Card, via: Location | None, to: Location, spared: Locations
) -> None:
    attempt_special(game, Relocation(IXIANS, False, Course(via, None, to, spared)), by, card)


def offer_relocation(game: Game) -> None:
    if has_special_karama(game, IXIANS) and can_travel(game.board):
        game.stack.push(RelocationOffer(NOBODY, IXIANS))


@frame(inside=AfterLanding)
class RelocationOffer(Opportunity, OwnTurn):
    """After the Ixians' last move, which would otherwise end their turn."""


@frame(inside=OwnTurn)
class Relocation(SpecialKarama):
    """IXI-10."""

    course: Course

    def use(self) -> Use:
        return Use.RELOCATE

    def is_valid(self, game: Game) -> bool:
        return can_travel(game.board)

    def carry_out(self, game: Game) -> None:
        travel(game, self.course)
