"""A bot in Bidding."""

from dune_model.game.bots.mind import MASTER, VETERAN, Mind
from dune_model.game.bots.orders import PASS, Do, Order
from dune_model.game.choices import DEFENSES, WEAPONS
from dune_model.game.components import HARKONNEN, KARAMAS, WORTHLESS, Card, Cards
from dune_model.game.records.bidding import Auction, Origin
from dune_model.game.views import View
from dune_model.spec import known

#: A price above which a Karama is the cheaper way to pay.
_DEAR = 4


def card_worth(card: Card, hand: Cards) -> int:
    if card in WEAPONS:
        return 3 if hand & WEAPONS else 6
    if card in DEFENSES:
        return 3 if hand & DEFENSES else 5
    return 0 if card in WORTHLESS else 3 if card in KARAMAS else 1


def limit(me: Mind, lot: Card | None) -> int:
    if me.has_whim():
        return me.roll(1, 8)
    if me.level < VETERAN:
        return 4
    lacking = int(not me.cards & WEAPONS) + int(not me.cards & DEFENSES)
    worth = 1 + lacking + int(me.seat is HARKONNEN) if lot is None else card_worth(lot, me.cards)
    # What it does not bid pays for its shipment.
    return min(worth + me.means // 12, me.means // 3 if me.level >= MASTER else me.means - 2)


def bid(me: Mind, view: View, auction: Auction) -> Order:
    if me.seat is HARKONNEN and me.specials and me.rivals:
        # A high bid may rest on a Karama.
        is_suspect = auction.leader in me.rivals and auction.bid > _DEAR
        victim = known(auction.leader) if is_suspect else me.any_faction(2, me.rivals)
        if view.hand_sizes[victim] >= (1 if is_suspect else 2) and me.chance(5, 90 if is_suspect else 5):
            return Order(Do.EXCHANGE_CARDS, card=me.specials.first(), faction=victim, count=view.hand_sizes[victim])
    if not view.leeway.stock.has_room or (auction.leader is not None and auction.leader not in me.rivals):
        return PASS
    amount = auction.bid + 1
    if amount <= min(limit(me, view.lot), me.means):
        return Order(Do.BID, amount=amount)
    if me.karamas and auction.origin is Origin.ROW and amount < 2 * _DEAR and me.chance(3, 4):
        if me.chance(4, 50) and view.leeway.stock.may_overbid:
            return Order(Do.BID, amount=amount + _DEAR)  # KAR-4
        return Order(Do.BUY_WITH_KARAMA, card=me.karamas.first())
    return PASS


def pay(me: Mind, price: int) -> Order:
    if me.karamas and price > min(me.means, _DEAR):
        return Order(Do.PAY_WITH_KARAMA, card=me.karamas.first())
    return Order(Do.PAY_SPICE if price <= me.means else Do.DEFAULT)


def worst_of(cards: Cards) -> Card:
    worst = cards.first()
    for card in cards:
        if card_worth(card, cards.minus(card)) < card_worth(worst, cards.minus(worst)):
            worst = card
    return worst


def best_of(cards: Cards, hand: Cards) -> Card:
    best = cards.first()
    for card in cards:
        if card_worth(card, hand) > card_worth(best, hand):
            best = card
    return best


def give_back(me: Mind, count: int) -> Order:
    given = Cards.none()
    for _ in range(count):
        given = given.plus(worst_of(me.cards - given))
    return Order(Do.GIVE_BACK, cards=given)
