"""What the Bidding phase keeps track of."""

from dune_model.game.components import NOBODY, Cards, Faction, Factions, Spice
from dune_model.spec import state


@state
class Auction:
    opener: Faction | None = None
    leader: Faction | None = None
    bid: Spice = 0
    passed: Factions = NOBODY
    defaulted: Factions = NOBODY
    peeked: bool = False


@state
class Backroom:
    """What not everybody knows of the auctions."""

    cache: Cards = Cards.none()
    #: Discards that Semuta Drug may still claim, so that no Nullentropy Box opens.
    fresh: Cards = Cards.none()
