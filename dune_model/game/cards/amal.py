"""Amal: everybody loses half its spice as a phase opens (SPC-7)."""

from dune_model.game.components import NOBODY, SEMUTA_DRUG, Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.hands import unreserved
from dune_model.game.payments import BANK, Charge, Paid, pay_privately, spare_spice
from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.promises import can_spend
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.spec import action, frame, require

AMAL = Card.IX_AMAL
RECOVERIES = Cards.of(SEMUTA_DRUG, Card.RICHESE_NULLENTROPY_BOX)


def offer_amal(game: Game) -> None:
    if AMAL in game.table.cards:
        game.stack.push(AmalWindow(NOBODY))


def levy(game: Game, faction: Faction) -> int:
    return (game.spice[faction] + 1) // 2


def can_bear_amal(game: Game, by: Faction) -> bool:
    """TRU-2."""
    return can_spend(game, by, min(levy(game, by), spare_spice(game, by)))


@frame(inside=PhaseOpens)
class AmalWindow(Window):
    def might_react(self, game: Game) -> Factions:
        return game.table.seated

    @action
    def play_amal(self, game: Game, by: Faction) -> None:
        require(AMAL in unreserved(game, by), Refusal.NOT_PLAYABLE)
        require(can_bear_amal(game, by), Refusal.BREAKS_A_PROMISE)
        for faction in game.table.seated:
            pay_privately(game, Factions.of(faction), Paid(faction, BANK, levy(game, faction), Charge.AMAL))  # SEE-2
            game.pledged[faction] = 0  # To trim a pledge would show its ally what is left.
        # The opening goes on only if somebody could get the card back.
        game.stack.replace(AmalWindow(NOBODY if game.table.cards & RECOVERIES else game.table.seated))
        discard(game, by, Cards.of(AMAL), shown=True)
