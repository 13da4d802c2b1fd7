"""The forces that still stand where the battle was. On their own homeworld they are reserves (HOM-6)."""

from dune_model.game.components import Faction
from dune_model.game.forces import group_in, kill, kill_natives, present
from dune_model.game.geography import Location, Locations
from dune_model.game.homeworlds import natives
from dune_model.game.modules import NATIVE_OF, WORLD_AT
from dune_model.game.roster import Group
from dune_model.game.state import Game
from dune_model.spec import known


def is_at_home(game: Game, faction: Faction) -> bool:
    world = WORLD_AT[game.battle.at]
    return world is not None and NATIVE_OF[world] is faction


def survivors(game: Game, faction: Faction) -> Group:
    if is_at_home(game, faction):
        return natives(game.board, known(WORLD_AT[game.battle.at]))
    return group_in(game.board, faction, game.battle.field)


def positions(game: Game, faction: Faction) -> Locations:
    return game.battle.field if is_at_home(game, faction) else present(game.board, faction) & game.battle.field


def lose(game: Game, faction: Faction, first: Location, group: Group) -> None:
    """From `first`, and then from the other sectors of the battle."""
    if is_at_home(game, faction):
        kill_natives(game, known(WORLD_AT[game.battle.at]), group)
    else:
        kill(game, faction, first, game.battle.field, group)
