"""The words of battle plans and Truthtrance questions."""

from enum import auto
from typing import Annotated

from dune_model.game.components import HEROES, WORTHLESS, Card, Cards, Faction, cards_of_type
from dune_model.game.geography import Territory
from dune_model.game.roster import Forces, Leader
from dune_model.spec import Range, SetOf, Symbol, value

MOST_HALF_POINTS = 60
#: Dials move in halves (ADV-1).
HalfPoints = Annotated[int, Range(0, MOST_HALF_POINTS)]
Number = Annotated[int, Range(1, 30)]


class Kind(Symbol):
    """A kind of battle card, as the Voice names it (SLT-6)."""

    PROJECTILE_WEAPON = auto()
    POISON_WEAPON = auto()
    LASGUN = auto()
    PROJECTILE_DEFENSE = auto()
    POISON_DEFENSE = auto()
    WORTHLESS = auto()
    CHEAP_HERO = auto()
    POISON_BLADE = auto()
    WEIRDING_WAY = auto()
    POISON_TOOTH = auto()
    ARTILLERY_STRIKE = auto()
    MIRROR_WEAPON = auto()
    STONE_BURNER = auto()
    SHIELD_SNOOPER = auto()
    CHEMISTRY = auto()
    PORTABLE_SNOOPER = auto()


class Kinds(SetOf[Kind]):
    pass


def _of_types(*names: str) -> Cards:
    return Cards.of(*(card for name in names for card in cards_of_type(name)))


SHIELDS = _of_types("shield", "shield-snooper")  # DEF-1, DEF-3
_OF_CLASS = {
    Kind.PROJECTILE_WEAPON: _of_types("projectile", "poison-blade", "weirding-way"),  # WPN-1, WPN-4, WPN-5
    Kind.POISON_WEAPON: _of_types("poison", "poison-blade", "poison-tooth"),  # WPN-2
    Kind.PROJECTILE_DEFENSE: SHIELDS,
    Kind.POISON_DEFENSE: _of_types("snooper", "shield-snooper", "chemistry", "portable-snooper"),  # DEF-2
    Kind.WORTHLESS: WORTHLESS,
}
#: The cards of each kind, in their usual roles. The other kinds name one card, such as the Lasgun (WPN-3).
OF_KIND = {kind: _OF_CLASS.get(kind, cards_of_type(kind.id)) for kind in Kind}
WEAPONS = (
    OF_KIND[Kind.PROJECTILE_WEAPON]
    | OF_KIND[Kind.POISON_WEAPON]
    | _of_types("lasgun", "artillery-strike", "mirror-weapon", "stone-burner")
)
DEFENSES = OF_KIND[Kind.PROJECTILE_DEFENSE] | OF_KIND[Kind.POISON_DEFENSE]
BATTLE_SPECIALS = _of_types("reinforcements", "harass-withdraw")
BATTLE_CARDS = WEAPONS | DEFENSES | WORTHLESS | HEROES | BATTLE_SPECIALS
#: What counts as each kind in each slot. Chemistry and Weirding Way change kind as they cross over (DEF-4, WPN-5).
FOR_WEAPON_SLOT = {kind: OF_KIND[kind] & (WEAPONS | WORTHLESS) for kind in Kind} | {
    Kind.POISON_WEAPON: OF_KIND[Kind.POISON_WEAPON] | OF_KIND[Kind.CHEMISTRY],
    Kind.CHEMISTRY: OF_KIND[Kind.CHEMISTRY],
}
FOR_DEFENSE_SLOT = {kind: OF_KIND[kind] & (DEFENSES | WORTHLESS) for kind in Kind} | {
    Kind.PROJECTILE_DEFENSE: SHIELDS | OF_KIND[Kind.WEIRDING_WAY],
    Kind.WEIRDING_WAY: OF_KIND[Kind.WEIRDING_WAY],
}


def kinds_among(cards: Cards) -> Kinds:
    found = Kinds.none()
    for kind in Kind:
        if OF_KIND[kind] & cards:
            found = found.plus(kind)
    return found


def just(card: Card | None) -> Cards:
    return Cards.none() if card is None else Cards.of(card)


class Element(Symbol):
    """What Prescience can ask for (ATR-3)."""

    LEADER = auto()
    WEAPON = auto()
    DEFENSE = auto()
    DIAL = auto()


class Elements(SetOf[Element]):
    pass


@value
class Plan:
    """BAT-4."""

    half_points: HalfPoints = 0
    support: Forces = 0
    leader: Leader | None = None
    hero: Card | None = None
    weapon: Card | None = None
    defense: Card | None = None
    kwisatz_haderach: bool = False

    def cards(self) -> Cards:
        return just(self.hero) | just(self.weapon) | just(self.defense)

    def __str__(self) -> str:
        parts = [self.leader, self.hero, self.weapon, self.defense, self.kwisatz_haderach and "the Kwisatz Haderach"]
        return ", ".join([f"dial {self.half_points / 2:g}", f"support {self.support}", *map(str, filter(None, parts))])


NO_PLAN = Plan()


class Topic(Symbol):
    """The closed set of Truthtrance questions. An answer about what a faction will do is a promise (TRU-2)."""

    HOLDS_CARD = auto()
    HOLDS_KIND = auto()
    HOLDS_TRAITOR = auto()
    HAS_SPICE = auto()
    PREDICTED_FACTION = auto()
    PREDICTED_BY_TURN = auto()
    WILL_PLAY = auto()
    WILL_LEAD_WITH = auto()
    WILL_DIAL = auto()
    WILL_SHIP_TO = auto()
    WILL_SHIP = auto()


@value
class Query:
    """A number is a least amount, or for a prediction the latest turn."""

    target: Faction
    topic: Topic
    card: Card | None = None
    kind: Kind | None = None
    leader: Leader | None = None
    faction: Faction | None = None
    territory: Territory | None = None
    number: Number = 1

    def __str__(self) -> str:
        subject = self.card or self.kind or self.leader or self.faction or self.territory or self.number
        return f"{self.target} {self.topic.id.replace('-', ' ')} {subject}"


@value
class Promise:
    query: Query
    yes: bool
