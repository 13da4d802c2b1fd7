"""Goals about Karama, and the base game."""

from dune_model.game.alliances import AllianceChanged
from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import KULL_WAHAD, Faction
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import KaramaSpent, KullStood, NothingToDraw, Peeked, PowerUsed, SemutaPlayed
from dune_model.game.factions.harkonnen import BonusDraw, Swapping
from dune_model.game.forces import ForcesLost
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.battle_result import Outcome
from dune_model.game.phases.mentat_pause import GameWon
from dune_model.game.phases.worms import WormStruck
from dune_model.game.state import Game, Phase
from dune_model.game.uses import SPECIAL, Use
from dune_model.game.victory import Way
from dune_model.invariants.terms import SPECIFICATION, has_free_slot, phase_ends, was_cancelled
from dune_model.spec import Log

sometimes = SPECIFICATION.sometimes


def spent_on(log: Log, use: Use) -> bool:
    return any(spent.use is use for spent in log.of(KaramaSpent))


def charged(log: Log, charge: Charge) -> bool:
    return any(paid.charge is charge for paid in log.of(Paid))


def kull_stands_on(before: Game, log: Log, use: Use) -> bool:
    return kull_stands(log) and before.stack.parent(KaramaAttempt).use is use


@sometimes
def bidding_ends(before: Game, after: Game) -> bool:
    return before.phase is Phase.BIDDING and phase_ends(before, after)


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
    return any(paid.payee is Faction.EMPEROR and paid.charge is Charge.LOT for paid in log.of(Paid))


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
    return charged(log, Charge.CASH_IN)


@sometimes
def semuta_takes_sole_card(before: Game, log: Log) -> bool:
    return any(len(before.stack.top(FreshDiscard).cards) == 1 for _ in log.of(SemutaPlayed))


@sometimes
def semuta_takes_kull(before: Game, after: Game) -> bool:
    return any(KULL_WAHAD in before.discard & after.hands[seat] for seat in after.table.seated) and (
        before.stack.top_is(FreshDiscard) or before.stack.top_is(SemutaChoice)
    )


@sometimes
def phase_is_over(before: Game, after: Game) -> bool:
    return phase_ends(before, after)


@sometimes
def special_karama_works(log: Log) -> bool:
    return any(True for _ in log.of(PowerUsed))


@sometimes
def kull_stops_special_karama(before: Game, log: Log) -> bool:
    return kull_stands(log) and before.stack.parent(KaramaAttempt).use in SPECIAL


@sometimes
def pending_karama_taken(before: Game, after: Game) -> bool:
    return before.stack.top_is(Swapping) and any(
        after.reserved[seat] - after.hands[seat] for seat in after.table.seated
    )


@sometimes
def ally_pays(log: Log) -> bool:
    return charged(log, Charge.ALLY_SHARE)


@sometimes
def bribe_collected(log: Log) -> bool:
    return charged(log, Charge.ESCROW)


@sometimes
def spice_harvested(log: Log) -> bool:
    return charged(log, Charge.HARVEST)


@sometimes
def bounty_paid(log: Log) -> bool:
    return charged(log, Charge.BOUNTY)


@sometimes
def guild_paid(log: Log) -> bool:
    return any(paid.payee is Faction.GUILD and paid.charge is Charge.FEE for paid in log.of(Paid))


@sometimes
def rate_card_returned(before: Game, after: Game) -> bool:
    return any(before.traffic.rate_card in after.hands[seat] for seat in after.table.seated)


@sometimes
def forces_die(log: Log) -> bool:
    return any(True for _ in log.of(ForcesLost))


@sometimes
def worm_strikes(log: Log) -> bool:
    return any(True for _ in log.of(WormStruck))


@sometimes
def alliance_forms(log: Log) -> bool:
    return any(change.formed for change in log.of(AllianceChanged))


@sometimes
def lasgun_explodes(log: Log) -> bool:
    return any(outcome.is_explosion for outcome in log.of(Outcome))


@sometimes
def traitor_decides_battle(after: Game, log: Log) -> bool:
    return any(bool(after.battle.callers) for _ in log.of(Outcome))


@sometimes
def strongholds_win(log: Log) -> bool:
    return any(won.victory.way is Way.STRONGHOLDS for won in log.of(GameWon))


@sometimes
def prediction_wins(log: Log) -> bool:
    return any(won.victory.way is Way.PREDICTION for won in log.of(GameWon))
