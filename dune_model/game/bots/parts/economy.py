"""The bots' decisions about Charity, Revival and the market."""

from dune_model.game.bots import market, revivals
from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.cards.amal import AMAL
from dune_model.game.questions import Question
from dune_model.game.records.economy import Commerce
from dune_model.game.state import Board
from dune_model.game.views import View


def answer(me: Mind, view: View, board: Board, commerce: Commerce) -> Order:
    question = view.prompt.question
    if question is Question.AMAL:
        return Order(Do.PLAY_AMAL) if AMAL in me.cards and me.spice < 4 and not me.is_bound else PASS
    if question is Question.MARKET:
        return market.deal(me, view.leeway.allowance, view.screen.spare_spice)
    if question is Question.TRADE:
        return market.answer_trade(me)
    if question is Question.INFLATE:
        return Order(Do.INFLATE, doubles=me.chance(1, 70)) if me.chance(2, 20) else PASS
    if question is Question.REVIVE:
        return revivals.revive(me, view.screen, board, commerce, view.leeway.allowance)
    if question is Question.REVIVAL_DECLARED:
        return revivals.object_to_revival(me, view, commerce)
    if question is Question.NAME_PRICE:
        return revivals.name_price(me, view.prompt)
    if question is Question.ACCEPT_PRICE:
        return Order(Do.ACCEPT_PRICE) if view.prompt.price <= me.spice else PASS
    if question is Question.DEPLOY_REVIVED:
        return revivals.deploy(me, view.prompt.places)
    return NOTHING


def interject(me: Mind, view: View, board: Board, commerce: Commerce) -> Order:
    order = revivals.use_recruits(me, board, commerce) if view.prompt.question is Question.REVIVE else NOTHING
    return market.cash_in(me) if order.action is None else order
