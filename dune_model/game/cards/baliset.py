"""Baliset: CHOAM forbids one faction to move into a territory that it occupies (WOR-2)."""

from dune_model.game.cards.worthless import WorthlessPower, check_power, declare_power, power_can_exist
from dune_model.game.components import CHOAM, NOBODY, Card, Faction, Factions
from dune_model.game.forces import occupied
from dune_model.game.geography import AREA, AROUND, HOMEWORLDS, TERRITORY, Location, Territories, Territory
from dune_model.game.phases.lulls import BeforeArrival, Lull
from dune_model.game.state import Board, Game
from dune_model.game.windows import Offer
from dune_model.spec import Event, action, anytime, frame, known, value


@value
class Barred(Event):
    faction: Faction
    territory: Territory

    def __str__(self) -> str:
        return f"{self.faction} may not move into {self.territory} this phase"


def choams_territories(board: Board) -> Territories:
    found = Territories.none()
    for place in occupied(board, CHOAM) - HOMEWORLDS:
        found = found.plus(TERRITORY[place])
    return found


def others(game: Game, by: Faction) -> Factions:
    return game.table.seated.minus(CHOAM) if by is CHOAM and game.stack.top_is(Lull) else NOBODY


def unbarred(game: Game, faction: Faction) -> Territories:
    return choams_territories(game.board) - game.traffic.barred[faction]


@anytime(faction=others, territory=unbarred)
def play_baliset(game: Game, by: Faction, faction: Faction, territory: Territory) -> None:
    check_power(game, by, Card.BALISET)
    declare_power(game, Baliset(False, faction, territory), Card.BALISET)


def baliset_could_answer(game: Game, mover: Faction, to: Location) -> bool:
    return mover is not CHOAM and power_can_exist(game, Card.BALISET) and bool(occupied(game.board, CHOAM) & AROUND[to])


@frame(inside=BeforeArrival)
class BalisetOffer(Offer):
    """CHOAM is asked about each move into one of its territories, whatever it holds (LEK-2)."""

    territory: Territory

    @action
    def bar_move(self, game: Game, by: Faction) -> None:
        check_power(game, by, Card.BALISET)
        game.stack.finish()
        declare_power(game, Baliset(False, known(game.traffic.mover), self.territory), Card.BALISET)


@frame(inside=(Lull, BeforeArrival))
class Baliset(WorthlessPower):
    faction: Faction
    territory: Territory

    def is_valid(self, game: Game) -> bool:
        return bool(occupied(game.board, CHOAM) & AREA[self.territory])

    def carry_out(self, game: Game) -> None:
        game.traffic.barred[self.faction] = game.traffic.barred[self.faction].plus(self.territory)
        game.log.announce(Barred(self.faction, self.territory))
