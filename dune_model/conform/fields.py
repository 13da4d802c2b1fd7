"""The parts that cases have in common, between the other engine's words and ours."""

from collections.abc import Callable
from typing import Any, TypeVar

from dune_model.conform.records import Fields
from dune_model.game.components import BENE_GESSERIT, MOST_SPICE, RICHESE, Faction
from dune_model.game.forces import present
from dune_model.game.geography import SECTORS, Location
from dune_model.game.roster import FORCES_EACH, Group
from dune_model.game.state import Board
from dune_model.spec.codec import at, expect, parse_symbol, table, whole_number
from dune_model.spec.errors import InputError

K = TypeVar("K")
V = TypeVar("V")
Counts = dict[str, int]
Forces = dict[Faction, dict[Location, Counts]]
_MOST = {"regular": FORCES_EACH, "elite": FORCES_EACH, "advisors": FORCES_EACH, "no_field": 1}


class Unsupported(Exception):
    """The case needs rules that are not modelled. The message names them."""


def field(given: Fields, key: str, read: Callable[[Any], V], default: object = None) -> V:
    with at(key):
        return read(given.get(key, default))


def keyed(read_key: Callable[[Any], K], read: Callable[[Any], V]) -> Callable[[Any], dict[K, V]]:
    def read_all(data: object) -> dict[K, V]:
        given = expect(data, dict)
        found = {read_key(key): field(given, key, read) for key in given}
        if len(found) < len(given):
            raise InputError("two keys name one thing")
        return found

    return read_all


def up_to(most: int, least: int = 0) -> Callable[[Any], int]:
    return lambda data: whole_number(data, least, most)


def flag(data: object) -> bool:
    return expect(data, bool)


def faction(name: object) -> Faction:
    return parse_symbol(Faction, name)


def location(name: object) -> Location:
    return parse_symbol(Location, name)


def counts(data: object) -> Counts:
    given = table(data, _MOST)
    return {kind: field(given, kind, up_to(most), 0) for kind, most in _MOST.items()}


def group_of(its: Counts) -> Group:
    return Group(its["regular"] + its["advisors"], its["elite"])


sector = up_to(SECTORS - 1)
forces = keyed(faction, keyed(location, counts))
spice = keyed(location, up_to(MOST_SPICE))


def write_group(group: Group) -> Counts:
    return {"regular": group.regular, "elite": group.elite}


def write_forces(board: Board, owner: Faction) -> dict[str, Counts]:
    army = board.armies[owner]
    advising = board.advising if owner is BENE_GESSERIT else ()
    return {
        place.id: {
            "advisors" if place in advising else "regular": army.regular[place],
            "elite": army.elite[place],
            "no_field": int(owner is RICHESE and place is board.no_field),
        }
        for place in present(board, owner)
    }


def write_spice(board: Board) -> Counts:
    return {place.id: board.spice[place] for place in board.spice.held()}
