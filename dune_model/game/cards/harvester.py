"""Harvester: a spice blow is doubled (SPC-5)."""

from typing import Annotated

from dune_model.game.components import NOBODY, Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.geography import BLOW_SIZE, Location
from dune_model.game.hands import unreserved
from dune_model.game.phases.desert_moments import AfterBlow
from dune_model.game.phases.worms import SummonOffer
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.spec import Event, Range, action, frame, require, value

HARVESTER = Card.IX_HARVESTER
#: Sandtrout may have doubled the card's amount already.
NewSpice = Annotated[int, Range(0, 2 * max(BLOW_SIZE.values()))]


@value
class BlowDoubled(Event):
    at: Location
    amount: NewSpice

    def __str__(self) -> str:
        return f"a Harvester adds {self.amount} spice in {self.at}"


def offer_harvester(game: Game, at: Location, amount: int) -> None:
    if HARVESTER in game.table.cards:
        game.stack.push(HarvesterWindow(NOBODY, at, amount))


@frame(inside=(AfterBlow, SummonOffer))
class HarvesterWindow(Window):
    at: Location
    amount: NewSpice

    def might_react(self, game: Game) -> Factions:
        return game.table.seated

    @action
    def play_harvester(self, game: Game, by: Faction) -> None:
        require(HARVESTER in unreserved(game, by), Refusal.NOT_PLAYABLE)
        more = min(self.amount, game.board.spice[self.at])  # A summoned worm may have eaten the blow.
        game.board.spice[self.at] += more
        game.log.announce(BlowDoubled(self.at, more))
        game.stack.finish()
        discard(game, by, Cards.of(HARVESTER), shown=True)
