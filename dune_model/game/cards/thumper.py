"""Thumper: a worm comes before the first spice card (SPC-6)."""

from dune_model.game.components import NOBODY, Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.hands import unreserved
from dune_model.game.phases.desert_moments import BeforeBlow
from dune_model.game.phases.worms import worm_appears
from dune_model.game.records.desert import Pile
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.spec import Event, Frame, action, automatic, frame, require, value

THUMPER = Card.IX_THUMPER


@value
class Thumped(Event):
    def __str__(self) -> str:
        return "a Thumper calls a worm"


def offer_thumper(game: Game) -> None:
    if THUMPER in game.table.cards:
        game.stack.push(ThumperWindow(NOBODY))


@frame(inside=BeforeBlow)
class ThumperWindow(Window):
    def might_react(self, game: Game) -> Factions:
        return game.table.seated

    @action
    def play_thumper(self, game: Game, by: Faction) -> None:
        require(THUMPER in unreserved(game, by), Refusal.NOT_PLAYABLE)
        game.stack.replace(Thumping())
        discard(game, by, Cards.of(THUMPER), shown=True)


@frame(inside=BeforeBlow)
class Thumping(Frame):
    @automatic
    def resume(self, game: Game) -> None:
        game.stack.finish()
        game.log.announce(Thumped())
        if game.turn > 1:
            worm_appears(game, Pile.A)
