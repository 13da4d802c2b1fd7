"""Leaders dying, and changing hands."""

from dune_model.game.components import HARKONNEN, Faction
from dune_model.game.roster import DUKE_VIDAL, LEADERS_OF, NATIVE, RANK, Leader, Leaders
from dune_model.game.state import MOST_DEATHS, Game
from dune_model.spec import Event, value


@value
class LeaderKilled(Event):
    leader: Leader

    def __str__(self) -> str:
        return f"{self.leader} dies"


@value
class DukeMoved(Event):
    to: Faction | None

    def __str__(self) -> str:
        return f"Duke Vidal joins {self.to}" if self.to else "Duke Vidal is set aside"


def send_to_tanks(game: Game, holder: Faction, leader: Leader, deaths: int) -> None:
    game.courts[holder].pool = game.courts[holder].pool.minus(leader)
    home = game.courts[NATIVE[leader]]
    home.dead = home.dead.plus(leader)
    game.board.gholas = game.board.gholas.minus(leader)
    if leader is DUKE_VIDAL:
        game.board.duke = None
        game.board.duke_is_captive = False
    home.deaths[RANK[leader]] = min(home.deaths[RANK[leader]] + deaths, MOST_DEATHS)


def kill_leader(game: Game, holder: Faction, leader: Leader) -> None:
    send_to_tanks(game, holder, leader, 1)
    game.board.fallen = game.board.fallen.plus(leader)
    game.log.announce(LeaderKilled(leader))


def give_duke(game: Game, to: Faction | None) -> None:
    """He is alive. None sets him aside (DUK-1)."""
    for faction in game.table.seated:
        game.courts[faction].pool = game.courts[faction].pool.minus(DUKE_VIDAL)
    if to is not None:
        game.courts[to].pool = game.courts[to].pool.plus(DUKE_VIDAL)
    game.board.duke = to
    game.board.duke_is_captive = False
    game.log.announce(DukeMoved(to))


def send_home(game: Game, captives: Leaders) -> None:
    for faction in game.table.seated.minus(HARKONNEN):
        game.courts[faction].pool |= captives & LEADERS_OF[faction]
    game.courts[HARKONNEN].pool -= captives


def free_captives_if_due(game: Game) -> None:
    """HAR-5."""
    if LEADERS_OF[HARKONNEN] <= game.board.fallen:
        send_home(game, game.courts[HARKONNEN].pool)
