"""CHOAM: its special Karama, which cashes in cards at any time (CHO-10)."""

from dune_model.game.cards.karama import attempt_karama, check_karama
from dune_model.game.components import Card, Cards, Faction
from dune_model.game.discards import discard
from dune_model.game.events import Use
from dune_model.game.hands import held_karamas, playable_karamas, unreserved
from dune_model.game.payments import BANK, pay
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.windows import KaramaTarget
from dune_model.spec import anytime, automatic, evolve, frame, require

CHOAM = Faction.CHOAM
SPICE_A_CARD = 3


@frame(inside=None)
class CashIn(KaramaTarget):
    """The chosen cards, waiting beneath the attempt."""

    cards: Cards
    played: bool

    def use(self) -> Use:
        return Use.CASH_IN

    def accepts_karama(self, game: Game, by: Faction) -> bool:
        return by is CHOAM and game.table.advanced and by not in game.special_karama_used  # KAR-6

    def take_karama(self, game: Game, by: Faction) -> None:
        game.special_karama_used = game.special_karama_used.plus(by)
        game.stack.replace(evolve(self, played=True))

    @automatic
    def resume(self, game: Game) -> None:
        game.stack.finish()
        if self.played:
            sold = self.cards & unreserved(game, CHOAM)
            pay(game, BANK, CHOAM, SPICE_A_CARD * len(sold))
            if sold:
                discard(game, CHOAM, sold, shown=False)


def choams_karamas(game: Game, by: Faction) -> Cards:
    return held_karamas(game, by) if by is CHOAM else Cards.none()


def other_cards(game: Game, by: Faction, card: Card) -> Cards:
    return unreserved(game, by).minus(card)


@anytime(card=choams_karamas, cards=other_cards)
def cash_in(game: Game, by: Faction, card: Card, cards: Cards) -> None:
    intent = CashIn(cards, False)
    check_karama(game, intent, by, card, playable_karamas(game, by))
    require(bool(cards), Refusal.NOTHING_CHOSEN)
    game.stack.push(intent)
    attempt_karama(game, intent, by, card)
