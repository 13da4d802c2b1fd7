"""Goals about a battle's aftermath, and Semuta Drug."""

from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import CHOAM, ECAZ, POISONS, TRUTHTRANCES, Card, Cards
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import Discarded, PowerUsed, SemutaPlayed
from dune_model.game.factions.auditor import Audited, AuditPrice
from dune_model.game.factions.captives import Seized
from dune_model.game.factions.face_dancers import DancerRevealed, DancersReturned
from dune_model.game.leaders import DukeMoved
from dune_model.game.payments import Charge
from dune_model.game.phases.aftermath import Aftermath, Chore
from dune_model.game.phases.rewards import TechTaken
from dune_model.game.roster import AUDITOR, DUKE_VIDAL
from dune_model.game.state import Game
from dune_model.game.tanks import ForcesRevived, Source
from dune_model.game.uses import Use
from dune_model.invariants.goals.common import charged, kull_stands_on, sometimes
from dune_model.invariants.terms import has_free_slot, was_cancelled, was_settled
from dune_model.spec import Log


def claimed(before: Game, after: Game) -> Cards:
    """What Semuta Drug took in this step."""
    is_claim = before.stack.top_is(FreshDiscard) or before.stack.top_is(SemutaChoice)
    return before.discard - after.discard if is_claim else Cards.none()


def claimed_after(before: Game, after: Game, chore: Chore, following: Chore) -> bool:
    if not claimed(before, after) or not before.stack.parent_is(Aftermath):
        return False
    left = before.stack.parent(Aftermath).left
    return chore not in left and following in left


@sometimes
def semuta_takes_from_the_loser(before: Game, after: Game) -> bool:
    return claimed_after(before, after, Chore.LOSERS_CARDS, Chore.COMPULSORY_CARDS)


@sometimes
def semuta_takes_compulsory_discard(before: Game, after: Game) -> bool:
    return claimed_after(before, after, Chore.COMPULSORY_CARDS, Chore.OPTIONAL_CARDS)


@sometimes
def semuta_takes_optional_discard(before: Game, after: Game) -> bool:
    return claimed_after(before, after, Chore.OPTIONAL_CARDS, Chore.RETENTION)


@sometimes
def semuta_takes_after_retention(before: Game, after: Game) -> bool:
    return claimed_after(before, after, Chore.RETENTION, Chore.ASSASSINATION)


@sometimes
def combatant_claims_from_joint_batch(before: Game, log: Log) -> bool:
    for played in log.of(SemutaPlayed):
        return bool(before.stack.top(FreshDiscard).others_cards) and played.by in before.battle.sides
    return False


@sometimes
def semuta_takes_truthtrance(before: Game, after: Game) -> bool:
    return bool(claimed(before, after) & TRUTHTRANCES)


@sometimes
def semuta_takes_ghola(before: Game, after: Game) -> bool:
    return Card.TLEILAXU_GHOLA in claimed(before, after)


@sometimes
def semuta_commits_unseen(before: Game, after: Game) -> bool:
    return after.stack.top_is(SemutaChoice) and not before.stack.top(FreshDiscard).shown


@sometimes
def semuta_fills_no_slot(before: Game, log: Log) -> bool:
    """Its holder has a full hand, which only `semuta-full-hand=exchange` allows."""
    return any(not has_free_slot(before, played.by) for played in log.of(SemutaPlayed))


@sometimes
def discard_goes_unclaimed(before: Game, after: Game) -> bool:
    return (
        before.stack.top_is(FreshDiscard)
        and not after.stack.top_is(FreshDiscard)
        and not after.stack.top_is(SemutaChoice)
    )


@sometimes
def audit_sees_two(log: Log) -> bool:
    return any(len(audited.cards) == 2 for audited in log.of(Audited))


@sometimes
def dead_auditor_sees_one(before: Game, log: Log) -> bool:
    return CHOAM in before.reckoning.struck and any(len(audited.cards) == 1 for audited in log.of(Audited))


@sometimes
def audit_sees_nothing(log: Log) -> bool:
    return any(not audited.cards for audited in log.of(Audited))


@sometimes
def audit_sees_choams_discard(before: Game, log: Log) -> bool:
    """The opponent has taken it with Semuta Drug."""
    return any(bool(audited.cards & before.battle.shown[CHOAM].cards()) for audited in log.of(Audited))


@sometimes
def audit_follows_explosion(before: Game, log: Log) -> bool:
    return before.battle.winner is None and not before.battle.callers and any(True for _ in log.of(Audited))


@sometimes
def audit_follows_traitor(before: Game, log: Log) -> bool:
    return bool(before.battle.callers) and any(True for _ in log.of(Audited))


@sometimes
def penniless_opponent_is_asked(before: Game, after: Game) -> bool:
    """It has declined to pay for an audit, which `audit-skip=auto-pass` never asks of it."""
    if not after.stack.top_is(AuditPrice):
        return False
    return any(after.spice[seat] == 0 for seat in after.stack.top(AuditPrice).passed)


@sometimes
def audit_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_AUDIT)


@sometimes
def audit_expires(before: Game, after: Game) -> bool:
    return bool(before.dossier.audited) and not after.dossier.audited


@sometimes
def capture_spares_the_auditor(before: Game, log: Log) -> bool:
    return (
        before.battle.shown[CHOAM].leader is AUDITOR
        and AUDITOR in before.courts[CHOAM].pool
        and any(True for _ in log.of(Seized))
    )


@sometimes
def dancer_follows_audit(before: Game, log: Log) -> bool:
    return bool(before.dossier.audited) and any(True for _ in log.of(DancerRevealed))


@sometimes
def dancers_are_redrawn(log: Log) -> bool:
    return any(len(returned.leaders) > 1 for returned in log.of(DancersReturned))


@sometimes
def battle_income_paid(log: Log) -> bool:
    return charged(log, Charge.BATTLE_INCOME)


@sometimes
def tech_token_won(log: Log) -> bool:
    return any(True for _ in log.of(TechTaken))


@sometimes
def suboids_stand_in(log: Log) -> bool:
    return any(revived.source is Source.EXCHANGE for revived in log.of(ForcesRevived))


@sometimes
def ecaz_paid_for_losers_poison(before: Game, log: Log) -> bool:
    return (
        before.battle.winner is ECAZ
        and any(one.by is not ECAZ for one in log.of(Discarded))
        and charged(log, Charge.POISON)
    )


@sometimes
def fallen_ecaz_unpaid_for_its_poison(before: Game, log: Log) -> bool:
    """It has won at home, and its casualties have taken it from 7 to 6."""
    has_fallen = before.battle.winner is ECAZ and before.board.armies[ECAZ].reserves.size() == 6
    discards = any(one.by is ECAZ and bool(one.shown & POISONS) for one in log.of(Discarded))
    return has_fallen and discards and not charged(log, Charge.POISON)


@sometimes
def ecaz_paid_for_hidden_poison(log: Log) -> bool:
    return any(not one.shown for one in log.of(Discarded)) and charged(log, Charge.POISON)


@sometimes
def spoils_divided(log: Log) -> bool:
    return any(power.use is Use.SPOILS for power in log.of(PowerUsed))


@sometimes
def kull_stops_spoils(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.SPOILS)


@sometimes
def moritani_gains_the_duke(log: Log) -> bool:
    return was_settled(log, Use.CANCEL_DUKE)


@sometimes
def duke_is_captured(log: Log) -> bool:
    return any(seized.leader is DUKE_VIDAL for seized in log.of(Seized))


@sometimes
def duke_is_set_aside(log: Log) -> bool:
    return any(moved.to is None for moved in log.of(DukeMoved))
