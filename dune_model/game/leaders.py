"""Leaders dying, and coming back."""

from dune_model.game.components import HARKONNEN, Faction
from dune_model.game.roster import LEADERS_OF, NATIVE, RANK, Leader, Leaders
from dune_model.game.state import MOST_DEATHS, Court, Game
from dune_model.spec import Event, value


@value
class LeaderKilled(Event):
    leader: Leader

    def __str__(self) -> str:
        return f"{self.leader} dies"


def send_to_tanks(game: Game, holder: Faction, leader: Leader, deaths: int) -> None:
    game.courts[holder].pool = game.courts[holder].pool.minus(leader)
    home = game.courts[NATIVE[leader]]
    home.dead = home.dead.plus(leader)
    home.deaths[RANK[leader]] = min(home.deaths[RANK[leader]] + deaths, MOST_DEATHS)


def kill_leader(game: Game, holder: Faction, leader: Leader) -> None:
    send_to_tanks(game, holder, leader, 1)
    game.board.fallen = game.board.fallen.plus(leader)
    game.log.announce(LeaderKilled(leader))


def fewest_deaths(court: Court, faction: Faction) -> int:
    """Among its own leaders, leaving out those that another faction holds."""
    fewest = MOST_DEATHS
    for leader in (court.pool | court.dead) & LEADERS_OF[faction]:
        fewest = min(fewest, court.deaths[RANK[leader]])
    return fewest


def cohort(game: Game, by: Faction) -> Leaders:
    """REV-5: the dead leaders that an ordinary revival can bring back."""
    court = game.courts[by]
    fewest = fewest_deaths(court, by)
    found = Leaders.none()
    for leader in court.dead:
        if court.deaths[RANK[leader]] == fewest:
            found = found.plus(leader)
    return found


def dead_leaders(game: Game, by: Faction) -> Leaders:
    return game.courts[by].dead


def send_home(game: Game, captives: Leaders) -> None:
    for faction in game.table.seated.minus(HARKONNEN):
        game.courts[faction].pool |= captives & LEADERS_OF[faction]
    game.courts[HARKONNEN].pool -= captives


def free_captives_if_due(game: Game) -> None:
    """HAR-5."""
    if LEADERS_OF[HARKONNEN] <= game.board.fallen:
        send_home(game, game.courts[HARKONNEN].pool)
