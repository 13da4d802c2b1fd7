"""The window that closes a phase."""

from dune_model.game.state import Game


def open_market(game: Game) -> None:
    """CHO-4, CHO-9, HWC-15."""
