"""The Ambassadors that look behind the entrant's shield: Atreides' and Harkonnen's."""

from dune_model.game.components import Cards, Faction, Factions
from dune_model.game.records.entry import Glimpse
from dune_model.game.roster import Leader, Leaders
from dune_model.game.state import Game
from dune_model.spec import Event, Frame, chance, frame, value


@value
class Glimpsed(Event):
    by: Faction
    glimpse: Glimpse

    def __str__(self) -> str:
        seen = self.glimpse
        held = f"the traitor {seen.traitor}" if seen.traitor else ", ".join(map(str, seen.cards)) or "nothing"
        return f"{self.by} sees that {seen.of} holds {held}"


def show(game: Game, to: Faction, glimpse: Glimpse) -> None:
    game.intrigue.informed = to
    game.plots.glimpse = glimpse
    game.log.tell(Factions.of(to), Glimpsed(to, glimpse))


def look_at_hand(game: Game, beneficiary: Faction, entrant: Faction) -> None:
    """AMB-6."""
    show(game, beneficiary, Glimpse(entrant, game.hands[entrant]))


def look_at_traitor(game: Game, beneficiary: Faction, entrant: Faction) -> None:
    """AMB-11. Tleilaxu's unrevealed Face Dancers are its traitor cards."""
    if game.traitors[entrant]:
        game.stack.push(Exposing(beneficiary, entrant))
    else:
        show(game, beneficiary, Glimpse(entrant))


@frame(inside=None)
class Exposing(Frame):
    beneficiary: Faction
    entrant: Faction

    def held(self, game: Game) -> Leaders:
        return game.traitors[self.entrant]

    @chance(leader=held)
    def expose_traitor(self, game: Game, leader: Leader) -> None:
        show(game, self.beneficiary, Glimpse(self.entrant, Cards.none(), leader))
        game.stack.finish()
