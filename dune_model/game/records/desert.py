"""The storm and the spice cards."""

from enum import auto
from typing import Annotated

from dune_model.game.components import NOBODY, Faction, Factions
from dune_model.game.geography import (
    NOWHERE,
    SANDTROUT,
    Locations,
    SpiceCards,
    Territories,
    Territory,
)
from dune_model.spec import Array, Bag, Range, Symbol, fresh, state


class Pile(Symbol):
    A = auto()
    B = auto()


@state
class Weather:
    #: The two factions that last used the battle wheels (STO-2).
    dialers: Factions = NOBODY
    distance: Annotated[int, Range(0, 40)] = 0
    #: The territory in which Jubba Cloak shelters CHOAM from this storm (WOR-3).
    cloaked: Locations = NOWHERE


@state
class Blow:
    """The spice cards. What is left in the deck follows from the discards, so it is no secret."""

    deck: SpiceCards = SpiceCards.all().minus(SANDTROUT)
    discards: SpiceCards = SpiceCards.none()
    aside: SpiceCards = SpiceCards.none()
    #: Where the next worm on each pile strikes (SPI-8).
    latest: Array[Pile, Territory | None] = fresh(lambda: Array(dict.fromkeys(Pile)))
    #: Sandtrout lies aside until the next worm, and the card after that worm may be doubled (SPI-9).
    sandtrout_waits: bool = False
    doubles_next: bool = False
    #: From the first card to the last ride. A worm that came outside that time would have no Nexus (FRE-11).
    is_under_way: bool = False
    worm_came: bool = False
    nexus_due: bool = False
    rides: Annotated[Bag[Territory, Territories], Range(0, 20)] = fresh(lambda: Bag(Territories))
    #: The alliances that each faction has offered in this Nexus.
    offers: Array[Faction, Factions] = fresh(lambda: Array(dict.fromkeys(Faction, NOBODY)))
    #: In Spice Collection: whether Giedi Prime has paid (HWC-7), and Fremen have gained an odd amount (HWC-5).
    giedi_prime_paid: bool = False
    fremen_gain_is_odd: bool = False
