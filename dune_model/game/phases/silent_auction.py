"""The Silent auction (RIC-4)."""

from dune_model.game.components import MOST_SEATS, Bid, Faction, Factions, Spice
from dune_model.game.payments import means
from dune_model.game.phases.bidding import close_lot
from dune_model.game.phases.lots import set_high_bid, yet_to_bid
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game, in_storm_order
from dune_model.game.windows import Undisturbed
from dune_model.spec import Event, Frame, action, automatic, frame, require, value


@value
class BidShown(Event):
    by: Faction
    amount: Spice

    def __str__(self) -> str:
        return f"{self.by} has bid {self.amount}"


def announce_bids(game: Game, bidders: Factions) -> None:
    left = bidders
    for _ in range(MOST_SEATS):
        if left:
            bidder = in_storm_order(game, left)
            left = left.minus(bidder)
            game.log.announce(BidShown(bidder, game.backroom.sealed_bids[bidder]))


@value
class Sealing(Frame):
    """There is no pass, which would show a bid of 0."""

    def waits_for(self, game: Game) -> Factions:
        return yet_to_bid(game)

    @action
    def seal_bid(self, game: Game, by: Faction, amount: Bid) -> None:
        require(amount <= means(game, by), Refusal.CANNOT_FUND)
        game.backroom.sealed_bids[by] = amount
        game.auction.passed = game.auction.passed.plus(by)
        game.stack.replace(LaterSeals())

    @automatic
    def show_bids(self, game: Game) -> None:
        bidders = game.auction.passed
        announce_bids(game, bidders)
        leader: Faction | None = None
        highest = 0
        earliest = 0
        for bidder in bidders:
            amount = game.backroom.sealed_bids[bidder]
            place = (game.table.seat[bidder] - game.table.seat[game.first_player]) % MOST_SEATS
            if amount > highest or (amount == highest and place < earliest):
                leader = bidder
                highest = amount
                earliest = place
            game.backroom.sealed_bids[bidder] = 0
        if leader is not None:
            set_high_bid(game, leader, highest)
        close_lot(game)


@frame(inside=())
class FirstSeal(Sealing):
    """Allies can still pledge."""


@frame(inside=())
class LaterSeals(Sealing, Undisturbed):
    """The bids count as made at once. To hold spice or a slot for a sealed one would show what it is."""
