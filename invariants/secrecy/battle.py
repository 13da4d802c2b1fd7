"""The Battle phase."""

from dune_model.game.choices import NO_PLAN, Element, Plan
from dune_model.game.components import ATREIDES, HEROES, Card, Faction, Factions
from dune_model.game.dials import open_dials
from dune_model.game.factions.atreides import Foretelling, Prescience, PrescienceOffer
from dune_model.game.factions.voice import Voice, VoiceOffer
from dune_model.game.phases.battle import Accusing, ChoosingBattle, Planning, Preparing, suspect
from dune_model.game.records.battle import Battle
from dune_model.game.roster import Leader
from dune_model.game.slots import (
    allows,
    available_leaders,
    has_kwisatz_haderach,
    is_possible,
    open_slots,
    with_element,
)
from dune_model.game.state import Game
from dune_model.invariants.secrecy.policy import (
    ACTOR,
    EVERYONE,
    OWNER,
    POLICY,
    atreides,
    atreides_and_combatants,
    open_move,
    public,
)


def planner_and_seer(game: Game, by: Faction) -> Factions:
    return Factions.of(by, ATREIDES) if by is game.battle.seals_first else Factions.of(by)


public(ChoosingBattle, "aggressor", "INF-1")
public(Preparing, "due", "INF-1")
public(Voice, "kind must_play", "SEE-13")
public(Prescience, "element", "SEE-27")
public(Foretelling, "teller element", "SEE-27")
public(Accusing, "left", "INF-1")

open_move(ChoosingBattle.fight, "at faction", "INF-1")
open_move(VoiceOffer.use_voice, "kind must_play", "SEE-13")
open_move(PrescienceOffer.use_prescience, "element", "SEE-27")
POLICY.argument(Foretelling.tell_leader, "leader", "hero", to=atreides_and_combatants, rule="SEE-27")
POLICY.argument(Foretelling.tell_card, "card", to=atreides_and_combatants, rule="SEE-27")
POLICY.argument(Foretelling.tell_dial, "half_points", to=atreides_and_combatants, rule="SEE-27")
_PLAN = ("half_points", "support", "leader", "hero", "weapon", "defense", "kwisatz_haderach")
POLICY.argument(Planning.seal_plan, *_PLAN, to=planner_and_seer, rule="SEE-28")
POLICY.argument(Accusing.decide_traitor, "call", to=ACTOR, rule="SEE-22")


@POLICY.attests(Foretelling.tell_leader, rule="SEE-27")
def can_lead_with_that(game: Game, by: Faction, leader: Leader | None, hero: Card | None) -> bool:
    return is_possible(with_element(open_slots(game, by), Element.LEADER, Plan(leader=leader, hero=hero)))


@POLICY.attests(Foretelling.tell_card, rule="SEE-27")
def can_play_that(frame: Foretelling, game: Game, by: Faction, card: Card | None) -> bool:
    return is_possible(with_element(open_slots(game, by), frame.element, Plan(weapon=card, defense=card)))


@POLICY.attests(Foretelling.tell_dial, rule="SEE-27")
def can_dial_that(game: Game, by: Faction, half_points: int) -> bool:
    return open_dials(game, by).low <= half_points <= open_dials(game, by).high


@POLICY.attests(Planning.seal_plan, rule="INF-23")
def can_seal_that(
    game: Game,
    by: Faction,
    half_points: int,
    support: int,
    leader: Leader | None,
    hero: Card | None,
    weapon: Card | None,
    defense: Card | None,
    kwisatz_haderach: bool,
) -> bool:
    if support > game.spice[by] or (kwisatz_haderach and not has_kwisatz_haderach(game, by)):
        return False
    plan = Plan(leader=leader, hero=hero, weapon=weapon, defense=defense)
    return can_dial_that(game, by, half_points) and allows(open_slots(game, by), plan)


@POLICY.attests(Accusing.decide_traitor, rule="SEE-22")
def passes_or_holds_the_traitor(game: Game, by: Faction, call: bool) -> bool:
    return not call or suspect(game, by) in game.traitors[by]


@POLICY.releases(Preparing.resume, to=EVERYONE, rule="SEE-14")
def has_nobody_to_lead(frame: Preparing, game: Game, owner: Faction) -> bool:
    if frame.due or owner not in game.battle.sides:
        return False
    return not available_leaders(game, owner) and not game.hands[owner] & HEROES


@POLICY.releases(Planning.show_plans, to=EVERYONE, rule="SEE-29")
def sealed_plan(game: Game, owner: Faction) -> Plan:
    """A captive is known from the moment that it fights (SEE-30)."""
    return game.plans[owner] if owner in game.battle.sides else NO_PLAN


@POLICY.releases(Accusing.show_calls, to=EVERYONE, rule="SEE-22")
def called_a_traitor(game: Game, owner: Faction) -> bool:
    return game.calls_traitor[owner]


public(Battle, "sides aggressor defender at field forces is_resolved winner", "INF-2")
public(Battle, "voiced voice must_play", "SEE-13")
public(Battle, "foretold element", "SEE-27")
public(Battle, "seals_first sealed", "INF-23")
public(Battle, "shown played", "SEE-29")
public(Battle, "callers", "SEE-22")
public(Battle, "fought kwisatz_haderach_fought", "INF-24")


POLICY.label(Game, "plans", to=OWNER, rule="INF-23")
POLICY.label(Game, "told", to=atreides_and_combatants, rule="SEE-27")
POLICY.label(Game, "foreseen", to=atreides, rule="SEE-28")


public(Battle, "as_poison", "SEE-29")
