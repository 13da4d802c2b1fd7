"""Tech tokens (TEC-2)."""

from dune_model.game.components import Faction
from dune_model.game.modules import IGNORES, Tech
from dune_model.game.state import Game


def trigger_tech(game: Game, token: Tech, by: Faction) -> None:
    if game.table.tech_tokens and by is not IGNORES[token]:
        game.board.tech_due = game.board.tech_due.plus(token)
