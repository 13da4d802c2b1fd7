"""A dial that has been foretold, sealed or shown can be made of its side's forces (ADV-1, ADV-2)."""

from dune_model.game.choices import Element
from dune_model.game.components import Faction
from dune_model.game.dials import can_dial, can_make_dial, makes_up, troops_of
from dune_model.game.factions.atreides import Foretelling, Prescience, PrescienceOffer
from dune_model.game.factions.choam_support import AllySupport, SupportOffer
from dune_model.game.phases.battle import Preparing, adds_up
from dune_model.game.phases.battle_result import is_explosion
from dune_model.game.promises import is_planning
from dune_model.game.state import Game
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Advantage
from dune_model.invariants.lemmas.battle_forces import are_set_apart
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.PROGRESS)
AFTER_PRESCIENCE = Uses.of(Use.LEADER_GAP, Use.FORESIGHT)


@value
class Preparations:
    #: Something that can change what forces are worth, or what spice there is for them, is yet to be settled.
    are_unsettled: bool = False
    prescience_is_open: bool = False


PREPARATIONS = Summary(Preparations())


@PREPARATIONS.case
def _due(below: Preparations, frame: Preparing) -> Preparations:
    return Preparations(not frame.due <= AFTER_PRESCIENCE)


@PREPARATIONS.case
def _unsettled(below: Preparations, frame: Advantage | SupportOffer | AllySupport) -> Preparations:
    return Preparations(True, below.prescience_is_open)


@PREPARATIONS.case
def _prescience(below: Preparations, frame: PrescienceOffer | Prescience | Foretelling) -> Preparations:
    return Preparations(below.are_unsettled, True)


@lemma
def prescience_comes_late(game: Game) -> None:
    """It is asked once, when it is settled what forces are worth and who pays for them (BAT-3)."""
    preparations = PREPARATIONS.of(game.stack)
    is_answered = game.battle.foretold is not None
    claim(not is_answered or bool(game.battle.sides), "an answer to Prescience has outlived its battle")
    claim(not (is_answered and preparations.prescience_is_open), "Prescience is asked twice")
    if STAGE.of(game.stack) is Stage.PREPARING and (is_answered or preparations.prescience_is_open):
        claim(not preparations.are_unsettled, "Prescience comes too soon")


@lemma
def a_foretold_dial_can_be_made(game: Game) -> None:
    """Whoever has named its dial to Prescience keeps the forces and the spice for it (ATR-3)."""
    teller = game.battle.foretold
    if teller is not None and game.battle.element is Element.DIAL and is_planning(game, teller):
        claim(can_make_dial(game, teller, game.plans[teller].half_points), "a foretold dial cannot be made")


def check_sealed(game: Game, side: Faction) -> None:
    claim(side not in game.battle.sealed or adds_up(game, side, game.plans[side]), "a sealed dial cannot be made")


@lemma
def sealed_dials_add_up(game: Game) -> None:
    """A side keeps the forces for its sealed dial until the plans are shown (BAT-7)."""
    if STAGE.of(game.stack) is Stage.PLANNING:
        check_sealed(game, game.battle.aggressor)
        check_sealed(game, game.battle.defender)


def check_shown(game: Game, side: Faction) -> None:
    battle = game.battle
    plan = battle.shown[side]
    troops = troops_of(game, side)
    if battle.is_resolved or are_set_apart(game, side):
        claim(is_explosion(game) or can_dial(troops, plan.half_points, plan.support), "too few forces are left to dial")
    else:
        claim(adds_up(game, side, plan), "a shown dial cannot be made")
    if side in battle.has_declared:
        declared = battle.declared[side]
        is_right = troops.group.holds(declared) and makes_up(troops, declared, plan.half_points, plan.support)
        claim(is_right, "the forces that were declared do not make up the dial")


@lemma
def shown_dials_add_up(game: Game) -> None:
    """The forces that were counted make up each shown dial, unless an explosion takes them all."""
    battle = game.battle
    is_late = battle.is_resolved or STAGE.of(game.stack) is Stage.RESOLVING
    claim(is_late or not battle.has_declared, "forces are declared too soon")
    if battle.is_revealed:
        check_shown(game, battle.aggressor)
        check_shown(game, battle.defender)
