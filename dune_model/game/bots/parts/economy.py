"""The bots' decisions about Charity, Revival and the market."""

from dune_model.game.bots import revivals
from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.cards.amal import AMAL
from dune_model.game.questions import Question
from dune_model.game.records.economy import Commerce
from dune_model.game.state import Board, Table
from dune_model.game.views import View


def answer(me: Mind, view: View, table: Table, board: Board, commerce: Commerce) -> Order:
    if view.prompt.question is Question.AMAL:
        return Order(Do.PLAY_AMAL) if AMAL in me.cards and me.spice < 4 and not me.is_bound else PASS
    if view.prompt.question is Question.REVIVE:
        return revivals.revive(me, view.screen, board, view.leeway.allowance, view.prompt.count)
    return NOTHING


def interject(me: Mind, view: View, table: Table, board: Board, commerce: Commerce) -> Order:
    return NOTHING
