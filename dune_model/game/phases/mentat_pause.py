"""The Mentat Pause: bribes are collected, and the game may end (MEN-1)."""

from dune_model.game.components import (
    BENE_GESSERIT,
    Factions,
)
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.turn import end_phase
from dune_model.game.state import Game, Prediction
from dune_model.game.victory import Victory, Way, victory_on_the_board
from dune_model.spec import Event, Frame, automatic, frame, value


@value
class GameWon(Event):
    victory: Victory
    prediction: Prediction  # SEE-24

    def __str__(self) -> str:
        return f"the game goes to {' and '.join(map(str, self.victory.winners))} ({self.victory.way})"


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
