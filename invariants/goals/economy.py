"""Goals about Charity, Revival and the market."""

from dune_model.game.cards.la_la_la import LaLaLa
from dune_model.game.components import CHOAM, ECAZ, EMPEROR, HARKONNEN, KARAMAS, WORTHLESS, Card, Cards
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import SemutaPlayed
from dune_model.game.factions.emperor import Resurrection
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.declared_revival import DeclaredRevival, RevivalLapsed
from dune_model.game.phases.market import Market, Sale, SaleLapsed, TradeOffer
from dune_model.game.roster import AUDITOR, DUKE_VIDAL, Leader
from dune_model.game.state import Game
from dune_model.game.tanks import ForcesRevived, LeaderRevived, Source
from dune_model.game.uses import Use
from dune_model.game.windows import Ability
from dune_model.invariants.goals.common import charged, kull_stands_on, sometimes
from dune_model.invariants.terms import was_cancelled
from dune_model.spec import Log, Summary, value


@value
class Underway:
    """What the Emperor's special Karama is for."""

    is_for_forces: bool = False
    is_for_leader: bool = False


UNDERWAY = Summary(Underway())


@UNDERWAY.case
def _resurrection(below: Underway, frame: Resurrection) -> Underway:
    return Underway(frame.leader is None, frame.leader is not None)


def semuta_claims(before: Game, log: Log) -> Cards:
    """The batch that Semuta Drug is played on in this step."""
    is_played = any(True for _ in log.of(SemutaPlayed))
    return before.stack.top(FreshDiscard).cards if is_played else Cards.none()


def semuta_takes_karama_against(before: Game, log: Log, use: Use) -> bool:
    if not semuta_claims(before, log) or not before.stack.parent_is(Ability):
        return False
    return before.stack.parent(Ability).cancelled and before.stack.parent(Ability).use() is use


def was_bought(log: Log, leader: Leader) -> bool:
    return any(one.leader is leader and one.source is Source.ORDINARY for one in log.of(LeaderRevived))


@sometimes
def choam_pays_charity(log: Log) -> bool:
    return any(paid.charge is Charge.CHARITY and paid.payer is CHOAM for paid in log.of(Paid))


@sometimes
def choam_cannot_pay_charity(before: Game, log: Log) -> bool:
    is_choams = CHOAM in before.table.seated and Use.CANCEL_CHARITY_INCOME not in before.denied
    return is_choams and any(paid.charge is Charge.CHARITY and paid.payer is None for paid in log.of(Paid))


@sometimes
def low_homeworld_adds_to_charity(log: Log) -> bool:
    return charged(log, Charge.RELIEF)


@sometimes
def tech_token_pays(log: Log) -> bool:
    return charged(log, Charge.TECH)


@sometimes
def inflation_leaves(before: Game, after: Game) -> bool:
    return before.commerce.inflation is not None and after.commerce.inflation is None


@sometimes
def semuta_takes_karama_against_choams_charity(before: Game, log: Log) -> bool:
    return semuta_takes_karama_against(before, log, Use.CANCEL_CHARITY_INCOME)


@sometimes
def semuta_takes_karama_against_sure_charity(before: Game, log: Log) -> bool:
    return semuta_takes_karama_against(before, log, Use.CANCEL_CHARITY)


@sometimes
def semuta_takes_karama_against_inflation(before: Game, log: Log) -> bool:
    return semuta_takes_karama_against(before, log, Use.CANCEL_INFLATION)


@sometimes
def semuta_takes_amal(before: Game, log: Log) -> bool:
    return Card.IX_AMAL in semuta_claims(before, log)


@sometimes
def semuta_takes_la_la_la(before: Game, log: Log) -> bool:
    return bool(semuta_claims(before, log)) and before.stack.parent_is(LaLaLa)


@sometimes
def semuta_takes_sold_card(before: Game, log: Log) -> bool:
    if not semuta_claims(before, log) & WORTHLESS:
        return False
    return before.stack.top(FreshDiscard).by is CHOAM and before.stack.parent_is(Market)


@sometimes
def worthless_card_sold(log: Log) -> bool:
    return any(paid.charge is Charge.SALE and paid.amount == 2 for paid in log.of(Paid))


