"""The bots' decisions about Shipment and Movement."""

from dune_model.game.bots import campaign, feints, voyages
from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.cards.baliset import choams_territories
from dune_model.game.cards.sapho import SAPHO
from dune_model.game.components import CHOAM, EMPEROR, GUILD, Card
from dune_model.game.geography import STRONGHOLDS
from dune_model.game.homeworlds import is_high, is_low, natives
from dune_model.game.modules import World
from dune_model.game.phases.movement import ORNITHOPTER
from dune_model.game.questions import Question
from dune_model.game.records.traffic import Traffic
from dune_model.game.state import Board
from dune_model.game.views import View

_LULLS = (Question.SHIP, Question.MOVE, Question.GO_NOW, Question.SHIPPING_ORDER)


def has_power(me: Mind, view: View, card: Card) -> bool:
    return me.seat is CHOAM and card in me.cards - view.barred_worthless


def ship(me: Mind, view: View, board: Board, traffic: Traffic) -> Order:
    order = campaign.ship(me, board, traffic, view.leeway.passage)
    feint = feints.ship(me, board, traffic, view.leeway.passage, view.denied, order.to)
    if feint.action is not None:
        return feint
    if order.action is Do.SHIP and me.seat is EMPEROR and board.shifted.size() > 0:
        return Order(
            Do.SHIP_FROM_BOTH,
            to=order.to,
            regular=order.regular,
            elite=order.elite,
            from_salusa=min(order.regular, board.shifted.regular),
            from_kaitain=min(order.elite, board.shifted.elite),
        )
    return order


def shift(me: Mind, board: Board, traffic: Traffic) -> Order:
    """The Emperor props up a low Kaitain, or leaves a guard on Salusa Secundus."""
    if me.seat is not EMPEROR or World.SALUSA_SECUNDUS not in board.worlds or traffic.flight is not None:
        return PASS
    spare = natives(board, World.SALUSA_SECUNDUS)
    if is_low(board, World.KAITAIN) and spare.size() > 0:
        return Order(Do.SHIFT_FORCES, world=World.KAITAIN, regular=spare.regular, elite=min(spare.elite, 1))
    if spare.size() < 2 and natives(board, World.KAITAIN).regular > 6:
        return Order(Do.SHIFT_FORCES, world=World.SALUSA_SECUNDUS, regular=2)
    return PASS


def move(me: Mind, view: View, board: Board, traffic: Traffic) -> Order:
    if has_power(me, view, Card.KULON) and not traffic.has_kulon and me.chance(11, 60):
        return Order(Do.PLAY_KULON)
    order = voyages.relocate(me, board)
    if order.action is Do.PASS:
        order = feints.move(me, view, board, traffic)
    if order.action is Do.PASS:
        order = campaign.move(me, board, traffic, view.denied, view.prompt.count)
    if order.action is Do.MOVE and ORNITHOPTER in me.cards:
        return Order(Do.PLAY_ORNITHOPTER, two_groups=view.leeway.passage.borders >= 3 or me.chance(12, 30))
    return shift(me, board, traffic) if order.action is Do.PASS else order


def answer(me: Mind, view: View, board: Board, traffic: Traffic) -> Order:
    prompt = view.prompt
    if prompt.question is Question.SHIP:
        return ship(me, view, board, traffic)
    if prompt.question is Question.MOVE:
        return move(me, view, board, traffic)
    if prompt.question is Question.PLACE_STRONGHOLD:
        return voyages.place(me)
    if prompt.question is Question.MOVE_STRONGHOLD:
        return voyages.sail(me, board)
    if prompt.question is Question.RELOCATE:
        return voyages.relocate(me, board)
    if prompt.question is Question.SHOW_NO_FIELD:  # Its forces collect more than the token would.
        return Order(Do.SHOW_NO_FIELD) if board.no_field in board.spice.held() or me.has_whim() else PASS
    if prompt.question is Question.BALISET:
        is_worth_it = prompt.about in me.rivals and (bool(prompt.places & STRONGHOLDS) or me.has_whim())
        return Order(Do.BAR_MOVE) if has_power(me, view, Card.BALISET) and is_worth_it else PASS
    if prompt.question is Question.SHIPPING_ORDER:  # Whoever goes last cannot be answered.
        return Order(Do.SHIP_WITH_SAPHO, first=me.has_whim()) if SAPHO in me.cards and me.chance(11, 30) else PASS
    return NOTHING


def interject(me: Mind, view: View, board: Board, traffic: Traffic) -> Order:
    question = view.prompt.question
    mover = traffic.mover
    if me.seat is GUILD and question is Question.SHIP and mover is not GUILD and traffic.licence is None:
        if is_high(board, World.JUNCTION) and me.chance(11, 40):
            return Order(Do.GRANT_LICENCE, half_price=mover not in me.rivals or me.has_whim())
    if question in _LULLS and SAPHO in me.cards and me.seat not in traffic.done and me.seat is not mover:
        return Order(Do.SHIP_WITH_SAPHO, first=me.has_whim())
    if question in _LULLS and has_power(me, view, Card.BALISET) and me.rivals - traffic.done and me.chance(12, 50):
        rival = me.any_faction(13, me.rivals - traffic.done)
        held = choams_territories(board) - traffic.barred[rival]
        if held:
            return Order(Do.PLAY_BALISET, faction=rival, territory=held.first())
    return feints.interject(me, view, board, traffic)
