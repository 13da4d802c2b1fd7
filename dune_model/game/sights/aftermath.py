"""What a seat is shown of a battle's aftermath."""

from dune_model.game.components import CHOAM, HARKONNEN, Cards, Faction
from dune_model.game.factions.auditor import AuditOffer, AuditPrice, audit_count
from dune_model.game.factions.captives import Captive, CaptureOffer
from dune_model.game.factions.duke import AssigningDuke
from dune_model.game.factions.face_dancers import DancerOffer, DancerSwapOffer, Replacing, impostor
from dune_model.game.factions.moritani import AssassinationOffer, Retaining, SpoilsOffer, marks
from dune_model.game.factions.substitution import SubstitutionOffer, exchangeable
from dune_model.game.phases.aftermath import Casualties, Keeping
from dune_model.game.phases.rewards import ReinforcementOffer, TakingTech, reinforceable
from dune_model.game.played_cards import on_table, retainable
from dune_model.game.questions import Prompt, Question
from dune_model.game.roster import Group, Leaders
from dune_model.game.sides import opponent
from dune_model.game.state import Game
from dune_model.spec import known, value


@value
class Spoils:
    #: What the last audit showed (SEE-7).
    audited: Cards = Cards.none()


def sight(game: Game, seat: Faction) -> Spoils:
    return Spoils(game.dossier.audited) if seat is CHOAM else Spoils()


def lightest_losses(game: Game, casualties: Casualties) -> Group:
    """A group that the winner may lose: as few elite forces as can be, and then as few others."""
    elites = casualties.elite_forces(game)
    for elite in range(elites.high + 1):
        regulars = casualties.regular_forces(game, elite)
        if elite >= elites.low and regulars.low <= regulars.high:
            return Group(regulars.low, elite)
    return Group()


def prompt(game: Game, seat: Faction | None) -> Prompt:
    stack = game.stack
    if stack.top_is(Casualties):
        casualties = stack.top(Casualties)
        return Prompt(Question.LOSSES, places=casualties.sectors(game), group=lightest_losses(game, casualties))
    if stack.top_is(Keeping):
        return Prompt(Question.KEEP_CARDS, cards=on_table(game, stack.top(Keeping).winner))
    if stack.top_is(CaptureOffer):
        return Prompt(Question.CAPTURE)
    if stack.top_is(Captive):
        captive = stack.top(Captive)
        is_told = seat in (HARKONNEN, captive.victim)
        return Prompt(
            Question.CAPTIVE, captive.victim, leaders=Leaders.of(captive.leader) if is_told else Leaders.none()
        )
    if stack.top_is(SubstitutionOffer):
        return Prompt(Question.SUBSTITUTE, count=exchangeable(game, stack.top(SubstitutionOffer).lost))
    if stack.top_is(SpoilsOffer):
        return Prompt(Question.SPOILS, game.battle.winner, cards=stack.top(SpoilsOffer).winners_cards(game))
    if stack.top_is(Retaining):
        return Prompt(Question.RETAIN, cards=retainable(game, stack.top(Retaining).loser))
    if stack.top_is(AssassinationOffer):
        return Prompt(Question.ASSASSINATE, game.battle.winner, leaders=marks(game))
    if stack.top_is(TakingTech):
        return Prompt(Question.TAKE_TECH, opponent(game, stack.top(TakingTech).winner))
    if stack.top_is(ReinforcementOffer):
        return Prompt(Question.REINFORCE, places=reinforceable(game))
    if stack.top_is(AuditOffer):
        return Prompt(Question.AUDIT, opponent(game, CHOAM))
    if stack.top_is(AuditPrice):
        return Prompt(Question.AUDIT_PRICE, CHOAM, price=audit_count(game) if seat is opponent(game, CHOAM) else 0)
    if stack.top_is(DancerOffer):
        return Prompt(Question.FACE_DANCER, game.battle.winner, leaders=Leaders.of(known(impostor(game))))
    if stack.top_is(Replacing):
        return Prompt(Question.REPLACE_FORCES, places=game.battle.field, count=stack.top(Replacing).left)
    if stack.top_is(DancerSwapOffer):
        return Prompt(Question.SWAP_DANCER)
    if stack.top_is(AssigningDuke):
        return Prompt(Question.DUKES_HOLDER, factions=stack.top(AssigningDuke).side(game))
    return Prompt()
