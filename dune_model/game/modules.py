"""The printed facts of the optional modules: Homeworlds and tech tokens."""

from enum import auto

from dune_model.game.components import Faction
from dune_model.game.facts import read_rows
from dune_model.game.geography import Location, location_named
from dune_model.spec import SetOf, Symbol

_WORLDS = read_rows("homeworlds")
MODULES = ("homeworlds", "tech-tokens")


class World(Symbol):
    CALADAN = auto()
    WALLACH_IX = auto()
    KAITAIN = auto()
    SALUSA_SECUNDUS = auto()
    SOUTHERN_HEMISPHERE = auto()
    JUNCTION = auto()
    GIEDI_PRIME = auto()
    IX = auto()
    TLEILAX = auto()
    TUPILE = auto()
    RICHESE = auto()
    ECAZ = auto()
    GRUMMAN = auto()


class Worlds(SetOf[World]):
    pass


class Tech(Symbol):
    AXLOTL_TANKS = auto()
    HEIGHLINERS = auto()
    SPICE_PRODUCTION = auto()


class Techs(SetOf[Tech]):
    pass


PLACE_OF = {world: location_named(world.id) for world in World}
WORLD_AT: dict[Location, World | None] = dict.fromkeys(Location) | {PLACE_OF[world]: world for world in World}
NATIVE_OF = {world: next(one for one in Faction if one.id == _WORLDS[world.id]["faction"]) for world in World}
#: The Emperor's is Kaitain.
HOME_OF = {faction: next(world for world in World if NATIVE_OF[world] is faction) for faction in Faction}
HIGH_FROM: dict[World, int] = {world: _WORLDS[world.id]["high_from"] for world in World}
#: HOM-6.
HIGH_BONUS: dict[World, int] = {world: _WORLDS[world.id]["high_bonus"] for world in World}
LOW_BONUS: dict[World, int] = {world: _WORLDS[world.id]["low_bonus"] for world in World}
#: What an occupier collects (HOM-7).
TRIBUTE: dict[World, int] = {world: _WORLDS[world.id]["tribute"] for world in World}

#: TEC-1.
FIRST_OWNER = {
    Tech.AXLOTL_TANKS: Faction.TLEILAXU,
    Tech.HEIGHLINERS: Faction.IXIANS,
    Tech.SPICE_PRODUCTION: Faction.FREMEN,
}
#: TEC-2: the faction whose own use never sets a token off.
IGNORES = {
    Tech.AXLOTL_TANKS: Faction.TLEILAXU,
    Tech.HEIGHLINERS: Faction.GUILD,
    Tech.SPICE_PRODUCTION: Faction.BENE_GESSERIT,
}
