"""Tleilaxu's Face Dancers."""

from dune_model.game.state import Game


def deal_face_dancers(game: Game) -> None:
    """TLX-1: in set-up, once the others have kept their traitors."""


def offer_dancer_swap(game: Game) -> None:
    """TLX-3: in the Mentat Pause."""
