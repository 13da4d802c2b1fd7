"""What a seat is shown of Ambassadors and Terror tokens."""

from dune_model.game.components import Faction, Factions
from dune_model.game.questions import Prompt
from dune_model.game.state import Game
from dune_model.spec import value


@value
class Schemes:
    ambassadors: Factions = Factions.none()


def sight(game: Game, seat: Faction) -> Schemes:
    return Schemes(game.plots.ambassadors) if seat is Faction.ECAZ else Schemes()


def prompt(game: Game, seat: Faction | None) -> Prompt:
    return Prompt()
