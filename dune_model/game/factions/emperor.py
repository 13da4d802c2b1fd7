"""The Emperor: other factions pay it for the cards that they buy (EMP-1)."""

from dune_model.game.components import Faction
from dune_model.game.events import Use
from dune_model.game.payments import BANK, pay
from dune_model.game.state import Game
from dune_model.game.windows import NOBODY, Ability
from dune_model.spec import frame, known

EMPEROR = Faction.EMPEROR


def pay_for_lot(game: Game, by: Faction) -> None:
    if EMPEROR in game.table.seated and by is not EMPEROR:
        game.stack.push(Income(NOBODY, EMPEROR, False))
    else:
        pay(game, by, BANK, game.auction.bid)


@frame(inside=None)
class Income(Ability):
    """The winner keeps its spice until it is known who gets it."""

    def use(self) -> Use:
        return Use.CANCEL_INCOME

    def settle(self, game: Game) -> None:
        pay(game, known(game.auction.leader), EMPEROR, game.auction.bid)

    def forfeit(self, game: Game) -> None:
        pay(game, known(game.auction.leader), BANK, game.auction.bid)
