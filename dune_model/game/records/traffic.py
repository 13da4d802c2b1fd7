"""What Shipment and Movement keeps track of."""

from dune_model.game.components import NOBODY, Card, Faction, Factions, Spice
from dune_model.game.geography import (
    NOWHERE,
    Locations,
)
from dune_model.spec import state


@state
class Traffic:
    """The Shipment and Movement phase."""

    mover: Faction | None = None
    shipped: Factions = NOBODY
    done: Factions = NOBODY
    guild_waited: bool = False
    #: Whole territories that the mover shared with its ally as its turn began (ALL-3).
    shared: Locations = NOWHERE
    #: What a declared shipment will cost.
    fee: Spice = 0
    #: A Karama that lies on the table for the mover's shipment, and who played it (KAR-3).
    rate_card: Card | None = None
    rate_by: Faction | None = None
