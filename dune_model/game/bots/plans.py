"""A bot's battle plan. Each slot is filled from what the slots before it leave possible."""

from dune_model.game.bots.mind import MASTER, VETERAN, Mind
from dune_model.game.bots.orders import Do, Order
from dune_model.game.cards.after_plans import PORTABLE_SNOOPER
from dune_model.game.cards.reinforcements import REINFORCEMENTS, can_reinforce_at_home
from dune_model.game.choices import BATTLE_SPECIALS, DEFENSES, NO_PLAN, OF_KIND, SHIELDS, WEAPONS, Element, Kind, Plan
from dune_model.game.components import FREMEN, Card, Cards, Faction
from dune_model.game.dials import can_dial, least_support
from dune_model.game.records.battle import Battle
from dune_model.game.roster import LEADERS_OF, STRENGTH, Leaders
from dune_model.game.sights.battle import Arsenal
from dune_model.game.slots import Slots, is_possible, with_element
from dune_model.game.state import Board
from dune_model.game.views import Screen
from dune_model.game.weapons import score, strikes
from dune_model.spec import evolve, value

LASGUNS = OF_KIND[Kind.LASGUN]
_IMPOSSIBLE = -1000


@value
class Forecast:
    """The opponent's plan, as far as it is known or can be guessed."""

    plan: Plan = NO_PLAN
    knows_weapon: bool = False
    knows_defense: bool = False
    knows_dial: bool = False
    #: Leaders that cannot betray the bot, since it holds their cards.
    loyal: Leaders = Leaders.none()


def opponent(me: Mind, battle: Battle) -> Faction:
    return battle.defender if battle.aggressor is me.seat else battle.aggressor


