"""Set-up, from the prediction to the first cards. What needs no choice or draw is in setups.py (SET-1)."""

from enum import auto
from typing import Annotated

from dune_model.game.components import (
    BENE_GESSERIT,
    ECAZ,
    FREMEN,
    HARKONNEN,
    IXIANS,
    MORITANI,
    TLEILAXU,
    Card,
    Faction,
    Factions,
)
from dune_model.game.deck import Drawing
from dune_model.game.factions.ambassadors import draw_ambassadors
from dune_model.game.factions.face_dancers import deal_face_dancers
from dune_model.game.factions.ixian_deal import deal_as_ixians
from dune_model.game.factions.loyalty import set_loyal_aside
from dune_model.game.forces import deploy, present, settle_board, territories_of
from dune_model.game.geography import AROUND, ARRAKIS, POLAR_SINK, Location, Locations, area_of
from dune_model.game.hands import receive
from dune_model.game.phases.turn import end_phase
from dune_model.game.refusals import Refusal
from dune_model.game.roster import STARTING_FORCES, Elite, Forces, Group, Leader, Leaders
from dune_model.game.state import Game, Prediction, Turn, in_storm_order
from dune_model.spec import Frame, Range, SetOf, Span, Symbol, action, automatic, chance, evolve, frame, require

TRAITORS_DEALT = 4
FREMEN_HOMES = area_of("sietch-tabr", "false-wall-south", "false-wall-west")
ECAZ_HOMES = area_of("imperial-basin")


class Chore(Symbol):
    """In the order in which they are done (SET-2, SET-3, SET-4, SET-5)."""

    PREDICTION = auto()
    LOYALTY = auto()
    TRAITORS = auto()
    FACE_DANCERS = auto()
    FREMEN_FORCES = auto()
    ECAZ_FORCES = auto()
    ADVISOR = auto()
    MORITANI_FORCES = auto()
    AMBASSADORS = auto()
    CARDS = auto()
    SECOND_CARD = auto()


class Chores(SetOf[Chore]):
    pass


CHORES_OF = dict.fromkeys(Faction, Chores.none()) | {
    BENE_GESSERIT: Chores.of(Chore.PREDICTION, Chore.ADVISOR),
    ECAZ: Chores.of(Chore.LOYALTY, Chore.ECAZ_FORCES, Chore.AMBASSADORS),
    TLEILAXU: Chores.of(Chore.FACE_DANCERS),
    FREMEN: Chores.of(Chore.FREMEN_FORCES),
    MORITANI: Chores.of(Chore.MORITANI_FORCES),
}
ADVANCED_CHORES = Chores.of(Chore.LOYALTY, Chore.ADVISOR)


def open_setup(game: Game) -> None:
    due = Chores.of(Chore.TRAITORS, Chore.CARDS)
    for faction in game.table.seated:
        due |= CHORES_OF[faction]
    if Factions.of(IXIANS, HARKONNEN) <= game.table.seated:
        due = due.plus(Chore.SECOND_CARD)
    game.stack.replace(SettingUp(due if game.table.advanced else due - ADVANCED_CHORES))


@frame(inside=())
class SettingUp(Frame):
    due: Chores

    @automatic
    def resume(self, game: Game) -> None:
        if not self.due:
            end_phase(game)
            return
        chore = self.due.first()
        game.stack.replace(SettingUp(self.due.minus(chore)))
        if chore is Chore.PREDICTION:
            game.stack.push(Predicting())
        elif chore is Chore.LOYALTY:
            set_loyal_aside(game)
        elif chore is Chore.TRAITORS:
            deal_traitors(game, game.table.seated.minus(TLEILAXU))
        elif chore is Chore.FACE_DANCERS:
            deal_face_dancers(game)
        elif chore is Chore.FREMEN_FORCES:
            game.stack.push(PlacingForces(FREMEN, STARTING_FORCES[FREMEN]))
        elif chore is Chore.ECAZ_FORCES:
            game.stack.push(PlacingForces(ECAZ, STARTING_FORCES[ECAZ]))
        elif chore is Chore.ADVISOR:
            game.stack.push(PlacingAdvisor())
        elif chore is Chore.MORITANI_FORCES:
            game.stack.push(PlacingForces(MORITANI, STARTING_FORCES[MORITANI]))
        elif chore is Chore.AMBASSADORS:
            draw_ambassadors(game)
        elif chore is Chore.SECOND_CARD:
            game.stack.push(DealingCards(HARKONNEN, False, Factions.none()))
        elif IXIANS in game.table.seated:
            deal_as_ixians(game)
        else:
            deal_cards(game, game.table.seated)


