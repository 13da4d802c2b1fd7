"""Where forces stand, and the operations through which they all move."""

from dune_model.game.components import BENE_GESSERIT, ECAZ, EMPEROR, IXIANS, NOBODY, RICHESE, Faction, Factions
from dune_model.game.geography import (
    AIRFIELDS,
    AROUND,
    BEYOND,
    HOMEWORLDS,
    IN_SECTOR,
    MOBILE_STRONGHOLD,
    NOWHERE,
    REGION,
    STRONGHOLDS,
    Location,
    Locations,
)
from dune_model.game.homeworlds import settle_homeworlds
from dune_model.game.modules import NATIVE_OF, World
from dune_model.game.roster import Group
from dune_model.game.state import Board, Game, NoField
from dune_model.spec import Event, value


@value
class ForcesLost(Event):
    by: Faction
    group: Group

    def __str__(self) -> str:
        return f"{self.by} loses {self.group}"


@value
class ReservesLost(Event):
    by: Faction
    group: Group

    def __str__(self) -> str:
        return f"{self.by} takes {self.group} from reserves as losses"


@value
class SentIn(Event):
    by: Faction
    to: Location
    group: Group

    def __str__(self) -> str:
        return f"{self.by} brings {self.group} from reserves to {self.to}"


@value
class Withdrew(Event):
    by: Faction
    group: Group

    def __str__(self) -> str:
        return f"{self.group} of {self.by} go back to reserves"


@value
class NoFieldShown(Event):
    worth: NoField

    def __str__(self) -> str:
        return f"the No-Field is a {self.worth}"


def present(board: Board, faction: Faction) -> Locations:
    """A No-Field is present like a force (RIC-5). Reserves are not, even on their homeworld."""
    places = board.armies[faction].regular.held() | board.armies[faction].elite.held()
    no_field = board.no_field
    return places.plus(no_field) if faction is RICHESE and no_field is not None else places


def occupied(board: Board, faction: Faction) -> Locations:
    """Advisors do not occupy (BEN-5)."""
    return present(board, faction) - board.advising if faction is BENE_GESSERIT else present(board, faction)


def side_of(board: Board, faction: Faction) -> Factions:
    ally = board.ally[faction]
    return Factions.of(faction) if ally is None else Factions.of(faction, ally)


def occupied_by_any(board: Board, factions: Factions) -> Locations:
    found = NOWHERE
    for faction in factions:
        found |= occupied(board, faction)
    return found


def occupants(board: Board, among: Factions, area: Locations) -> Factions:
    found = NOBODY
    for faction in among:
        if occupied(board, faction) & area:
            found = found.plus(faction)
    return found


def territories_of(places: Locations) -> Locations:
    whole = NOWHERE
    for place in places:
        whole |= AROUND[place]
    return whole


def controlled(board: Board, faction: Faction) -> Locations:
    """The strongholds that it occupies, and no enemy does."""
    return (occupied(board, faction) & STRONGHOLDS) - occupied_by_any(board, Factions.all() - side_of(board, faction))


def closed_to(board: Board, faction: Faction) -> Locations:
    """Where a faction cannot be put down from afar (STO-6, SHP-3, IXI-6). Only a shipment reaches a homeworld."""
    closed = under_storm(board) | full_strongholds(board, faction) | HOMEWORLDS
    return closed if faction is IXIANS and board.mobile_stronghold is not None else closed.plus(MOBILE_STRONGHOLD)


def open_to_shipment(board: Board, faction: Faction) -> Locations:
    """SHP-3, on Arrakis."""
    return Locations.all() - closed_to(board, faction) - board.irradiated


def under_storm(board: Board) -> Locations:
    """The mobile stronghold is closed with the location that it points at."""
    sector = IN_SECTOR[board.storm]
    return sector.plus(MOBILE_STRONGHOLD) if board.mobile_stronghold in sector else sector


def region_of(board: Board, place: Location) -> Locations:
    """MAP-2. The table keeps to one territory and out of the storm, and saying so spares a proof its rows."""
    return REGION[place][board.storm] & AROUND[place] - IN_SECTOR[board.storm]


def ecaz_pair(board: Board) -> Factions:
    """ECA-2: they may share a territory, and count as one for room."""
    return NOBODY if board.ally[ECAZ] is None else side_of(board, ECAZ)


def crowded_strongholds(board: Board, faction: Faction) -> Locations:
    """Those that two others occupy."""
    pair = ecaz_pair(board)
    once = NOWHERE if faction in pair else occupied_by_any(board, pair)
    twice = NOWHERE
    for other in Factions.all().minus(faction) - pair:
        twice |= once & occupied(board, other)
        once |= occupied(board, other)
    return twice & STRONGHOLDS


def full_strongholds(board: Board, faction: Faction) -> Locations:
    return crowded_strongholds(board, faction) - occupied(board, faction)


