"""Moves for the decisions in which a proof could not find one by trying the first of each argument's options."""

from dune_model.game.choices import DEFENSES, WEAPONS, Element, Plan
from dune_model.game.components import WORTHLESS, Card, Cards, Faction
from dune_model.game.dials import least_support, open_dials, troops_of
from dune_model.game.factions.atreides import Foretelling
from dune_model.game.phases.battle import Planning
from dune_model.game.roster import Leader
from dune_model.game.slots import Slots, is_possible, open_slots, with_element
from dune_model.game.state import Game
from dune_model.invariants.terms import SPECIFICATION

CHEMISTRY, WEIRDING_WAY = Card.IX_CHEMISTRY, Card.IX_WEIRDING_WAY
CROSSING = Cards.of(CHEMISTRY, WEIRDING_WAY)


def one_of(cards: Cards) -> Card | None:
    return cards.first() if cards else None


def fits(slots: Slots, element: Element, card: Card | None) -> bool:
    return is_possible(with_element(slots, element, Plan(weapon=card, defense=card)))


def card_for(slots: Slots, element: Element) -> Card | None:
    """The cards of one role are alike, but for the two that cross over."""
    if fits(slots, element, None):
        return None
    cards = slots.weapons if element is Element.WEAPON else slots.defenses
    usual = one_of(cards & (WEAPONS | DEFENSES) - CROSSING)
    if fits(slots, element, usual):
        return usual
    if fits(slots, element, CHEMISTRY):
        return CHEMISTRY
    return WEIRDING_WAY if fits(slots, element, WEIRDING_WAY) else one_of(cards & WORTHLESS)


def lowest_dial(game: Game, by: Faction) -> int:
    return open_dials(game, by).low


def cheapest_support(game: Game, by: Faction, half_points: int) -> int:
    return least_support(troops_of(game, by), half_points)


def some_leader(game: Game, by: Faction) -> Leader | None:
    leaders = open_slots(game, by).leaders
    return leaders.first() if leaders else None


def some_hero(game: Game, by: Faction, leader: Leader | None) -> Card | None:
    return one_of(open_slots(game, by).heroes) if leader is None else None


def some_weapon(game: Game, by: Faction) -> Card | None:
    return card_for(open_slots(game, by), Element.WEAPON)


def some_defense(game: Game, by: Faction, weapon: Card | None) -> Card | None:
    return card_for(with_element(open_slots(game, by), Element.WEAPON, Plan(weapon=weapon)), Element.DEFENSE)


def some_answer(frame: Foretelling, game: Game, by: Faction) -> Card | None:
    return card_for(open_slots(game, by), frame.element)


def without_him() -> bool:
    return False


SPECIFICATION.witness(
    Planning.seal_plan,
    half_points=lowest_dial,
    support=cheapest_support,
    leader=some_leader,
    hero=some_hero,
    weapon=some_weapon,
    defense=some_defense,
    kwisatz_haderach=without_him,
)
SPECIFICATION.witness(Foretelling.tell_leader, leader=some_leader, hero=some_hero)
SPECIFICATION.witness(Foretelling.tell_card, card=some_answer)
SPECIFICATION.witness(Foretelling.tell_dial, half_points=lowest_dial)
