"""Harkonnen: a free card with every lot (HAR-2)."""

from dune_model.game.components import Card, Faction
from dune_model.game.deck import Drawing
from dune_model.game.events import Use
from dune_model.game.hands import has_room, receive
from dune_model.game.state import Game
from dune_model.game.windows import NOBODY, Ability
from dune_model.spec import frame

HARKONNEN = Faction.HARKONNEN


def declare_bonus(game: Game, buyer: Faction) -> None:
    if buyer is HARKONNEN and has_room(game, buyer):
        game.stack.push(Bonus(NOBODY, HARKONNEN, False))


@frame(inside=None)
class Bonus(Ability):
    def use(self) -> Use:
        return Use.CANCEL_BONUS

    def settle(self, game: Game) -> None:
        """The draw comes after every chance to cancel it (LEK-6)."""
        game.stack.push(BonusDraw())


@frame(inside=None)
class BonusDraw(Drawing):
    def place(self, game: Game, card: Card) -> None:
        receive(game, HARKONNEN, card)
        game.stack.finish()
