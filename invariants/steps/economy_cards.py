"""The steps that sell, give or spend cards outside a battle, and the Emperor's gifts."""

from dune_model.game.cards.amal import AmalWindow
from dune_model.game.cards.gamont import GamontOffer, Trip
from dune_model.game.cards.gifts import DISTRANS, NoRoom
from dune_model.game.cards.la_la_la import LaLaLa
from dune_model.game.cards.nullentropy_box import BOX
from dune_model.game.cards.special import SpecialKarama
from dune_model.game.cards.worthless import PowerDeclared, WorthlessPower
from dune_model.game.components import (
    CACHE,
    CHOAM,
    COPIES,
    EMPEROR,
    HARKONNEN,
    RICHESE,
    SEMUTA_DRUG,
    WORTHLESS,
    Card,
    Cards,
    Faction,
)
from dune_model.game.events import Discarded, HandedCards, KaramaAttempted, KaramaSpent
from dune_model.game.factions.choam import CashIn
from dune_model.game.factions.emperor import Gift, PaidRevival, Resurrection
from dune_model.game.factions.harkonnen import Exchange, Swapping
from dune_model.game.factions.terror_cards import SlipOffer
from dune_model.game.forces import Withdrew
from dune_model.game.hands import has_spare_room
from dune_model.game.payments import Charge, Paid, spare_spice
from dune_model.game.phases.bidding import Bidding, Payment
from dune_model.game.phases.declared_revival import RevivalWindow
from dune_model.game.phases.market import Market, Sale, TradeOffer
from dune_model.game.phases.revival import Reviving
from dune_model.game.promises import can_part_with, can_spend
from dune_model.game.records.bidding import Origin
from dune_model.game.rulings import PreventedWorthless
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.abilities import used_power
from dune_model.invariants.exactly_once.spice import paid_to
from dune_model.invariants.steps.economy_terms import was_concluded
from dune_model.invariants.steps.terms import is_declared
from dune_model.invariants.terms import (
    SPECIFICATION,
    can_play_karama,
    cards_played,
    free_cards,
    has_free_slot,
    was_cancelled,
    was_settled,
)
from dune_model.spec import Family, Frame, Log, claim, known

#: Each has one use, and is played from the hand in a single step.
PLAYED_AT_ONCE = Cards.of(Card.IX_AMAL, Card.TLEILAXU_GHOLA, Card.ECAZ_RECRUITS)


