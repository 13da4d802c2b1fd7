"""CHOAM's Inflation (CHO-2)."""

from dune_model.game.components import CHOAM, NOBODY, Faction
from dune_model.game.records.economy import Inflation
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, action, frame, value


@value
class InflationTurned(Event):
    side: Inflation | None

    def __str__(self) -> str:
        return f"Inflation shows {self.side}" if self.side else "Inflation leaves the game"


def show_inflation(game: Game, side: Inflation | None) -> None:
    game.commerce.inflation = side
    game.log.announce(InflationTurned(side))


def turn_inflation(game: Game) -> None:
    """In the Mentat Pause it flips or leaves. It pushes no frame."""
    side = game.commerce.inflation
    if side is not None:
        other = Inflation.CANCEL if side is Inflation.DOUBLE else Inflation.DOUBLE
        show_inflation(game, None if game.commerce.inflation_flipped else other)
        game.commerce.inflation_flipped = True


def offer_inflation(game: Game) -> None:
    """In the Mentat Pause."""
    if CHOAM in game.table.seated and game.commerce.inflation is None and not game.commerce.inflation_flipped:
        game.stack.push(InflationOffer(CHOAM))


@frame(inside=None)
class InflationOffer(Offer):
    @action
    def inflate(self, game: Game, by: Faction, doubles: bool) -> None:
        game.stack.replace(Inflating(NOBODY, CHOAM, False, Inflation.DOUBLE if doubles else Inflation.CANCEL))


@frame(inside=None)
class Inflating(Ability):
    side: Inflation

    def use(self) -> Use:
        return Use.CANCEL_INFLATION

    def settle(self, game: Game) -> None:
        show_inflation(game, self.side)
