"""The Mentat Pause: bribes are collected, and the game may end (MEN-1)."""

from enum import auto

from dune_model.game.components import ATREIDES, BENE_GESSERIT, EMPEROR, FREMEN, GUILD, HARKONNEN, Faction, Factions
from dune_model.game.forces import controlled, occupied_by_any, side_of
from dune_model.game.geography import NOWHERE, STRONGHOLDS, area_of
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.turn import end_phase
from dune_model.game.state import LAST_TURN, NOBODY, Board, Game, Prediction, in_storm_order
from dune_model.spec import Event, Frame, Symbol, automatic, frame, value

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


@value
class GameWon(Event):
    victory: Victory
    prediction: Prediction  # SEE-24

    def __str__(self) -> str:
        return f"the game goes to {' and '.join(map(str, self.victory.winners))} ({self.victory.way})"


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


@frame(inside=())
class MentatPause(Frame):
    @automatic
    def check_victory(self, game: Game) -> None:
        for faction in game.table.seated:
            if game.board.escrow[faction] > 0:
                pay(game, BANK, faction, game.board.escrow[faction], Charge.ESCROW)
                game.board.escrow[faction] = 0
        victory = victory_on_the_board(game)
        if not victory.winners:
            end_phase(game)
            return
        is_foretold = game.prediction.faction in victory.winners and game.prediction.turn == game.turn
        if is_foretold and victory.way in (Way.STRONGHOLDS, Way.MOST_STRONGHOLDS):  # VIC-3, BEN-1
            victory = Victory(Factions.of(BENE_GESSERIT), Way.PREDICTION)
        game.winners = victory.winners
        game.log.announce(GameWon(victory, game.prediction))
        game.stack.finish()
