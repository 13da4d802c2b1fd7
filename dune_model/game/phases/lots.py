"""What all auctions share: who bids next, and the stages of BID-3 whose steps belong to a faction."""

from dune_model.game.components import MOST_SEATS, NOBODY, RICHESE, Faction, Factions
from dune_model.game.hands import has_room
from dune_model.game.records.bidding import Method, Origin
from dune_model.game.state import Game, Lots, next_after
from dune_model.spec import Frame, frame


@frame(inside=())
class BlackMarket(Frame):
    """RIC-6. The steps of this frame and the next four are in factions/richese_lots.py."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(RICHESE) if game.table.advanced and game.hands[RICHESE] else NOBODY


@frame(inside=())
class Declaration(Frame):
    """BID-2."""

    card_sold: bool


@frame(inside=())
class CacheLotDue(Frame):
    """RIC-1."""


@frame(inside=())
class Unwanted(Frame):
    """RIC-2: nobody has bid on the cache lot. Richese can still make room for it."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(RICHESE)


@frame(inside=())
class RowDue(Frame):
    """Richese has nothing more to do before the row."""


@frame(inside=())
class FilterDue(Frame):
    """IXI-2. Its step is in factions/ixian_deal.py."""

    lots: Lots


def entitled_to_bid(game: Game) -> Factions:
    entitled = game.table.seated - game.auction.defaulted
    return entitled.minus(RICHESE) if game.auction.origin is Origin.BLACK_MARKET else entitled  # RIC-6


def able_to_bid(game: Game) -> Factions:
    """BID-1."""
    able = NOBODY
    for faction in entitled_to_bid(game):
        if has_room(game, faction):
            able = able.plus(faction)
    return able


def yet_to_bid(game: Game) -> Factions:
    leader = game.auction.leader
    waiting = able_to_bid(game) - game.auction.passed
    return waiting if leader is None else waiting.minus(leader)


def next_bidder(game: Game, previous: Faction, waiting: Factions) -> Faction:
    """BID-5, RIC-3, RCC-2. Going round once starts beside Richese, and so ends with it."""
    last = game.auction.last
    among = waiting.minus(last) if last is not None and waiting.minus(last) else waiting
    if game.auction.method is Method.ONCE_AROUND_BACK:
        return next_before(game, RICHESE, among)
    return next_after(game, previous if game.auction.method is Method.ORDINARY else RICHESE, among)


def next_before(game: Game, start: Faction, among: Factions) -> Faction:
    nearest = among.first()
    shortest = MOST_SEATS
    for faction in among:
        distance = (game.table.seat[start] - 1 - game.table.seat[faction]) % MOST_SEATS
        if distance < shortest:
            nearest = faction
            shortest = distance
    return nearest


def bid_is_under_way(game: Game) -> bool:
    """RCC-1: from a lot's first bid or pass until it is settled."""
    return game.auction.leader is not None or bool(game.auction.passed | game.auction.defaulted)


def set_high_bid(game: Game, by: Faction | None, amount: int) -> None:
    game.auction.leader = by
    game.auction.bid = amount
    game.auction.passed = NOBODY


def clear_lot(game: Game) -> None:
    game.lot = None
    game.auction.origin = Origin.ROW
    game.auction.method = Method.ORDINARY
    game.auction.defaulted = NOBODY
    game.auction.peeked = False
    game.auction.onlooker = None
    game.auction.last = None
    set_high_bid(game, None, 0)
