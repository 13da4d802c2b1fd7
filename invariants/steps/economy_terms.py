"""The words that the claims about economic steps share."""

from dune_model.game.components import NOBODY, Faction, Factions
from dune_model.game.modules import HOME_OF, World
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.charity import home_is_low
from dune_model.invariants.terms import was_cancelled, was_settled
from dune_model.spec import Log


def was_concluded(log: Log, use: Use) -> bool:
    return was_settled(log, use) or was_cancelled(log, use)


def occupiers_of(game: Game, world: World) -> Factions:
    """The occupier and its ally."""
    occupier = game.board.occupier[world]
    if occupier is None:
        return NOBODY
    ally = game.board.ally[occupier]
    return Factions.of(occupier) if ally is None else Factions.of(occupier, ally)


def home_is_high(game: Game, faction: Faction) -> bool:
    return HOME_OF[faction] in game.board.worlds and not home_is_low(game, faction)
