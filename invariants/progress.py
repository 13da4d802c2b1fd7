"""Commitments stay payable. Deadlocks, livelocks and endless chains are checked for every game alike."""

from dune_model.game.factions.harkonnen import Swapping
from dune_model.game.state import Game
from dune_model.invariants.lemmas.agenda import AGENDA, Matter
from dune_model.invariants.terms import SPECIFICATION, funds, has_free_slot
from dune_model.spec import Family, claim


@SPECIFICATION.always(Family.PROGRESS, follows=True)
def commitments_can_be_met(game: Game) -> None:
    """The high bidder has room for the lot, and whoever has committed spice or cards still has them."""
    leader = game.auction.leader
    if leader is not None:
        claim(has_free_slot(game, leader) or game.stack.top_is(Swapping), "the high bidder has no room for the lot")
        if Matter.INCOME in AGENDA.of(game.stack).matters:
            claim(game.auction.bid <= funds(game, leader), "the winner no longer has the spice that it owes")
    mover = game.traffic.mover
    if mover is not None:
        claim(game.traffic.fee <= funds(game, mover), "a declared shipment can no longer be paid for")
    for faction in game.table.seated:
        support = game.plans[faction].support + (0 if game.battle.is_resolved else game.battle.shown[faction].support)
        claim(support <= funds(game, faction), "spice that was set aside has been spent")
    for side in game.battle.sides:
        cards = game.plans[side].cards() | game.battle.shown[side].cards() & game.battle.played
        claim(cards <= game.hands[side], "a card in a battle plan has left its hand")
