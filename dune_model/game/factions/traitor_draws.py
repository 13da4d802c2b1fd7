"""Traitor cards that are drawn, or leave a hand, apart from the deal in set-up."""

from typing import Annotated

from dune_model.game.components import Faction, Factions
from dune_model.game.roster import Leader, Leaders
from dune_model.game.state import Game
from dune_model.spec import Event, Frame, Range, chance, frame, value

MOST_DRAWN = 5


@value
class TraitorDrawn(Event):
    by: Faction
    leader: Leader

    def __str__(self) -> str:
        return f"{self.by} draws the traitor card of {self.leader}"


@value
class TraitorsSetAside(Event):
    leaders: Leaders

    def __str__(self) -> str:
        return "; ".join(f"the traitor card of {leader} leaves the game" for leader in self.leaders)


def draw_traitors(game: Game, to: Faction, count: int) -> None:
    due = min(count, len(game.traitor_deck))
    if due > 0:
        game.stack.push(TraitorDraw(to, due))


def set_aside(game: Game, leaders: Leaders) -> None:
    """Face up, for the rest of the game."""
    game.reckoning.traitors_aside |= leaders
    game.log.announce(TraitorsSetAside(leaders))


@frame(inside=None)
class TraitorDraw(Frame):
    to: Faction
    due: Annotated[int, Range(1, MOST_DRAWN)]

    def deck(self, game: Game) -> Leaders:
        return game.traitor_deck

    @chance(leader=deck)
    def draw_traitor(self, game: Game, leader: Leader) -> None:
        game.traitor_deck = game.traitor_deck.minus(leader)
        game.traitors[self.to] = game.traitors[self.to].plus(leader)
        game.log.tell(Factions.of(self.to), TraitorDrawn(self.to, leader))
        game.stack.finish()
        draw_traitors(game, self.to, self.due - 1)