@sometimes
def duplicate_sold_on_high_tupile(before: Game, log: Log) -> bool:
    return bool(before.board.worlds) and before.board.armies[CHOAM].reserves.size() >= 11 and charged(log, Charge.SALE)


@sometimes
def sale_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_SALE)


@sometimes
def tleilaxu_paid_inside_a_sale(before: Game, log: Log) -> bool:
    return charged(log, Charge.TANKS_INCOME) and before.stack.parent_is(Sale)


@sometimes
def tleilaxu_income_cancelled_inside_a_sale(before: Game, log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_TANKS_INCOME) and before.stack.parent_is(Sale)


@sometimes
def sale_lapses_as_tupile_reaches_eleven(after: Game, log: Log) -> bool:
    is_kept = any(lapsed.card in after.hands[CHOAM] for lapsed in log.of(SaleLapsed))
    return is_kept and after.board.armies[CHOAM].reserves.size() == 11


@sometimes
def kaitain_discard_after_a_trade(before: Game, log: Log) -> bool:
    return before.commerce.traded and charged(log, Charge.KAITAIN)


@sometimes
def finished_owner_is_asked_again(before: Game, after: Game) -> bool:
    return EMPEROR in before.commerce.finished and after.stack.top_is(Sale) and not after.commerce.finished


@sometimes
def empty_hand_is_not_waited_for(before: Game, after: Game) -> bool:
    is_closed = before.stack.top_is(Market) and not after.stack.top_is(Market) and not after.stack.parent_is(Market)
    return is_closed and EMPEROR not in before.commerce.finished and not before.hands[EMPEROR]


@sometimes
def kaitain_discard_pays_ecaz(log: Log) -> bool:
    return charged(log, Charge.KAITAIN) and charged(log, Charge.POISON)


@sometimes
def ecaz_spends_in_public(log: Log) -> bool:
    return any(paid.payer is ECAZ and paid.charge is Charge.REVIVAL for paid in log.of(Paid))


@sometimes
def kull_stops_revival_bar(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.BAR_REVIVAL)


@sometimes
def kull_stops_emperors_forces(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.REVIVAL) and UNDERWAY.of(before.stack).is_for_forces


@sometimes
def kull_stops_emperors_leader(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.REVIVAL) and UNDERWAY.of(before.stack).is_for_leader


@sometimes
def barred_revival_lapses(before: Game, log: Log) -> bool:
    return any(lapsed.by in before.commerce.no_revival for lapsed in log.of(RevivalLapsed))


@sometimes
def free_revival_lapses(before: Game, log: Log) -> bool:
    return any(lapsed.by in before.commerce.no_free_revival for lapsed in log.of(RevivalLapsed))


@sometimes
def blocked_faction_trades_a_karama(before: Game, after: Game) -> bool:
    """KULL-2."""
    return before.stack.top_is(TradeOffer) and any(
        KARAMAS & before.hands[blocked] & after.hands[CHOAM] for blocked in before.karama_blocked
    )


@sometimes
def blocked_emperor_discards_a_karama(before: Game, after: Game, log: Log) -> bool:
    is_karama = bool(KARAMAS & before.hands[EMPEROR] & after.discard)
    return EMPEROR in before.karama_blocked and is_karama and charged(log, Charge.KAITAIN)


@sometimes
def suboids_follow_a_cyborg(log: Log) -> bool:
    return any(revived.source is Source.IX for revived in log.of(ForcesRevived))


@sometimes
def leader_bought_from_tleilaxu(log: Log) -> bool:
    return any(revived.source is Source.EARLY for revived in log.of(LeaderRevived))


@sometimes
def foreign_ghola_revived(before: Game, after: Game) -> bool:
    return bool(after.board.gholas - before.board.gholas)


@sometimes
def auditor_revived(log: Log) -> bool:
    return was_bought(log, AUDITOR)


@sometimes
def auditor_revival_barred(before: Game, log: Log) -> bool:
    return barred_revival_lapses(before, log) and before.stack.top(DeclaredRevival).leader is AUDITOR


@sometimes
def duke_vidal_revived(log: Log) -> bool:
    return was_bought(log, DUKE_VIDAL)


@sometimes
def sale_lapses_in_an_exchange(after: Game, log: Log) -> bool:
    return any(lapsed.card in after.hands[HARKONNEN] for lapsed in log.of(SaleLapsed))
