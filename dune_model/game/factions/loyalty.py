"""Ecaz's loyal leader (ECA-7)."""

from dune_model.game.components import ECAZ
from dune_model.game.factions.traitor_draws import set_aside
from dune_model.game.roster import LEADERS_OF, Leader, Leaders
from dune_model.game.state import Game
from dune_model.spec import Frame, chance, frame


def set_loyal_aside(game: Game) -> None:
    """In set-up, before traitors are dealt."""
    if game.table.advanced and ECAZ in game.table.seated:
        game.stack.push(Loyalty())


@frame(inside=None)
class Loyalty(Frame):
    def candidates(self) -> Leaders:
        return LEADERS_OF[ECAZ]

    @chance(leader=candidates)
    def draw_loyal(self, game: Game, leader: Leader) -> None:
        game.traitor_deck = game.traitor_deck.minus(leader)
        set_aside(game, Leaders.of(leader))
        game.stack.finish()
