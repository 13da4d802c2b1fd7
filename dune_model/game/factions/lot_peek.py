"""Atreides' look at a lot."""

from dune_model.game.components import ATREIDES, NOBODY, Factions
from dune_model.game.events import Peeked
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability
from dune_model.spec import frame, known


def declare_peek(game: Game) -> None:
    if ATREIDES in game.table.seated:
        game.stack.push(Peek(NOBODY, ATREIDES, False))


@frame(inside=None)
class Peek(Ability):
    """ATR-1."""

    def use(self) -> Use:
        return Use.CANCEL_PEEK

    def settle(self, game: Game) -> None:
        game.auction.peeked = True
        game.log.tell(Factions.of(ATREIDES), Peeked(known(game.lot)))
