"""Semuta Drug: take one card from another faction's fresh discard (SEM-1)."""

from dune_model.game.components import SEMUTA_DRUG, Card, Cards, Faction, Factions
from dune_model.game.discards import FreshDiscard, discard
from dune_model.game.events import SemutaPlayed
from dune_model.game.hands import receive
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.windows import Undisturbed
from dune_model.spec import action, frame, require


@action
def play_semuta(frame: FreshDiscard, game: Game, by: Faction) -> None:
    """The holder commits before it sees a hidden face. A single card needs no further step (SEM-4)."""
    require(frame.can_react(game, by), Refusal.NOT_PLAYABLE)
    game.log.announce(SemutaPlayed(by))
    game.stack.finish()
    cards = frame.candidates(by)
    if len(cards) == 1:
        take_discard(game, by, cards.first())
    else:
        game.reserved[by] = game.reserved[by].plus(SEMUTA_DRUG)
        game.stack.push(SemutaChoice(by, cards))


@frame(inside=None)
class SemutaChoice(Undisturbed):
    holder: Faction
    cards: Cards

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.holder)

    def batch(self) -> Cards:
        return self.cards

    @action(card=batch)
    def take(self, game: Game, by: Faction, card: Card) -> None:
        game.reserved[by] = game.reserved[by].minus(SEMUTA_DRUG)
        game.stack.finish()
        take_discard(game, by, card)


def take_discard(game: Game, by: Faction, card: Card) -> None:
    game.discard = game.discard.minus(card)
    receive(game, by, card)
    discard(game, by, Cards.of(SEMUTA_DRUG), shown=True)