@frame(inside=SettingUp)
class Predicting(Frame):
    """SET-2, BEN-1."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(BENE_GESSERIT)

    def rivals(self, game: Game) -> Factions:
        return game.table.seated.minus(BENE_GESSERIT)

    @action(faction=rivals)
    def predict(self, game: Game, by: Faction, faction: Faction, turn: Turn) -> None:
        game.prediction = Prediction(faction, turn)
        game.stack.finish()


def deal_traitors(game: Game, left: Factions) -> None:
    """SET-3. Harkonnen keeps all four (HAR-1), and Tleilaxu is dealt none (TLX-1)."""
    if left:
        to = in_storm_order(game, left)
        game.stack.push(DealingTraitors(to, TRAITORS_DEALT, left.minus(to)))
    elif game.table.seated - Factions.of(HARKONNEN, TLEILAXU):
        game.stack.push(ChoosingTraitors(game.table.seated - Factions.of(HARKONNEN, TLEILAXU)))


@frame(inside=SettingUp)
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
            game.stack.finish()
            deal_traitors(game, self.left)


@frame(inside=SettingUp)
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
            game.stack.finish()


def moritani_homes(game: Game) -> Locations:
    """MOR-1: any one territory that holds no forces."""
    homes = ARRAKIS
    for faction in game.table.seated:
        homes -= territories_of(present(game.board, faction))
    begun = present(game.board, MORITANI)
    return (territories_of(begun) if begun else homes) & ARRAKIS


@frame(inside=SettingUp)
class PlacingForces(Frame):
    """SET-4."""

    owner: Faction
    left: Forces

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.owner)

    def homes(self, game: Game) -> Locations:
        if self.owner is MORITANI:
            return moritani_homes(game)
        return FREMEN_HOMES if self.owner is FREMEN else ECAZ_HOMES

    def fedaykin(self, game: Game) -> Span:
        return Span(0, min(self.left, game.board.armies[self.owner].reserves.elite))

    def others(self, elite: Elite) -> Span:
        return Span(int(elite == 0), self.left - elite)

    @action(to=homes, elite=fedaykin, regular=others)
    def place_forces(self, game: Game, by: Faction, to: Location, elite: Elite, regular: Forces) -> None:
        require(game.board.armies[by].reserves.holds(Group(regular, elite)), Refusal.WRONG_NUMBER)
        deploy(game.board, by, to, Group(regular, elite))
        if regular + elite < self.left:
            game.stack.replace(evolve(self, left=self.left - regular - elite))
        else:
            game.stack.finish()


@frame(inside=SettingUp)
class PlacingAdvisor(Frame):
    """BEN-5."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(BENE_GESSERIT)

    def anywhere(self) -> Locations:
        return ARRAKIS

    @action(to=anywhere)
    def place_advisor(self, game: Game, by: Faction, to: Location) -> None:
        deploy(game.board, by, to, Group(1))
        game.board.advising |= AROUND[to].minus(POLAR_SINK)
        settle_board(game.board)
        game.stack.finish()


def deal_cards(game: Game, left: Factions) -> None:
    """SET-5."""
    if left:
        to = in_storm_order(game, left)
        game.stack.push(DealingCards(to, to is HARKONNEN, left.minus(to)))


@frame(inside=SettingUp)
class DealingCards(Drawing):
    to: Faction
    gets_another: bool
    left: Factions

    def place(self, game: Game, card: Card) -> None:
        receive(game, self.to, card)
        if self.gets_another:
            game.stack.replace(DealingCards(self.to, False, self.left))
        else:
            game.stack.finish()
            deal_cards(game, self.left)