def check_amal(before: Game, after: Game, by: Faction) -> None:
    """SPC-7, TRU-2."""
    claim(all(after.pledged[one] == 0 for one in before.table.seated), "a pledge outlasted Amal")
    loss = min(before.spice[by] - before.spice[by] // 2, spare_spice(before, by))
    claim(can_spend(before, by, loss), "Amal broke its player's promise")
    window = after.stack.top(AmalWindow) if after.stack.top_is(AmalWindow) else after.stack.parent(AmalWindow)
    can_return = SEMUTA_DRUG in before.table.cards or BOX in before.table.cards
    claim(bool(window.passed) != can_return, "the opening does not go on just when Amal can come back")


def check_market(before: Game, after: Game, log: Log) -> None:
    """CHO-4, CHO-9, HWC-15."""
    if after.stack.top_is(Sale):
        sale = after.stack.top(Sale)
        claim(sale.owner is CHOAM and sale.card in free_cards(before, CHOAM), "a card was not CHOAM's to sell")
        claim(sale.twin is not None or sale.card in WORTHLESS, "a single card of some worth was put on sale")
    elif after.stack.top_is(TradeOffer) or after.deals.offered:
        claim(after.stack.top(TradeOffer).holder is before.board.ally[CHOAM], "a trade was put to a stranger")
        claim(not before.commerce.traded and not before.stack.top(Market).trade_offered, "a second trade was offered")
        offered = after.deals.offered
        claim(len(offered) == 1 and offered <= free_cards(before, CHOAM), "CHOAM did not offer one of its cards")
    for paid in log.of(Paid):
        if paid.charge is Charge.KAITAIN:
            claim(paid.payer is EMPEROR and 0 < paid.amount <= spare_spice(before, EMPEROR), "Kaitain was misused")


def check_bar(before: Game, after: Game, card: Card, copies: Cards) -> None:
    """CHO-6."""
    ruling = before.rulings.prevented_worthless
    barred = before.barred_worthless.plus(card)
    if ruling is PreventedWorthless.ALL_WORTHLESS:
        barred |= WORTHLESS
    elif ruling is PreventedWorthless.SAME_NAME:
        barred |= copies
    claim(after.barred_worthless == barred, "a Karama barred other cards than the ruling says")


def check_power_window(before: Game, after: Game, log: Log) -> None:
    """WOR-1."""
    card = before.stack.top(PowerDeclared).card
    if was_cancelled(log, Use.CANCEL_WORTHLESS):
        check_bar(before, after, card, COPIES[card])
    elif was_settled(log, Use.CANCEL_WORTHLESS):
        stands = card in free_cards(before, CHOAM) and before.stack.parent(WorthlessPower).is_valid(before)
        is_top = after.stack.top_is(WorthlessPower)
        is_paid = after.stack.top(WorthlessPower).paid if is_top else after.stack.parent(WorthlessPower).paid
        claim((card in cards_played(log)) == stands and is_paid == stands, "a Worthless card and its power came apart")


def check_power_declared(before: Game, after: Game) -> None:
    card = after.stack.top(PowerDeclared).card
    claim(card in free_cards(before, CHOAM) - before.barred_worthless, "CHOAM declared a card that it cannot play")
    if after.stack.parent_is(Trip):  # WOR-6
        trip = after.stack.parent(Trip)
        army = before.board.armies[trip.faction]
        if trip.at_no_field:
            is_there = trip.faction is RICHESE and trip.at is before.board.no_field and not trip.is_elite
        else:
            is_there = (army.elite[trip.at] if trip.is_elite else army.regular[trip.at]) > 0
        claim(is_there and trip.faction is not CHOAM, "Trip to Gamont names no rival's force")
    elif after.stack.parent_is(LaLaLa):  # WOR-5
        claim(after.stack.parent(LaLaLa).faction is not CHOAM, "La La La names no rival")


def check_trip(before: Game, after: Game, log: Log) -> None:
    """WOR-6, RIC-5."""
    trip = before.stack.top(Trip)
    shows = trip.paid and trip.at_no_field
    claim(after.board.no_field is (None if shows else before.board.no_field), "Trip to Gamont misread a No-Field")
    is_empty = trip.at_no_field and (before.no_field == 0 or before.board.armies[RICHESE].reserves.regular == 0)
    for withdrew in log.of(Withdrew):
        claim(trip.paid and withdrew.by is trip.faction, "Trip to Gamont sent another faction's force home")
        claim(not is_empty or withdrew.group.size() == 0, "an empty No-Field cost a force")


def check_handing(before: Game, after: Game, log: Log) -> None:
    """RCC-1, RIC-8, TER-8, TRU-2. A trade has claims of its own."""
    by_distrans = DISTRANS in cards_played(log)
    for handed in log.of(HandedCards):
        giver = handed.giver
        claim(handed.cards <= free_cards(before, giver) & after.hands[handed.taker], "a gift was not its giver's")
        claim(has_spare_room(before, handed.taker), "a gift took a slot that was not free")
        spent = handed.cards.plus(DISTRANS) if by_distrans else handed.cards
        claim(spent <= before.hands[giver] - after.hands[giver], "a giver kept its card, or its Distrans")
        claim(before.stack.top_is(SlipOffer) or can_part_with(before, giver, spent), "a gift broke a promise")
        is_richeses = giver is RICHESE and handed.taker is before.board.ally[RICHESE] and handed.cards <= CACHE
        claim(by_distrans or is_richeses or before.stack.top_is(SlipOffer), "a card was given without the means")
    for refused in log.of(NoRoom):
        claim(not has_spare_room(before, refused.faction), "a hand with room turned a gift away")
        claim(before.phase is not Phase.BIDDING, "a card was sent to a hand that everybody knows to be full")


def check_exchange(before: Game, after: Game) -> None:
    """HAR-6."""
    swap = before.stack.top(Swapping)
    gain = len(after.hands[HARKONNEN]) - len(before.hands[HARKONNEN])
    claim(gain == (1 if swap.taken < swap.count else -swap.count), "Harkonnen did not give back as many as it took")
    claim(len(before.hands[swap.victim]) - len(after.hands[swap.victim]) == gain, "an exchange went to a third hand")


def check_specials(before: Game, after: Game, log: Log) -> None:
    """CHO-10, HAR-6, RIC-9."""
    if used_power(log, Use.CASH_IN):
        sold = before.stack.top(CashIn).cards & free_cards(before, CHOAM)
        claim(after.hands[CHOAM] == before.hands[CHOAM] - sold, "CHOAM cashed in other cards than it named")
    elif used_power(log, Use.EXCHANGE):
        exchange = before.stack.top(Exchange)
        played = before.reserved[exchange.victim] & Cards.of(SEMUTA_DRUG)
        count = min(exchange.count, len(before.hands[exchange.victim] - played))
        claim(after.stack.top_is(Swapping) == (count > 0), "Harkonnen's exchange does not follow its victim's hand")
    elif used_power(log, Use.CACHE_PURCHASE):
        claim(not after.auction.purchase_due, "a slot is still kept for a cache card that has come")


def check_attempt(before: Game, after: Game, by: Faction) -> None:
    """KAR-4, KAR-5, CHO-10, EMP-5."""
    if after.stack.parent_is(SpecialKarama):
        claim(after.stack.parent(SpecialKarama).owner is by, "a faction attempted another's special Karama")
    if after.stack.parent_is(CashIn):
        cards = after.stack.parent(CashIn).cards
        claim(bool(cards) and can_part_with(before, by, cards), "CHOAM cashes in nothing, or what it has promised")
    elif after.stack.parent_is(Resurrection):
        power = after.stack.parent(Resurrection)
        claim(power.leader is not None or 0 < power.group.size() <= 3, "the Emperor revives none, or more than three")
    elif after.stack.parent_is(Bidding):
        is_open = before.auction.origin is Origin.ROW and by not in before.auction.defaulted
        claim(is_open and has_free_slot(before, by), "a Karama was played for a lot that its player cannot have")
        claim(can_play_karama(before, by), "a lot was bought with no Karama to play")
    elif after.stack.parent_is(Payment):
        claim(by is before.auction.leader and can_play_karama(before, by), "a lot was paid for with no Karama to play")


def check_patronage(before: Game, after: Game, log: Log) -> None:
    """EMP-2, EMP-3."""
    if after.stack.top_is(Gift):
        claim(after.stack.top(Gift).owner is EMPEROR and after.patronage > 0, "no spice backs the Emperor's gift")
    if after.patronage > before.patronage and not after.stack.top_is(PaidRevival):
        claim(is_declared(after, EMPEROR, Use.CANCEL_GIFT), "the Emperor set spice aside for nothing")
        claim(after.stack.top(Gift).ally is before.board.ally[EMPEROR], "the Emperor's gift is for a stranger")
        claim(not before.stack.parent_is(Frame), "a gift came while another window was open")
        claim(can_spend(before, EMPEROR, after.patronage), "the Emperor gives spice that is spoken for")
    if before.patronage > 0:
        is_over = was_concluded(log, Use.CANCEL_GIFT) or was_concluded(log, Use.CANCEL_PAID_REVIVAL)
        claim(after.patronage == (0 if is_over else before.patronage), "the Emperor's spice and its window came apart")
        if was_settled(log, Use.CANCEL_GIFT):
            claim(paid_to(log, before.stack.top(Gift).ally, Charge.GIFT) == before.patronage, "a gift never arrived")


@SPECIFICATION.monitor(Family.RULE)
def cards_and_gifts_go_by_the_book(before: Game, after: Game, log: Log) -> None:
    """A card or a gift is its player's to spend, has a lawful target, and does all that it says."""
    for discarded in log.of(Discarded):
        claim(discarded.count > 0 or not before.stack.top_is(CashIn), "CHOAM discarded nothing")
        if discarded.shown & PLAYED_AT_ONCE:
            claim(discarded.shown <= free_cards(before, discarded.by), "a card was not its player's to play")
        if before.stack.top_is(AmalWindow) and Card.IX_AMAL in discarded.shown:
            check_amal(before, after, discarded.by)
    for attempted in log.of(KaramaAttempted):
        check_attempt(before, after, attempted.by)
    for spent in log.of(KaramaSpent):
        claim(spent.use is not Use.CACHE_PURCHASE or after.auction.purchase_due, "no slot is kept for a cache card")
    for paid in log.of(Paid):
        if paid.charge is Charge.BOX:  # RCC-3
            holder = known(paid.payer)
            claim(BOX in free_cards(before, holder) and bool(before.discard), "the Box has nothing to fetch")
            claim(can_spend(before, holder, 2), "the Box was paid for with spice that is spoken for")
    if before.stack.top_is(TradeOffer):
        claim(not after.deals.offered, "a card is still on offer after the answer")
    else:
        check_handing(before, after, log)
    if before.stack.top_is(Market):
        check_market(before, after, log)
    elif before.stack.top_is(Sale) and was_cancelled(log, Use.CANCEL_SALE):
        sale = before.stack.top(Sale)
        check_bar(before, after, sale.card, COPIES[sale.card])
    elif before.stack.top_is(PowerDeclared):
        check_power_window(before, after, log)
    elif before.stack.top_is(Trip):
        check_trip(before, after, log)
    elif before.stack.top_is(Swapping):
        check_exchange(before, after)
    elif before.stack.top_is(SpecialKarama):
        check_specials(before, after, log)
    elif after.stack.top_is(PowerDeclared):
        if before.stack.top_is(GamontOffer) or before.stack.top_is(Reviving) or before.stack.top_is(RevivalWindow):
            check_power_declared(before, after)
    check_patronage(before, after, log)
