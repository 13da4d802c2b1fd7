"""A key of a set-up, and readers for what keys hold."""

from collections.abc import Callable
from typing import Any

import attrs

from dune_model.game.components import Faction
from dune_model.game.geography import (
    AREA,
    Location,
    Territory,
)
from dune_model.game.roster import (
    DUKE_VIDAL,
    FORCES_EACH,
    HERO_TRAITOR,
    NATIVE,
    Leader,
)
from dune_model.game.seats import seated_faction
from dune_model.game.state import Game
from dune_model.spec.codec import expect, parse_symbol, table, whole_number
from dune_model.spec.errors import InputError


@attrs.frozen
class Key:
    name: str
    #: A set-up leaves the key out when it has this value.
    default: object
    #: Checks what a file gives, and returns it with every name as its id.
    read: Callable[[Any, list[Faction]], object]
    #: Puts what was read, or else the default, on a game that has its forces, leaders and cards.
    lay_out: Callable[[Game, Any], None]


def parse_location(name: object) -> Location:
    """A territory stands for its first sector."""
    return parse_symbol(Location, name) if ":" in expect(name, str) else AREA[parse_symbol(Territory, name)].first()


def by_location(data: object) -> dict[Location, Any]:
    found = {parse_location(name): item for name, item in expect(data, dict).items()}
    if len(found) < len(expect(data, dict)):
        raise InputError("a location is given twice")
    return found


def read_counts(data: object, kinds: tuple[str, ...]) -> dict[str, int]:
    given = table(data, kinds) if isinstance(data, dict) else {"regular": data}
    return {kind: count for kind in kinds if (count := whole_number(given.get(kind, 0), 0, FORCES_EACH))}


def read_leaders(data: object, factions: list[Faction]) -> list[str]:
    leaders = [parse_symbol(Leader, name) for name in expect(data, list)]
    for leader in leaders:
        if leader is not HERO_TRAITOR and not (leader is DUKE_VIDAL and Faction.MORITANI in factions):
            seated_faction(NATIVE[leader].id, factions)
    return [leader.id for leader in leaders]


def once_each(names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"{name} is listed twice")
