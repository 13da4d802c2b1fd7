"""The Ixians' opening deal."""

from dune_model.game.state import Game


def deal_as_ixians(game: Game) -> None:
    """IXI-1: in set-up, every seat gets its first card."""
