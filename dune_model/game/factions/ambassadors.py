"""Ecaz's Ambassadors (ECA-1)."""

from dune_model.game.geography import Locations
from dune_model.game.state import Game


def draw_ambassadors(game: Game) -> None:
    """AMB-1: in set-up."""


def offer_ambassadors(game: Game) -> None:
    """AMB-2: as Revival closes."""


def recall_ambassadors(game: Game, area: Locations) -> None:
    """AMB-4: a storm or an explosion has hit this area. It pushes no frame."""
