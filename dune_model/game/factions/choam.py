"""CHOAM: its special Karama, which cashes in cards at any time (CHO-10)."""

from dune_model.game.cards.special import SpecialKarama, attempt_special, karamas_for
from dune_model.game.components import CHOAM, Card, Cards, Faction
from dune_model.game.discards import discard
from dune_model.game.hands import unreserved
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.promises import can_part_with
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.spec import anytime, frame, require

SPICE_A_CARD = 3


@frame(inside=None)
class CashIn(SpecialKarama):
    cards: Cards

    def use(self) -> Use:
        return Use.CASH_IN

    def carry_out(self, game: Game) -> None:
        sold = self.cards & unreserved(game, CHOAM)
        pay(game, BANK, CHOAM, SPICE_A_CARD * len(sold), Charge.CASH_IN)
        if sold:
            discard(game, CHOAM, sold, shown=False)


def choams_karamas(game: Game, by: Faction) -> Cards:
    return karamas_for(game, by, CHOAM)


def other_cards(game: Game, by: Faction, card: Card) -> Cards:
    return unreserved(game, by).minus(card)


@anytime(card=choams_karamas, cards=other_cards)
def cash_in(game: Game, by: Faction, card: Card, cards: Cards) -> None:
    require(bool(cards), Refusal.NOTHING_CHOSEN)
    require(can_part_with(game, by, cards), Refusal.BREAKS_A_PROMISE)
    attempt_special(game, CashIn(CHOAM, False, cards), by, card)
