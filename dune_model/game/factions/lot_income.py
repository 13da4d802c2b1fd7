"""Who is paid for a lot."""

from dune_model.game.components import EMPEROR, NOBODY, Faction
from dune_model.game.payments import BANK, Charge, draw_on_pledge, pay
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability
from dune_model.spec import frame, known


def pay_for_lot(game: Game, by: Faction) -> None:
    if EMPEROR in game.table.seated and by is not EMPEROR:
        game.stack.push(Income(NOBODY, EMPEROR, False))
    else:
        settle_bid(game, BANK)


def settle_bid(game: Game, payee: Faction | None) -> None:
    winner = known(game.auction.leader)
    draw_on_pledge(game, winner, game.auction.bid)
    pay(game, winner, payee, game.auction.bid, Charge.LOT)


@frame(inside=None)
class Income(Ability):
    """EMP-1. The winner keeps its spice until it is known who gets it."""

    def use(self) -> Use:
        return Use.CANCEL_INCOME

    def settle(self, game: Game) -> None:
        settle_bid(game, EMPEROR)

    def forfeit(self, game: Game) -> None:
        settle_bid(game, BANK)
