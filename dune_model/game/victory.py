"""Who has won, if anybody (VIC-1)."""

from enum import auto

from dune_model.game.components import (
    ATREIDES,
    ECAZ,
    EMPEROR,
    FREMEN,
    GUILD,
    HARKONNEN,
    NOBODY,
    Faction,
    Factions,
)
from dune_model.game.forces import controlled, ecaz_pair, occupied, occupied_by_any, side_of
from dune_model.game.geography import NOWHERE, Locations, area_of
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import NATIVE_OF, Techs, World
from dune_model.game.state import LAST_TURN, Board, Game, in_storm_order
from dune_model.spec import Symbol, value

SIETCHES, TUEKS_SIETCH = area_of("sietch-tabr", "habbanya-sietch"), area_of("tueks-sietch")
GREAT_POWERS = Factions.of(ATREIDES, HARKONNEN, EMPEROR, Faction.RICHESE)


class Way(Symbol):
    STRONGHOLDS = auto()
    PREDICTION = auto()
    FREMEN_SPECIAL = auto()
    GUILD_SPECIAL = auto()
    FREMEN_DEFAULT = auto()
    MOST_STRONGHOLDS = auto()
    HOMEWORLDS = auto()


@value
class Victory:
    winners: Factions = NOBODY
    way: Way | None = None


def shared_strongholds(board: Board) -> Locations:
    """Those that Ecaz and its ally both occupy, with no enemy."""
    ally = board.ally[ECAZ]
    return NOWHERE if ally is None else controlled(board, ECAZ) & occupied(board, ally)


def strongholds_of(board: Board, factions: Factions) -> int:
    """Ecaz controls what it shares with its ally (ECA-5), and a full set of tech tokens counts as one (TEC-4)."""
    held = NOWHERE
    for faction in factions:
        held |= controlled(board, faction)
    if ECAZ not in factions:
        held -= shared_strongholds(board)
    return len(held) + sum(1 for faction in factions if board.tech[faction] == Techs.all())


def holds_two_homeworlds(board: Board) -> bool:
    """HWC-12. The Emperor's two count as one."""
    pair = ecaz_pair(board)
    conquered = NOBODY
    for world in board.worlds:
        if board.occupier[world] in pair:
            conquered = conquered.plus(NATIVE_OF[world])
    return is_high(board, World.ECAZ) and bool(shared_strongholds(board)) and len(conquered - pair) >= 2


def victory_on_the_board(game: Game) -> Victory:
    board = game.board
    qualified = ecaz_pair(board) if len(shared_strongholds(board)) >= 3 else NOBODY  # ECA-5
    for faction in game.table.seated:  # VIC-1
        needed = 3 if board.ally[faction] is None and len(game.table.seated) > 2 else 4
        if strongholds_of(board, side_of(board, faction)) >= needed:
            qualified = qualified.plus(faction)
    contenders = qualified | ecaz_pair(board) if holds_two_homeworlds(board) else qualified
    if contenders:  # VIC-2
        first = in_storm_order(game, contenders)
        return Victory(side_of(board, first), Way.STRONGHOLDS if first in qualified else Way.HOMEWORLDS)
    return victory_by_default(game) if game.turn == LAST_TURN else Victory()


def victory_by_default(game: Game) -> Victory:
    """VIC-4, FRE-4."""
    board = game.board
    seated = game.table.seated
    guests = occupied(board, FREMEN) if board.ally[FREMEN] is ECAZ else NOWHERE
    intruded = occupied_by_any(board, seated - Factions.of(FREMEN, ECAZ)) | occupied(board, ECAZ) - guests
    spoilt = intruded & SIETCHES | occupied_by_any(board, GREAT_POWERS) & TUEKS_SIETCH
    if FREMEN in seated and not spoilt:
        return Victory(side_of(board, FREMEN), Way.FREMEN_SPECIAL)
    if GUILD in seated:
        return Victory(side_of(board, GUILD), Way.GUILD_SPECIAL)
    if FREMEN in seated:
        return Victory(side_of(board, FREMEN), Way.FREMEN_DEFAULT)
    best = NOBODY
    most = 0
    for faction in seated:
        count = strongholds_of(board, Factions.of(faction))
        if count >= most:
            best = best.plus(faction) if count == most else Factions.of(faction)
            most = count
    return Victory(best, Way.MOST_STRONGHOLDS)
