"""Which dead leaders can come back (REV-5)."""

from dune_model.game.components import Faction
from dune_model.game.roster import LEADERS_OF, RANK, Leaders
from dune_model.game.state import MOST_DEATHS, Court, Game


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
