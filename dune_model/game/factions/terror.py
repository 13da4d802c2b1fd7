"""Moritani's Terror tokens (MOR-2)."""

from dune_model.game.state import Game


def settle_extortion(game: Game) -> None:
    """TER-6: in the Mentat Pause."""


def offer_terror(game: Game) -> None:
    """TER-1: in the Mentat Pause."""


def offer_grumman(game: Game) -> None:
    """HWC-13: in Spice Collection."""
