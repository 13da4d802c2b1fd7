"""The larger hands of Tupile's occupiers."""

from dune_model.game.state import Game


def review_hand_limits(game: Game) -> None:
    """HWC-10: as each phase opens."""
