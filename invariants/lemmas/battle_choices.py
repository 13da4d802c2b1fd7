"""Whoever is asked about a battle or its aftermath has something to choose from."""

from dune_model.game.cards.after_plans import Arming, with_a_choice
from dune_model.game.cards.before_plans import PoisonDraw
from dune_model.game.components import ECAZ, NOBODY, Factions
from dune_model.game.factions.captives import Seizing, exposed_leaders
from dune_model.game.factions.face_dancers import impostor
from dune_model.game.phases.aftermath import Chore
from dune_model.game.phases.battle import ChoosingBattle, NextAggressor
from dune_model.game.phases.battle_order import at_war
from dune_model.game.sides import opponent
from dune_model.game.slots import available_leaders
from dune_model.game.state import Game
from dune_model.invariants.lemmas.aftermath import TASK
from dune_model.invariants.lemmas.battle import ARMING, FOES_OF_ECAZ
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.PROGRESS)


@value
class War:
    is_on: bool = False
    aggressors: Factions = NOBODY


WAR = Summary(War())


@WAR.case
def _next(below: War, frame: NextAggressor) -> War:
    return War(True)


@WAR.case
def _choosing(below: War, frame: ChoosingBattle) -> War:
    return War(True, Factions.of(frame.aggressor))


@lemma
def an_aggressor_has_a_battle(game: Game) -> None:
    """No battle melts away between being found and being chosen (BAT-2)."""
    war = WAR.of(game.stack)
    if war.is_on:
        claim(STAGE.of(game.stack) is Stage.BETWEEN_BATTLES, "a battle is chosen out of its time")
        claim(bool(at_war(game)) and war.aggressors <= at_war(game), "there is no battle to choose")


@lemma
def combatants_are_seated(game: Game) -> None:
    """So are the two allies between whom Ecaz chooses the lead (ECA-3)."""
    foes = FOES_OF_ECAZ.of(game.stack)
    claim(game.battle.sides | foes | WAR.of(game.stack).aggressors <= game.table.seated, "an absent faction fights")
    claim(not foes or game.board.ally[ECAZ] is not None, "Ecaz has no ally to choose")


@value
class Draws:
    poisoned: Factions = NOBODY
    seized: Factions = NOBODY


DRAWS = Summary(Draws())


@DRAWS.case
def _poison(below: Draws, frame: PoisonDraw) -> Draws:
    return Draws(poisoned=Factions.of(frame.victim))


@DRAWS.case
def _seizing(below: Draws, frame: Seizing) -> Draws:
    return Draws(seized=Factions.of(frame.victim))


@lemma
def a_victim_has_a_leader(game: Game) -> None:
    """Residual Poison and a capture draw at once, and from some leader (RCC-5, HAR-4)."""
    stack = game.stack
    draws = DRAWS.of(stack)
    claim(bool(draws.poisoned) == stack.top_is(PoisonDraw), "a poisoning is put off")
    claim(bool(draws.seized) == stack.top_is(Seizing), "a capture is put off")
    if stack.top_is(PoisonDraw):
        claim(bool(available_leaders(game, stack.top(PoisonDraw).victim)), "there is no leader to poison")
    if stack.top_is(Seizing):
        claim(bool(exposed_leaders(game, stack.top(Seizing).victim)), "there is no leader to seize")


#: Whether every question about weapons is put to somebody.
ARMING_HAS_SIDES = Summary(True)


@ARMING_HAS_SIDES.case
def _arming(below: bool, frame: Arming) -> bool:
    return bool(frame.left)


@lemma
def a_weapon_awaits_its_choice(game: Game) -> None:
    """Whoever is asked about its weapon wields a Poison Tooth or a Stone Burner (WPN-6, WPN-9)."""
    left = ARMING.of(game.stack)
    claim(ARMING_HAS_SIDES.of(game.stack), "nobody is asked about a weapon")
    claim(
        not left or (STAGE.of(game.stack) is Stage.ACCUSING and left <= with_a_choice(game)), "a weapon has no choice"
    )


@lemma
def a_reward_is_there_to_take(game: Game) -> None:
    """The loser has a tech token while one is chosen, and a card could be a Face Dancer while one is asked for."""
    task = TASK.of(game.stack)
    winner = game.battle.winner
    if task.chore is Chore.TECH_TOKEN:
        claim(winner is not None and bool(game.board.tech[opponent(game, winner)]), "there is no tech token to take")
    if task.chore is Chore.FACE_DANCER and not task.has_stood:
        claim(impostor(game) is not None, "no card could be a Face Dancer")
