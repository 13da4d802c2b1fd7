"""Which forces may move, and how far (MOV-1 to MOV-3)."""

from dune_model.game.components import FREMEN, IXIANS, RICHESE, Faction
from dune_model.game.forces import group_in, has_ornithopters, reach, under_storm
from dune_model.game.geography import AREA, AROUND, HOMEWORLDS, REGION, Location, Locations
from dune_model.game.homeworlds import is_low
from dune_model.game.modules import World
from dune_model.game.records.traffic import Flight, Traffic
from dune_model.game.roster import Group
from dune_model.game.state import Board
from dune_model.game.uses import Use, Uses

BY_AIR = 3


def free_group(board: Board, traffic: Traffic, by: Faction, origin: Location) -> Group:
    """All that can leave from here together. An Ornithopter's first group has had its move (RCC-4)."""
    region = REGION[origin][board.storm]
    group = group_in(board, by, region)
    if traffic.flown.to not in region:
        return group
    flown = traffic.flown.group
    return Group(max(0, group.regular - flown.regular), max(0, group.elite - flown.elite))


def departures(board: Board, by: Faction) -> Locations:
    """Where its forces stand clear of the storm, other factions' homeworlds included."""
    return (board.armies[by].regular.held() | board.armies[by].elite.held()) - under_storm(board)


def move_origins(board: Board, by: Faction) -> Locations:
    return departures(board, by) - HOMEWORLDS


def can_take_no_field(board: Board, by: Faction, area: Locations) -> bool:
    """HWC-11: out of `area`, by any means."""
    return by is RICHESE and board.no_field in area and not is_low(board, World.RICHESE)


def no_field_can_leave(board: Board, traffic: Traffic, by: Faction) -> bool:
    """RIC-5."""
    return can_take_no_field(board, by, Locations.all() - under_storm(board)) and not traffic.flown.no_field


def plain_range(board: Board, traffic: Traffic, by: Faction) -> int:
    """With nothing that a Karama could cancel. Kulon does not lengthen an Ornithopter's far flight (WOR-4)."""
    usual = (BY_AIR if has_ornithopters(board, by) else 1) + int(traffic.has_kulon)
    return BY_AIR if traffic.flight is Flight.FAR else usual


def range_of(board: Board, traffic: Traffic, denied: Uses, by: Faction, *, has_elite: bool) -> int:
    """MOV-2, FRE-2. One Cyborg takes its whole group two borders (IXI-3, IXI-4)."""
    is_swift = (by is FREMEN or (by is IXIANS and has_elite)) and Use.CANCEL_RANGE not in denied
    return max(plain_range(board, traffic, by), 2 if is_swift else 1)


def barred_to(traffic: Traffic, by: Faction, origin: Location) -> Locations:
    """WOR-2. Forces that are inside already may still change sector."""
    barred = Locations.none()
    for territory in traffic.barred[by]:
        barred |= AREA[territory]
    return barred - AROUND[origin]


def ends_within(board: Board, traffic: Traffic, by: Faction, origin: Location, borders: int) -> Locations:
    return reach(board, by, origin, borders).minus(origin) - barred_to(traffic, by, origin)


def move_ends(board: Board, traffic: Traffic, denied: Uses, by: Faction, origin: Location) -> Locations:
    """For the fastest group that can be formed there."""
    has_elite = free_group(board, traffic, by, origin).elite > 0
    return ends_within(board, traffic, by, origin, range_of(board, traffic, denied, by, has_elite=has_elite))
