"""What forces set off by entering a territory (MOV-4)."""

from dune_model.game.components import BENE_GESSERIT, Faction
from dune_model.game.factions.bene_gesserit import RiderLanded, offer_intrusion
from dune_model.game.geography import STRONGHOLDS, Location
from dune_model.game.roster import Forces
from dune_model.game.state import Game
from dune_model.spec import Frame, automatic, frame


@frame(inside=None)
class MeetsAmbassador(Frame):
    """Its step is in factions/missions.py, since some effects enter a territory in their turn."""

    entrant: Faction
    at: Location


@frame(inside=None)
class MeetsTerror(Frame):
    """Its step is in factions/strikes.py."""

    entrant: Faction
    at: Location
    count: Forces


def enter(game: Game, entrant: Faction, to: Location, count: int) -> None:
    """They stand there already. A No-Field counts as one. Intrusion comes first, then an Ambassador, then Terror."""
    if to in STRONGHOLDS:
        if game.intrigue.terror[to] > 0:
            game.stack.push(MeetsTerror(entrant, to, count))
        if game.intrigue.ambassador_in(to) is not None:
            game.stack.push(MeetsAmbassador(entrant, to))
    offer_intrusion(game, entrant, to)


@automatic
def resume(frame: RiderLanded, game: Game) -> None:
    game.stack.finish()
    enter(game, BENE_GESSERIT, frame.to, 1)
