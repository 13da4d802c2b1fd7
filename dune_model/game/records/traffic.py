"""What Shipment and Movement keeps track of."""

from enum import auto

from dune_model.game.components import NOBODY, Card, Faction, Factions, Spice
from dune_model.game.geography import NOWHERE, Location, Locations, Territories
from dune_model.game.roster import Group
from dune_model.spec import Array, Symbol, fresh, state, value


class Licence(Symbol):
    """The price at which Junction lets the mover ship as the Guild does (HWC-6)."""

    HALF_PRICE = auto()
    FULL_PRICE = auto()


class Flight(Symbol):
    """What the Ornithopter card does for the next move (RCC-4)."""

    FAR = auto()
    FIRST_GROUP = auto()
    SECOND_GROUP = auto()


@value
class Flown:
    """The first of an Ornithopter's two groups, which cannot be part of the second."""

    to: Location | None = None
    group: Group = Group()
    no_field: bool = False


@state
class Traffic:
    """The Shipment and Movement phase."""

    mover: Faction | None = None
    shipped: Factions = NOBODY
    done: Factions = NOBODY
    guild_waited: bool = False
    #: Whom Juice of Sapho has put before the others, and after them (RCC-2).
    early: Factions = NOBODY
    late: Factions = NOBODY
    #: The mover's ally, and the whole territories that they may go on sharing this turn (ALL-3).
    ally: Faction | None = None
    shared: Locations = NOWHERE
    #: What a declared shipment will cost.
    fee: Spice = 0
    #: A Karama that lies on the table for the mover's shipment, and who played it (KAR-3).
    rate_card: Card | None = None
    rate_by: Faction | None = None
    licence: Licence | None = None
    #: Richese has picked a No-Field for its ally's shipment (RIC-7).
    no_field_lent: bool = False
    #: While there is one, the Ornithopter card lies on the table.
    flight: Flight | None = None
    flown: Flown = Flown()
    has_kulon: bool = False
    #: Where Baliset forbids each faction to move (WOR-2).
    barred: Array[Faction, Territories] = fresh(lambda: Array(dict.fromkeys(Faction, Territories.none())))
