"""The one way in which spice moves."""

from dune_model.game.components import Faction
from dune_model.game.events import Paid
from dune_model.game.state import Game

BANK = None


def pay(game: Game, payer: Faction | None, payee: Faction | None, amount: int) -> None:
    if payer is not None:
        game.spice[payer] -= amount
    if payee is not None:
        game.spice[payee] += amount
    game.log.announce(Paid(payer, payee, amount))
