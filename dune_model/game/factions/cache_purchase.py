"""Richese's special Karama: buy a card from its own cache (RIC-9)."""

from dune_model.game.cards.special import SpecialKarama, attempt_special, karamas_for
from dune_model.game.components import EMPEROR, RICHESE, Card, Cards, Faction
from dune_model.game.factions.lot_income import halve_income
from dune_model.game.hands import receive
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.promises import can_spend
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.spec import anytime, evolve, frame

CACHE_PRICE = 3


@frame(inside=None)
class CachePurchase(SpecialKarama):
    wanted: Card

    def use(self) -> Use:
        return Use.CACHE_PURCHASE

    def is_valid(self, game: Game) -> bool:
        return self.wanted in game.backroom.cache and can_spend(game, RICHESE, CACHE_PRICE)

    def take_karama(self, game: Game, by: Faction) -> None:
        """The price goes with the Karama, and the slot that it frees is kept, so no reaction can spoil either."""
        game.special_karama_used = game.special_karama_used.plus(by)
        game.auction.purchase_due = True
        if EMPEROR in game.table.seated:
            pay(game, by, EMPEROR, CACHE_PRICE, Charge.CACHE_CARD)
            halve_income(game, EMPEROR, CACHE_PRICE)
        else:
            pay(game, by, BANK, CACHE_PRICE, Charge.CACHE_CARD)
        game.stack.replace(evolve(self, played=True))

    def carry_out(self, game: Game) -> None:
        game.auction.purchase_due = False
        game.backroom.cache = game.backroom.cache.minus(self.wanted)
        receive(game, RICHESE, self.wanted)


def richeses_karamas(game: Game, by: Faction) -> Cards:
    return karamas_for(game, by, RICHESE)


def own_cache(game: Game, by: Faction) -> Cards:
    return game.backroom.cache if by is RICHESE else Cards.none()


@anytime(card=richeses_karamas, wanted=own_cache)
def buy_from_cache(game: Game, by: Faction, card: Card, wanted: Card) -> None:
    attempt_special(game, CachePurchase(RICHESE, False, wanted), by, card)
