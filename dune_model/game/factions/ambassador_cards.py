"""The Ambassadors that deal in Treachery cards: CHOAM's, the Ixians' and Richese's."""

from dune_model.game.cards.draws import draw_card, replace_card
from dune_model.game.components import CHOAM, IXIANS, RICHESE, Card, Cards, Faction
from dune_model.game.deck import drawable
from dune_model.game.discards import discard
from dune_model.game.factions.benefits import Benefit
from dune_model.game.hands import has_spare_room, unreserved
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.market import saleable
from dune_model.game.promises import can_spend
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.spec import action, frame, require

SPICE_A_DISCARD = 3
PRICE_OF_A_CARD = 3


def saleable_cards(game: Game, by: Faction) -> Cards:
    return saleable(game.board, by, unreserved(game, by))


@frame(inside=None)
class ChoamsBenefit(Benefit):
    """AMB-8. The selection is checked whole, and is one batch (ECON-5)."""

    def ambassador(self) -> Faction:
        return CHOAM

    def can_react(self, game: Game, by: Faction) -> bool:
        return bool(saleable_cards(game, by))

    @action(cards=saleable_cards)
    def discard_for_spice(self, game: Game, by: Faction, cards: Cards) -> None:
        require(bool(cards), Refusal.NOTHING_CHOSEN)
        game.stack.finish()
        pay(game, BANK, by, SPICE_A_DISCARD * len(cards), Charge.AMBASSADOR_SALE)
        discard(game, by, cards, shown=False)


@frame(inside=None)
class IxiansBenefit(Benefit):
    """AMB-12. The discard has its window before the draw (SEMUTA-3)."""

    def ambassador(self) -> Faction:
        return IXIANS

    def can_react(self, game: Game, by: Faction) -> bool:
        return bool(unreserved(game, by))

    @action(card=unreserved)
    def discard_and_draw(self, game: Game, by: Faction, card: Card) -> None:
        game.stack.finish()
        replace_card(game, by, card)


@frame(inside=None)
class RichesesBenefit(Benefit):
    """AMB-13."""

    def ambassador(self) -> Faction:
        return RICHESE

    def can_react(self, game: Game, by: Faction) -> bool:
        return bool(drawable(game)) and has_spare_room(game, by) and can_spend(game, by, PRICE_OF_A_CARD)

    @action
    def buy_from_deck(self, game: Game, by: Faction) -> None:
        require(self.can_react(game, by), Refusal.NOT_PLAYABLE)
        pay(game, by, BANK, PRICE_OF_A_CARD, Charge.AMBASSADOR_CARD)
        game.stack.finish()
        draw_card(game, by)
