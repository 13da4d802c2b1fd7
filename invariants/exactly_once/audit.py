"""An audit that stands ends in one payment or one sample (AUDIT-2, AUDIT-3, AUDIT-5, AUDIT-7, AUDIT-8)."""

from dune_model.game.components import CHOAM, Cards
from dune_model.game.factions.auditor import Audited, AuditPrice, Inspection
from dune_model.game.leaders import LeaderKilled
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.battle import BattleBegan
from dune_model.game.phases.battle_result import Outcome
from dune_model.game.roster import AUDITOR
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.spice import monitor
from dune_model.invariants.terms import phase_ends, was_settled
from dune_model.spec import Log, claim, state


@state
class AuditLedger:
    auditor_died: bool = False
    is_due: bool = False

    @classmethod
    def at(cls, game: Game) -> "AuditLedger":
        died = CHOAM in game.reckoning.struck and game.battle.shown[CHOAM].leader is AUDITOR
        return cls(died, any(isinstance(frame, AuditPrice | Inspection) for frame in game.stack.items))


def pool_of(game: Game) -> Cards:
    target = game.battle.sides.minus(CHOAM).first()
    return game.hands[target] - game.battle.shown[target].cards()


def conclude(game: Game, ledger: AuditLedger, count: int) -> None:
    claim(ledger.is_due, "an audit was paid for or drawn twice, or without standing")
    ledger.is_due = False
    claim(count == min(1 if ledger.auditor_died else 2, len(pool_of(game))), "an audit was of the wrong size")


@monitor
def audit_ends_once(before: Game, after: Game, log: Log, ledger: AuditLedger) -> None:
    """An audit that stands is paid off in full or drawn, once. What it showed lasts to the next battle or Storm."""
    if any(True for _ in log.of(Outcome)):
        ledger.auditor_died = any(death.leader is AUDITOR for death in log.of(LeaderKilled))
    if was_settled(log, Use.CANCEL_AUDIT):
        ledger.is_due = True
    for paid in log.of(Paid):
        if paid.charge is Charge.AUDIT:
            conclude(before, ledger, paid.amount)
            claim(
                paid.payee is CHOAM and paid.payer in before.battle.sides.minus(CHOAM), "an audit's price went astray"
            )
    snapshot = before.dossier.audited
    for audited in log.of(Audited):
        conclude(before, ledger, len(audited.cards))
        claim(audited.cards <= pool_of(before) & pool_of(after), "an audit saw a card outside its pool, or took one")
        snapshot = audited.cards
    has_expired = any(True for _ in log.of(BattleBegan)) or (before.phase is Phase.STORM and phase_ends(before, after))
    if has_expired or (after.phase is Phase.STORM and not after.dossier.audited):
        snapshot = Cards.none()
    claim(after.dossier.audited == snapshot, "what an audit showed has changed, or outlived its time")
    if not after.battle.is_resolved:
        claim(not ledger.is_due, "an audit stood and never ended")
        ledger.auditor_died = False
