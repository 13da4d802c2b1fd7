"""The storm and the spice cards."""

from enum import auto
from typing import Annotated

from dune_model.game.components import NOBODY, Faction, Factions
from dune_model.game.geography import (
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


@state
class Blow:
    """The spice cards. What is left in the deck follows from the discards, so it is no secret."""

    deck: SpiceCards = SpiceCards.all()
    discards: SpiceCards = SpiceCards.none()
    aside: SpiceCards = SpiceCards.none()
    #: Where the next worm on each pile strikes (SPI-8).
    latest: Array[Pile, Territory | None] = fresh(lambda: Array(dict.fromkeys(Pile)))
    worm_came: bool = False
    nexus_due: bool = False
    rides: Annotated[Bag[Territory, Territories], Range(0, 20)] = fresh(lambda: Bag(Territories))
    #: The alliances that each faction has offered in this Nexus.
    offers: Array[Faction, Factions] = fresh(lambda: Array(dict.fromkeys(Faction, NOBODY)))
