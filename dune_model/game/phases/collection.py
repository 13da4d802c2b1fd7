"""The Spice Collection phase. Factions that share a pile take from it in storm order."""

from dune_model.game.components import Factions
from dune_model.game.forces import controlled, occupied
from dune_model.game.geography import AIRFIELDS, INCOME, STRONGHOLDS
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.turn import end_phase
from dune_model.game.state import Game, in_storm_order
from dune_model.spec import Frame, automatic, frame


@frame(inside=())
class Collecting(Frame):
    left: Factions

    @automatic
    def collect(self, game: Game) -> None:
        if not self.left:
            end_phase(game)
            return
        board = game.board
        by = in_storm_order(game, self.left)
        army = board.armies[by]
        held = controlled(board, by)
        before = board.spice.total()
        for place in occupied(board, by) & board.spice.held():  # COL-1, COL-2
            forces = army.regular[place] + army.elite[place]
            board.spice[place] -= min(board.spice[place], 3 * forces if held & AIRFIELDS else 2 * forces)
        if board.spice.total() < before:
            pay(game, BANK, by, before - board.spice.total(), Charge.HARVEST)
        income = sum(INCOME[stronghold] for stronghold in held & STRONGHOLDS)
        if game.table.advanced and income > 0:  # COL-3
            pay(game, BANK, by, income, Charge.STRONGHOLDS)
        game.stack.replace(Collecting(self.left.minus(by)))
