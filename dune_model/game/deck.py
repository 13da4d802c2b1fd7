"""Drawing from the Treachery deck."""

from dune_model.game.components import Card, Cards
from dune_model.game.events import NothingToDraw
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.spec import Frame, automatic, chance, require, value


def drawable(game: Game) -> Cards:
    if game.deck.top:
        return Cards.of(game.deck.top[len(game.deck.top) - 1])
    if game.deck.bottom and not game.deck.middle:
        return Cards.of(game.deck.bottom[0])
    return game.deck.middle if game.deck.middle else game.discard


@value
class Drawing(Frame):
    """A card is about to be drawn. A subclass says where it goes."""

    def place(self, game: Game, card: Card) -> None:
        raise NotImplementedError

    def go_without(self, game: Game) -> None:
        game.stack.finish()

    @chance(card=drawable)
    def draw(self, game: Game, card: Card) -> None:
        if game.deck.top:
            game.deck.top.pop()
        elif game.deck.bottom and not game.deck.middle:
            game.deck.bottom.pop_first()
        else:
            if not game.deck.middle:  # GEN-5
                game.deck.middle = game.discard
                game.discard = Cards.none()
            game.deck.middle = game.deck.middle.minus(card)
        self.place(game, card)

    @automatic
    def run_out(self, game: Game) -> None:
        require(not drawable(game), Refusal.DECK_NOT_EMPTY)
        game.log.announce(NothingToDraw())
        self.go_without(game)
