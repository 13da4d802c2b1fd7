"""Goals about Kull Wahad, and what may happen inside a pending attempt."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.kull import KullCounter, KullOffer
from dune_model.game.components import CHOAM, HARKONNEN, KARAMAS, KULL_WAHAD
from dune_model.game.events import KaramaAttempted, KaramaFailed, KaramaSpent, KullStood, PowerUsed
from dune_model.game.phases.bidding import Bidding
from dune_model.game.phases.shipment import Shipped
from dune_model.game.phases.worms import WormStruck
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.invariants.goals.common import kull_stands, kull_stands_on, sometimes
from dune_model.invariants.terms import was_cancelled
from dune_model.spec import Log


def attempts_pending(game: Game) -> int:
    """Each holds one card in reserve."""
    return sum(len(game.reserved[seat] & KARAMAS) for seat in game.table.seated)


def power_works(log: Log, use: Use) -> bool:
    return any(power.use is use for power in log.of(PowerUsed))


@sometimes
def kull_stops_summons(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.SUMMON)


@sometimes
def kull_stops_exchange(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.EXCHANGE)


@sometimes
def kull_stops_cash_in(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.CASH_IN)


@sometimes
def kull_stops_gift_of_a_fare(before: Game, log: Log) -> bool:
    """The Karama was for another faction's shipment."""
    is_gift = any(stood.against is not before.traffic.mover for stood in log.of(KullStood))
    return is_gift and kull_stands_on(before, log, Use.SHIPMENT)


@sometimes
def kull_offered_without_the_card(after: Game) -> bool:
    return after.stack.top_is(KullOffer) and KULL_WAHAD not in after.hands[CHOAM]


@sometimes
def choams_karama_meets_no_kull(after: Game, log: Log) -> bool:
    return any(one.by is CHOAM and not after.stack.top(KaramaAttempt).kull_due for one in log.of(KaramaAttempted))


@sometimes
def blocked_holder_is_asked_to_bid(after: Game) -> bool:
    """Here each attempt that it could name is invalid."""
    if not after.stack.top_is(Bidding):
        return False
    asked = after.stack.top(Bidding).waits_for(after)
    return any(bool(after.hands[seat] & KARAMAS) for seat in asked & after.karama_blocked)


@sometimes
def karama_leaves_a_blocked_hand(before: Game, after: Game) -> bool:
    return any(bool(before.hands[seat] & KARAMAS - after.hands[seat]) for seat in before.karama_blocked)


@sometimes
def karama_discarded_unplayed(before: Game, after: Game, log: Log) -> bool:
    is_attempt = any(True for _ in log.of(KaramaSpent)) or any(True for _ in log.of(KaramaFailed))
    return bool(after.discard & KARAMAS - before.discard) and not is_attempt


@sometimes
def attempt_aborts_beside_a_twin(before: Game, log: Log) -> bool:
    """Its card is gone, and another Karama in that hand does not stand in."""
    for failed in log.of(KaramaFailed):
        if failed.by not in before.karama_blocked and before.stack.top_is(KaramaAttempt):
            hand = before.hands[failed.by]
            return before.stack.top(KaramaAttempt).card not in hand and bool(hand & KARAMAS)
    return False


@sometimes
def second_karama_counters_kull(after: Game, log: Log) -> bool:
    return any(one.use is Use.CANCEL_KULL and bool(after.reserved[one.by]) for one in log.of(KaramaSpent))


@sometimes
def block_outlasts_a_worm(after: Game, log: Log) -> bool:
    return bool(after.karama_blocked) and any(True for _ in log.of(WormStruck))


@sometimes
def block_lifts(before: Game, after: Game) -> bool:
    return bool(before.karama_blocked) and not after.karama_blocked


@sometimes
def declared_kull_taken(before: Game, after: Game) -> bool:
    """Harkonnen has kept it, and its window closes with no block."""
    is_closed = before.stack.top_is(KullCounter) and before.kull_declared and not after.kull_declared
    return is_closed and KULL_WAHAD in after.hands[HARKONNEN]


@sometimes
def cash_in_inside_an_attempt(after: Game, log: Log) -> bool:
    return power_works(log, Use.CASH_IN) and attempts_pending(after) > 0


@sometimes
def summons_inside_an_attempt(after: Game, log: Log) -> bool:
    return power_works(log, Use.SUMMON) and attempts_pending(after) > 0


@sometimes
def exchange_inside_an_attempt(after: Game, log: Log) -> bool:
    return power_works(log, Use.EXCHANGE) and attempts_pending(after) > 0


@sometimes
def exchange_under_a_block(after: Game, log: Log) -> bool:
    return power_works(log, Use.EXCHANGE) and bool(after.karama_blocked)


@sometimes
def attempt_fails_after_a_cash_in(after: Game, log: Log) -> bool:
    return CHOAM in after.special_karama_used and any(True for _ in log.of(KaramaFailed))


@sometimes
def three_attempts_nest(after: Game) -> bool:
    return attempts_pending(after) >= 3


@sometimes
def kull_saves_a_promise(before: Game, log: Log) -> bool:
    """It stops the Karama that would have priced a promised shipment out of reach."""
    return any(promise.yes for promise in before.promises) and kull_stands_on(before, log, Use.CANCEL_FARE)


@sometimes
def promise_kept_after_kull(before: Game, log: Log) -> bool:
    is_promised = any(promise.yes and promise.query.target is before.traffic.mover for promise in before.promises)
    return is_promised and bool(before.karama_blocked) and any(True for _ in log.of(Shipped))


@sometimes
def karama_prices_out_a_promise(before: Game, log: Log) -> bool:
    return any(promise.yes for promise in before.promises) and was_cancelled(log, Use.CANCEL_FARE)


@sometimes
def kull_stands_under_choams_promise(before: Game, log: Log) -> bool:
    return kull_stands(log) and any(promise.yes and promise.query.target is CHOAM for promise in before.promises)
