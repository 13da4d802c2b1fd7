"""Moritani after a battle."""

from dune_model.game.state import Game


def replace_spent_traitor(game: Game) -> None:
    """MOR-5: in the Mentat Pause."""
