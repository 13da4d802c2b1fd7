"""Kulon: CHOAM's forces move one border further this turn (WOR-4)."""

from dune_model.game.cards.worthless import WorthlessPower, check_power, declare_power
from dune_model.game.components import Card, Faction
from dune_model.game.phases.movement import Moving
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.spec import action, frame, require


@action
def play_kulon(frame: Moving, game: Game, by: Faction) -> None:
    check_power(game, by, Card.KULON)
    require(not game.traffic.has_kulon, Refusal.ALREADY_DONE)
    declare_power(game, Kulon(False), Card.KULON)


@frame(inside=Moving)
class Kulon(WorthlessPower):
    def carry_out(self, game: Game) -> None:
        game.traffic.has_kulon = True
