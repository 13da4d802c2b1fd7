"""Bene Gesserit: advisors and free riders. Their Worthless Karama is in cards/conversion.py."""

from dune_model.game.components import BENE_GESSERIT, NOBODY, Faction, Factions
from dune_model.game.fares import can_ship, promised_cargo
from dune_model.game.forces import (
    deploy,
    ecaz_pair,
    full_strongholds,
    occupied,
    occupied_by_any,
    present,
    settle_board,
    side_of,
    territories_of,
    under_storm,
)
from dune_model.game.geography import AROUND, HOMEWORLDS, POLAR_SINK, Location, Locations
from dune_model.game.homeworlds import is_high, is_low
from dune_model.game.modules import World
from dune_model.game.phases.lulls import AfterLanding, BetweenTurns
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Forces, Group
from dune_model.game.state import Board, Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, Frame, action, decline, frame, require, value

#: Whose tokens a free rider can set off.
SET_TRAPS = Factions.of(Faction.ECAZ, Faction.MORITANI)


@frame(inside=None)
class Flip(Ability):
    """All of their forces in one territory change stance."""

    at: Location

    def use(self) -> Use:
        return Use.CANCEL_FLIP

    def settle(self, game: Game) -> None:
        if self.at in game.board.advising:
            game.board.advising -= AROUND[self.at]
        else:
            game.board.advising |= AROUND[self.at]
            settle_board(game.board)


@frame(inside=None)
class FlipOffer(Offer):
    at: Location

    @action
    def flip(self, game: Game, by: Faction) -> None:
        game.stack.replace(Flip(NOBODY, BENE_GESSERIT, False, self.at))


def offer_intrusion(game: Game, entrant: Faction, to: Location) -> None:
    """BEN-7."""
    if (
        game.table.advanced
        and to not in HOMEWORLDS.plus(POLAR_SINK)
        and BENE_GESSERIT not in side_of(game.board, entrant)
    ):
        if occupied(game.board, BENE_GESSERIT) & AROUND[to]:
            game.stack.push(FlipOffer(BENE_GESSERIT, to))


def could_fight(board: Board) -> Locations:
    """BEN-8: the advisors that are clear of the storm, of an ally other than Ecaz, and of a full stronghold."""
    advisors = present(board, BENE_GESSERIT) & board.advising
    barred = advisors & under_storm(board) | full_strongholds(board, BENE_GESSERIT)
    barred |= occupied_by_any(board, side_of(board, BENE_GESSERIT).minus(BENE_GESSERIT) - ecaz_pair(board))
    return advisors - territories_of(barred)


@frame(inside=BetweenTurns)
class Declaring(Frame):
    """BEN-8. Each territory is declared by itself, and once."""

    left: Locations

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(BENE_GESSERIT)

    def advisors(self) -> Locations:
        return self.left

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.stack.finish()

    @action(at=advisors)
    def declare_fighters(self, game: Game, by: Faction, at: Location) -> None:
        game.stack.finish()
        offer_declarations(game, self.left - AROUND[at])
        game.stack.push(Flip(NOBODY, BENE_GESSERIT, False, at))


def offer_declarations(game: Game, among: Locations) -> None:
    if among:
        game.stack.push(Declaring(among))


@value
class RodeFree(Event):
    to: Location
    count: Forces

    def __str__(self) -> str:
        forces = "a Bene Gesserit force comes" if self.count == 1 else f"{self.count} Bene Gesserit forces come"
        return f"{forces} along to {self.to}"


def offer_free_ride(game: Game, to: Location) -> None:
    if game.board.armies[BENE_GESSERIT].reserves.regular > 0 and not is_low(game.board, World.WALLACH_IX):  # HWC-2
        game.stack.push(FreeRideOffer(BENE_GESSERIT, to))


@frame(inside=AfterLanding)
class FreeRideOffer(Offer):
    """BEN-2, BEN-6."""

    landing: Location

    def places(self, game: Game) -> Locations:
        closed = occupied(game.board, BENE_GESSERIT) | game.board.irradiated  # TER-5
        if game.table.advanced and not closed & AROUND[self.landing]:
            return Locations.of(POLAR_SINK, self.landing)
        return Locations.of(POLAR_SINK)

    @action(to=places)
    def come_along(self, game: Game, by: Faction, to: Location) -> None:
        self.declare(game, to, 1)

    @action
    def come_in_pair(self, game: Game, by: Faction) -> None:
        """HWC-2."""
        require(is_high(game.board, World.WALLACH_IX), Refusal.NO_SUCH_ABILITY)
        self.declare(game, POLAR_SINK, 2)

    def declare(self, game: Game, to: Location, count: int) -> None:
        by = self.holder
        require(can_ship(game, by, promised_cargo(game, by), less_forces=count), Refusal.BREAKS_A_PROMISE)
        game.stack.replace(FreeRide(NOBODY, by, False, to, count))


@frame(inside=AfterLanding)
class FreeRide(Ability):
    to: Location
    count: Forces

    def use(self) -> Use:
        return Use.CANCEL_FREE_RIDER

    def settle(self, game: Game) -> None:
        deploy(game.board, BENE_GESSERIT, self.to, Group(self.count))
        game.log.announce(RodeFree(self.to, self.count))
        if self.to is not POLAR_SINK:
            game.board.advising |= AROUND[self.to]
            settle_board(game.board)
            if game.table.seated & SET_TRAPS:
                game.stack.push(RiderLanded(self.to))


@frame(inside=AfterLanding)
class RiderLanded(Frame):
    """Its step is in phases/entry.py, since an entry in turn concerns Bene Gesserit."""

    to: Location
