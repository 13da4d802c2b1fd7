"""Juice of Sapho: its holder ships and moves before all who are yet to, or after them (RCC-2)."""

from dune_model.game.cards.sapho import check_sapho, sapho_can_exist, spend_sapho
from dune_model.game.components import NOBODY, Faction, Factions
from dune_model.game.phases.lulls import BetweenTurns, Lull
from dune_model.game.phases.movement import NextMover
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.spec import anytime, frame, require


def offer_sapho(game: Game) -> None:
    if sapho_can_exist(game):
        game.stack.push(BeforeFirstTurn(NOBODY))


@frame(inside=NextMover)
class BeforeFirstTurn(Window, Lull, BetweenTurns):
    """Every seat is asked, so that there is a moment in which to go before the first player (LEK-2)."""

    def might_react(self, game: Game) -> Factions:
        return game.table.seated


@anytime
def ship_with_sapho(game: Game, by: Faction, first: bool) -> None:
    traffic = game.traffic
    require(game.stack.top_is(Lull), Refusal.WRONG_MOMENT)
    require(by not in traffic.done and by is not traffic.mover, Refusal.WRONG_MOMENT)
    check_sapho(game, by)
    traffic.early = traffic.early.plus(by) if first else traffic.early.minus(by)
    traffic.late = traffic.late.minus(by) if first else traffic.late.plus(by)
    if traffic.mover is None and not game.stack.top_is(BeforeFirstTurn):  # The Guild may have no choice left.
        game.stack.replace(NextMover())
    spend_sapho(game, by)
