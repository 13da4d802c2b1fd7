"""The Battle phase."""

from dune_model.game.cards.after_plans import PORTABLE_SNOOPER, Arming, LateSnooper
from dune_model.game.cards.before_plans import RESIDUAL_POISON, BattleCards, PoisonDraw, Poisoned
from dune_model.game.choices import NO_PLAN, Element, Plan
from dune_model.game.components import ATREIDES, CHOAM, HEROES, RICHESE, Card, Faction, Factions
from dune_model.game.dials import can_make_dial, open_dials
from dune_model.game.factions.atreides import Foretelling, Prescience, PrescienceOffer
from dune_model.game.factions.choam_support import SupportOffer
from dune_model.game.factions.leader_gap import LeaderGapOffer
from dune_model.game.factions.voice import Voice, VoiceOffer
from dune_model.game.geography import AROUND, REGION
from dune_model.game.payments import means, spare_spice
from dune_model.game.phases.battle import Accusing, ChoosingBattle, ChoosingLead, Planning, Preparing, adds_up, suspect
from dune_model.game.phases.battle_order import BattleOrder
from dune_model.game.phases.battle_result import Committing, Resolving, is_explosion
from dune_model.game.phases.reserve_losses import LosingReserves
from dune_model.game.records.battle import Battle
from dune_model.game.roster import Leader
from dune_model.game.slots import (
    allows,
    available_leaders,
    has_kwisatz_haderach,
    is_possible,
    open_slots,
    with_answer,
)
from dune_model.game.state import Game
from dune_model.invariants.secrecy.alliances import actor_and_ally
from dune_model.invariants.secrecy.cards import karama_plays, sapho_plays
from dune_model.invariants.secrecy.policy import (
    ACTOR,
    EVERYONE,
    OWNER,
    POLICY,
    atreides,
    atreides_and_combatants,
    ecaz,
    no_field_in,
    open_move,
    public,
)
from dune_model.invariants.terms import free_cards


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
    return is_possible(with_answer(open_slots(game, by), Element.LEADER, Plan(leader=leader, hero=hero)))


@POLICY.attests(Foretelling.tell_card, rule="SEE-27")
def can_play_that(frame: Foretelling, game: Game, by: Faction, card: Card | None) -> bool:
    return is_possible(with_answer(open_slots(game, by), frame.element, Plan(weapon=card, defense=card)))


@POLICY.attests(Foretelling.tell_dial, rule="SEE-27")
def can_dial_that(game: Game, by: Faction, half_points: int) -> bool:
    return open_dials(game, by).low <= half_points <= open_dials(game, by).high and can_make_dial(game, by, half_points)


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
    if support > means(game, by) or (kwisatz_haderach and not has_kwisatz_haderach(game, by)):
        return False
    plan = Plan(half_points, support, leader, hero, weapon, defense)
    return can_dial_that(game, by, half_points) and adds_up(game, by, plan) and allows(open_slots(game, by), plan)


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


public(Battle, "beside sardaukar_are_free ecaz_added has_declared declared elite_given", "INF-2")
public(Battle, "is_revealed as_poison spent activated", "SEE-29")
public(Battle, "adds_leader_gap goes_first goes_last", "SEE-4")
public(Battle, "choam_paid", "SEE-34")
public(ChoosingLead, "at foe", "INF-1")
public(Poisoned, "victim", "SEE-4")
public(PoisonDraw, "victim", "SEE-4")
public(Arming, "left", "INF-1")
public(Committing, "side", "INF-1")
public(LosingReserves, "owner", "INF-1")

open_move(BattleOrder.fight_with_sapho, "first", "SEE-4")
open_move(ChoosingLead.choose_lead, "faction", "INF-1")
open_move(PoisonDraw.poison_leader, "leader", "INF-24")
open_move(Arming.activate, "yes", "SEE-29")
open_move(Committing.commit_forces, "elite regular", "INF-2")
open_move(LosingReserves.lose_reserves, "elite", "INF-2")
POLICY.argument(SupportOffer.fund_support, "spice", to=actor_and_ally, rule="INF-7")
sapho_plays(BattleOrder.fight_with_sapho, BattleCards.attack_with_sapho)
karama_plays(LeaderGapOffer.add_leader_gap)


@POLICY.attests(BattleCards.play_residual_poison, rule="SEE-4")
def holds_residual_poison(game: Game, by: Faction) -> bool:
    return RESIDUAL_POISON in free_cards(game, by)


@POLICY.attests(LateSnooper.add_snooper, rule="SEE-4")
def holds_portable_snooper(game: Game, by: Faction) -> bool:
    return PORTABLE_SNOOPER in free_cards(game, by)


@POLICY.attests(SupportOffer.fund_support, rule="INF-7")
def can_fund_that(game: Game, by: Faction, spice: int) -> bool:
    return spice <= spare_spice(game, by)


@POLICY.releases(Poisoned.resume, to=EVERYONE, rule="SEE-34")
def has_a_leader_to_poison(frame: Poisoned, game: Game) -> bool:
    """Only Harkonnen's captures make this a secret."""
    return bool(available_leaders(game, frame.victim))


@POLICY.fact(to=ecaz, rule="SEE-34")
def no_field_beside_ecaz(game: Game) -> int:
    """Its dial commits those forces, so it must know how many there are."""
    return no_field_in(game, game.battle.field) if game.battle.beside is RICHESE else 0


@POLICY.releases(ChoosingLead.choose_lead, to=ecaz, rule="SEE-34")
def no_field_that_ecaz_dials(frame: ChoosingLead, game: Game, faction: Faction) -> int:
    return no_field_in(game, REGION[frame.at][game.board.storm]) if game.board.ally[faction] is RICHESE else 0


@POLICY.releases(Planning.show_plans, to=EVERYONE, rule="SEE-31")
def no_field_in_battle(game: Game) -> int:
    return no_field_in(game, game.battle.field) if RICHESE in game.battle.sides or game.battle.beside is RICHESE else 0


@POLICY.releases(Resolving.resolve, to=EVERYONE, rule="SEE-31")
def no_field_in_explosion(game: Game) -> int:
    return no_field_in(game, AROUND[game.battle.at]) if is_explosion(game) else 0


@POLICY.releases(Resolving.resolve, to=EVERYONE, rule="SEE-34")
def choams_income_from_its_ally(game: Game) -> int:
    """It is paid in the open, and leaves out what CHOAM paid for its ally (CHO-7)."""
    ally = game.board.ally[CHOAM]
    if ally is None or ally not in game.battle.sides or game.battle.callers:
        return 0
    return max(0, game.battle.shown[ally].support - game.pledged[CHOAM]) // 2
