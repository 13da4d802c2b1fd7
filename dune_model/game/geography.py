"""The map: 42 territories in 86 locations (MAP-1), the places off it, and the spice cards."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Annotated

from dune_model.game.facts import member_name, members, read_rows
from dune_model.spec import Range, SetOf, Symbol

_TERRITORIES, _LOCATIONS, _SPICE_CARDS = read_rows("territories"), read_rows("locations"), read_rows("spice-cards")
SECTORS = 18
Sector = Annotated[int, Range(0, SECTORS - 1)]


class Territory(Symbol):
    vars().update(members(_TERRITORIES))

    def __str__(self) -> str:
        return str(_TERRITORIES[self.id]["name"])


class Location(Symbol):
    """One sector of one territory, as in `old-gap:9`."""

    vars().update(members(_LOCATIONS))


class SpiceCard(Symbol):
    vars().update(members(_SPICE_CARDS))


class Territories(SetOf[Territory]):
    pass


class Locations(SetOf[Location]):
    pass


class SpiceCards(SetOf[SpiceCard]):
    pass


def location_named(name: str) -> Location:
    return Location[member_name(name)]


def _union(parts: Iterable[Locations]) -> Locations:
    return reduce(or_, parts, Locations.none())


NOWHERE = Locations.none()
TERRITORY = {place: Territory[member_name(place.id.partition(":")[0])] for place in Location}
AREA = {land: Locations.of(*(place for place in Location if TERRITORY[place] is land)) for land in Territory}
#: Every location of the same territory.
AROUND = {place: AREA[TERRITORY[place]] for place in Location}
IN_SECTOR = tuple(Locations.of(*(one for one in Location if one.id.endswith(f":{at}"))) for at in range(SECTORS))


def area_of(*names: str) -> Locations:
    return _union(AREA[Territory[member_name(name)]] for name in names)


def _where(fact: str, wanted: object) -> Locations:
    return area_of(*(name for name, row in _TERRITORIES.items() if row.get(fact) == wanted))


POLAR_SINK = location_named("polar-sink")
MOBILE_STRONGHOLD = location_named("hidden-mobile-stronghold")
STRONGHOLDS = _where("kind", "stronghold")
#: Only foreign forces stand in these. A native's forces are its reserves (HOM-1).
HOMEWORLDS = _where("kind", "homeworld")
#: The printed board.
ARRAKIS = Locations.all().minus(MOBILE_STRONGHOLD) - HOMEWORLDS
SAND = Territories.of(*(TERRITORY[place] for place in _where("kind", "sand")))
AIRFIELDS = _where("ornithopters", True)
UNSHELTERED, BEHIND_SHIELD_WALL = _where("shelter", "none"), _where("shelter", "shield-wall")
SHIELD_WALL = area_of("shield-wall")
INCOME: dict[Location, int] = {place: _TERRITORIES[TERRITORY[place].id].get("income", 0) for place in Location}

NEXT_TO = {place: Locations.of(*map(location_named, _LOCATIONS[place.id]["next_to"])) for place in Location}


def _region(place: Location, closed: Locations) -> Locations:
    found = Locations.of(place) - closed
    for _ in AROUND[place]:
        found |= _union(NEXT_TO[one] for one in found) & AROUND[place] - closed
    return found


#: MAP-2, for each sector of the storm: the part of its territory that a location is connected to.
REGION = {place: tuple(_region(place, closed) for closed in IN_SECTOR) for place in Location}
#: The same for all that is one step further.
BEYOND = {
    place: tuple(_union(REGION[one][storm] for one in NEXT_TO[place]) for storm in range(SECTORS)) for place in Location
}


def within_borders(start: Locations, borders: int) -> Locations:
    """Whatever the storm does. For building tables; it is not part of the rules."""
    for _ in range(borders):
        start |= _union(AROUND[one] for place in start for one in NEXT_TO[place])
    return start


SANDTROUT = SpiceCard["SANDTROUT"]
TERRITORY_CARDS = SpiceCards.of(*(card for card in SpiceCard if "at" in _SPICE_CARDS[card.id]))
WORMS = SpiceCards.all().minus(SANDTROUT) - TERRITORY_CARDS
BLOWS_AT = {card: location_named(_SPICE_CARDS[card.id].get("at", POLAR_SINK.id)) for card in SpiceCard}
BLOW_SIZE: dict[SpiceCard, int] = {card: _SPICE_CARDS[card.id].get("amount", 0) for card in SpiceCard}
