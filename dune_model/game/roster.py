"""The leaders and forces that each faction brings."""

from typing import Annotated

from dune_model.game.components import ECAZ, IXIANS, Faction
from dune_model.game.facts import members, read_rows
from dune_model.game.geography import POLAR_SINK, location_named
from dune_model.spec import Range, SetOf, Symbol, value

_FACTIONS, _LEADERS = read_rows("factions"), read_rows("leaders")
FORCES_EACH, MOST_ELITE, LEADERS_EACH = 20, 7, 5
Forces = Annotated[int, Range(0, FORCES_EACH)]
Elite = Annotated[int, Range(0, MOST_ELITE)]
Rank = Annotated[int, Range(0, LEADERS_EACH)]


class Leader(Symbol):
    """A leader's disc, and also its traitor card."""

    vars().update(members(_LEADERS))

    def __str__(self) -> str:
        return str(_LEADERS[self.id]["name"])


class Leaders(SetOf[Leader]):
    pass


@value
class Group:
    """Some of one faction's forces."""

    regular: Forces = 0
    elite: Forces = 0

    def size(self) -> int:
        return self.regular + self.elite

    def plus(self, other: "Group") -> "Group":
        return Group(self.regular + other.regular, self.elite + other.elite)

    def minus(self, other: "Group") -> "Group":
        return Group(self.regular - other.regular, self.elite - other.elite)

    def holds(self, other: "Group") -> bool:
        return other.regular <= self.regular and other.elite <= self.elite

    def __str__(self) -> str:
        return f"{self.regular} regular and {self.elite} elite" if self.elite else str(self.regular)


AUDITOR, DUKE_VIDAL, ZOAL = Leader["AUDITOR"], Leader["DUKE_VIDAL"], Leader["ZOAL"]
#: A traitor card with no disc (SLT-2).
HERO_TRAITOR = Leader["CHEAP_HERO_TRAITOR"]
_EXTRAS = Leaders.of(*(one for one in Leader if _LEADERS[one.id].get("extra")))
#: A faction's discs, with the Auditor and Duke Vidal, and then only its five ordinary ones.
DISCS_OF = {its: Leaders.of(*(one for one in Leader if _LEADERS[one.id].get("faction") == its.id)) for its in Faction}
LEADERS_OF = {faction: DISCS_OF[faction] - _EXTRAS for faction in Faction}
#: The rules never look the Cheap Hero traitor up, but a table has a row for every symbol.
NATIVE = {HERO_TRAITOR: ECAZ} | {leader: faction for faction in Faction for leader in DISCS_OF[faction]}
RANK = {HERO_TRAITOR: 0} | {leader: rank for faction in Faction for rank, leader in enumerate(DISCS_OF[faction])}
STRENGTH: dict[Leader, int] = {leader: _LEADERS[leader.id]["strength"] for leader in Leader}

FREE_REVIVAL: dict[Faction, int] = {faction: _FACTIONS[faction.id]["free_revival"] for faction in Faction}
ELITE_COUNT: dict[Faction, int] = {faction: _FACTIONS[faction.id]["elite"] for faction in Faction}
STARTING_ELITE: dict[Faction, int] = {one: _FACTIONS[one.id].get("starting_elite", 0) for one in Faction}
#: SET-4. Some factions choose where.
STARTING_FORCES: dict[Faction, int] = {one: _FACTIONS[one.id].get("starting_forces", 0) for one in Faction}
STARTS_AT = {faction: location_named(_FACTIONS[faction.id].get("start", POLAR_SINK.id)) for faction in Faction}


def elite_count(faction: Faction, advanced: bool) -> int:
    """In the Basic game only Cyborgs are elite (IXI-3)."""
    return ELITE_COUNT[faction] if advanced or faction is IXIANS else 0
