"""Which dead leaders can come back (REV-5)."""

from dune_model.game.components import CHOAM, ECAZ, Faction
from dune_model.game.homeworlds import occupying_side
from dune_model.game.modules import World
from dune_model.game.roster import AUDITOR, DUKE_VIDAL, LEADERS_EACH, LEADERS_OF, RANK, Leader, Leaders
from dune_model.game.rulings import AuditorCohort
from dune_model.game.state import MOST_DEATHS, Board, Game

#: Every faction's first ordinary leader, its second, and so on.
OF_RANK = tuple(Leaders.of(*(one for one in Leader if RANK[one] == rank)) for rank in range(LEADERS_EACH))


def sixth_disc_deaths(game: Game, by: Faction) -> int:
    """DUK-4, AUD-5: the deaths of a sixth disc, where they count towards the five."""
    if by is ECAZ:
        return game.courts[by].deaths[RANK[DUKE_VIDAL]]
    deaths = game.courts[by].deaths[RANK[AUDITOR]] if by is CHOAM else 0
    return deaths if deaths > 0 and game.rulings.auditor_cohort is AuditorCohort.SIX_DISCS else 0


def fewest_deaths(game: Game, by: Faction) -> int:
    """How often five of its discs have each died, leaving out those that another faction holds."""
    court = game.courts[by]
    fewest = MOST_DEATHS
    next_fewest = MOST_DEATHS
    discs = (court.pool | court.dead) & LEADERS_OF[by]
    for rank in range(LEADERS_EACH):
        if discs & OF_RANK[rank]:
            next_fewest = min(next_fewest, max(fewest, court.deaths[rank]))
            fewest = min(fewest, court.deaths[rank])
    return min(next_fewest, max(fewest, sixth_disc_deaths(game, by)))


def may_revive_duke(board: Board, by: Faction) -> bool:
    """DUK-4, HWC-12."""
    occupiers = occupying_side(board, World.ECAZ)
    return DUKE_VIDAL in board.fallen and (by in occupiers if occupiers else by is ECAZ)


def dead_leaders(game: Game, by: Faction) -> Leaders:
    """Those that a free revival can bring back to it."""
    own = game.courts[by].dead.minus(DUKE_VIDAL)
    return own.plus(DUKE_VIDAL) if may_revive_duke(game.board, by) else own


def cohort(game: Game, by: Faction) -> Leaders:
    """Those that an ordinary revival can bring back. The Auditor and Duke Vidal never wait."""
    fewest = fewest_deaths(game, by)
    waiting = Leaders.none()
    for rank in range(LEADERS_EACH):
        if game.courts[by].deaths[rank] > fewest:
            waiting |= OF_RANK[rank]
    return dead_leaders(game, by) - waiting
