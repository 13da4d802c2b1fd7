"""What a bot does with No-Fields."""

from dune_model.game.bots.campaign import fee
from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.bots.sites import targets
from dune_model.game.components import RICHESE
from dune_model.game.factions.no_fields import BEFORE_BATTLE, is_available
from dune_model.game.forces import occupied_by_any, open_to_shipment, side_of, territories_of
from dune_model.game.geography import AROUND, HOMEWORLDS, STRONGHOLDS, Location, Locations
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import World
from dune_model.game.questions import Question
from dune_model.game.ranges import move_ends, no_field_can_leave
from dune_model.game.records.traffic import Traffic
from dune_model.game.sights.traffic import Passage
from dune_model.game.state import Board
from dune_model.game.uses import Use, Uses
from dune_model.game.views import View
from dune_model.spec import known

#: What it may cost to ship one force between territories.
_DEAREST = 2


def pick(me: Mind, board: Board) -> int:
    """The largest, or now and then a bluff."""
    if is_available(board, 0) and me.chance(14, 20):
        return 0
    return 5 if is_available(board, 5) else 3


def worthwhile(me: Mind, board: Board, places: Locations) -> Locations:
    allys = occupied_by_any(board, side_of(board, me.seat).minus(me.seat))
    return places & targets(board) - HOMEWORLDS - territories_of(allys)


def ship(me: Mind, board: Board, traffic: Traffic, passage: Passage, denied: Uses, aim: Location | None) -> Order:
    """In place of the plain shipment to `aim` that it had in mind."""
    if me.is_bound:
        return NOTHING
    if passage.may_cross and no_field_can_leave(board, traffic, me.seat) and me.means >= _DEAREST:
        ends = worthwhile(me, board, open_to_shipment(board, me.seat) - AROUND[known(board.no_field)])
        if ends and me.chance(15, 70):
            return Order(Do.SHIP_NO_FIELD_ACROSS, to=me.any_place(16, ends))
    if me.seat is RICHESE and board.no_field is not None and me.chance(18, 40):  # That frees it for this shipment.
        return Order(Do.SHOW_NO_FIELD)
    places = worthwhile(me, board, passage.cargo.places)
    if not places or Use.CANCEL_NO_FIELD in denied:
        return NOTHING
    to = known(aim) if aim in places else me.any_place(16, places)
    if fee(me, passage, to, 1) > me.means:
        return NOTHING
    if traffic.no_field_lent:
        return Order(Do.SHIP_LENT_NO_FIELD, to=to, elite=board.armies[me.seat].reserves.elite)
    if me.seat is not RICHESE or board.no_field is not None or me.chance(17, 25):
        return NOTHING
    has_escort = is_high(board, World.RICHESE) and to in STRONGHOLDS and fee(me, passage, to, 3) <= me.means
    return Order(Do.SHIP_NO_FIELD, to=to, worth=pick(me, board), regular=2 * int(has_escort))


def move(me: Mind, view: View, board: Board, traffic: Traffic) -> Order:
    if not no_field_can_leave(board, traffic, me.seat) or not me.chance(
        14, 10 if board.no_field in STRONGHOLDS else 60
    ):
        return PASS
    ends = worthwhile(me, board, move_ends(board, traffic, view.denied, me.seat, known(board.no_field)))
    return Order(Do.MOVE_NO_FIELD, to=me.any_place(15, ends)) if ends else PASS


def interject(me: Mind, view: View, board: Board, traffic: Traffic) -> Order:
    if me.seat is not RICHESE or me.is_bound:
        return NOTHING
    is_shipping = view.prompt.question is Question.SHIP
    if board.no_field is not None:
        is_time = view.is_calm and view.phase in BEFORE_BATTLE and not traffic.flown.no_field
        return Order(Do.SHOW_NO_FIELD) if is_time and me.chance(14, 3) else NOTHING
    is_wanted = is_shipping and board.ally[RICHESE] is traffic.mover and not traffic.no_field_lent
    if is_wanted and Use.CANCEL_NO_FIELD not in view.denied:
        return Order(Do.LEND_NO_FIELD, worth=pick(me, board))
    return NOTHING
