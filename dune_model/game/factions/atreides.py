"""Atreides: Prescience, and its special Karama."""

from dune_model.game.cards.special import Opportunity, SpecialKarama, attempt_special
from dune_model.game.choices import BATTLE_CARDS, Element, Elements, HalfPoints, Plan
from dune_model.game.components import ATREIDES, HEROES, NOBODY, Card, Cards, Faction, Factions
from dune_model.game.dials import can_make_dial, open_dials
from dune_model.game.hands import held_karamas, unreserved
from dune_model.game.moments import BeforePlans
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Leader, Leaders
from dune_model.game.sides import dialer, has_no_field, opponent_of_side
from dune_model.game.slots import is_possible, open_slots, with_answer
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, Frame, action, frame, require, value


@frame(inside=BeforePlans)
class PrescienceOffer(Offer):
    """ATR-3, ATR-4."""

    def elements(self, game: Game) -> Elements:
        is_masked = has_no_field(game, dialer(game, opponent_of_side(game, ATREIDES)))  # RIC-5
        return Elements.all().minus(Element.DIAL) if is_masked else Elements.all()

    @action(element=elements)
    def use_prescience(self, game: Game, by: Faction, element: Element) -> None:
        game.stack.replace(Prescience(NOBODY, ATREIDES, False, element))


@frame(inside=BeforePlans)
class Prescience(Ability):
    element: Element

    def use(self) -> Use:
        return Use.CANCEL_PRESCIENCE

    def settle(self, game: Game) -> None:
        game.stack.push(Foretelling(opponent_of_side(game, ATREIDES), self.element))


@value
class Foretold(Event):
    element: Element
    told: Plan

    def __str__(self) -> str:
        told = self.told
        answer = told.leader or told.hero or told.weapon or told.defense or "none"
        return f"the {self.element} will be {f'{told.half_points / 2:g}' if self.element is Element.DIAL else answer}"


@frame(inside=BeforePlans)
class Foretelling(Frame):
    """The answer must be part of some legal plan."""

    teller: Faction
    element: Element

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.teller)

    def leaders(self, game: Game, by: Faction) -> Leaders:
        return game.courts[by].pool

    def heroes(self, game: Game, by: Faction) -> Cards:
        return unreserved(game, by) & HEROES

    def cards(self, game: Game, by: Faction) -> Cards:
        return unreserved(game, by)

    @action(leader=leaders, hero=heroes)
    def tell_leader(self, game: Game, by: Faction, leader: Leader | None, hero: Card | None) -> None:
        require(self.element is Element.LEADER, Refusal.WRONG_MOMENT)
        self.commit(game, Plan(leader=leader, hero=hero))

    @action(card=cards)
    def tell_card(self, game: Game, by: Faction, card: Card | None) -> None:
        require(self.element in (Element.WEAPON, Element.DEFENSE), Refusal.WRONG_MOMENT)
        self.commit(game, Plan(weapon=card) if self.element is Element.WEAPON else Plan(defense=card))

    @action(half_points=open_dials)
    def tell_dial(self, game: Game, by: Faction, half_points: HalfPoints) -> None:
        require(self.element is Element.DIAL, Refusal.WRONG_MOMENT)
        require(can_make_dial(game, by, half_points), Refusal.DIAL_DOES_NOT_ADD_UP)
        self.commit(game, Plan(half_points))

    def commit(self, game: Game, told: Plan) -> None:
        slots = with_answer(open_slots(game, self.teller), self.element, told)
        require(told.cards() <= BATTLE_CARDS and is_possible(slots), Refusal.NOT_A_LEGAL_PLAN)
        game.battle.foretold = self.teller
        game.battle.element = self.element
        game.plans[self.teller] = told
        game.told = told
        game.log.tell(game.battle.sides.plus(ATREIDES), Foretold(self.element, told))  # SEE-27
        game.stack.finish()


@frame(inside=BeforePlans)
class ForesightOffer(Opportunity):
    def combatants(self, game: Game) -> Factions:
        return game.battle.sides.minus(ATREIDES)

    @action(card=held_karamas, faction=combatants)
    def foresee_plan(self, game: Game, by: Faction, card: Card, faction: Faction) -> None:
        attempt_special(game, Foresight(ATREIDES, False, faction), by, card)


@frame(inside=ForesightOffer)
class Foresight(SpecialKarama):
    """ATR-7."""

    target: Faction

    def use(self) -> Use:
        return Use.FORESIGHT

    def carry_out(self, game: Game) -> None:
        game.battle.seals_first = self.target
