"""Ornithopter: one group flies three borders, or two groups move (RCC-4). The moves are in phases/movement.py."""

from dune_model.game.components import Faction
from dune_model.game.hands import unreserved
from dune_model.game.phases.movement import ORNITHOPTER, Moving
from dune_model.game.records.traffic import Flight
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.spec import Event, action, require, value


@value
class TookOff(Event):
    by: Faction
    two_groups: bool

    def __str__(self) -> str:
        return f"{self.by} plays Ornithopter, for {'two groups' if self.two_groups else 'one far flight'}"


@action
def play_ornithopter(frame: Moving, game: Game, by: Faction, two_groups: bool) -> None:
    """The card lies on the table until the moving is done, so nothing that an arrival sets off can take it."""
    require(ORNITHOPTER in unreserved(game, by), Refusal.NOT_PLAYABLE)
    game.hands[by] = game.hands[by].minus(ORNITHOPTER)
    game.traffic.flight = Flight.FIRST_GROUP if two_groups else Flight.FAR
    game.log.announce(TookOff(by, two_groups))
