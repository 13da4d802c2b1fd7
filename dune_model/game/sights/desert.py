"""What a seat is shown of set-up, the storm, spice and victory."""

from dune_model.game.components import Cards, Faction
from dune_model.game.questions import Prompt
from dune_model.game.state import Game
from dune_model.spec import value


@value
class Outlook:
    dealt: Cards = Cards.none()


def sight(game: Game, seat: Faction) -> Outlook:
    return Outlook()


def prompt(game: Game, seat: Faction | None) -> Prompt:
    return Prompt()
