"""The bots' decisions about Charity, Revival and the market."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, Order
from dune_model.game.records.economy import Commerce
from dune_model.game.state import Board, Table
from dune_model.game.views import View


def answer(me: Mind, view: View, table: Table, board: Board, commerce: Commerce) -> Order:
    return NOTHING


def interject(me: Mind, view: View, table: Table, board: Board, commerce: Commerce) -> Order:
    return NOTHING
