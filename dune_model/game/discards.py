"""The one way in which cards are discarded, and the window that follows it (DCK-2, SEMUTA-5)."""

from dune_model.game.components import SEMUTA_DRUG, Cards, Faction, Factions
from dune_model.game.events import Discarded
from dune_model.game.hands import has_room, unreserved
from dune_model.game.rulings import Asking, FullHand
from dune_model.game.state import NOBODY, Game
from dune_model.game.windows import Window
from dune_model.spec import frame


def discard(game: Game, by: Faction, cards: Cards, *, shown: bool) -> None:
    """Discard one batch. Call it last in a step: what follows belongs in the frame beneath (SEM-3)."""
    game.hands[by] -= cards
    game.discard |= cards
    game.log.announce(Discarded(by, len(cards), cards if shown else Cards.none()))
    if SEMUTA_DRUG in game.table.cards:
        game.stack.push(FreshDiscard(NOBODY, by, cards, shown))


@frame(inside=None)
class FreshDiscard(Window):
    by: Faction
    cards: Cards
    shown: bool

    def might_react(self, game: Game) -> Factions:
        if self.shown and SEMUTA_DRUG in self.cards:
            return NOBODY  # Everybody has just seen the only copy go.
        return game.table.seated.minus(self.by)

    def can_react(self, game: Game, by: Faction) -> bool:
        fits = has_room(game, by) or game.rulings.semuta_full_hand is FullHand.EXCHANGE  # SEM-5
        return fits and SEMUTA_DRUG in unreserved(game, by)

    def asking(self, game: Game) -> Asking:
        return game.rulings.semuta_window
