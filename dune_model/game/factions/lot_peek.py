"""Atreides' look at a lot."""

from dune_model.game.components import ATREIDES, NOBODY, Card, Faction, Factions
from dune_model.game.events import Peeked
from dune_model.game.modules import World
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability
from dune_model.spec import Event, Frame, automatic, frame, known, value


def declare_peek(game: Game) -> None:
    if ATREIDES in game.table.seated:
        game.stack.push(Peek(NOBODY, ATREIDES, False))
    if game.board.occupier[World.CALADAN] is not None:
        game.stack.push(LotLook())


@frame(inside=None)
class Peek(Ability):
    """ATR-1."""

    def use(self) -> Use:
        return Use.CANCEL_PEEK

    def settle(self, game: Game) -> None:
        game.auction.peeked = True
        game.log.tell(Factions.of(ATREIDES), Peeked(known(game.lot)))


@value
class LotSeen(Event):
    by: Faction
    card: Card

    def __str__(self) -> str:
        return f"{self.by} sees {self.card}"


@frame(inside=None)
class LotLook(Frame):
    """HWC-1: the occupier of Caladan looks too, and no Karama stops it (HOM-8)."""

    @automatic
    def resume(self, game: Game) -> None:
        occupier = known(game.board.occupier[World.CALADAN])
        game.auction.onlooker = occupier
        game.log.tell(Factions.of(occupier), LotSeen(occupier, known(game.lot)))
        game.stack.finish()
