"""Karama, Kull Wahad, CHOAM's other Worthless powers, and Truthtrance."""

from dune_model.game.cards import karama, truthtrance
from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.conversion import Conversion
from dune_model.game.cards.draws import DrawingCard
from dune_model.game.cards.kull import KullCounter, KullOffer
from dune_model.game.cards.sapho import SAPHO
from dune_model.game.cards.special import Opportunity, SpecialKarama
from dune_model.game.cards.truthtrance import Trance
from dune_model.game.cards.worthless import PowerDeclared, WorthlessPower
from dune_model.game.choices import OF_KIND, Kind, Promise
from dune_model.game.components import (
    CHOAM,
    COPIES,
    KARAMAS,
    KULL_WAHAD,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.deck import Drawing
from dune_model.game.factions import choam, emperor
from dune_model.game.factions import harkonnen as harkonnens
from dune_model.game.factions.atreides import Foresight, ForesightOffer
from dune_model.game.factions.choam import CashIn
from dune_model.game.factions.guild import StopOffer
from dune_model.game.phases import worms
from dune_model.game.phases.bidding import Bidding, Payment
from dune_model.game.phases.shipment import Shipping
from dune_model.game.promises import can_part_with
from dune_model.game.roster import Leader
from dune_model.game.rulings import KullConversion, KullCounterRuling, KullCustody
from dune_model.game.state import Game
from dune_model.game.windows import Ability, Advantage, Favour, KaramaTarget, Offer, Window
from dune_model.invariants.secrecy.policy import (
    ACTOR,
    EVERYONE,
    NOBODY,
    POLICY,
    ecaz,
    open_move,
    public,
)
from dune_model.invariants.terms import free_cards, poison_income
from dune_model.spec.steps import Function


def only_choam() -> Factions:
    return Factions.of(CHOAM)


def its_maker(frame: KaramaAttempt) -> Factions:
    return Factions.of(frame.by)


# The frames

POLICY.label(Window, "passed", to=EVERYONE, rule="INF-1")
POLICY.label(Ability, "owner", "cancelled", to=EVERYONE, rule="INF-3")
POLICY.label(KaramaAttempt, "by", "use", "converted", "kull_due", "conversion_due", to=EVERYONE, rule="SEE-4")
POLICY.label(KaramaAttempt, "card", to=its_maker, rule="SEE-4")
public(KaramaAttempt, "number", "SEE-4")
POLICY.label(KullOffer, "target", to=EVERYONE, rule="SEE-4")
POLICY.label(KullCounter, "target", to=EVERYONE, rule="SEE-4")
public(Offer, "holder", "INF-1")
public(Opportunity, "owner", "INF-1")
public(Advantage, "purpose", "INF-3")
public(Favour, "purpose", "INF-3")
public(SpecialKarama, "owner played", "SEE-4")
public(Foresight, "target", "SEE-4")
public(worms.Summons, "territory spares_ally", "SEE-4")
public(Trance, "asker card query", "SEE-12")
POLICY.label(CashIn, "cards", to=only_choam, rule="INF-32")


# The moves, and what making one attests

QUESTIONS: dict[Function, str] = {
    truthtrance.ask_card: "faction named",
    truthtrance.ask_kind: "faction kind",
    truthtrance.ask_traitor: "faction suspect",
    truthtrance.ask_spice: "faction least",
    truthtrance.ask_predicted_faction: "faction",
    truthtrance.ask_predicted_turn: "turn",
    truthtrance.ask_will_play: "faction kind",
    truthtrance.ask_will_lead_with: "faction suspect",
    truthtrance.ask_will_dial: "faction least",
    truthtrance.ask_will_ship_to: "faction territory",
    truthtrance.ask_will_ship: "faction least",
}

POLICY.declines(Window.pass_, Offer.pass_)
POLICY.argument(Drawing.draw, "card", to=NOBODY, rule="INF-10")
POLICY.argument(choam.cash_in, "card", "cards", to=ACTOR, rule="INF-32")
open_move(ForesightOffer.foresee_plan, "faction", "SEE-4")
open_move(worms.summon_worm, "territory spares_ally", "SEE-4")
open_move(Trance.answer, "yes", "SEE-12")
for _question, _arguments in QUESTIONS.items():
    open_move(_question, f"card {_arguments}", "SEE-12")


def answers_with_the_same_card(game: Game, by: Faction, card: Card) -> bool:
    if not game.stack.top_is(KullCounter) or game.rulings.kull_counter is not KullCounterRuling.SAME_KARAMA:
        return False
    return card is game.stack.parent(KaramaAttempt).card and card in game.hands[by]


def holds_that_card(game: Game, by: Faction, card: Card) -> bool:
    return card in free_cards(game, by) and can_part_with(game, by, Cards.of(card))


def can_answer_with_that_card(game: Game, by: Faction, card: Card) -> bool:
    is_held = card in free_cards(game, by) or answers_with_the_same_card(game, by, card)
    return is_held and can_part_with(game, by, Cards.of(card))


@POLICY.attests(*QUESTIONS, rule="SEE-4")
def holds_that_truthtrance(game: Game, by: Faction, card: Card) -> bool:
    return card in free_cards(game, by)


@POLICY.attests(Trance.answer, rule="SEE-12")
def can_keep_that_promise(frame: Trance, game: Game, yes: bool) -> bool:
    return truthtrance.can_keep(game, Promise(frame.query, yes))


@POLICY.attests(choam.cash_in, rule="SEE-4")
def holds_those_cards(game: Game, by: Faction, card: Card, cards: Cards) -> bool:
    return cards.plus(card) <= free_cards(game, by) and can_part_with(game, by, cards)


@POLICY.attests(KullOffer.declare_kull, rule="SEE-4")
def holds_kull(game: Game, by: Faction) -> bool:
    return KULL_WAHAD in free_cards(game, by)


@POLICY.attests(KullOffer.declare_kull, rule="SEE-34")
def kull_breaks_no_promise(game: Game) -> bool:
    """After promising a Worthless card, CHOAM can spare Kull Wahad only if it holds another."""
    return can_part_with(game, CHOAM, Cards.of(KULL_WAHAD))


# What steps release


def is_a_printed_karama(card: Card) -> bool:
    return card in KARAMAS


@POLICY.releases(karama.resume, to=EVERYONE, rule="SEE-34")
def card_is_still_held(frame: KaramaAttempt, game: Game) -> bool:
    return frame.card in game.hands[frame.by]


@POLICY.releases(karama.resume, to=EVERYONE, rule="SEE-4")
def spent_card(frame: KaramaAttempt, game: Game) -> Card | None:
    if frame.by not in game.karama_blocked:
        unopposed = not frame.kull_due and not frame.conversion_due
        is_spent = unopposed and game.stack.parent(KaramaTarget).accepts_karama(game, frame.by)
    elif frame.converted:
        is_spent = game.rulings.kull_conversion is KullConversion.AFTER_DISCARD
    else:
        is_spent = game.rulings.kull_custody is KullCustody.DISCARD
    return frame.card if is_spent and card_is_still_held(frame, game) else None


@POLICY.releases(Window.close, on=Conversion, to=EVERYONE, rule="SEE-4")
def cancelled_conversion(frame: Conversion, game: Game) -> Card | None:
    attempt = game.stack.parent(KaramaAttempt)
    return attempt.card if frame.cancelled and card_is_still_held(attempt, game) else None


@POLICY.releases(Window.close, on=KullCounter, to=EVERYONE, rule="SEE-34")
def declared_kull_is_still_held(frame: KullCounter, game: Game) -> bool:
    return not frame.cancelled and holds_that_card(game, CHOAM, KULL_WAHAD)


@POLICY.releases(SpecialKarama.resume, on=CashIn, to=EVERYONE, rule="SEE-33")
def number_cashed_in(frame: CashIn, game: Game) -> int:
    return len(frame.cards & free_cards(game, CHOAM)) if frame.played else 0


# Truthtrance releases the answer, and nothing about why it is so.


@POLICY.releases(truthtrance.ask_card, to=EVERYONE, rule="SEE-12")
def holds_a_card_of_that_name(game: Game, faction: Faction, named: Card) -> bool:
    return bool(game.hands[faction] & COPIES[named])


@POLICY.releases(truthtrance.ask_kind, to=EVERYONE, rule="SEE-12")
def holds_a_card_of_that_kind(game: Game, faction: Faction, kind: Kind) -> bool:
    return bool(game.hands[faction] & OF_KIND[kind])


@POLICY.releases(truthtrance.ask_traitor, to=EVERYONE, rule="SEE-12")
def holds_that_traitor(game: Game, faction: Faction, suspect: Leader) -> bool:
    return suspect in game.traitors[faction]


@POLICY.releases(truthtrance.ask_spice, to=EVERYONE, rule="SEE-12")
def has_that_much_spice(game: Game, faction: Faction, least: int) -> bool:
    return game.spice[faction] >= least


@POLICY.releases(truthtrance.ask_predicted_faction, to=EVERYONE, rule="SEE-12")
def predicted_that_faction(game: Game, faction: Faction) -> bool:
    return game.prediction.faction is faction


@POLICY.releases(truthtrance.ask_predicted_turn, to=EVERYONE, rule="SEE-12")
def predicted_by_that_turn(game: Game, turn: int) -> bool:
    return game.prediction.turn <= turn


def karama_plays(*steps: Function, attests: Function = holds_that_card) -> None:
    """Steps that attempt a Karama with their argument `card`."""
    for step in steps:
        POLICY.argument(step, "card", to=ACTOR, rule="SEE-4")
    POLICY.attests(*steps, rule="SEE-4")(attests)
    POLICY.releases(*steps, to=EVERYONE, rule="SEE-4")(is_a_printed_karama)


karama_plays(karama.cancel, attests=can_answer_with_that_card)
karama_plays(Bidding.buy_with_karama, Payment.pay_with_karama, Shipping.ship_with_karama, StopOffer.stop_shipment)
karama_plays(ForesightOffer.foresee_plan, emperor.resurrect_forces, worms.summon_worm, harkonnens.exchange_cards)


@POLICY.releases(SpecialKarama.resume, on=CashIn, to=ecaz, rule="INF-31")
def poison_cashed_in(frame: CashIn, game: Game) -> int:
    return poison_income(game, frame.cards & free_cards(game, CHOAM)) if frame.played else 0


public(WorthlessPower, "paid", "SEE-4")
public(PowerDeclared, "card", "SEE-4")


@POLICY.releases(Window.close, on=PowerDeclared, to=EVERYONE, rule="SEE-34")
def declared_card_is_still_held(frame: PowerDeclared, game: Game) -> bool:
    return not frame.cancelled and frame.card in free_cards(game, CHOAM)


def its_receiver(frame: DrawingCard) -> Factions:
    return Factions.of(frame.to)


public(DrawingCard, "to", "SEE-5")


@POLICY.releases(Drawing.draw, on=DrawingCard, to=its_receiver, rule="SEE-5")
def drawn_card(card: Card) -> Card:
    return card


def holds_sapho(game: Game, by: Faction) -> bool:
    return SAPHO in free_cards(game, by)


def sapho_plays(*steps: Function) -> None:
    """Steps that spend Juice of Sapho."""
    POLICY.attests(*steps, rule="SEE-4")(holds_sapho)
