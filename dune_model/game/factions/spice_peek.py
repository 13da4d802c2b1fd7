"""Atreides' look at the spice deck."""

from dune_model.game.components import ATREIDES, Factions
from dune_model.game.geography import SpiceCard
from dune_model.game.spice_deck import refill_spice_deck, spice_cards
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability
from dune_model.spec import Event, Frame, chance, frame, value


@value
class SpiceSeen(Event):
    card: SpiceCard

    def __str__(self) -> str:
        return f"Atreides sees {self.card}"


@frame(inside=None)
class SpicePeek(Ability):
    """ATR-2."""

    def use(self) -> Use:
        return Use.CANCEL_SPICE_PEEK

    def settle(self, game: Game) -> None:
        game.stack.push(SpiceLook())


@frame(inside=None)
class SpiceLook(Frame):
    @chance(spice_card=spice_cards)
    def look_at_spice(self, game: Game, spice_card: SpiceCard) -> None:
        refill_spice_deck(game)
        game.next_spice = spice_card
        game.log.tell(Factions.of(ATREIDES), SpiceSeen(spice_card))
        game.stack.finish()
