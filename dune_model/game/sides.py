"""Who faces whom in the battle in hand."""

from dune_model.game.components import Faction
from dune_model.game.forces import side_of
from dune_model.game.state import Game


def opponent(game: Game, combatant: Faction) -> Faction:
    return game.battle.defender if combatant is game.battle.aggressor else game.battle.aggressor


def takes_part(game: Game, faction: Faction) -> bool:
    """Itself or through its ally, who may use its alliance abilities (ALL-2)."""
    return bool(side_of(game.board, faction) & game.battle.sides)


def opponent_of_side(game: Game, faction: Faction) -> Faction:
    return game.battle.defender if game.battle.aggressor in side_of(game.board, faction) else game.battle.aggressor
