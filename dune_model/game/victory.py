"""Who has won, if anybody (VIC-1)."""

from enum import auto

from dune_model.game.components import (
    ATREIDES,
    EMPEROR,
    FREMEN,
    GUILD,
    HARKONNEN,
    NOBODY,
    Faction,
    Factions,
)
from dune_model.game.forces import controlled, occupied_by_any, side_of
from dune_model.game.geography import NOWHERE, STRONGHOLDS, area_of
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


@value
class Victory:
    winners: Factions = NOBODY
    way: Way | None = None


def strongholds_of(board: Board, factions: Factions) -> int:
    held = NOWHERE
    for faction in factions:
        held |= controlled(board, faction)
    return len(held & STRONGHOLDS)


def victory_on_the_board(game: Game) -> Victory:
    board = game.board
    qualified = NOBODY
    for faction in game.table.seated:  # VIC-1
        needed = 3 if board.ally[faction] is None and len(game.table.seated) > 2 else 4
        if strongholds_of(board, side_of(board, faction)) >= needed:
            qualified = qualified.plus(faction)
    if qualified:  # VIC-2
        return Victory(side_of(board, in_storm_order(game, qualified)), Way.STRONGHOLDS)
    return victory_by_default(game) if game.turn == LAST_TURN else Victory()


def victory_by_default(game: Game) -> Victory:
    """VIC-4, FRE-4."""
    board = game.board
    seated = game.table.seated
    spoilt = (
        occupied_by_any(board, seated.minus(FREMEN)) & SIETCHES | occupied_by_any(board, GREAT_POWERS) & TUEKS_SIETCH
    )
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
