"""What forces set off by entering a territory (MOV-4)."""

from dune_model.game.components import Faction
from dune_model.game.factions.bene_gesserit import offer_intrusion
from dune_model.game.geography import Location
from dune_model.game.state import Game


def enter(game: Game, entrant: Faction, to: Location, count: int) -> None:
    """They stand there already. A No-Field counts as one."""
    offer_intrusion(game, entrant, to)
