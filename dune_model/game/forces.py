"""Where forces stand, and the operations through which they all move."""

from dune_model.game.components import BENE_GESSERIT, Faction, Factions
from dune_model.game.geography import (
    AIRFIELDS,
    AROUND,
    BEYOND,
    IN_SECTOR,
    NOWHERE,
    REGION,
    STRONGHOLDS,
    Location,
    Locations,
)
from dune_model.game.roster import Group
from dune_model.game.state import NOBODY, Board, Game, Tokens
from dune_model.spec import Event, value


@value
class ForcesLost(Event):
    by: Faction
    group: Group

    def __str__(self) -> str:
        return f"{self.by} loses {self.group}"


def present(board: Board, faction: Faction) -> Locations:
    return board.armies[faction].regular.held() | board.armies[faction].elite.held()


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
    """The storm's sector, and the strongholds that two other factions occupy (STO-6, SHP-3, MOV-3)."""
    return IN_SECTOR[board.storm] | full_strongholds(board, faction)


def full_strongholds(board: Board, faction: Faction) -> Locations:
    once = NOWHERE
    twice = NOWHERE
    for other in Factions.all().minus(faction):
        twice |= once & occupied(board, other)
        once |= occupied(board, other)
    return twice & STRONGHOLDS


def has_ornithopters(board: Board, faction: Faction) -> bool:
    return bool(occupied(board, faction) & AIRFIELDS)


def reach(board: Board, faction: Faction, origin: Location, borders: int) -> Locations:
    """Where a group can end up after at most three borders (MAP-2, MOV-3)."""
    full = full_strongholds(board, faction)
    reached = REGION[origin][board.storm]
    for _ in range(min(borders, 3)):
        further = reached
        for place in reached:
            further |= BEYOND[place][board.storm] - full
        reached = further
    return reached


def group_in(board: Board, faction: Faction, area: Locations) -> Group:
    army = board.armies[faction]
    regular = sum(army.regular[place] for place in area & army.regular.held())
    elite = sum(army.elite[place] for place in area & army.elite.held())
    return Group(min(regular, army.regular.total()), min(elite, army.elite.total()))


def _take(tokens: Tokens, first: Location, area: Locations, count: int) -> int:
    before = tokens.total()
    tokens[first] -= min(count, tokens[first])
    for place in area & tokens.held():
        tokens[place] -= max(0, min(count - (before - tokens.total()), tokens[place]))
    return before - tokens.total()


def lift(board: Board, faction: Faction, first: Location, area: Locations, group: Group) -> Group:
    """Take a group off the board: from `first`, and what is lacking there from the rest of `area`."""
    army = board.armies[faction]
    regular = _take(army.regular, first, area, group.regular)
    return Group(regular, _take(army.elite, first, area, group.elite))


def put(board: Board, faction: Faction, to: Location, group: Group) -> None:
    board.armies[faction].regular[to] += group.regular
    board.armies[faction].elite[to] += group.elite


def deploy(board: Board, faction: Faction, to: Location, group: Group) -> None:
    board.armies[faction].reserves = board.armies[faction].reserves.minus(group)
    put(board, faction, to, group)


def settle_advisors(board: Board) -> None:
    """BEN-5: advisors that are left alone become fighters."""
    if board.advising:
        others = occupied_by_any(board, Factions.all().minus(BENE_GESSERIT))
        kept = NOWHERE
        for place in board.advising & present(board, BENE_GESSERIT):
            if AROUND[place] & others:
                kept |= AROUND[place]
        board.advising = kept


def _bury(game: Game, faction: Faction, group: Group) -> None:
    game.board.armies[faction].tanks = game.board.armies[faction].tanks.plus(group)
    if group.size() > 0:
        game.log.announce(ForcesLost(faction, group))


def kill(game: Game, faction: Faction, first: Location, area: Locations, group: Group) -> None:
    _bury(game, faction, lift(game.board, faction, first, area, group))
    settle_advisors(game.board)


def _clear(tokens: Tokens, area: Locations) -> int:
    before = tokens.total()
    for place in area & tokens.held():
        tokens[place] = 0
    return before - tokens.total()


def wipe_out(game: Game, factions: Factions, area: Locations) -> None:
    for faction in factions:
        regular = _clear(game.board.armies[faction].regular, area)
        _bury(game, faction, Group(regular, _clear(game.board.armies[faction].elite, area)))
    settle_advisors(game.board)


def clear_spice(board: Board, area: Locations) -> None:
    for place in area & board.spice.held():
        board.spice[place] = 0
