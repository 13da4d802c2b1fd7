"""La La La: CHOAM ends one faction's free revivals for the turn (WOR-5)."""

from dune_model.game.cards.worthless import WorthlessPower, check_power, declare_power
from dune_model.game.components import CHOAM, NOBODY, Card, Faction, Factions
from dune_model.game.phases.declared_revival import RevivalWindow
from dune_model.game.phases.revival import Reviving
from dune_model.game.state import Game
from dune_model.spec import anytime, frame


def la_la_la_targets(game: Game, by: Faction) -> Factions:
    """In advance, or in answer to a declared revival."""
    if by is CHOAM and (game.stack.top_is(Reviving) or game.stack.top_is(RevivalWindow)):
        return game.table.seated.minus(CHOAM) - game.commerce.no_free_revival
    return NOBODY


@anytime(faction=la_la_la_targets)
def play_la_la_la(game: Game, by: Faction, faction: Faction) -> None:
    check_power(game, by, Card.LA_LA_LA)
    declare_power(game, LaLaLa(False, faction), Card.LA_LA_LA)


@frame(inside=None)
class LaLaLa(WorthlessPower):
    faction: Faction

    def carry_out(self, game: Game) -> None:
        game.commerce.no_free_revival = game.commerce.no_free_revival.plus(self.faction)
