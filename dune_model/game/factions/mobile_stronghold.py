"""The Ixians' mobile stronghold."""

from dune_model.game.state import Game


def place_mobile_stronghold(game: Game) -> None:
    """IXI-6: after the first storm."""


def offer_stronghold_move(game: Game) -> None:
    """IXI-7: as the Storm phase opens, from turn 2."""
