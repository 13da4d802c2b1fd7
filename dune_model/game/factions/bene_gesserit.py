"""Bene Gesserit: advisors and free riders. Their Worthless Karama is in cards/conversion.py."""

from dune_model.game.components import BENE_GESSERIT, NOBODY, Faction, Factions
from dune_model.game.fares import can_ship, promised_cargo
from dune_model.game.forces import (
    deploy,
    full_strongholds,
    occupied,
    occupied_by_any,
    present,
    settle_board,
    side_of,
)
from dune_model.game.geography import AROUND, IN_SECTOR, NOWHERE, POLAR_SINK, Location, Locations
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Group
from dune_model.game.state import Board, Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, Frame, action, decline, frame, require, value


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
    if game.table.advanced and to is not POLAR_SINK and BENE_GESSERIT not in side_of(game.board, entrant):
        if occupied(game.board, BENE_GESSERIT) & AROUND[to]:
            game.stack.push(FlipOffer(BENE_GESSERIT, to))


def could_fight(board: Board) -> Locations:
    """BEN-8: the advisors that are clear of the storm, of their ally, and of a full stronghold."""
    advisors = present(board, BENE_GESSERIT) & board.advising
    barred = advisors & IN_SECTOR[board.storm] | full_strongholds(board, BENE_GESSERIT)
    barred |= occupied_by_any(board, side_of(board, BENE_GESSERIT).minus(BENE_GESSERIT))
    found = NOWHERE
    for place in advisors:
        if not AROUND[place] & barred:
            found = found.plus(place)
    return found


@frame(inside=None)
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

    def __str__(self) -> str:
        return f"a Bene Gesserit force comes along to {self.to}"


def offer_free_ride(game: Game, to: Location) -> None:
    if game.board.armies[BENE_GESSERIT].reserves.regular > 0:
        game.stack.push(FreeRideOffer(BENE_GESSERIT, to))


@frame(inside=None)
class FreeRideOffer(Offer):
    """BEN-2, BEN-6."""

    landing: Location

    def places(self, game: Game) -> Locations:
        if game.table.advanced and not occupied(game.board, BENE_GESSERIT) & AROUND[self.landing]:
            return Locations.of(POLAR_SINK, self.landing)
        return Locations.of(POLAR_SINK)

    @action(to=places)
    def come_along(self, game: Game, by: Faction, to: Location) -> None:
        require(can_ship(game, by, promised_cargo(game, by), less_forces=1), Refusal.BREAKS_A_PROMISE)
        game.stack.replace(FreeRide(NOBODY, BENE_GESSERIT, False, to))


@frame(inside=None)
class FreeRide(Ability):
    to: Location

    def use(self) -> Use:
        return Use.CANCEL_FREE_RIDER

    def settle(self, game: Game) -> None:
        deploy(game.board, BENE_GESSERIT, self.to, Group(1))
        game.log.announce(RodeFree(self.to))
        if self.to is not POLAR_SINK:
            game.board.advising |= AROUND[self.to]
            settle_board(game.board)
