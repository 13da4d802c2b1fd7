"""Atreides: a look at each lot (ATR-1)."""

from dune_model.game.components import Faction, Factions
from dune_model.game.events import Peeked, Use
from dune_model.game.state import Game
from dune_model.game.windows import NOBODY, Ability
from dune_model.spec import frame, known

ATREIDES = Faction.ATREIDES


def declare_peek(game: Game) -> None:
    if ATREIDES in game.table.seated:
        game.stack.push(Peek(NOBODY, ATREIDES, False))


@frame(inside=None)
class Peek(Ability):
    def use(self) -> Use:
        return Use.CANCEL_PEEK

    def settle(self, game: Game) -> None:
        game.auction.peeked = True
        game.log.tell(Factions.of(ATREIDES), Peeked(known(game.lot)))
