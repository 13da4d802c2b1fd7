"""Juice of Sapho: what all its uses share (RCC-2). Each use stands beside the order that it changes."""

from dune_model.game.components import Card, Cards, Faction
from dune_model.game.discards import discard
from dune_model.game.hands import unreserved
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.windows import check_interruption
from dune_model.spec import require

SAPHO = Card.RICHESE_JUICE_OF_SAPHO


def sapho_can_exist(game: Game) -> bool:
    """On public facts, which alone may decide whether anybody is asked (LEK-2)."""
    return SAPHO in game.table.cards - game.out_of_game


def check_sapho(game: Game, by: Faction) -> None:
    check_interruption(game)
    require(SAPHO in unreserved(game, by), Refusal.NOT_PLAYABLE)


def spend_sapho(game: Game, by: Faction) -> None:
    """Call it last in the step that changes the order."""
    discard(game, by, Cards.of(SAPHO), shown=True)
