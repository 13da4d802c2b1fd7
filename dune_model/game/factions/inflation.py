"""CHOAM's Inflation (CHO-2)."""

from dune_model.game.state import Game


def turn_inflation(game: Game) -> None:
    """In the Mentat Pause it flips or leaves. It pushes no frame."""


def offer_inflation(game: Game) -> None:
    """In the Mentat Pause."""
