"""The chores of a battle's aftermath: which is in hand, whose it is, and which are left (BAT-15)."""

from dune_model.game.components import ATREIDES, CHOAM, ECAZ, HARKONNEN, IXIANS, MORITANI, TLEILAXU, Faction
from dune_model.game.factions.auditor import AuditDeclared, AuditOffer, AuditPrice, Inspection
from dune_model.game.factions.captives import Captive, Capture, CaptureOffer, Seizing
from dune_model.game.factions.face_dancers import DancerOffer, Replacing
from dune_model.game.factions.moritani import AssassinationOffer, Retaining, SpoilsOffer
from dune_model.game.factions.substitution import Substitution, SubstitutionOffer
from dune_model.game.phases.aftermath import LOSSES, WITHOUT_A_WINNER, Aftermath, Casualties, Chore, Chores, Keeping
from dune_model.game.phases.rewards import BattleIncome, ReinforcementOffer, TakingTech
from dune_model.game.roster import AUDITOR
from dune_model.game.sides import dialer, opponent
from dune_model.game.state import Game
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)
LATER_THAN = {chore: Chores.of(*list(Chore)[chore.index + 1 :]) for chore in Chore}


@value
class Task:
    left: Chores = Chores.none()
    #: The chore in hand, and the faction that it falls to.
    chore: Chore | None = None
    by: Faction | None = None
    #: Its effect has come, and only what follows from that is in hand.
    has_stood: bool = False


TASK = Summary(Task())


@TASK.case
def _listed(below: Task, frame: Aftermath) -> Task:
    return Task(frame.left)


@TASK.case
def _casualties(below: Task, frame: Casualties) -> Task:
    return Task(below.left, Chore.ECAZ_SHARE if frame.is_share else Chore.CASUALTIES, frame.owner)


@TASK.case
def _substitutes(below: Task, frame: SubstitutionOffer) -> Task:
    return Task(below.left, Chore.CASUALTIES, frame.holder, True)


@TASK.case
def _spoils(below: Task, frame: SpoilsOffer) -> Task:
    return Task(below.left, Chore.SPOILS, frame.owner)


@TASK.case
def _keeping(below: Task, frame: Keeping) -> Task:
    return Task(below.left, Chore.OPTIONAL_CARDS, frame.winner)


@TASK.case
def _retaining(below: Task, frame: Retaining) -> Task:
    return Task(below.left, Chore.RETENTION, frame.loser)


@TASK.case
def _tech(below: Task, frame: TakingTech) -> Task:
    return Task(below.left, Chore.TECH_TOKEN, frame.winner)


def _offers(chore: Chore, frames: object) -> None:
    @TASK.case
    def case(below: Task, frame: frames) -> Task:  # type: ignore[valid-type]
        return Task(below.left, chore, frame.holder)  # type: ignore[attr-defined]


def _carries_on(chore: Chore, by: Faction, frames: object, *, has_stood: bool) -> None:
    @TASK.case
    def case(below: Task, frame: frames) -> Task:  # type: ignore[valid-type]
        return Task(below.left, chore, by, has_stood)


_carries_on(Chore.CASUALTIES, IXIANS, Substitution, has_stood=True)
_offers(Chore.ASSASSINATION, AssassinationOffer)
_carries_on(Chore.INCOME, CHOAM, BattleIncome, has_stood=False)
_offers(Chore.REINFORCEMENT, ReinforcementOffer)
_offers(Chore.CAPTURE, CaptureOffer)
_carries_on(Chore.CAPTURE, HARKONNEN, Capture, has_stood=False)
_carries_on(Chore.CAPTURE, HARKONNEN, Seizing | Captive, has_stood=True)
_offers(Chore.AUDIT, AuditOffer)
_carries_on(Chore.AUDIT, CHOAM, AuditDeclared, has_stood=False)
_carries_on(Chore.AUDIT, CHOAM, AuditPrice | Inspection, has_stood=True)
_offers(Chore.FACE_DANCER, DancerOffer)
_carries_on(Chore.FACE_DANCER, TLEILAXU, Replacing, has_stood=True)


def chores_of_the_result(game: Game) -> Chores:
    if game.battle.winner is None:
        return WITHOUT_A_WINNER
    return Chores.all() - LOSSES if game.battle.callers else Chores.all()


@lemma
def chores_come_in_order(game: Game) -> None:
    """Those that are left are all that the result calls for, from some point on."""
    task = TASK.of(game.stack)
    chores = chores_of_the_result(game)
    chore = task.chore
    if chore is not None:
        claim(chore in chores and task.left == chores & LATER_THAN[chore], "a chore is in hand out of turn")
    if task.left:
        first = task.left.first()
        claim(task.left == chores & LATER_THAN[first].plus(first), "a chore has been left out")
    claim(STAGE.of(game.stack) is Stage.AFTERMATH or task == Task(), "a chore follows no battle")


def has_the_right(game: Game, task: Task, winner: Faction) -> bool:
    chore = task.chore
    by = task.by
    loser = opponent(game, winner)
    if chore is Chore.CASUALTIES:
        return by is dialer(game, winner) and (by is IXIANS or not task.has_stood)
    if chore is Chore.ECAZ_SHARE:
        return by is ECAZ
    if chore is Chore.SPOILS or chore is Chore.ASSASSINATION:
        return by is MORITANI and by is loser
    if chore is Chore.RETENTION:
        return by is loser
    if chore is Chore.REINFORCEMENT:
        return by is ATREIDES and by is winner
    if chore is Chore.CAPTURE:
        return by is HARKONNEN and by is winner
    if chore is Chore.FACE_DANCER:
        return by is TLEILAXU and by is not winner
    return by is winner


@lemma
def chores_fall_to_their_factions(game: Game) -> None:
    """The chore in hand is that of the faction which the result gives it to."""
    battle = game.battle
    task = TASK.of(game.stack)
    winner = battle.winner
    if task.chore is Chore.AUDIT:
        claim(task.by is CHOAM and battle.shown[CHOAM].leader is AUDITOR, "there is an audit without the Auditor")
    elif task.chore is not None and task.chore is not Chore.INCOME:
        claim(winner is not None and has_the_right(game, task, winner), "a chore has fallen to the wrong faction")
