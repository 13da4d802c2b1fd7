"""Which leaders and cards a plan may hold, given the Voice, Prescience and promises. Nothing here searches."""

from dune_model.game.choices import DEFENSES, OF_KIND, WEAPONS, Element, Kind, Plan, Promise, Topic, just
from dune_model.game.components import ATREIDES, HEROES, WORTHLESS, Cards, Faction
from dune_model.game.geography import TERRITORY
from dune_model.game.roster import Leader, Leaders
from dune_model.game.state import KWISATZ_LOSSES, Game
from dune_model.game.uses import Use
from dune_model.spec import evolve, known, value


@value
class Slots:
    """What each slot may hold."""

    leaders: Leaders = Leaders.none()
    heroes: Cards = Cards.none()
    weapons: Cards = Cards.none()
    defenses: Cards = Cards.none()
    #: BAT-5: it has neither a leader nor a Cheap Hero, and so plays no cards.
    leaderless: bool = False
    needs_weapon: bool = False
    needs_defense: bool = False
    needs_worthless: bool = False


def available_leaders(game: Game, by: Faction) -> Leaders:
    """BAT-6."""
    here = TERRITORY[game.battle.at]
    found = game.courts[by].pool
    for leader in game.courts[by].pool:
        if game.battle.fought[leader] not in (None, here):
            found = found.minus(leader)
    return found


def has_kwisatz_haderach(game: Game, by: Faction) -> bool:
    """ATR-5."""
    if by is not ATREIDES or not game.table.advanced or game.board.kwisatz_haderach_dead:
        return False
    is_free = game.battle.kwisatz_haderach_fought in (None, TERRITORY[game.battle.at])
    return is_free and game.kwisatz_losses == KWISATZ_LOSSES and Use.CANCEL_KWISATZ_HADERACH not in game.denied


def slots_for(leaders: Leaders, hand: Cards) -> Slots:
    """SLT-1, SLT-2, WOR-1."""
    heroes = hand & HEROES
    return Slots(leaders, heroes, hand & (WEAPONS | WORTHLESS), hand & (DEFENSES | WORTHLESS), not (leaders or heroes))


def _can_fill(weapons: Cards, needs_weapon: bool, defenses: Cards, needs_defense: bool) -> bool:
    if needs_weapon and needs_defense and weapons and defenses:
        return weapons | defenses != Cards.of(weapons.first())  # One card fills one slot.
    return (bool(weapons) or not needs_weapon) and (bool(defenses) or not needs_defense)


def is_possible(slots: Slots) -> bool:
    if slots.leaderless:
        return not (slots.needs_weapon or slots.needs_defense or slots.needs_worthless)
    if not slots.leaders and not slots.heroes:
        return False
    if not slots.needs_worthless:
        return _can_fill(slots.weapons, slots.needs_weapon, slots.defenses, slots.needs_defense)
    if _can_fill(slots.weapons & WORTHLESS, True, slots.defenses, slots.needs_defense):
        return True
    return _can_fill(slots.weapons, slots.needs_weapon, slots.defenses & WORTHLESS, True)


def with_kind(slots: Slots, kind: Kind, must: bool) -> Slots:
    cards = OF_KIND[kind]
    if not must:
        return evolve(
            slots, heroes=slots.heroes - cards, weapons=slots.weapons - cards, defenses=slots.defenses - cards
        )
    if kind is Kind.CHEAP_HERO:
        return evolve(slots, leaders=Leaders.none(), leaderless=False)
    if kind is Kind.WORTHLESS:
        return evolve(slots, needs_worthless=True)
    if cards <= WEAPONS:
        return evolve(slots, weapons=slots.weapons & cards, needs_weapon=True)
    return evolve(slots, defenses=slots.defenses & cards, needs_defense=True)


def with_leader(slots: Slots, leader: Leader, must: bool) -> Slots:
    if must:
        return evolve(slots, leaders=slots.leaders & Leaders.of(leader), heroes=Cards.none(), leaderless=False)
    return evolve(slots, leaders=slots.leaders.minus(leader))


def with_element(slots: Slots, element: Element, plan: Plan) -> Slots:
    """One element is exactly as in `plan`."""
    if element is Element.WEAPON:
        needs = slots.needs_weapon or plan.weapon is not None
        return evolve(slots, weapons=slots.weapons & just(plan.weapon), needs_weapon=needs)
    if element is Element.DEFENSE:
        needs = slots.needs_defense or plan.defense is not None
        return evolve(slots, defenses=slots.defenses & just(plan.defense), needs_defense=needs)
    if element is Element.DIAL:
        return slots
    leader = plan.leader
    if leader is None:
        leaderless = slots.leaderless and plan.hero is None
        return evolve(slots, leaders=Leaders.none(), heroes=slots.heroes & just(plan.hero), leaderless=leaderless)
    return with_leader(slots, leader, True) if plan.hero is None else Slots()


def allows(slots: Slots, plan: Plan) -> bool:
    slots = with_element(slots, Element.LEADER, plan)
    return is_possible(with_element(with_element(slots, Element.WEAPON, plan), Element.DEFENSE, plan))


def slots_after(slots: Slots, promise: Promise) -> Slots:
    if promise.query.topic is Topic.WILL_PLAY:
        return with_kind(slots, known(promise.query.kind), promise.yes)
    if promise.query.topic is Topic.WILL_LEAD_WITH:
        return with_leader(slots, known(promise.query.leader), promise.yes)
    return slots


def open_slots(game: Game, by: Faction) -> Slots:
    """An answer to Prescience stands. The Voice, and then each promise, binds if it can be obeyed (BEN-3, TRU-2)."""
    battle = game.battle
    slots = slots_for(available_leaders(game, by), game.hands[by] - game.reserved[by])
    element = battle.element
    if by is battle.foretold and element is not None:
        told = game.plans[by]
        if element is Element.LEADER and told.leader is None and told.hero is None:
            slots = slots_for(Leaders.none(), Cards.none())  # A ghola comes too late.
        slots = with_element(slots, element, told)
    voice = battle.voice
    if by is battle.voiced and voice is not None and is_possible(with_kind(slots, voice, battle.must_play)):
        slots = with_kind(slots, voice, battle.must_play)
    for promise in game.promises:
        if promise.query.target is by and is_possible(slots_after(slots, promise)):
            slots = slots_after(slots, promise)
    return slots
