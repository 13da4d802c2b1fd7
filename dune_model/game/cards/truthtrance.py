"""Truthtrance: one question from a closed set, and a true answer (TRU-1)."""

from dune_model.game.choices import OF_KIND, Kind, Kinds, Number, Promise, Query, Topic, kinds_among
from dune_model.game.components import (
    BENE_GESSERIT,
    CHOAM,
    COPIES,
    ECAZ,
    MORITANI,
    NOBODY,
    TRUTHTRANCES,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.dials import bound_dial, can_dial_within, span_after, troops_of
from dune_model.game.discards import discard
from dune_model.game.fares import can_ship, cargo_after, is_about_shipping, promised_cargo
from dune_model.game.geography import Territories, Territory
from dune_model.game.hands import unreserved
from dune_model.game.payments import means
from dune_model.game.promises import is_planning
from dune_model.game.refusals import Refusal
from dune_model.game.roster import AUDITOR, DUKE_VIDAL, HERO_TRAITOR, LEADERS_OF, Leader, Leaders
from dune_model.game.slots import is_possible, open_slots, slots_after
from dune_model.game.state import MOST_PROMISES, Game, Phase, Turn
from dune_model.game.windows import Undisturbed, check_interruption
from dune_model.spec import Event, action, anytime, frame, known, require, value


@value
class Answered(Event):
    query: Query
    yes: bool

    def __str__(self) -> str:
        return f"{self.query}? {'Yes' if self.yes else 'No'}"


def is_true(game: Game, query: Query) -> bool:
    """For a question about what is so already."""
    target = query.target
    if query.topic is Topic.HOLDS_CARD:
        return bool(game.hands[target] & COPIES[known(query.card)])
    if query.topic is Topic.HOLDS_KIND:
        return bool(game.hands[target] & OF_KIND[known(query.kind)])
    if query.topic is Topic.HOLDS_TRAITOR:
        return query.leader in game.traitors[target]
    if query.topic is Topic.HAS_SPICE:
        return game.spice[target] >= query.number
    if query.topic is Topic.PREDICTED_FACTION:
        return game.prediction.faction is query.faction
    return game.prediction.turn <= query.number


def can_keep(game: Game, promise: Promise) -> bool:
    """Together with all that binds the faction already."""
    by = promise.query.target
    if is_about_shipping(promise):
        return can_ship(game, by, cargo_after(promised_cargo(game, by), promise))
    if promise.query.topic is Topic.WILL_DIAL:
        return can_dial_within(troops_of(game, by), means(game, by), span_after(bound_dial(game, by), promise))
    return is_possible(slots_after(open_slots(game, by), promise))


@frame(inside=None)
class Trance(Undisturbed):
    """A question about the future, whose answer is a promise (TRU-2)."""

    asker: Faction
    card: Card
    query: Query

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.query.target)

    @action
    def answer(self, game: Game, by: Faction, yes: bool) -> None:
        require(can_keep(game, Promise(self.query, yes)), Refusal.BREAKS_A_PROMISE)
        game.promises.append(Promise(self.query, yes))
        game.log.announce(Answered(self.query, yes))
        game.stack.finish()
        discard(game, self.asker, Cards.of(self.card), shown=True)


def ask_fact(game: Game, by: Faction, card: Card, query: Query) -> None:
    check_interruption(game)
    game.log.announce(Answered(query, is_true(game, query)))
    discard(game, by, Cards.of(card), shown=True)


def ask_intention(game: Game, by: Faction, card: Card, query: Query) -> None:
    check_interruption(game)
    require(len(game.promises) < MOST_PROMISES, Refusal.OVER_THE_LIMIT)
    game.stack.push(Trance(by, card, query))


def truthtrances(game: Game, by: Faction) -> Cards:
    return unreserved(game, by) & TRUTHTRANCES


def others(game: Game, by: Faction) -> Factions:
    return game.table.seated.minus(by)


def cards_in_play(game: Game) -> Cards:
    return game.table.cards


def kinds(game: Game) -> Kinds:
    return kinds_among(game.table.cards)


def leaders_in_play(game: Game) -> Leaders:
    found = Leaders.none()
    for faction in game.table.seated:
        found |= LEADERS_OF[faction]
    return found.plus(AUDITOR) if CHOAM in game.table.seated and game.table.advanced else found