def forecast(me: Mind, screen: Screen, board: Board, battle: Battle) -> Forecast:
    other = opponent(me, battle)
    if me.level < VETERAN:
        return Forecast()
    if battle.seals_first is other and screen.foreseen != NO_PLAN:
        return Forecast(screen.foreseen, True, True, True, screen.traitors)
    element = battle.element if battle.foretold is other else None
    plan = NO_PLAN if element is None else screen.told
    if element is not Element.LEADER:
        strongest = 0
        for leader in LEADERS_OF[other] - board.fallen:
            if STRENGTH[leader] > strongest:
                strongest = STRENGTH[leader]
                plan = evolve(plan, leader=leader)
    if element is not Element.DIAL:
        full = battle.forces[other].size() + battle.forces[other].elite
        plan = evolve(plan, half_points=3 * full // 2 if me.advanced and other is not FREMEN else max(0, 2 * full - 2))
    knows = Forecast(plan, element is Element.WEAPON, element is Element.DEFENSE, element is Element.DIAL)
    return evolve(knows, loyal=screen.traitors)


def with_leader(me: Mind, slots: Slots, theirs: Forecast) -> Plan:
    best = Plan(hero=slots.heroes.first()) if slots.heroes else NO_PLAN
    highest = _IMPOSSIBLE
    die = 10
    for leader in slots.leaders:
        die += 1
        merit = me.roll(die, 10) if me.has_whim() else STRENGTH[leader] + int(leader in theirs.loyal)
        if merit > highest:
            highest = merit
            best = Plan(leader=leader)
    return best


def weapon_merit(card: Card | None, theirs: Forecast) -> int:
    """A Worthless card is better than none, since a battle is the way to be rid of it."""
    if card not in WEAPONS:
        return int(card is not None)
    if card in LASGUNS:
        return -5 if theirs.plan.defense in SHIELDS else 6 if theirs.knows_defense else 2
    return 10 if theirs.knows_defense and strikes(Plan(weapon=card), theirs.plan) else 4


def defense_merit(card: Card | None, weapon: Card | None, theirs: Forecast) -> int:
    if card is PORTABLE_SNOOPER:  # It is better kept until the plans are shown.
        return -1
    if card not in DEFENSES:
        return int(card is not None)
    if card in SHIELDS and (weapon in LASGUNS or theirs.plan.weapon in LASGUNS):
        return -5
    return 10 if theirs.knows_weapon and not strikes(theirs.plan, Plan(defense=card)) else 4


def with_card(me: Mind, slots: Slots, element: Element, plan: Plan, theirs: Forecast) -> Plan:
    is_weapon = element is Element.WEAPON
    highest = 0 if is_possible(with_element(slots, element, NO_PLAN)) else _IMPOSSIBLE
    best = plan
    die = 20 if is_weapon else 40
    for card in slots.weapons if is_weapon else slots.defenses:
        die += 1
        tried = evolve(plan, weapon=card) if is_weapon else evolve(plan, defense=card)
        merit = weapon_merit(card, theirs) if is_weapon else defense_merit(card, plan.weapon, theirs)
        merit = me.roll(die, 6) - 2 if me.has_whim() else 2 * merit + me.roll(die, 2)
        if merit > highest and is_possible(with_element(slots, element, tried)):
            highest = merit
            best = tried
    return best


def wanted_dial(me: Mind, arsenal: Arsenal, plan: Plan, theirs: Forecast) -> int:
    most = arsenal.dials.high
    if plan.weapon in OF_KIND[Kind.STONE_BURNER]:
        return 0
    if me.has_whim():
        return me.roll(1, most + 1)
    if me.level < VETERAN:
        return most * 2 // 3
    # Winning with every force dialed leaves nobody to hold the ground.
    most = min(most, 2 * (arsenal.troops.group.size() + arsenal.troops.group.elite) - 2)
    if me.level < MASTER:
        return most
    needed = score(theirs.plan, plan if theirs.knows_defense else NO_PLAN, Cards.none()) + 1
    needed -= score(plan, theirs.plan, Cards.none())
    margin = 0 if theirs.knows_weapon and theirs.knows_defense else 2 if plan.defense in DEFENSES else 6
    return min(most, needed + margin)


def with_dial(me: Mind, arsenal: Arsenal, plan: Plan, wanted: int) -> Plan:
    """The nearest dial that its forces and its spice can make."""
    troops = arsenal.troops
    best = arsenal.dials.low
    nearest = -_IMPOSSIBLE
    for dial in range(arsenal.dials.low, arsenal.dials.high + 1):
        off = 2 * max(dial - wanted, wanted - dial) + int(dial < wanted)
        cost = least_support(troops, dial)
        if off < nearest and cost <= me.means and can_dial(troops, dial, cost):
            nearest = off
            best = dial
    support = least_support(troops, best)
    if me.level >= VETERAN and not troops.free:  # Each spice more saves a force.
        for more in range(support + 1, min(me.means, min(troops.group.size(), best // 2)) + 1):
            support = more if can_dial(troops, best, more) else support
    return evolve(plan, half_points=best, support=support)


def without(plan: Plan, cards: Cards) -> Plan:
    weapon = None if plan.weapon in cards else plan.weapon
    return evolve(plan, weapon=weapon, defense=None if plan.defense in cards else plan.defense)


def draft(me: Mind, arsenal: Arsenal, theirs: Forecast) -> Plan:
    plan = with_leader(me, arsenal.slots, theirs)
    slots = with_element(arsenal.slots, Element.LEADER, plan)
    plan = with_card(me, slots, Element.WEAPON, plan, theirs)
    plan = with_card(me, with_element(slots, Element.WEAPON, plan), Element.DEFENSE, plan, theirs)
    has_escort = plan.leader is not None or plan.hero is not None
    plan = evolve(plan, kwisatz_haderach=arsenal.has_kwisatz_haderach and has_escort)
    plan = with_dial(me, arsenal, plan, wanted_dial(me, arsenal, plan, theirs))
    if arsenal.is_at_home and not can_reinforce_at_home(arsenal.troops, plan):
        return without(plan, Cards.of(REINFORCEMENTS))
    return plan


def seal(plan: Plan) -> Order:
    return Order(
        Do.SEAL_PLAN,
        half_points=plan.half_points,
        support=plan.support,
        leader=plan.leader,
        hero=plan.hero,
        weapon=plan.weapon,
        defense=plan.defense,
        kwisatz_haderach=plan.kwisatz_haderach,
    )


def foretell(plan: Plan, element: Element | None) -> Order:
    if element is Element.LEADER:
        return Order(Do.TELL_LEADER, leader=plan.leader, hero=plan.hero)
    if element is Element.DIAL:
        return Order(Do.TELL_DIAL, half_points=plan.half_points)
    told = without(plan, BATTLE_SPECIALS)
    return Order(Do.TELL_CARD, card=told.weapon if element is Element.WEAPON else told.defense)
