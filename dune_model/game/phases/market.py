"""The window that closes a phase."""

from dune_model.game.components import CHOAM, WORTHLESS, Cards, Faction
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import World
from dune_model.game.state import Board, Game


def saleable(board: Board, by: Faction, cards: Cards) -> Cards:
    """HWC-16: those of the cards that a sale or the CHOAM Ambassador may turn into spice."""
    return cards - WORTHLESS if by is CHOAM and is_high(board, World.TUPILE) else cards


def open_market(game: Game) -> None:
    """CHO-4, CHO-9, HWC-15."""
