"""What the Bidding phase keeps track of."""

from enum import auto
from typing import Annotated

from dune_model.game.components import MOST_SEATS, NOBODY, Cards, Faction, Factions, Spice
from dune_model.spec import Array, Range, SetOf, Symbol, fresh, state


class Origin(Symbol):
    """Where a lot comes from."""

    ROW = auto()
    BLACK_MARKET = auto()
    CACHE = auto()


class Method(Symbol):
    """How a lot is auctioned (BID-5, RIC-3, RIC-4)."""

    ORDINARY = auto()
    ONCE_AROUND = auto()
    #: Against seat order.
    ONCE_AROUND_BACK = auto()
    SILENT = auto()


class Methods(SetOf[Method]):
    pass


@state
class Auction:
    opener: Faction | None = None
    leader: Faction | None = None
    bid: Spice = 0
    #: Who has passed since the last raise. Where each has one turn, who has had it.
    passed: Factions = NOBODY
    defaulted: Factions = NOBODY
    peeked: bool = False
    origin: Origin = Origin.ROW
    method: Method = Method.ORDINARY
    #: Whom Juice of Sapho has put last for this lot.
    last: Faction | None = None
    #: The occupier of Caladan, once it has seen this lot.
    onlooker: Faction | None = None
    #: The length of the row, from when it is fixed until Richese lets it be dealt (BID-2).
    row_due: Annotated[int, Range(0, MOST_SEATS)] = 0
    cache_lot_is_last: bool = False
    technology_used: bool = False
    #: Who is looking through the cards that it has drawn for everybody (IXI-1, IXI-2).
    sifter: Faction | None = None
    #: Richese has paid for a cache card, and takes it once its Karama has been discarded (RIC-9).
    purchase_due: bool = False


@state
class Backroom:
    """What not everybody knows of the auctions."""

    cache: Cards = Cards.none()
    sealed_bids: Array[Faction, Spice] = fresh(lambda: Array(dict.fromkeys(Faction, 0)))
    #: What the sifter has drawn, until it is dealt.
    sifted: Cards = Cards.none()
