"""The one way back from the Tanks, whatever pays for it."""

from enum import auto

from dune_model.game.components import Faction
from dune_model.game.roster import Group, Leader
from dune_model.game.state import Game
from dune_model.spec import Event, Span, Symbol, value


class Source(Symbol):
    ORDINARY = auto()
    EMPEROR = auto()
    GHOLA = auto()
    KARAMA = auto()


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
    """REV-2: one elite force a turn, from whatever source."""
    tanks = game.board.armies[by].tanks
    return Group(tanks.regular, 0 if by in game.board.elite_revived else min(tanks.elite, 1))


def regular_in_tanks(game: Game, by: Faction) -> Span:
    return Span(0, min(revivable(game, by).regular, 5))


def elite_in_tanks(game: Game, by: Faction) -> Span:
    return Span(0, revivable(game, by).elite)


def revive_forces(game: Game, by: Faction, group: Group, source: Source) -> None:
    army = game.board.armies[by]
    army.tanks = army.tanks.minus(group)
    army.reserves = army.reserves.plus(group)
    if group.elite > 0:
        game.board.elite_revived = game.board.elite_revived.plus(by)
    game.log.announce(ForcesRevived(by, group, source))


def bring_back(game: Game, by: Faction, leader: Leader | None, source: Source) -> None:
    """REV-6: it can fight at once, and is still a traitor to whoever holds its card."""
    if leader is None:
        game.board.kwisatz_haderach_dead = False
    else:
        game.courts[by].dead = game.courts[by].dead.minus(leader)
        game.courts[by].pool = game.courts[by].pool.plus(leader)
        game.board.fallen = game.board.fallen.minus(leader)
    game.log.announce(LeaderRevived(by, leader, source))
