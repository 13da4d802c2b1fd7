"""The bots' decisions about a battle's aftermath."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, Order
from dune_model.game.records.aftermath import Reckoning
from dune_model.game.records.battle import Battle
from dune_model.game.state import Board, Table
from dune_model.game.views import View


def answer(me: Mind, view: View, table: Table, board: Board, battle: Battle, reckoning: Reckoning) -> Order:
    return NOTHING


def interject(me: Mind, view: View, table: Table, board: Board, battle: Battle, reckoning: Reckoning) -> Order:
    return NOTHING
