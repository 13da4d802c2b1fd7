"""The one way back from the Tanks, whatever pays for it."""

from enum import auto

from dune_model.game.components import IXIANS, Faction
from dune_model.game.homeworlds import settle_homeworlds
from dune_model.game.roster import DUKE_VIDAL, NATIVE, Group, Leader
from dune_model.game.state import Game
from dune_model.spec import Event, Span, Symbol, value


class Source(Symbol):
    ORDINARY = auto()
    EMPEROR = auto()
    GHOLA = auto()
    KARAMA = auto()
    AMBASSADOR = auto()
    #: Cyborgs that Suboids stand in for (IXI-5).
    EXCHANGE = auto()
    IX = auto()
    EARLY = auto()


@value
class ForcesRevived(Event):
    by: Faction
    group: Group
    source: Source

    def __str__(self) -> str:
        return f"{self.by} revives {self.group} ({self.source})"


@value
class LeaderRevived(Event):
    by: Faction
    leader: Leader | None  # None is the Kwisatz Haderach
    source: Source

    def __str__(self) -> str:
        return f"{self.by} revives {self.leader or 'the Kwisatz Haderach'} ({self.source})"


def revivable(game: Game, by: Faction) -> Group:
    """REV-2: one elite force a turn, from whatever source, but any number of Cyborgs."""
    tanks = game.board.armies[by].tanks
    if by is IXIANS:
        return tanks
    return Group(tanks.regular, 0 if by in game.board.elite_revived else min(tanks.elite, 1))


def regular_in_tanks(game: Game, by: Faction) -> Span:
    return Span(0, min(revivable(game, by).regular, 5))


def elite_in_tanks(game: Game, by: Faction) -> Span:
    return Span(0, revivable(game, by).elite)


def revive_forces(game: Game, by: Faction, group: Group, source: Source) -> None:
    army = game.board.armies[by]
    army.tanks = army.tanks.minus(group)
    army.reserves = army.reserves.plus(group)
    settle_homeworlds(game.board)
    if group.elite > 0 and by is not IXIANS:
        game.board.elite_revived = game.board.elite_revived.plus(by)
    game.log.announce(ForcesRevived(by, group, source))


def bring_back(game: Game, by: Faction, leader: Leader | None, source: Source) -> None:
    """REV-6: it can fight at once, and is still a traitor to whoever holds its card."""
    if leader is None:
        game.board.kwisatz_haderach_dead = False
    else:
        game.courts[NATIVE[leader]].dead = game.courts[NATIVE[leader]].dead.minus(leader)
        if leader is DUKE_VIDAL:
            game.board.duke = by
        elif NATIVE[leader] is not by:  # TLX-8
            game.board.gholas = game.board.gholas.plus(leader)
        else:
            game.board.gholas = game.board.gholas.minus(leader)
        game.courts[by].pool = game.courts[by].pool.plus(leader)
        game.board.fallen = game.board.fallen.minus(leader)
    game.log.announce(LeaderRevived(by, leader, source))
