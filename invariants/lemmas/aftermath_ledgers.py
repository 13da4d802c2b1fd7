"""What the monitors of a battle's aftermath count as owed is what its frames are about to do."""

from dune_model.game.components import CHOAM, IXIANS, NOBODY
from dune_model.game.factions.substitution import Substitution, SubstitutionOffer
from dune_model.game.geography import POLAR_SINK
from dune_model.game.phases.aftermath import Chore, Chores
from dune_model.game.played_cards import on_table, retainable
from dune_model.game.roster import AUDITOR
from dune_model.game.sides import opponent
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.aftermath import AftermathLedger, obligations
from dune_model.invariants.exactly_once.audit import AuditLedger
from dune_model.invariants.lemmas.aftermath import TASK, Task
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)
MUST = Chores.of(Chore.CASUALTIES, Chore.ECAZ_SHARE)


@lemma
def audit_ledger_is_right(game: Game, audit: AuditLedger) -> None:
    """An audit is due while it is priced or drawn, and the Auditor has died if CHOAM's leader has."""
    task = TASK.of(game.stack)
    claim(audit.is_due == (task.chore is Chore.AUDIT and task.has_stood), "an audit is miscounted")
    if game.battle.is_resolved and game.battle.shown[CHOAM].leader is AUDITOR:
        claim(audit.auditor_died == (CHOAM in game.reckoning.struck), "the Auditor's death is miscounted")


@lemma
def the_storm_ends_an_audit(game: Game) -> None:
    """What an audit showed is forgotten as the storm begins (AUDIT-8)."""
    if game.phase is Phase.STORM and STAGE.of(game.stack) not in (Stage.ENDED, Stage.OPENING):
        claim(not game.dossier.audited, "what an audit showed has outlived its time")


#: A summary cannot make a number of its own, so these keep the frame.
OFFERED = Summary(SubstitutionOffer(IXIANS, POLAR_SINK, 0))
DECLARED = Summary(Substitution(NOBODY, IXIANS, False, POLAR_SINK, 0))


@OFFERED.case
def _offered(below: SubstitutionOffer, frame: SubstitutionOffer) -> SubstitutionOffer:
    return frame


@DECLARED.case
def _declared(below: Substitution, frame: Substitution) -> Substitution:
    return frame


def to_come(task: Task) -> Chores:
    chore = task.chore
    return task.left if chore is None or task.has_stood else task.left.plus(chore)


@lemma
def aftermath_ledger_is_right(game: Game, aftermath: AftermathLedger) -> None:
    """Each chore that is still to come is allowed, and is owed if the result makes it compulsory."""
    task = TASK.of(game.stack)
    chores = to_come(task).minus(Chore.SPOILS)
    winner = game.battle.winner
    if winner is not None and not on_table(game, winner):  # Moritani may have divided the spoils.
        chores = chores.minus(Chore.OPTIONAL_CARDS)
    claim(chores <= aftermath.allowed, "a chore is counted as done before its turn")
    claim(aftermath.owed == (chores & obligations(game) if chores else chores), "a compulsory chore is miscounted")
    claim(task.has_stood or task.chore not in MUST or task.chore in aftermath.owed, "a chore is in hand and not owed")
    claim(
        max(OFFERED.of(game.stack).lost, DECLARED.of(game.stack).count) <= aftermath.cyborgs, "Cyborgs are miscounted"
    )


@lemma
def the_loser_keeps_cards_only_to_save_one(game: Game) -> None:
    """Once the loser's cards are due, they stay on the table only if it may save one of them (MOR-6)."""
    task = TASK.of(game.stack)
    winner = game.battle.winner
    if winner is not None and Chore.LOSERS_CARDS not in task.left:
        loser = opponent(game, winner)
        claim(not on_table(game, loser) or bool(retainable(game, loser)), "a loser's card is left on the table")
    claim(STAGE.of(game.stack) is not Stage.BATTLE_ENDS or not game.battle.played, "a card is left on the table")
