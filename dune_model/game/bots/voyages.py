"""Where a bot takes the mobile stronghold."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import PASS, Do, Order
from dune_model.game.components import IXIANS
from dune_model.game.factions.mobile_stronghold import MOORINGS, can_travel, course_ends, next_stops, surroundings
from dune_model.game.forces import occupied_by_any, side_of
from dune_model.game.geography import Location
from dune_model.game.state import Board


def place(me: Mind) -> Order:
    return Order(Do.PLACE_STRONGHOLD, to=me.any_place(1, MOORINGS))


def onward(me: Mind, board: Board, die: int, stop: Location | None) -> Location | None:
    """One border further, and to spice if there is some."""
    stops = next_stops(board, stop) - surroundings(board, stop)
    if not stops:
        return None
    return me.any_place(die, stops & board.spice.held() if stops & board.spice.held() else stops)


def sail(me: Mind, board: Board) -> Order:
    via = onward(me, board, 1, board.mobile_stronghold)
    then_via = onward(me, board, 2, via)
    ends = course_ends(board, via if then_via is None else then_via)
    if not ends or me.chance(3, 15):
        return PASS
    to = me.any_place(4, ends & board.spice.held() if ends & board.spice.held() else ends)
    allys = occupied_by_any(board, side_of(board, IXIANS).minus(IXIANS))
    spared = allys & board.spice.held() & surroundings(board, to)
    return Order(Do.MOVE_STRONGHOLD, via=via, then_via=then_via, to=to, spared=spared)


def relocate(me: Mind, board: Board) -> Order:
    if me.seat is not IXIANS or not me.specials or not can_travel(board):
        return PASS
    via = onward(me, board, 13, board.mobile_stronghold)
    ends = course_ends(board, via) & board.spice.held()
    return Order(Do.RELOCATE, card=me.specials.first(), via=via, to=ends.first()) if ends else PASS
