"""The Ambassadors that move forces and revive: the Fremen's, the Guild's and the Tleilaxu's."""

from dune_model.game.cohort import dead_leaders
from dune_model.game.components import ATREIDES, BENE_GESSERIT, FREMEN, GUILD, TLEILAXU, Faction
from dune_model.game.factions.bene_gesserit import FlipOffer, could_fight
from dune_model.game.factions.benefits import Benefit
from dune_model.game.fares import can_ship, promised_cargo
from dune_model.game.forces import (
    closed_to,
    group_in,
    lift,
    open_to_shipment,
    present,
    put,
    send_in,
    settle_board,
    under_storm,
)
from dune_model.game.geography import AREA, AROUND, HOMEWORLDS, POLAR_SINK, REGION, Location, Locations
from dune_model.game.phases.entry import enter
from dune_model.game.ranges import can_take_no_field
from dune_model.game.refusals import Refusal
from dune_model.game.roster import FORCES_EACH, Elite, Forces, Group, Leader
from dune_model.game.state import Board, Game
from dune_model.game.tanks import Source, bring_back, revivable, revive_forces
from dune_model.spec import Event, Span, action, frame, require, value

MOST_SHIPPED = 4
MOST_REVIVED = 4


@value
class GroupRelocated(Event):
    by: Faction
    origin: Location
    to: Location
    group: Group
    moves_no_field: bool

    def __str__(self) -> str:
        extra = " and a No-Field" if self.moves_no_field else ""
        return f"an Ambassador takes {self.group}{extra} of {self.by} from {self.origin} to {self.to}"


def movable(board: Board, by: Faction) -> Locations:
    return present(board, by) - under_storm(board) - HOMEWORLDS


def havens(game: Game, by: Faction) -> Locations:
    """It is a move, so Baliset bars it (WOR-2) and the Aftermath does not (TER-5)."""
    places = Locations.all() - closed_to(game.board, by)
    for territory in game.traffic.barred[by]:
        places -= AREA[territory]
    return places


@frame(inside=None)
class FremensBenefit(Benefit):
    """AMB-10. Advisors keep or change their stance as in an ordinary move (BEN-6)."""

    def ambassador(self) -> Faction:
        return FREMEN

    def can_react(self, game: Game, by: Faction) -> bool:
        return bool(movable(game.board, by))

    def origins(self, game: Game, by: Faction) -> Locations:
        return movable(game.board, by)

    def destinations(self, game: Game, by: Faction, origin: Location) -> Locations:
        return havens(game, by).minus(origin)

    def regular_there(self, game: Game, by: Faction, origin: Location) -> Span:
        return Span(0, group_in(game.board, by, REGION[origin][game.board.storm]).regular)

    def elite_there(self, game: Game, by: Faction, origin: Location) -> Span:
        return Span(0, group_in(game.board, by, REGION[origin][game.board.storm]).elite)

    @action(origin=origins, to=destinations, regular=regular_there, elite=elite_there)
    def relocate_group(
        self,
        game: Game,
        by: Faction,
        origin: Location,
        to: Location,
        regular: Forces,
        elite: Elite,
        moves_no_field: bool,
    ) -> None:
        board = game.board
        region = REGION[origin][board.storm]
        require(not moves_no_field or can_take_no_field(board, by, region), Refusal.NO_SUCH_ABILITY)
        require(regular + elite > 0 or moves_no_field, Refusal.NOTHING_CHOSEN)
        is_new_ground = not present(board, by) & AROUND[to]
        as_advisors = by is BENE_GESSERIT and origin in board.advising and is_new_ground and to is not POLAR_SINK
        moved = lift(board, by, origin, region, Group(regular, elite))
        put(board, by, to, moved)
        if moves_no_field:
            board.no_field = to
        if as_advisors:
            board.advising |= AROUND[to]
        settle_board(board)
        game.log.announce(GroupRelocated(by, origin, to, moved, moves_no_field))
        game.stack.finish()
        if to not in AROUND[origin]:
            enter(game, by, to, min(moved.size() + int(moves_no_field), FORCES_EACH))
        if as_advisors and to in could_fight(board):
            game.stack.push(FlipOffer(BENE_GESSERIT, to))


def can_spare_forces(game: Game, by: Faction, count: int) -> bool:
    """TRU-2."""
    return can_ship(game, by, promised_cargo(game, by), less_forces=count)


@frame(inside=None)
class GuildsBenefit(Benefit):
    """AMB-14."""

    def ambassador(self) -> Faction:
        return GUILD

    def can_react(self, game: Game, by: Faction) -> bool:
        return game.board.armies[by].reserves.size() > 0

    def landings(self, game: Game, by: Faction) -> Locations:
        return open_to_shipment(game.board, by)

    def regular_in_reserve(self, game: Game, by: Faction) -> Span:
        return Span(0, min(game.board.armies[by].reserves.regular, MOST_SHIPPED))

    def elite_in_reserve(self, game: Game, by: Faction, regular: Forces) -> Span:
        return Span(0, min(game.board.armies[by].reserves.elite, MOST_SHIPPED - regular))

    @action(to=landings, regular=regular_in_reserve, elite=elite_in_reserve)
    def ship_free(self, game: Game, by: Faction, to: Location, regular: Forces, elite: Elite) -> None:
        require(regular + elite > 0, Refusal.NOTHING_CHOSEN)
        require(can_spare_forces(game, by, regular + elite), Refusal.BREAKS_A_PROMISE)
        send_in(game, by, to, Group(regular, elite))
        game.stack.finish()
        enter(game, by, to, regular + elite)


def kwisatz_haderach_is_due(game: Game, by: Faction) -> bool:
    return by is ATREIDES and game.board.kwisatz_haderach_dead


@frame(inside=None)
class TleilaxusBenefit(Benefit):
    """AMB-15."""

    def ambassador(self) -> Faction:
        return TLEILAXU

    def can_react(self, game: Game, by: Faction) -> bool:
        return revivable(game, by).size() > 0 or bool(dead_leaders(game, by)) or kwisatz_haderach_is_due(game, by)

    def regular_dead(self, game: Game, by: Faction) -> Span:
        return Span(0, min(revivable(game, by).regular, MOST_REVIVED))

    def elite_dead(self, game: Game, by: Faction, regular: Forces) -> Span:
        return Span(0, min(revivable(game, by).elite, MOST_REVIVED - regular))

    @action(regular=regular_dead, elite=elite_dead)
    def revive_forces_free(self, game: Game, by: Faction, regular: Forces, elite: Elite) -> None:
        require(regular + elite > 0, Refusal.NOTHING_CHOSEN)
        game.stack.finish()
        revive_forces(game, by, Group(regular, elite), Source.AMBASSADOR)

    @action(leader=dead_leaders)
    def revive_leader_free(self, game: Game, by: Faction, leader: Leader | None) -> None:
        """No leader means the Kwisatz Haderach."""
        require(leader is not None or kwisatz_haderach_is_due(game, by), Refusal.NOT_DEAD)
        game.stack.finish()
        bring_back(game, by, leader, Source.AMBASSADOR)
