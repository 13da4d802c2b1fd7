"""What a seat is shown of a battle's aftermath."""

from dune_model.game.components import Cards, Faction
from dune_model.game.questions import Prompt
from dune_model.game.state import Game
from dune_model.spec import value


@value
class Spoils:
    audited: Cards = Cards.none()


def sight(game: Game, seat: Faction) -> Spoils:
    return Spoils(game.dossier.audited) if seat is Faction.CHOAM else Spoils()


def prompt(game: Game, seat: Faction | None) -> Prompt:
    return Prompt()
