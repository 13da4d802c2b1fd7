"""Jubba Cloak: CHOAM shelters its forces in one territory from this storm (WOR-3)."""

from dune_model.game.cards.worthless import WorthlessPower, check_power, declare_power, power_can_exist
from dune_model.game.components import CHOAM, Card, Faction
from dune_model.game.geography import AROUND, Location, Locations
from dune_model.game.state import Game
from dune_model.game.windows import Offer
from dune_model.spec import action, frame


def offer_jubba_cloak(game: Game, threatened: Locations) -> None:
    if threatened and power_can_exist(game, Card.JUBBA_CLOAK):
        game.stack.push(CloakOffer(CHOAM, threatened))


@frame(inside=None)
class CloakOffer(Offer):
    threatened: Locations

    def places(self) -> Locations:
        return self.threatened

    @action(at=places)
    def wear_cloak(self, game: Game, by: Faction, at: Location) -> None:
        check_power(game, by, Card.JUBBA_CLOAK)
        game.stack.finish()
        declare_power(game, Cloak(False, at), Card.JUBBA_CLOAK)


@frame(inside=None)
class Cloak(WorthlessPower):
    at: Location

    def carry_out(self, game: Game) -> None:
        game.weather.cloaked = AROUND[self.at]
