"""The Mentat Pause: bribes are collected, factions scheme, and the game may end (MEN-1)."""

from enum import auto

from dune_model.game.cards.gamont import offer_gamont
from dune_model.game.components import BENE_GESSERIT, CHOAM, MORITANI, TLEILAXU, Faction, Factions
from dune_model.game.factions.face_dancers import offer_dancer_swap
from dune_model.game.factions.inflation import offer_inflation, turn_inflation
from dune_model.game.factions.moritani import replace_spent_traitor
from dune_model.game.factions.terror import offer_terror, settle_extortion
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.desert_moments import BeforeVictory
from dune_model.game.phases.market import open_market
from dune_model.game.phases.turn import end_phase
from dune_model.game.state import Game, Prediction
from dune_model.game.victory import Victory, Way, victory_on_the_board
from dune_model.spec import Event, Frame, SetOf, Symbol, automatic, frame, value


class Errand(Symbol):
    """In the order in which they are run."""

    EXTORTION = auto()
    SPENT_TRAITOR = auto()
    GAMONT = auto()
    INFLATION = auto()
    TERROR = auto()
    DANCER_SWAP = auto()
    MARKET = auto()


class Errands(SetOf[Errand]):
    pass


ERRANDS_OF = dict.fromkeys(Faction, Errands.none()) | {
    MORITANI: Errands.of(Errand.EXTORTION, Errand.SPENT_TRAITOR, Errand.TERROR),
    CHOAM: Errands.of(Errand.GAMONT, Errand.INFLATION, Errand.MARKET),
    TLEILAXU: Errands.of(Errand.DANCER_SWAP),
}


@value
class GameWon(Event):
    victory: Victory
    prediction: Prediction  # SEE-24

    def __str__(self) -> str:
        return f"the game goes to {' and '.join(map(str, self.victory.winners))} ({self.victory.way})"


@frame(inside=())
class MentatPause(Frame):
    @automatic
    def collect_bribes(self, game: Game) -> None:
        due = Errands.none()
        for faction in game.table.seated:
            due |= ERRANDS_OF[faction]
            if game.board.escrow[faction] > 0:
                pay(game, BANK, faction, game.board.escrow[faction], Charge.ESCROW)
                game.board.escrow[faction] = 0
        turn_inflation(game)
        go_on_with(game, due)


def go_on_with(game: Game, due: Errands) -> None:
    if due:
        game.stack.replace(Scheming(due))
    else:
        game.stack.replace(VictoryCheck())


@frame(inside=())
class Scheming(BeforeVictory):
    due: Errands

    @automatic
    def resume(self, game: Game) -> None:
        errand = self.due.first()
        go_on_with(game, self.due.minus(errand))
        if errand is Errand.EXTORTION:
            settle_extortion(game)
        elif errand is Errand.SPENT_TRAITOR:
            replace_spent_traitor(game)
        elif errand is Errand.GAMONT:
            offer_gamont(game)
        elif errand is Errand.INFLATION:
            offer_inflation(game)
        elif errand is Errand.TERROR:
            offer_terror(game)
        elif errand is Errand.DANCER_SWAP:
            offer_dancer_swap(game)
        else:
            open_market(game)


@frame(inside=())
class VictoryCheck(BeforeVictory):
    @automatic
    def check_victory(self, game: Game) -> None:
        victory = victory_on_the_board(game)
        if not victory.winners:
            end_phase(game)
            return
        is_foretold = game.prediction.faction in victory.winners and game.prediction.turn == game.turn
        if is_foretold and victory.way in (Way.STRONGHOLDS, Way.HOMEWORLDS, Way.MOST_STRONGHOLDS):  # VIC-3, BEN-1
            victory = Victory(Factions.of(BENE_GESSERIT), Way.PREDICTION)
        game.winners = victory.winners
        game.log.announce(GameWon(victory, game.prediction))
        game.stack.finish()
