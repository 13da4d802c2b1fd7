"""A card that an effect draws for one hand."""

from dune_model.game.components import Card, Cards, Faction
from dune_model.game.deck import Drawing
from dune_model.game.discards import discard
from dune_model.game.hands import receive
from dune_model.game.state import Game
from dune_model.spec import Event, frame, value


@value
class Drew(Event):
    by: Faction

    def __str__(self) -> str:
        return f"{self.by} draws a card"


@frame(inside=None)
class DrawingCard(Drawing):
    """One card for a hand. It fills the slot that `game.expecting` has kept for it, if any."""

    to: Faction

    def place(self, game: Game, card: Card) -> None:
        game.log.announce(Drew(self.to))
        receive(game, self.to, card)
        self.go_without(game)

    def go_without(self, game: Game) -> None:
        game.expecting = game.expecting.minus(self.to)
        game.stack.finish()


def draw_card(game: Game, to: Faction) -> None:
    game.stack.push(DrawingCard(to))


def replace_card(game: Game, by: Faction, card: Card) -> None:
    """Discard face down, and then draw. No gift can take the slot meanwhile (SEMUTA-9)."""
    game.expecting = game.expecting.plus(by)
    draw_card(game, by)
    discard(game, by, Cards.of(card), shown=False)
