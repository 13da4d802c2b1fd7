"""Weather Control and Family Atomics, between the storm's distance and its move (STO-4)."""

from typing import Annotated

from dune_model.game.components import NOBODY, Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.forces import occupied, wipe_out
from dune_model.game.geography import BEYOND, IN_SECTOR, MOBILE_STRONGHOLD, REGION, SHIELD_WALL
from dune_model.game.hands import unreserved
from dune_model.game.phases.desert_moments import StormLooms
from dune_model.game.refusals import Refusal
from dune_model.game.state import Board, Game
from dune_model.game.windows import Window
from dune_model.spec import Event, Range, action, frame, require, value

WEATHER_CONTROL, FAMILY_ATOMICS = Card.WEATHER_CONTROL, Card.FAMILY_ATOMICS


@value
class ShieldWallFell(Event):
    by: Faction

    def __str__(self) -> str:
        return f"{self.by} destroys the Shield Wall"


def is_near_shield_wall(board: Board, by: Faction) -> bool:
    near = SHIELD_WALL
    for place in SHIELD_WALL:
        if REGION[place][board.storm]:
            near |= BEYOND[place][board.storm]
    if board.mobile_stronghold in SHIELD_WALL - IN_SECTOR[board.storm]:  # IXI-6
        near = near.plus(MOBILE_STRONGHOLD)
    return bool(near & occupied(board, by))


@frame(inside=StormLooms)
class StormWindow(Window):
    """Each play asks everybody again."""

    def might_react(self, game: Game) -> Factions:
        cards = Cards.of(WEATHER_CONTROL, FAMILY_ATOMICS) & game.table.cards
        return game.table.seated if cards - game.out_of_game else NOBODY

    @action
    def control_weather(self, game: Game, by: Faction, distance: Annotated[int, Range(0, 10)]) -> None:
        """SPC-2."""
        require(WEATHER_CONTROL in unreserved(game, by), Refusal.NOT_PLAYABLE)
        game.weather.distance = distance
        game.stack.replace(StormWindow(NOBODY))
        discard(game, by, Cards.of(WEATHER_CONTROL), shown=True)

    @action
    def use_atomics(self, game: Game, by: Faction) -> None:
        """SPC-1."""
        require(FAMILY_ATOMICS in unreserved(game, by), Refusal.NOT_PLAYABLE)
        require(is_near_shield_wall(game.board, by), Refusal.OUT_OF_REACH)
        game.hands[by] = game.hands[by].minus(FAMILY_ATOMICS)
        game.out_of_game = game.out_of_game.plus(FAMILY_ATOMICS)
        game.board.shield_wall_stands = False
        game.log.announce(ShieldWallFell(by))
        wipe_out(game, game.table.seated, SHIELD_WALL)
        game.stack.replace(StormWindow(NOBODY))
