"""Who is paid for a lot."""

from dune_model.game.components import EMPEROR, NOBODY, RICHESE, Faction
from dune_model.game.homeworlds import is_low
from dune_model.game.modules import World
from dune_model.game.payments import BANK, Charge, draw_on_pledge, pay
from dune_model.game.records.bidding import Origin
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability
from dune_model.spec import frame, known


def pay_for_lot(game: Game, by: Faction) -> None:
    if game.auction.origin is not Origin.ROW and by is not RICHESE:  # RIC-2
        settle_bid(game, RICHESE)
        occupier = game.board.occupier[World.RICHESE]
        if occupier is not None and game.auction.bid > 1:  # HWC-11
            pay(game, RICHESE, occupier, game.auction.bid // 2, Charge.LOT_CUT)
    elif EMPEROR in game.table.seated and by is not EMPEROR:
        game.stack.push(Income(NOBODY, EMPEROR, False))
    else:
        settle_bid(game, BANK)


def settle_bid(game: Game, payee: Faction | None) -> None:
    winner = known(game.auction.leader)
    draw_on_pledge(game, winner, game.auction.bid)
    pay(game, winner, payee, game.auction.bid, Charge.LOT)


def halve_income(game: Game, holder: Faction | None, price: int) -> None:
    """HWC-3: the smaller half of a price that was the Emperor's goes on to Kaitain's occupier, or to the bank."""
    occupier = game.board.occupier[World.KAITAIN]
    if price > 1 and holder is not occupier and (occupier is not None or is_low(game.board, World.KAITAIN)):
        pay(game, holder, occupier, price // 2, Charge.LOT_CUT)


@frame(inside=None)
class Income(Ability):
    """EMP-1. The winner keeps its spice until it is known who gets it."""

    def use(self) -> Use:
        return Use.CANCEL_INCOME

    def settle(self, game: Game) -> None:
        settle_bid(game, EMPEROR)
        halve_income(game, EMPEROR, game.auction.bid)

    def forfeit(self, game: Game) -> None:
        settle_bid(game, BANK)
        halve_income(game, BANK, game.auction.bid)  # HOM-8
