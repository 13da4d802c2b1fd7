"""Duke Vidal."""

from dune_model.game.state import Game


def claim_duke(game: Game) -> None:
    """DUK-3, HWC-12: as Shipment and Movement closes."""


def dismiss_duke(game: Game) -> None:
    """DUK-3, AMB-5: as the turn ends. It pushes no frame."""