def traitor_cards(game: Game) -> Leaders:
    return leaders_in_play(game).plus(HERO_TRAITOR) if game.table.ix_cards else leaders_in_play(game)


def discs(game: Game) -> Leaders:
    has_duke = bool(game.table.seated & Factions.of(ECAZ, MORITANI))
    return leaders_in_play(game).plus(DUKE_VIDAL) if has_duke else leaders_in_play(game)


def predictable(game: Game, by: Faction) -> Factions:
    return others(game, BENE_GESSERIT) if BENE_GESSERIT in others(game, by) else NOBODY


def planners(game: Game, by: Faction) -> Factions:
    found = NOBODY
    for faction in game.battle.sides.minus(by):
        if is_planning(game, faction):
            found = found.plus(faction)
    return found


def shippers(game: Game, by: Faction) -> Factions:
    return others(game, by) - game.traffic.shipped if game.phase is Phase.SHIPMENT else NOBODY


def territories() -> Territories:
    return Territories.all()


@anytime(card=truthtrances, faction=others, named=cards_in_play)
def ask_card(game: Game, by: Faction, card: Card, faction: Faction, named: Card) -> None:
    ask_fact(game, by, card, Query(faction, Topic.HOLDS_CARD, card=named))


@anytime(card=truthtrances, faction=others, kind=kinds)
def ask_kind(game: Game, by: Faction, card: Card, faction: Faction, kind: Kind) -> None:
    ask_fact(game, by, card, Query(faction, Topic.HOLDS_KIND, kind=kind))


@anytime(card=truthtrances, faction=others, suspect=traitor_cards)
def ask_traitor(game: Game, by: Faction, card: Card, faction: Faction, suspect: Leader) -> None:
    ask_fact(game, by, card, Query(faction, Topic.HOLDS_TRAITOR, leader=suspect))


@anytime(card=truthtrances, faction=others)
def ask_spice(game: Game, by: Faction, card: Card, faction: Faction, least: Number) -> None:
    ask_fact(game, by, card, Query(faction, Topic.HAS_SPICE, number=least))


@anytime(card=truthtrances, faction=predictable)
def ask_predicted_faction(game: Game, by: Faction, card: Card, faction: Faction) -> None:
    ask_fact(game, by, card, Query(BENE_GESSERIT, Topic.PREDICTED_FACTION, faction=faction))


@anytime(card=truthtrances)
def ask_predicted_turn(game: Game, by: Faction, card: Card, turn: Turn) -> None:
    require(BENE_GESSERIT in others(game, by), Refusal.NO_SUCH_USE)
    ask_fact(game, by, card, Query(BENE_GESSERIT, Topic.PREDICTED_BY_TURN, number=turn))


@anytime(card=truthtrances, faction=planners, kind=kinds)
def ask_will_play(game: Game, by: Faction, card: Card, faction: Faction, kind: Kind) -> None:
    ask_intention(game, by, card, Query(faction, Topic.WILL_PLAY, kind=kind))


@anytime(card=truthtrances, faction=planners, suspect=discs)
def ask_will_lead_with(game: Game, by: Faction, card: Card, faction: Faction, suspect: Leader) -> None:
    ask_intention(game, by, card, Query(faction, Topic.WILL_LEAD_WITH, leader=suspect))


@anytime(card=truthtrances, faction=planners)
def ask_will_dial(game: Game, by: Faction, card: Card, faction: Faction, least: Number) -> None:
    ask_intention(game, by, card, Query(faction, Topic.WILL_DIAL, number=least))


@anytime(card=truthtrances, faction=shippers, territory=territories)
def ask_will_ship_to(game: Game, by: Faction, card: Card, faction: Faction, territory: Territory) -> None:
    ask_intention(game, by, card, Query(faction, Topic.WILL_SHIP_TO, territory=territory))


@anytime(card=truthtrances, faction=shippers)
def ask_will_ship(game: Game, by: Faction, card: Card, faction: Faction, least: Number) -> None:
    ask_intention(game, by, card, Query(faction, Topic.WILL_SHIP, number=least))
