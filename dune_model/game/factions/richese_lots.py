"""Richese's own auctions: the Black Market (RIC-6), and the lot from its cache (RIC-1)."""

from dune_model.game.components import NOBODY, RICHESE, Card, Cards, Faction, Factions
from dune_model.game.factions.lot_peek import declare_peek
from dune_model.game.hands import has_room, receive, unreserved
from dune_model.game.modules import World
from dune_model.game.phases.bidding import NextLot, leave_unsold, move_on, open_bids, open_row
from dune_model.game.phases.lots import BlackMarket, CacheLotDue, Declaration, RowDue, Unwanted, able_to_bid
from dune_model.game.phases.silent_auction import FirstSeal
from dune_model.game.records.bidding import Method, Methods, Origin
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Undisturbed, declare
from dune_model.spec import Event, Frame, action, automatic, decline, frame, known, require, value


@value
class CacheLotShown(Event):
    card: Card

    def __str__(self) -> str:
        return f"{self.card} comes out of the cache"


@value
class LotWithdrawn(Event):
    card: Card
    kept: bool

    def __str__(self) -> str:
        return f"nobody bids, and {self.card} {'goes to Richese' if self.kept else 'leaves the game'}"


def start_auction(game: Game) -> None:
    able = able_to_bid(game)
    if not able:
        leave_unsold(game)
        return
    if game.auction.method is Method.SILENT:
        game.stack.replace(FirstSeal())
    else:
        open_bids(game, able)
    if game.auction.origin is Origin.BLACK_MARKET:
        declare_peek(game)


# The Black Market


def any_method() -> Methods:
    return Methods.all()


@action(card=unreserved, method=any_method)
def offer_card(frame: BlackMarket, game: Game, by: Faction, card: Card, method: Method) -> None:
    """On offer, the card is in no hand, so nobody can play it (SEMUTA-10)."""
    game.hands[by] = game.hands[by].minus(card)
    game.lot = card
    game.auction.origin = Origin.BLACK_MARKET
    game.auction.method = method
    game.stack.replace(OnOffer())
    declare(game, by, Use.CANCEL_BLACK_MARKET)


@decline
def pass_(frame: BlackMarket, game: Game, by: Faction) -> None:
    game.stack.replace(Declaration(False))


@automatic
def skip_market(frame: BlackMarket, game: Game) -> None:
    game.stack.replace(Declaration(False))


@frame(inside=())
class OnOffer(Frame):
    @automatic
    def resume(self, game: Game) -> None:
        if Use.CANCEL_BLACK_MARKET in game.denied:
            leave_unsold(game)
        else:
            start_auction(game)


# The cache


@automatic
def count_bidders(frame: Declaration, game: Game) -> None:
    game.auction.row_due = max(0, len(able_to_bid(game)) - int(frame.card_sold))
    game.stack.replace(Announcing())
    if game.backroom.cache:
        declare(game, RICHESE, Use.CANCEL_CACHE_LOT)


@frame(inside=())
class Announcing(Frame):
    def waits_for(self, game: Game) -> Factions:
        return Factions.of(RICHESE) if game.backroom.cache and Use.CANCEL_CACHE_LOT not in game.denied else NOBODY

    @action
    def announce_lot(self, game: Game, by: Faction, first: bool) -> None:
        game.auction.row_due = max(0, game.auction.row_due - 1)
        game.auction.cache_lot_is_last = not first
        if first:
            game.stack.replace(CacheLotDue())
        else:
            game.stack.replace(RowDue())

    @automatic
    def resume(self, game: Game) -> None:
        game.stack.replace(RowDue())


@automatic
def deal_row(frame: RowDue, game: Game) -> None:
    length = game.auction.row_due
    game.auction.row_due = 0
    open_row(game, length)


def picker(game: Game) -> Faction:
    """HWC-11."""
    occupier = game.board.occupier[World.RICHESE]
    return RICHESE if occupier is None else occupier


@automatic
def open_cache(frame: CacheLotDue, game: Game) -> None:
    if game.backroom.cache:
        game.stack.replace(Picking(picker(game)))
    else:  # Richese has bought the card that it announced for last.
        game.auction.cache_lot_is_last = False
        game.stack.replace(NextLot())


@frame(inside=())
class Picking(Undisturbed):
    """The look into the cache and the pick are one step, so the cache cannot run out in between."""

    picker: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.picker)

    def cache(self, game: Game) -> Cards:
        return game.backroom.cache

    @action(card=cache)
    def pick_lot(self, game: Game, by: Faction, card: Card) -> None:
        game.backroom.cache = game.backroom.cache.minus(card)
        game.lot = card
        game.auction.origin = Origin.CACHE
        game.log.announce(CacheLotShown(card))
        game.stack.replace(ChoosingMethod())


@frame(inside=())
class ChoosingMethod(Frame):
    def waits_for(self, game: Game) -> Factions:
        return Factions.of(RICHESE)

    def methods(self) -> Methods:
        return Methods.all().minus(Method.ORDINARY)

    @action(method=methods)
    def choose_method(self, game: Game, by: Faction, method: Method) -> None:
        game.auction.method = method
        start_auction(game)


@action
def keep_lot(frame: Unwanted, game: Game, by: Faction) -> None:
    require(has_room(game, by), Refusal.HAND_FULL)
    game.log.announce(LotWithdrawn(known(game.lot), True))
    receive(game, by, known(game.lot))
    move_on(game, sold=False)


@action
def remove_lot(frame: Unwanted, game: Game, by: Faction) -> None:
    game.log.announce(LotWithdrawn(known(game.lot), False))
    game.out_of_game = game.out_of_game.plus(known(game.lot))
    move_on(game, sold=False)
