"""Richese's No-Fields outside battle: shipping, moving, lending and revealing one (RIC-5, RIC-7, HWC-11)."""

from dune_model.game.components import RICHESE, Faction
from dune_model.game.fares import can_ship, has_guild_route, landing_places, promised_cargo
from dune_model.game.forces import open_to_shipment, reveal_no_field
from dune_model.game.geography import AROUND, HOMEWORLDS, NOWHERE, Location, Locations
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import World
from dune_model.game.phases.lulls import AfterLastTurn
from dune_model.game.phases.movement import March, Moving, destinations, regular_there
from dune_model.game.phases.shipment import Route, Shipment, Shipping, elite_in_reserve
from dune_model.game.ranges import no_field_can_leave
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Elite, Forces, Group
from dune_model.game.state import Board, Game, NoField, Phase
from dune_model.game.uses import Use
from dune_model.game.windows import check_interruption
from dune_model.spec import Frame, Span, action, anytime, known, require

WORTHS = (0, 3, 5)
BEFORE_BATTLE = (Phase.STORM, Phase.SPICE_BLOW, Phase.CHARITY, Phase.BIDDING, Phase.REVIVAL, Phase.SHIPMENT)


def is_available(board: Board, worth: int) -> bool:
    """One at a time, and never the same twice running."""
    return board.no_field is None and worth in WORTHS and worth != board.last_no_field


def worths() -> Span:
    return Span(0, 5)


def own_landings(game: Game, by: Faction) -> Locations:
    has_token = by is RICHESE and game.board.no_field is None and Use.CANCEL_NO_FIELD not in game.denied
    return landing_places(game, by) - HOMEWORLDS if has_token else NOWHERE


def escort_in_reserve(game: Game) -> Span:
    return Span(0, game.board.armies[RICHESE].reserves.regular if is_high(game.board, World.RICHESE) else 0)


@action(to=own_landings, worth=worths, regular=escort_in_reserve)
def ship_no_field(frame: Shipping, game: Game, by: Faction, to: Location, worth: NoField, regular: Forces) -> None:
    require(is_available(game.board, worth), Refusal.NOT_PLAYABLE)
    frame.declare(game, Shipment(by, Route.FROM_RESERVES, to, to, Group(regular), no_field=True))
    game.no_field = worth


@anytime(worth=worths)
def lend_no_field(frame: Shipping, game: Game, by: Faction, worth: NoField) -> None:
    require(by is RICHESE and game.board.ally[by] is frame.mover, Refusal.NO_SUCH_ABILITY)
    require(not game.traffic.no_field_lent and Use.CANCEL_NO_FIELD not in game.denied, Refusal.ALREADY_DONE)
    require(is_available(game.board, worth), Refusal.NOT_PLAYABLE)
    game.traffic.no_field_lent = True
    game.no_field = worth


def lent_landings(game: Game, by: Faction) -> Locations:
    return landing_places(game, by) - HOMEWORLDS if game.traffic.no_field_lent else NOWHERE


@action(to=lent_landings, elite=elite_in_reserve)
def ship_lent_no_field(frame: Shipping, game: Game, by: Faction, to: Location, elite: Elite) -> None:
    """Up to `elite` of the forces that fill it are elite, and more only if the regular ones run out."""
    frame.declare(game, Shipment(by, Route.FROM_RESERVES, to, to, Group(0, elite), no_field=True))


def escort_beside_it(game: Game, by: Faction) -> Span:
    return Span(0, 0) if game.board.no_field is None else regular_there(game, by, known(game.board.no_field))


def march_ends(game: Game, by: Faction) -> Locations:
    can_leave = no_field_can_leave(game.board, game.traffic, by)
    return destinations(game, by, known(game.board.no_field)) if can_leave else NOWHERE


@action(to=march_ends, regular=escort_beside_it)
def move_no_field(frame: Moving, game: Game, by: Faction, to: Location, regular: Forces) -> None:
    frame.set_out(game, March(known(game.board.no_field), to, Group(regular), True))


def crossing_ends(game: Game, by: Faction) -> Locations:
    if not no_field_can_leave(game.board, game.traffic, by) or not has_guild_route(game, by):
        return NOWHERE
    return open_to_shipment(game.board, by) - AROUND[known(game.board.no_field)]


@action(to=crossing_ends, regular=escort_beside_it)
def ship_no_field_across(frame: Shipping, game: Game, by: Faction, to: Location, regular: Forces) -> None:
    frame.declare(game, Shipment(by, Route.ACROSS, known(game.board.no_field), to, Group(regular), no_field=True))


def can_fill_no_field(game: Game) -> bool:
    """TRU-2."""
    forces = min(game.no_field, game.board.armies[RICHESE].reserves.regular)
    return can_ship(game, RICHESE, promised_cargo(game, RICHESE), less_forces=forces)


@anytime
def show_no_field(game: Game, by: Faction) -> None:
    """It waits until no window is open, since what is declared there may count on the reserves or the token."""
    require(by is RICHESE and game.board.no_field is not None, Refusal.NO_SUCH_ABILITY)
    check_interruption(game)
    is_calm = game.stack.top_is(AfterLastTurn) or not game.stack.parent_is(Frame)
    require(game.phase in BEFORE_BATTLE and is_calm, Refusal.WRONG_MOMENT)
    require(not game.traffic.flown.no_field, Refusal.WRONG_MOMENT)  # Its forces could be the second group (RCC-4).
    require(can_fill_no_field(game), Refusal.BREAKS_A_PROMISE)
    reveal_no_field(game)
