"""Each battle is resolved, paid for and mourned once."""

from dune_model.game.components import Factions
from dune_model.game.factions.captives import Captive
from dune_model.game.forces import ForcesLost
from dune_model.game.leaders import LeaderKilled
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.aftermath import Aftermath, Casualties
from dune_model.game.phases.battle import BattleBegan
from dune_model.game.phases.battle_result import Outcome
from dune_model.game.roster import STRENGTH
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.spice import monitor, paid_by, paid_for, paid_to
from dune_model.invariants.terms import phase_ends
from dune_model.spec import Log, claim, state


@state
class BattleLedger:
    result_due: bool = False
    casualties_due: bool = False

    @classmethod
    def at(cls, game: Game) -> "BattleLedger":
        battle, frames = game.battle, game.stack.items
        is_due = any(
            isinstance(one, Casualties) or (isinstance(one, Aftermath) and one.casualties_due) for one in frames
        )
        has_dialed = battle.winner is not None and battle.shown[battle.winner].half_points > 0
        return cls(bool(battle.sides) and not battle.is_resolved, is_due and has_dialed)


@monitor
def battle_settled_once(before: Game, after: Game, log: Log, ledger: BattleLedger) -> None:
    """Support, bounty and the winner's losses come once a battle, and a captive is paid for once (ADV-1, BAT-13)."""
    battle = after.battle
    support = 0
    bounty = 0
    if before.phase is Phase.BATTLE and not any(True for _ in log.of(Outcome)):
        for lost in log.of(ForcesLost):
            claim(ledger.casualties_due and lost.by is battle.winner, "a battle took its losses twice")
            ledger.casualties_due = False
    for outcome in log.of(Outcome):
        claim(ledger.result_due, "a battle was resolved twice")
        ledger.result_due = False
        for side in battle.sides:
            owed = 0 if battle.callers == Factions.of(side) else battle.shown[side].support
            claim(paid_by(log, side, Charge.SUPPORT) == owed, "a side did not pay its support")
            support += owed
        winner = outcome.winner
        if winner is not None:
            bounty = sum(STRENGTH[killed.leader] for killed in log.of(LeaderKilled))
            claim(paid_to(log, winner, Charge.BOUNTY) == bounty, "the winner did not get the bounty")
            ledger.casualties_due = not battle.callers and battle.shown[winner].half_points > 0
    claim(paid_for(log, Charge.SUPPORT) == support, "support was paid twice, or outside a battle")
    claim(paid_for(log, Charge.BOUNTY) == bounty, "a bounty was paid twice, or outside a battle")
    for paid in log.of(Paid):
        if paid.charge is Charge.CAPTIVE:
            is_right = before.stack.top_is(Captive) and paid.payee is battle.winner and paid.amount == 2
            claim(is_right, "a captive was paid for wrongly")
    begins = any(True for _ in log.of(BattleBegan))
    if begins or phase_ends(before, after):
        claim(not ledger.result_due and not ledger.casualties_due, "a battle was left unsettled")
        ledger.result_due = begins
