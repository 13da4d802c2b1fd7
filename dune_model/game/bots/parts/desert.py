"""The bots' decisions about set-up, the storm, spice and victory."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, Order
from dune_model.game.records.desert import Blow, Weather
from dune_model.game.state import Board, Table
from dune_model.game.views import View


def answer(me: Mind, view: View, table: Table, board: Board, weather: Weather, blow: Blow) -> Order:
    return NOTHING


def interject(me: Mind, view: View, table: Table, board: Board, weather: Weather, blow: Blow) -> Order:
    return NOTHING
