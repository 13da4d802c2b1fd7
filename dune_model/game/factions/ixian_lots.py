"""What Ixians do to a single lot: Technology (IXI-8), and their ally's replacement (IXI-9)."""

from dune_model.game.cards.draws import replace_card
from dune_model.game.components import IXIANS, NOBODY, Card, Faction, Factions
from dune_model.game.hands import receive, unreserved
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer, Undisturbed
from dune_model.spec import Event, action, frame, known, require, value


@value
class LotSwapped(Event):
    def __str__(self) -> str:
        return "Ixians swap the lot for a card from their hand"


def offer_technology(game: Game) -> None:
    """Hand sizes are public in Bidding."""
    if game.table.advanced and game.hands[IXIANS] and not game.auction.technology_used:
        game.stack.push(TechnologyOffer(IXIANS))


@frame(inside=None)
class TechnologyOffer(Offer):
    @action
    def use_technology(self, game: Game, by: Faction) -> None:
        game.auction.technology_used = True
        game.stack.replace(Technology(NOBODY, by, False))


@frame(inside=None)
class Technology(Ability):
    def use(self) -> Use:
        return Use.CANCEL_TECHNOLOGY

    def settle(self, game: Game) -> None:
        if game.hands[IXIANS]:
            game.stack.push(LotSwap())


@frame(inside=None)
class LotSwap(Undisturbed):
    """Technology has stood, and naming the card only completes it."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(IXIANS)

    @action(card=unreserved)
    def swap_lot(self, game: Game, by: Faction, card: Card) -> None:
        game.log.announce(LotSwapped())
        game.hands[by] = game.hands[by].minus(card)
        receive(game, by, known(game.lot))
        game.lot = card
        game.stack.finish()


def offer_replacement(game: Game, buyer: Faction, card: Card) -> None:
    if game.board.ally[buyer] is IXIANS:
        game.stack.push(ReplacementOffer(buyer, card))


@frame(inside=None)
class ReplacementOffer(Offer):
    bought: Card

    @action
    def replace_lot(self, game: Game, by: Faction) -> None:
        require(self.bought in unreserved(game, by), Refusal.NOT_PLAYABLE)
        game.stack.replace(Replacement(NOBODY, IXIANS, False, by, self.bought))


@frame(inside=None)
class Replacement(Ability):
    """The card is not reserved, so its custody is checked again."""

    buyer: Faction
    bought: Card

    def use(self) -> Use:
        return Use.CANCEL_REPLACEMENT

    def settle(self, game: Game) -> None:
        if self.bought in unreserved(game, self.buyer):
            replace_card(game, self.buyer, self.bought)