def has_ornithopters(board: Board, faction: Faction) -> bool:
    return bool(occupied(board, faction) & AIRFIELDS)


def _bordering(board: Board, places: Locations) -> Locations:
    found = NOWHERE
    for place in places:
        found |= BEYOND[place][board.storm]
    gate = board.mobile_stronghold
    if gate is not None and gate in places:  # IXI-6
        found = found.plus(MOBILE_STRONGHOLD)
    if gate is not None and MOBILE_STRONGHOLD in places:
        found |= REGION[gate][board.storm]
    return found


def reach(board: Board, faction: Faction, origin: Location, borders: int) -> Locations:
    """Where a group can end up after at most four borders (MAP-2, MOV-3)."""
    closed = under_storm(board) | full_strongholds(board, faction) | HOMEWORLDS
    reached = region_of(board, origin)
    for crossed in range(4):
        if crossed >= borders:
            return reached
        reached |= _bordering(board, reached) - closed
    return reached


def group_in(board: Board, faction: Faction, area: Locations) -> Group:
    army = board.armies[faction]
    return Group(army.regular.count(area), army.elite.count(area))


def lift(board: Board, faction: Faction, first: Location, area: Locations, group: Group) -> Group:
    """Take a group off the board: from `first`, and what is lacking there from the rest of `area`."""
    army = board.armies[faction]
    return Group(army.regular.take(first, area, group.regular), army.elite.take(first, area, group.elite))


def put(board: Board, faction: Faction, to: Location, group: Group) -> None:
    board.armies[faction].regular.add(to, group.regular)
    board.armies[faction].elite.add(to, group.elite)


def deploy(board: Board, faction: Faction, to: Location, group: Group) -> None:
    board.armies[faction].reserves = board.armies[faction].reserves.minus(group)
    put(board, faction, to, group)
    settle_homeworlds(board)


def send_in(game: Game, faction: Faction, to: Location, group: Group) -> None:
    """From reserves to the board, other than by the turn's shipment."""
    deploy(game.board, faction, to, group)
    game.log.announce(SentIn(faction, to, group))


def withdraw(game: Game, faction: Faction, first: Location, area: Locations, group: Group) -> None:
    """From the board to reserves, other than by the turn's shipment."""
    lifted = lift(game.board, faction, first, area, group)
    game.board.armies[faction].reserves = game.board.armies[faction].reserves.plus(lifted)
    settle_board(game.board)
    game.log.announce(Withdrew(faction, lifted))


def reveal_no_field(game: Game) -> None:
    """RIC-5. It is no entry."""
    at = game.board.no_field
    if at is not None:
        game.log.announce(NoFieldShown(game.no_field))
        game.board.no_field = None
        game.board.last_no_field = game.no_field
        send_in(game, RICHESE, at, Group(min(game.no_field, game.board.armies[RICHESE].reserves.regular)))
        game.no_field = 0
        settle_board(game.board)


def settle_board(board: Board) -> None:
    """What follows at once from where forces stand. Advisors that are left alone become fighters (BEN-5)."""
    settle_homeworlds(board)
    if board.advising:
        others = occupied_by_any(board, Factions.all().minus(BENE_GESSERIT))
        board.advising &= territories_of(present(board, BENE_GESSERIT)) & territories_of(others)


def _bury(game: Game, faction: Faction, group: Group) -> None:
    game.board.armies[faction].tanks = game.board.armies[faction].tanks.plus(group)
    if group.size() > 0:
        game.log.announce(ForcesLost(faction, group))


def kill(game: Game, faction: Faction, first: Location, area: Locations, group: Group) -> None:
    _bury(game, faction, lift(game.board, faction, first, area, group))
    settle_board(game.board)


def kill_natives(game: Game, world: World, group: Group) -> None:
    """Reserves that die on their homeworld."""
    board = game.board
    faction = NATIVE_OF[world]
    if faction is EMPEROR:
        regular = min(board.shifted.regular, group.regular) if world is World.SALUSA_SECUNDUS else 0
        elite = min(board.shifted.elite, group.elite) if world is World.KAITAIN else 0
        board.shifted = board.shifted.minus(Group(regular, elite))
    board.armies[faction].reserves = board.armies[faction].reserves.minus(group)
    game.log.announce(ReservesLost(faction, group))
    _bury(game, faction, group)
    settle_board(board)


def wipe_out(game: Game, factions: Factions, area: Locations) -> None:
    if RICHESE in factions and game.board.no_field in area:
        reveal_no_field(game)
    for faction in factions:
        army = game.board.armies[faction]
        _bury(game, faction, Group(army.regular.clear(area), army.elite.clear(area)))
    settle_board(game.board)


def clear_spice(board: Board, area: Locations) -> None:
    board.spice.clear(area)
