"""Juice of Sapho in an open auction: bid first or last on this lot (RCC-2)."""

from dune_model.game.cards.sapho import check_sapho, spend_sapho
from dune_model.game.components import Faction
from dune_model.game.phases.bidding import Bidding
from dune_model.game.phases.lots import bid_is_under_way, entitled_to_bid, next_bidder, yet_to_bid
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.spec import anytime, require


def has_turn_to_come(game: Game, by: Faction) -> bool:
    """A full hand is no bar, since the card leaves it."""
    return by in entitled_to_bid(game) - game.auction.passed and by is not game.auction.leader


@anytime
def bid_with_sapho(frame: Bidding, game: Game, by: Faction, first: bool) -> None:
    require(has_turn_to_come(game, by) and not (first and bid_is_under_way(game)), Refusal.WRONG_MOMENT)
    check_sapho(game, by)
    if first:
        if game.auction.last is by:
            game.auction.last = None
        game.stack.replace(Bidding(by))
    else:
        game.auction.last = by
        if frame.turn is by:
            game.stack.replace(Bidding(next_bidder(game, by, yet_to_bid(game).plus(by))))
    spend_sapho(game, by)
