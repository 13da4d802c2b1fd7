"""Goals about the expansions' auctions, and the cards that move other cards."""

from dune_model.game.cards.gifts import DISTRANS, NoRoom
from dune_model.game.cards.nullentropy_box import BOX
from dune_model.game.cards.sapho import SAPHO
from dune_model.game.components import HARKONNEN, IXIANS, KARAMAS, RICHESE, SEMUTA_DRUG, Cards
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import Defaulted, Handed, PowerUsed, SemutaPlayed
from dune_model.game.factions.harkonnen import BonusDraw
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.bidding import Delivery
from dune_model.game.phases.hand_limits import Shedding
from dune_model.game.records.bidding import Method, Origin
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.invariants.goals.common import kull_stands_on, sometimes, spent_on
from dune_model.invariants.terms import has_free_slot, limit_of, was_cancelled
from dune_model.spec import Log


def claimed(before: Game, log: Log) -> Cards:
    return before.stack.top(FreshDiscard).cards if any(True for _ in log.of(SemutaPlayed)) else Cards.none()


def is_sold(before: Game, origin: Origin) -> bool:
    return before.stack.top_is(Delivery) and before.auction.origin is origin


@sometimes
def cache_lot_sold(before: Game) -> bool:
    return is_sold(before, Origin.CACHE)


@sometimes
def black_market_sale(before: Game) -> bool:
    return is_sold(before, Origin.BLACK_MARKET)


@sometimes
def silent_lot_sold(before: Game) -> bool:
    return before.stack.top_is(Delivery) and before.auction.method is Method.SILENT


@sometimes
def black_market_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_BLACK_MARKET)


@sometimes
def cache_lot_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_CACHE_LOT)


@sometimes
def filter_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_FILTER)


@sometimes
def replacement_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_REPLACEMENT)


@sometimes
def bottom_card_drawn(before: Game, after: Game) -> bool:
    return len(after.deck.bottom) < len(before.deck.bottom)


@sometimes
def cache_card_bought(log: Log) -> bool:
    return any(power.use is Use.CACHE_PURCHASE for power in log.of(PowerUsed))


@sometimes
def kull_stops_cache_purchase(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.CACHE_PURCHASE)


@sometimes
def richese_is_asked_with_semuta_on_offer(after: Game) -> bool:
    if not after.stack.top_is(FreshDiscard) or after.auction.origin is not Origin.BLACK_MARKET:
        return False
    return after.lot is SEMUTA_DRUG and RICHESE in after.stack.top(FreshDiscard).waits_for(after)


@sometimes
def semuta_takes_box(before: Game, log: Log) -> bool:
    return BOX in claimed(before, log)


@sometimes
def semuta_takes_distrans(before: Game, log: Log) -> bool:
    return DISTRANS in claimed(before, log)


@sometimes
def semuta_takes_sapho_in_ordinary_bidding(before: Game, log: Log) -> bool:
    return SAPHO in claimed(before, log) and before.lot is not None and before.auction.method is Method.ORDINARY


@sometimes
def semuta_takes_sapho_once_around(before: Game, log: Log) -> bool:
    return SAPHO in claimed(before, log) and before.auction.method is not Method.ORDINARY


@sometimes
def sapho_outbids_richese(before: Game, after: Game) -> bool:
    is_once_around = before.auction.method is not Method.ORDINARY and before.auction.last is not None
    return is_once_around and before.auction.leader is RICHESE and after.auction.leader is before.auction.last


@sometimes
def karama_purchase_is_offered_to_semuta(after: Game, log: Log) -> bool:
    return spent_on(log, Use.PURCHASE) and after.stack.top_is(FreshDiscard)


@sometimes
def karama_payment_is_offered_to_semuta(after: Game, log: Log) -> bool:
    return spent_on(log, Use.PAYMENT) and after.stack.top_is(FreshDiscard)


@sometimes
def semuta_takes_karama_for_a_lot(before: Game, log: Log) -> bool:
    return bool(KARAMAS & claimed(before, log)) and before.stack.parent_is(Delivery)


@sometimes
def semuta_takes_replaced_card(before: Game, log: Log) -> bool:
    return bool(claimed(before, log)) and before.board.ally[IXIANS] in before.expecting


@sometimes
def semuta_from_a_full_hand(before: Game, log: Log) -> bool:
    return any(not has_free_slot(before, played.by) for played in log.of(SemutaPlayed))


@sometimes
def gift_leaves_only_a_kept_slot(after: Game, log: Log) -> bool:
    for handed in log.of(Handed):
        is_kept = handed.taker is after.auction.leader or handed.taker in after.expecting
        if is_kept and len(after.hands[handed.taker]) + 1 == limit_of(after, handed.taker):
            return True
    return False


@sometimes
def gift_finds_no_room(log: Log) -> bool:
    return any(True for _ in log.of(NoRoom))


@sometimes
def occupier_takes_a_cut(log: Log) -> bool:
    return any(paid.charge is Charge.LOT_CUT and paid.payee is not None for paid in log.of(Paid))


@sometimes
def bank_takes_a_cut(log: Log) -> bool:
    return any(paid.charge is Charge.LOT_CUT and paid.payee is None for paid in log.of(Paid))


@sometimes
def bonus_diverted(before: Game) -> bool:
    return before.stack.top_is(BonusDraw) and before.stack.top(BonusDraw).to is not HARKONNEN


@sometimes
def hand_is_discarded_down(before: Game, after: Game) -> bool:
    return before.stack.top_is(Shedding) and len(after.discard) > len(before.discard)


@sometimes
def blocked_winner_defaults(before: Game, log: Log) -> bool:
    return any(defaulted.by in before.karama_blocked for defaulted in log.of(Defaulted))
