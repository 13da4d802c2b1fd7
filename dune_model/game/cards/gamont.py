"""Trip to Gamont: CHOAM sends one force home before the victory check (WOR-6)."""

from dune_model.game.cards.worthless import WorthlessPower, check_power, declare_power, power_can_exist
from dune_model.game.components import CHOAM, RICHESE, Card, Faction, Factions
from dune_model.game.forces import present, reveal_no_field, withdraw
from dune_model.game.geography import HOMEWORLDS, NOWHERE, Location, Locations
from dune_model.game.phases.desert_moments import BeforeVictory
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Group
from dune_model.game.state import Game
from dune_model.game.windows import Offer
from dune_model.spec import action, frame, require


def offer_gamont(game: Game) -> None:
    if power_can_exist(game, Card.TRIP_TO_GAMONT):
        game.stack.push(GamontOffer(CHOAM))


@frame(inside=BeforeVictory)
class GamontOffer(Offer):
    def others(self, game: Game) -> Factions:
        return game.table.seated.minus(CHOAM)

    def places(self, game: Game, faction: Faction) -> Locations:
        return present(game.board, faction) - HOMEWORLDS

    @action(faction=others, at=places)
    def send_to_gamont(
        self, game: Game, by: Faction, faction: Faction, at: Location, is_elite: bool, at_no_field: bool
    ) -> None:
        check_power(game, by, Card.TRIP_TO_GAMONT)
        army = game.board.armies[faction]
        if at_no_field:
            require(faction is RICHESE and at is game.board.no_field and not is_elite, Refusal.WRONG_NUMBER)
        else:
            require(army.elite[at] > 0 if is_elite else army.regular[at] > 0, Refusal.WRONG_NUMBER)
        game.stack.finish()
        declare_power(game, Trip(False, faction, at, is_elite, at_no_field), Card.TRIP_TO_GAMONT)


@frame(inside=BeforeVictory)
class Trip(WorthlessPower):
    faction: Faction
    at: Location
    is_elite: bool
    at_no_field: bool

    def carry_out(self, game: Game) -> None:
        """A No-Field that brings nobody costs no force that stands beside it."""
        is_empty = self.at_no_field and min(game.no_field, game.board.armies[RICHESE].reserves.regular) == 0
        if self.at_no_field:
            reveal_no_field(game)
        force = Group(0, 1) if self.is_elite else Group(1)
        withdraw(game, self.faction, self.at, NOWHERE, Group() if is_empty else force)
