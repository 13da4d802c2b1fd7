"""Factions and their seats, as files name them."""

from typing import Any

from dune_model.game.components import MOST_SEATS, Faction
from dune_model.spec.codec import expect, parse_symbol
from dune_model.spec.errors import InputError

#: MAP-3.
DOTS = (1, 4, 7, 10, 13, 16)


def seated_faction(name: object, factions: list[Faction]) -> Faction:
    faction = parse_symbol(Faction, name)
    if faction not in factions:
        raise InputError(f"{faction.id} is not seated: add it to factions")
    return faction


def by_faction(data: object, factions: list[Faction]) -> dict[Faction, Any]:
    found: dict[Faction, Any] = {}
    for name, item in expect(data, dict).items():
        faction = seated_faction(name, factions)
        if faction in found:
            raise InputError(f"{faction.id} is given twice")
        found[faction] = item
    return found


def read_factions(data: object) -> list[Faction]:
    factions = [parse_symbol(Faction, name) for name in expect(data, list)]
    for faction in factions:
        if factions.count(faction) > 1:
            raise InputError(f"{faction.id} is seated twice")
    if not 2 <= len(factions) <= MOST_SEATS:
        raise InputError(f"a game seats 2 to {MOST_SEATS} factions, not {len(factions)}")
    return factions


def read_dots(data: object, count: int) -> list[int]:
    dots = [expect(dot, int) for dot in expect(data, list)]
    if len(dots) != count or dots != sorted(set(dots) & set(DOTS)):
        raise InputError(f"list {count} of the sectors {', '.join(map(str, DOTS))}, in rising order")
    return dots
