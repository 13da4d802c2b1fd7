"""How a bot sheds the cards that it does not want."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.components import CHOAM, COPIES, EMPEROR, KARAMAS, KULL_WAHAD, WORTHLESS, Cards
from dune_model.game.phases.market import KAITAIN_PRICE
from dune_model.game.sights.economy import Allowance

#: What it keeps for revivals and a shipment.
_KEPT = 5


def least_wanted(cards: Cards) -> Cards:
    return cards & WORTHLESS if cards & WORTHLESS else cards - KARAMAS


def deal(me: Mind, allowance: Allowance, spare_spice: int) -> Order:
    if me.seat is EMPEROR:
        unwanted = least_wanted(me.cards) if me.has_whim() and me.chance(1, 20) else me.cards & WORTHLESS
        if unwanted and spare_spice >= _KEPT + KAITAIN_PRICE:
            return Order(Do.PAY_TO_DISCARD, cards=Cards.of(unwanted.first()))
        return PASS
    order = cash_in(me) if me.chance(6, 25) else NOTHING
    if order.action is not None:
        return order
    for card in allowance.for_sale - WORTHLESS:
        twins = (me.cards & COPIES[card]).minus(card)
        if twins and me.chance(2, 30):
            return Order(Do.SELL, card=card, twin=twins.first())
    # A Worthless card is kept for its power, unless spice is short, and Kull Wahad even then.
    worthless = (allowance.for_sale & WORTHLESS).minus(KULL_WAHAD)
    if worthless and me.chance(3, 20 if me.spice < _KEPT else 4):
        return Order(Do.SELL, card=worthless.first())
    if allowance.may_trade and me.cards - WORTHLESS - KARAMAS and me.chance(4, 10):
        return Order(Do.OFFER_TRADE, card=(me.cards - WORTHLESS - KARAMAS).first())
    return PASS


def answer_trade(me: Mind) -> Order:
    unwanted = least_wanted(me.cards)
    return Order(Do.ACCEPT_TRADE, card=unwanted.first()) if unwanted else PASS


def cash_in(me: Mind) -> Order:
    unwanted = least_wanted(me.cards.minus(KULL_WAHAD) - KARAMAS)
    if me.seat is CHOAM and me.specials and unwanted and me.chance(5, 60 if me.spice < _KEPT else 20):
        return Order(Do.CASH_IN, card=me.specials.first(), cards=unwanted)
    return NOTHING
