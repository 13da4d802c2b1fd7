"""The bots' decisions about Shipment and Movement."""

from dune_model.game.bots import campaign
from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, Order
from dune_model.game.questions import Question
from dune_model.game.records.traffic import Traffic
from dune_model.game.state import Board, Table
from dune_model.game.uses import Use
from dune_model.game.views import View


def answer(me: Mind, view: View, table: Table, board: Board, traffic: Traffic) -> Order:
    if view.prompt.question is Question.SHIP:
        return campaign.ship(me, board, view.leeway.passage, Use.CANCEL_ROUTE not in view.denied)
    if view.prompt.question is Question.MOVE:
        return campaign.move(me, board, view.leeway.passage.borders, view.prompt.count)
    return NOTHING


def interject(me: Mind, view: View, table: Table, board: Board, traffic: Traffic) -> Order:
    return NOTHING
