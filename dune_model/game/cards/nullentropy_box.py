"""Nullentropy Box: pay to take a card from the discard pile (RCC-3)."""

from dune_model.game.components import Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.hands import receive, unreserved
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.promises import can_spend
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.windows import Undisturbed, check_interruption
from dune_model.spec import action, anytime, frame, require

BOX = Card.RICHESE_NULLENTROPY_BOX
BOX_PRICE = 2


@anytime
def open_box(game: Game, by: Faction) -> None:
    require(BOX in unreserved(game, by), Refusal.NOT_PLAYABLE)
    check_interruption(game)
    require(bool(game.discard), Refusal.NOTHING_CHOSEN)
    require(can_spend(game, by, BOX_PRICE), Refusal.CANNOT_FUND)
    pay(game, by, BANK, BOX_PRICE, Charge.BOX)
    game.stack.push(Rummaging(by))


@frame(inside=None)
class Rummaging(Undisturbed):
    """The Box leaves the hand as the card comes, so a full hand can use it."""

    holder: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.holder)

    def pile(self, game: Game) -> Cards:
        return game.discard

    @action(card=pile)
    def take_from_pile(self, game: Game, by: Faction, card: Card) -> None:
        game.discard = game.discard.minus(card)
        receive(game, by, card)
        game.stack.finish()
        discard(game, by, Cards.of(BOX), shown=True)
