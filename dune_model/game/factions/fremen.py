"""Fremen and the storm. Their dealings with worms are in phases/worms.py."""

from dune_model.game.components import FREMEN, Faction, Factions
from dune_model.game.forces import kill
from dune_model.game.geography import NOWHERE, Location
from dune_model.game.phases.desert_moments import AfterStorm
from dune_model.game.phases.turn import PhaseEnds
from dune_model.game.roster import Elite, Group
from dune_model.game.state import Game, StormCard
from dune_model.game.uses import Use
from dune_model.game.windows import Ability
from dune_model.spec import Event, Frame, Span, action, chance, frame, value


def elite_in_half(group: Group) -> Span:
    half = (group.size() + 1) // 2
    return Span(max(0, half - group.regular), min(group.elite, half))


def lose_half(game: Game, at: Location, group: Group) -> None:
    """FRE-8."""
    elite = elite_in_half(group)
    if elite.low < elite.high:
        game.stack.push(StormLosses(at, group))
    else:
        kill_half(game, at, group, elite.low)


def kill_half(game: Game, at: Location, group: Group, elite: int) -> None:
    kill(game, FREMEN, at, NOWHERE, Group(max(0, (group.size() + 1) // 2 - elite), elite))


@frame(inside=None)
class StormLosses(Frame):
    """Fremen choose how many of the dead are Fedaykin."""

    at: Location
    group: Group

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(FREMEN)

    def choices(self) -> Span:
        return elite_in_half(self.group)

    @action(elite=choices)
    def lose_to_storm(self, game: Game, by: Faction, elite: Elite) -> None:
        kill_half(game, self.at, self.group, elite)
        game.stack.finish()


@value
class StormSeen(Event):
    sectors: StormCard

    def __str__(self) -> str:
        return f"Fremen see that the storm will move {self.sectors}"


@frame(inside=PhaseEnds)
class StormPeek(Ability, AfterStorm):
    """FRE-6."""

    def use(self) -> Use:
        return Use.CANCEL_STORM_PEEK

    def settle(self, game: Game) -> None:
        game.stack.push(StormLook())


@frame(inside=PhaseEnds)
class StormLook(Frame):
    @chance
    def look_at_storm(self, game: Game, sectors: StormCard) -> None:
        game.next_storm = sectors
        game.log.tell(Factions.of(FREMEN), StormSeen(sectors))
        game.stack.finish()
