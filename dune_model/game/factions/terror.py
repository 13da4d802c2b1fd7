"""Moritani's Terror tokens: planting them, Grumman's extra one, and settling Extortion (MOR-2)."""

from dune_model.game.components import MORITANI, NOBODY, Faction, Factions
from dune_model.game.geography import MOBILE_STRONGHOLD, STRONGHOLDS, Location, Locations
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import World
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.promises import can_spend
from dune_model.game.records.entry import Terror, Terrors
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game, in_storm_order
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, Frame, action, decline, frame, require, value

LAIRS = STRONGHOLDS.minus(MOBILE_STRONGHOLD)
EXTORTED, PROTECTION, GRUMMANS_INCOME = 5, 3, 4


@value
class TerrorMoved(Event):
    """No place means Moritani's supply."""

    origin: Location | None
    to: Location | None

    def __str__(self) -> str:
        return f"a Terror token goes from {self.origin or 'the supply'} to {self.to or 'the supply'}"


@value
class ExtortionReturned(Event):
    def __str__(self) -> str:
        return "nobody pays, and Extortion returns to Moritani"


def take_up(game: Game, terror: Terror) -> None:
    origin = game.plots.lairs[terror]
    if origin is not None:
        game.intrigue.terror[origin] -= 1
    game.plots.lairs[terror] = None
    game.plots.terrors = game.plots.terrors.minus(terror)


def move_terror(game: Game, terror: Terror, to: Location | None) -> None:
    game.log.announce(TerrorMoved(game.plots.lairs[terror], to))
    take_up(game, terror)
    if to is None:
        game.plots.terrors = game.plots.terrors.plus(terror)
    else:
        game.plots.lairs[terror] = to
        game.intrigue.terror[to] += 1


def vacant_lairs(game: Game) -> Locations:
    return LAIRS - game.intrigue.terror.held()


def taken_lairs(game: Game) -> Locations:
    return game.intrigue.terror.held()


def tokens_from(game: Game, origin: Location | None) -> Terrors:
    return game.plots.terrors_in(origin)


def offer_terror(game: Game) -> None:
    """TER-1: in the Mentat Pause."""
    if MORITANI in game.table.seated and vacant_lairs(game) and game.intrigue.revealed != Terrors.all():
        game.stack.push(PlantingOffer(MORITANI))


@frame(inside=None)
class PlantingOffer(Offer):
    @action(origin=taken_lairs, terror=tokens_from, to=vacant_lairs)
    def plant_terror(self, game: Game, by: Faction, origin: Location | None, terror: Terror, to: Location) -> None:
        """No origin means the supply."""
        game.stack.replace(Planting(NOBODY, MORITANI, False, origin, terror, to))


@frame(inside=None)
class Planting(Ability):
    origin: Location | None
    terror: Terror
    to: Location

    def use(self) -> Use:
        return Use.CANCEL_TERROR

    def settle(self, game: Game) -> None:
        move_terror(game, self.terror, self.to)


def offer_grumman(game: Game) -> None:
    """HWC-13: in Spice Collection. Both of its uses need a token on the board."""
    if is_high(game.board, World.GRUMMAN) and taken_lairs(game):
        game.stack.push(GrummanOffer(MORITANI))


@frame(inside=None)
class GrummanOffer(Offer):
    def supply(self, game: Game) -> Terrors:
        return game.plots.terrors

    @action(terror=supply, to=taken_lairs)
    def stack_terror(self, game: Game, by: Faction, terror: Terror, to: Location) -> None:
        self.carry_out(game, terror, to)

    @action(origin=taken_lairs, terror=tokens_from)
    def lift_terror(self, game: Game, by: Faction, origin: Location, terror: Terror) -> None:
        self.carry_out(game, terror, None)

    def carry_out(self, game: Game, terror: Terror, to: Location | None) -> None:
        move_terror(game, terror, to)
        pay(game, BANK, MORITANI, GRUMMANS_INCOME, Charge.GRUMMAN)
        game.stack.finish()


def settle_extortion(game: Game) -> None:
    """TER-6: in the Mentat Pause."""
    if game.intrigue.extortion_due:
        game.intrigue.extortion_due = False
        pay(game, BANK, MORITANI, EXTORTED, Charge.EXTORTION)
        game.stack.push(Extorting(game.table.seated.minus(MORITANI)))


@frame(inside=None)
class Extorting(Frame):
    """Each is asked in turn, however poor it is (LEK-4)."""

    left: Factions

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(in_storm_order(game, self.left))

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.stack.finish()
        if self.left.minus(by):
            game.stack.push(Extorting(self.left.minus(by)))
        else:
            game.intrigue.revealed = game.intrigue.revealed.minus(Terror.EXTORTION)
            game.plots.terrors = game.plots.terrors.plus(Terror.EXTORTION)
            game.log.announce(ExtortionReturned())

    @action
    def pay_extortion(self, game: Game, by: Faction) -> None:
        require(can_spend(game, by, PROTECTION), Refusal.CANNOT_FUND)
        pay(game, by, MORITANI, PROTECTION, Charge.PROTECTION)
        game.stack.finish()
