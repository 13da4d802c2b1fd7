"""Set-up, from the prediction to the first cards. What needs no choice or draw is in setups.py (SET-1)."""

from typing import Annotated

from dune_model.game.components import BENE_GESSERIT, FREMEN, HARKONNEN, Card, Faction, Factions
from dune_model.game.deck import Drawing
from dune_model.game.forces import deploy, settle_board
from dune_model.game.geography import AROUND, ARRAKIS, POLAR_SINK, Location, Locations, area_of
from dune_model.game.hands import receive
from dune_model.game.phases.turn import end_phase
from dune_model.game.refusals import Refusal
from dune_model.game.roster import STARTING_FORCES, Elite, Forces, Group, Leader, Leaders
from dune_model.game.state import Game, Prediction, Turn, in_storm_order
from dune_model.spec import Frame, Range, Span, action, chance, frame, require

TRAITORS_DEALT = 4
FREMEN_HOMES = area_of("sietch-tabr", "false-wall-south", "false-wall-west")


def open_setup(game: Game) -> None:
    if BENE_GESSERIT in game.table.seated:
        game.stack.replace(Predicting())
    else:
        deal_traitors(game, game.table.seated)


@frame(inside=())
class Predicting(Frame):
    """SET-2, BEN-1."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(BENE_GESSERIT)

    def rivals(self, game: Game) -> Factions:
        return game.table.seated.minus(BENE_GESSERIT)

    @action(faction=rivals)
    def predict(self, game: Game, by: Faction, faction: Faction, turn: Turn) -> None:
        game.prediction = Prediction(faction, turn)
        deal_traitors(game, game.table.seated)


def deal_traitors(game: Game, left: Factions) -> None:
    """SET-3. Harkonnen keeps all four (HAR-1)."""
    if left:
        to = in_storm_order(game, left)
        game.stack.replace(DealingTraitors(to, TRAITORS_DEALT, left.minus(to)))
    else:
        game.stack.replace(ChoosingTraitors(game.table.seated.minus(HARKONNEN)))


@frame(inside=())
class DealingTraitors(Frame):
    to: Faction
    due: Annotated[int, Range(1, TRAITORS_DEALT)]
    left: Factions

    def deck(self, game: Game) -> Leaders:
        return game.traitor_deck

    @chance(leader=deck)
    def deal_traitor(self, game: Game, leader: Leader) -> None:
        game.traitor_deck = game.traitor_deck.minus(leader)
        game.traitors[self.to] = game.traitors[self.to].plus(leader)
        if self.due > 1:
            game.stack.replace(DealingTraitors(self.to, self.due - 1, self.left))
        else:
            deal_traitors(game, self.left)


@frame(inside=())
class ChoosingTraitors(Frame):
    left: Factions

    def waits_for(self, game: Game) -> Factions:
        return self.left

    def dealt(self, game: Game, by: Faction) -> Leaders:
        return game.traitors[by]

    @action(leader=dealt)
    def keep_traitor(self, game: Game, by: Faction, leader: Leader) -> None:
        game.traitor_deck |= game.traitors[by].minus(leader)
        game.traitors[by] = Leaders.of(leader)
        if self.left.minus(by):
            game.stack.replace(ChoosingTraitors(self.left.minus(by)))
        else:
            place_fremen(game, STARTING_FORCES[FREMEN] if FREMEN in game.table.seated else 0)


def place_fremen(game: Game, left: int) -> None:
    """SET-4: Fremen first, and then Bene Gesserit."""
    if left > 0:
        game.stack.replace(PlacingFremen(left))
    elif BENE_GESSERIT in game.table.seated and game.table.advanced:
        game.stack.replace(PlacingAdvisor())
    else:
        deal_cards(game, game.table.seated)


@frame(inside=())
class PlacingFremen(Frame):
    left: Forces

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(FREMEN)

    def homes(self) -> Locations:
        return FREMEN_HOMES

    def fedaykin(self, game: Game) -> Span:
        return Span(0, min(self.left, game.board.armies[FREMEN].reserves.elite))

    def others(self, elite: Elite) -> Span:
        return Span(int(elite == 0), self.left - elite)

    @action(to=homes, elite=fedaykin, regular=others)
    def place_forces(self, game: Game, by: Faction, to: Location, elite: Elite, regular: Forces) -> None:
        require(game.board.armies[by].reserves.holds(Group(regular, elite)), Refusal.WRONG_NUMBER)
        deploy(game.board, by, to, Group(regular, elite))
        place_fremen(game, self.left - regular - elite)


@frame(inside=())
class PlacingAdvisor(Frame):
    """BEN-5."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(BENE_GESSERIT)

    def anywhere(self) -> Locations:
        return ARRAKIS

    @action(to=anywhere)
    def place_advisor(self, game: Game, by: Faction, to: Location) -> None:
        deploy(game.board, by, to, Group(1))
        game.board.advising = AROUND[to].minus(POLAR_SINK)
        settle_board(game.board)
        deal_cards(game, game.table.seated)


def deal_cards(game: Game, left: Factions) -> None:
    """SET-5."""
    if left:
        to = in_storm_order(game, left)
        game.stack.replace(DealingCards(to, to is HARKONNEN, left.minus(to)))
    else:
        end_phase(game)


@frame(inside=())
class DealingCards(Drawing):
    to: Faction
    gets_another: bool
    left: Factions

    def place(self, game: Game, card: Card) -> None:
        receive(game, self.to, card)
        if self.gets_another:
            game.stack.replace(DealingCards(self.to, False, self.left))
        else:
            deal_cards(game, self.left)

    def go_without(self, game: Game) -> None:
        end_phase(game)
