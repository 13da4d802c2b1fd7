"""Who must fight, and who chooses the next battle (BAT-1, BAT-2)."""

from dune_model.game.cards.sapho import check_sapho, spend_sapho
from dune_model.game.components import NOBODY, Faction, Factions
from dune_model.game.forces import occupied, side_of, under_storm
from dune_model.game.geography import NOWHERE, POLAR_SINK, REGION, Location, Locations
from dune_model.game.homeworlds import natives
from dune_model.game.modules import NATIVE_OF, PLACE_OF
from dune_model.game.state import Board, Game, in_storm_order
from dune_model.game.windows import Window
from dune_model.spec import Event, action, frame, value


def standing(board: Board, faction: Faction) -> Locations:
    """Where it has fighters clear of the storm. On its homeworld those are its reserves (HOM-6)."""
    places = occupied(board, faction) - under_storm(board)
    for world in board.worlds:
        if NATIVE_OF[world] is faction and natives(board, world).size() > 0:
            places = places.plus(PLACE_OF[world])
    return places


def foes_at(board: Board, rivals: Factions, at: Location) -> Factions:
    found = NOBODY
    for faction in rivals:
        if standing(board, faction) & REGION[at][board.storm]:
            found = found.plus(faction)
    return found


def fronts(board: Board, by: Faction, rivals: Factions) -> Locations:
    """Where its forces are connected to a rival's."""
    theirs = NOWHERE
    for faction in rivals:
        theirs |= standing(board, faction)
    found = NOWHERE
    for place in standing(board, by).minus(POLAR_SINK):
        if REGION[place][board.storm] & theirs:
            found = found.plus(place)
    return found


def enemies(game: Game, by: Faction) -> Factions:
    return game.table.seated - side_of(game.board, by)


def contested(game: Game, by: Faction) -> Locations:
    return fronts(game.board, by, enemies(game, by))


def at_war(game: Game) -> Factions:
    found = NOBODY
    for faction in game.table.seated:
        if contested(game, faction):
            found = found.plus(faction)
    return found


def earliest(game: Game, among: Factions) -> Faction:
    """In storm order, as Juice of Sapho has changed it."""
    first = game.battle.goes_first
    if first is not None and first in among:
        return first
    last = game.battle.goes_last
    return in_storm_order(game, among.minus(last) if last is not None and len(among) > 1 else among)


@value
class BattlesReordered(Event):
    by: Faction
    first: bool

    def __str__(self) -> str:
        return f"{self.by} chooses its battles {'first' if self.first else 'last'}"


@frame(inside=None)
class BattleOrder(Window):
    """RCC-2. It opens before each choice of a battle."""

    def might_react(self, game: Game) -> Factions:
        return at_war(game)

    @action
    def fight_with_sapho(self, game: Game, by: Faction, first: bool) -> None:
        check_sapho(game, by)
        battle = game.battle
        if first:
            battle.goes_first = by
        else:
            battle.goes_last = by
            if battle.goes_first is by:
                battle.goes_first = None
        game.log.announce(BattlesReordered(by, first))
        game.stack.finish()
        spend_sapho(game, by)
