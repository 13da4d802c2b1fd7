"""The bots' decisions about Shipment and Movement."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, Order
from dune_model.game.records.traffic import Traffic
from dune_model.game.state import Board, Table
from dune_model.game.views import View


def answer(me: Mind, view: View, table: Table, board: Board, traffic: Traffic) -> Order:
    return NOTHING


def interject(me: Mind, view: View, table: Table, board: Board, traffic: Traffic) -> Order:
    return NOTHING
