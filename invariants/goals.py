"""Moments that scenarios name as `reach` goals, to show that they test what they are meant to."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import KULL_WAHAD, Faction
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import KaramaSpent, KullStood, NothingToDraw, Paid, Peeked, SemutaPlayed, Use
from dune_model.game.factions.harkonnen import BonusDraw
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once import was_cancelled
from dune_model.invariants.terms import SPECIFICATION, has_free_slot
from dune_model.spec import Log

sometimes = SPECIFICATION.sometimes


def spent_on(log: Log, use: Use) -> bool:
    return any(spent.use is use for spent in log.of(KaramaSpent))


def kull_stands_on(before: Game, log: Log, use: Use) -> bool:
    return kull_stands(log) and before.stack.parent(KaramaAttempt).use is use


@sometimes
def bidding_ends(after: Game) -> bool:
    return after.phase is not Phase.BIDDING


@sometimes
def lots_go_back(before: Game, after: Game) -> bool:
    return len(after.deck.top) > len(before.deck.top)


@sometimes
def hand_fills(before: Game, after: Game) -> bool:
    return any(has_free_slot(before, seat) and not has_free_slot(after, seat) for seat in after.table.seated)


@sometimes
def deck_reshuffled(before: Game, after: Game) -> bool:
    return bool(before.discard) and not after.discard


@sometimes
def nothing_to_draw(log: Log) -> bool:
    return any(True for _ in log.of(NothingToDraw))


@sometimes
def emperor_paid(log: Log) -> bool:
    return any(paid.payee is Faction.EMPEROR for paid in log.of(Paid))


@sometimes
def income_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_INCOME)


@sometimes
def atreides_peeks(log: Log) -> bool:
    return any(True for _ in log.of(Peeked))


@sometimes
def peek_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_PEEK)


@sometimes
def bonus_drawn(before: Game, after: Game) -> bool:
    return before.stack.top_is(BonusDraw) and after.hands[Faction.HARKONNEN] != before.hands[Faction.HARKONNEN]


@sometimes
def bonus_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_BONUS)


@sometimes
def karama_buys(log: Log) -> bool:
    return spent_on(log, Use.PURCHASE)


@sometimes
def karama_pays_overbid(before: Game, log: Log) -> bool:
    return any(one.use is Use.PAYMENT and before.auction.bid > before.spice[one.by] for one in log.of(KaramaSpent))


@sometimes
def conversion_goes_through(before: Game, log: Log) -> bool:
    return any(before.stack.top(KaramaAttempt).converted for _ in log.of(KaramaSpent))


@sometimes
def conversion_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_CONVERSION)


@sometimes
def kull_stands(log: Log) -> bool:
    return any(True for _ in log.of(KullStood))


@sometimes
def kull_stops_purchase(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.PURCHASE)


@sometimes
def kull_stops_payment(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.PAYMENT)


@sometimes
def kull_stops_conversion(before: Game, log: Log) -> bool:
    return kull_stands(log) and before.stack.parent(KaramaAttempt).converted


@sometimes
def kull_stops_cancel_of_conversion(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.CANCEL_CONVERSION)


@sometimes
def kull_countered(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_KULL)


@sometimes
def declared_kull_cashed_in(before: Game, after: Game) -> bool:
    return after.kull_declared and KULL_WAHAD in after.discard - before.discard


@sometimes
def cash_in_paid(log: Log) -> bool:
    return any(paid.payer is None for paid in log.of(Paid))


@sometimes
def semuta_takes_sole_card(before: Game, log: Log) -> bool:
    return any(len(before.stack.top(FreshDiscard).cards) == 1 for _ in log.of(SemutaPlayed))


@sometimes
def semuta_takes_kull(before: Game, after: Game) -> bool:
    return any(KULL_WAHAD in before.discard & after.hands[seat] for seat in after.table.seated) and (
        before.stack.top_is(FreshDiscard) or before.stack.top_is(SemutaChoice)
    )
