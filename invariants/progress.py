"""Commitments stay payable. Deadlocks, livelocks and endless chains are checked for every game alike."""

from dune_model.game.events import Use
from dune_model.game.state import Game
from dune_model.invariants.pending import PENDING
from dune_model.invariants.terms import SPECIFICATION, has_free_slot
from dune_model.spec import Family, claim


@SPECIFICATION.always(Family.PROGRESS)
def commitments_can_be_met(game: Game) -> None:
    """The high bidder has room for the lot, and a winner that chose to pay spice still has it."""
    leader = game.auction.leader
    if leader is not None:
        claim(has_free_slot(game, leader), "the high bidder has no room for the lot")
        if Use.CANCEL_INCOME in PENDING.of(game.stack).abilities:
            claim(game.auction.bid <= game.spice[leader], "the winner no longer has the spice that it owes")
