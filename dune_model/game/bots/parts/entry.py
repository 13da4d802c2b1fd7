"""The bots' decisions about Ambassadors, Terror tokens and Tupile's probe."""

from dune_model.game.bots import embassies, terrors
from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, Do, Order
from dune_model.game.records.entry import Intrigue
from dune_model.game.state import Board
from dune_model.game.views import View


def answer(me: Mind, view: View, board: Board, intrigue: Intrigue) -> Order:
    order = embassies.answer(me, view, board)
    return terrors.answer(me, view, board, intrigue) if order.action is None else order


def interject(me: Mind, view: View, board: Board, intrigue: Intrigue) -> Order:
    targets = view.leeway.schemes.may_probe
    return Order(Do.PROBE, faction=targets.first(), counts_weapons=me.chance(1, 50)) if targets else NOTHING
