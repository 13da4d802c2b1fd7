"""The bots' decisions about the auctions."""

from dune_model.game.bots.auction import best_of, card_worth, limit, worst_of
from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.cards.gifts import DISTRANS
from dune_model.game.cards.nullentropy_box import BOX
from dune_model.game.cards.sapho import SAPHO
from dune_model.game.components import CACHE, RICHESE, WORTHLESS, Card, Cards
from dune_model.game.questions import Question
from dune_model.game.records.bidding import Auction, Method, Origin
from dune_model.game.state import Board
from dune_model.game.views import View

#: Only the Black Market may use the last.
_METHODS = (Method.ONCE_AROUND, Method.ONCE_AROUND_BACK, Method.SILENT, Method.ORDINARY)
#: The worth of a card that is not worth keeping.
_JUNK = 1


def any_card(me: Mind, die: int, among: Cards) -> Card:
    left = among
    for _ in range(me.roll(die, len(among))):
        left = left.minus(left.first())
    return left.first()


def holds_junk(me: Mind) -> bool:
    return bool(me.cards & WORTHLESS) or (bool(me.cards) and me.has_whim())


def answer(me: Mind, view: View, board: Board, auction: Auction) -> Order:
    question = view.prompt.question
    cards = view.prompt.cards
    if question in (Question.BID, Question.BLACK_MARKET, Question.ANNOUNCE_LOT):
        order = move_cards(me, view, board, auction)
        if order.action is not None:
            return order
    if question is Question.SEAL_BID:
        return Order(Do.SEAL_BID, amount=me.roll(2, 1 + max(0, min(limit(me, view.lot), me.means))))
    if question is Question.FIRST_CARD:
        return Order(Do.KEEP_FIRST_CARD, card=best_of(cards, me.cards))
    if question is Question.FILTER:  # What it leaves on top, it sees again next turn.
        if me.chance(1, 50):
            return Order(Do.PUT_BACK, card=best_of(cards, me.cards), on_top=True)
        return Order(Do.PUT_BACK, card=worst_of(cards))
    if question is Question.TECHNOLOGY:
        return Order(Do.USE_TECHNOLOGY) if holds_junk(me) else PASS
    if question is Question.SWAP_LOT:
        return Order(Do.SWAP_LOT, card=worst_of(me.cards))
    if question is Question.REPLACE_LOT:
        is_junk = cards <= me.cards and card_worth(cards.first(), me.cards - cards) <= _JUNK
        return Order(Do.REPLACE_LOT) if is_junk else PASS
    if question is Question.ASSIGN_BONUS:
        return Order(Do.ASSIGN_BONUS, faction=me.any_faction(1, view.prompt.factions))
    if question is Question.RUMMAGE:
        return Order(Do.TAKE_FROM_PILE, card=best_of(cards, me.cards))
    if question is Question.SHED:
        return Order(Do.SHED, card=worst_of(me.cards)) if view.prompt.count > 0 else Order(Do.SHED)
    return sell(me, view)


def sell(me: Mind, view: View) -> Order:
    question = view.prompt.question
    if question is Question.BLACK_MARKET:
        return Order(Do.OFFER_CARD, card=worst_of(me.cards), method=_METHODS[me.roll(1, 4)]) if holds_junk(me) else PASS
    if question is Question.ANNOUNCE_LOT:  # Early on, the others still have spice.
        return Order(Do.ANNOUNCE_LOT, first=me.chance(1, 65))
    if question is Question.PICK_LOT:
        return Order(Do.PICK_LOT, card=any_card(me, 1, view.prompt.cards))
    if question is Question.CHOOSE_METHOD:
        return Order(Do.CHOOSE_METHOD, method=_METHODS[me.roll(1, 3)])
    if question is Question.UNWANTED_LOT:
        return Order(Do.KEEP_LOT if view.leeway.stock.has_room else Do.REMOVE_LOT)
    return NOTHING


def interject(me: Mind, view: View, board: Board, auction: Auction) -> Order:
    return move_cards(me, view, board, auction) if view.prompt.question is Question.BID else NOTHING


def move_cards(me: Mind, view: View, board: Board, auction: Auction) -> Order:
    """It does all this in Bidding, where every hand's size is known and no promise binds."""
    stock = view.leeway.stock
    is_under_way = auction.leader is not None or bool(auction.passed | auction.defaulted)
    if me.specials and stock.cache and stock.can_pay_for_cache and me.chance(11, 60):
        return Order(Do.BUY_FROM_CACHE, card=me.specials.first(), wanted=any_card(me, 12, stock.cache))
    if BOX in me.cards and stock.may_open_box and me.chance(13, 20):
        return Order(Do.OPEN_BOX)
    is_seller = me.seat is RICHESE and auction.origin is Origin.BLACK_MARKET
    is_open = view.prompt.question is Question.BID and not is_under_way
    if SAPHO in me.cards and is_open and not is_seller and me.chance(14, 10):
        return Order(Do.BID_WITH_SAPHO, first=auction.method is Method.ORDINARY)
    ally = board.ally[me.seat]
    if me.seat is RICHESE and me.cards & CACHE and ally is not None and ally not in stock.full_hands:
        if me.chance(15, 15):
            return Order(Do.GIVE_CARD, card=any_card(me, 16, me.cards & CACHE))
    others = me.cards.minus(DISTRANS)
    rivals = me.rivals - stock.full_hands
    if DISTRANS in me.cards and others and rivals and not is_under_way and me.chance(17, 70):
        return Order(Do.PLAY_DISTRANS, card=worst_of(others), faction=me.any_faction(18, rivals))
    return NOTHING
