"""The leaders and forces that each faction brings."""

from typing import Annotated

from dune_model.game.components import Faction
from dune_model.game.facts import members, read_rows
from dune_model.game.geography import POLAR_SINK, location_named
from dune_model.spec import Range, SetOf, Symbol, value

_FACTIONS, _LEADERS = read_rows("factions"), read_rows("leaders")
FORCES_EACH, MOST_ELITE, LEADERS_EACH = 20, 7, 5
Forces = Annotated[int, Range(0, FORCES_EACH)]
Elite = Annotated[int, Range(0, MOST_ELITE)]
Rank = Annotated[int, Range(0, LEADERS_EACH - 1)]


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


NATIVE = {leader: next(one for one in Faction if one.id == _LEADERS[leader.id]["faction"]) for leader in Leader}
LEADERS_OF = {faction: Leaders.of(*(one for one in Leader if NATIVE[one] is faction)) for faction in Faction}
RANK = {leader: list(LEADERS_OF[NATIVE[leader]]).index(leader) for leader in Leader}
STRENGTH: dict[Leader, int] = {leader: _LEADERS[leader.id]["strength"] for leader in Leader}

FREE_REVIVAL: dict[Faction, int] = {faction: _FACTIONS[faction.id]["free_revival"] for faction in Faction}
#: In the Advanced game. In the Basic game they are regular forces.
ELITE_COUNT: dict[Faction, int] = {faction: _FACTIONS[faction.id]["elite"] for faction in Faction}
#: SET-4. Fremen, and Bene Gesserit in the Advanced game, choose where.
STARTING_FORCES: dict[Faction, int] = {one: _FACTIONS[one.id].get("starting_forces", 0) for one in Faction}
STARTS_AT = {faction: location_named(_FACTIONS[faction.id].get("start", POLAR_SINK.id)) for faction in Faction}
