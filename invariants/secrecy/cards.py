"""Treachery cards: Bidding, Karama, Kull Wahad, Semuta Drug, Ghola and Truthtrance."""

from dune_model.game.cards import ghola, karama, semuta, truthtrance
from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.conversion import Conversion
from dune_model.game.cards.kull import KullCounter, KullOffer
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.cards.special import Opportunity, SpecialKarama
from dune_model.game.cards.truthtrance import Trance
from dune_model.game.choices import OF_KIND, Kind, Promise
from dune_model.game.components import (
    CHOAM,
    COPIES,
    EMPEROR,
    HARKONNEN,
    KARAMAS,
    KULL_WAHAD,
    SEMUTA_DRUG,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.deck import Drawing
from dune_model.game.discards import FreshDiscard
from dune_model.game.factions import choam, emperor
from dune_model.game.factions import harkonnen as harkonnens
from dune_model.game.factions.atreides import Foresight, ForesightOffer, Peek
from dune_model.game.factions.choam import CashIn
from dune_model.game.factions.emperor import Resurrection
from dune_model.game.factions.guild import StopOffer
from dune_model.game.factions.harkonnen import BonusDraw, Exchange, Swapping
from dune_model.game.phases import worms
from dune_model.game.phases.bidding import Bidding, Dealing, Delivery, Payment
from dune_model.game.phases.shipment import Shipping
from dune_model.game.phases.turn import PhaseEnds
from dune_model.game.promises import can_part_with
from dune_model.game.roster import Leader
from dune_model.game.rulings import KullConversion, KullCounterRuling, KullCustody
from dune_model.game.state import Game, Phase
from dune_model.game.windows import Ability, Advantage, Favour, KaramaTarget, Offer, Window
from dune_model.invariants.secrecy.policy import ACTOR, EVERYONE, NOBODY, POLICY, atreides, harkonnen, open_move, public
from dune_model.invariants.terms import can_play_karama, free_cards, funds, is_fenced
from dune_model.spec import known
from dune_model.spec.steps import Function


def only_choam() -> Factions:
    return Factions.of(CHOAM)


def only_the_emperor() -> Factions:
    return Factions.of(EMPEROR)


def both_sides_of_the_exchange(frame: Swapping) -> Factions:
    return Factions.of(HARKONNEN, frame.victim)


def its_maker(frame: KaramaAttempt | FreshDiscard) -> Factions:
    return Factions.of(frame.by)


def semuta_holder(frame: SemutaChoice) -> Factions:
    return Factions.of(frame.holder)


def the_buyer(game: Game) -> Factions:
    return Factions.of(known(game.auction.leader))


# The frames

POLICY.label(Dealing, "left", to=EVERYONE, rule="INF-11")
POLICY.label(Bidding, "turn", to=EVERYONE, rule="INF-1")
POLICY.label(Window, "passed", to=EVERYONE, rule="INF-1")
POLICY.label(Ability, "owner", "cancelled", to=EVERYONE, rule="INF-3")
POLICY.label(KaramaAttempt, "by", "use", "converted", "kull_due", "conversion_due", to=EVERYONE, rule="SEE-4")
POLICY.label(KaramaAttempt, "card", to=its_maker, rule="SEE-4")
POLICY.label(KullOffer, "target", to=EVERYONE, rule="SEE-4")
POLICY.label(KullCounter, "target", to=EVERYONE, rule="SEE-4")
public(Offer, "holder", "INF-1")
public(Opportunity, "owner", "INF-1")
public(Advantage, "purpose", "INF-3")
public(Favour, "purpose", "INF-3")
public(SpecialKarama, "owner played", "SEE-4")
public(Foresight, "target", "SEE-4")
public(worms.Summons, "territory spares_ally", "SEE-4")
public(Resurrection, "group", "SEE-4")
POLICY.label(Resurrection, "leader", to=only_the_emperor, rule="INF-32")
public(Exchange, "victim count", "SEE-9")
public(Swapping, "victim count taken", "SEE-9")
public(Trance, "asker card query", "SEE-12")
POLICY.label(CashIn, "cards", to=only_choam, rule="INF-32")
POLICY.label(FreshDiscard, "by", "shown", to=EVERYONE, rule="SEE-33")
POLICY.label(FreshDiscard, "cards", to=its_maker, rule="SEE-33")
POLICY.label(SemutaChoice, "holder", to=EVERYONE, rule="SEE-19")
POLICY.label(SemutaChoice, "cards", to=semuta_holder, rule="SEE-19")


@POLICY.fact(to=EVERYONE, rule="SEE-33", of=FreshDiscard)
def batch_size(frame: FreshDiscard) -> int:
    return len(frame.cards)


@POLICY.fact(to=EVERYONE, rule="SEE-33", of=FreshDiscard)
def shown_cards(frame: FreshDiscard) -> Cards:
    return frame.cards if frame.shown else Cards.none()


# The moves, and what making one attests

KARAMA_PLAYS = (
    *(karama.cancel, Bidding.buy_with_karama, Payment.pay_with_karama, Shipping.ship_with_karama),
    *(ForesightOffer.foresee_plan, emperor.resurrect_forces, worms.summon_worm),
    *(StopOffer.stop_shipment, harkonnens.exchange_cards),
)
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

POLICY.declines(Window.pass_, Offer.pass_, Bidding.pass_)
POLICY.argument(Drawing.draw, "card", to=NOBODY, rule="INF-10")
POLICY.argument(Bidding.bid, "amount", to=EVERYONE, rule="INF-15")
POLICY.argument(choam.cash_in, "card", "cards", to=ACTOR, rule="INF-32")
POLICY.argument(SemutaChoice.take, "card", to=ACTOR, rule="SEE-19")
POLICY.argument(emperor.resurrect_leader, "card", "leader", to=ACTOR, rule="INF-32")
POLICY.argument(Swapping.take_blind, "card", to=both_sides_of_the_exchange, rule="SEE-9")
POLICY.argument(Swapping.give_back, "cards", to=both_sides_of_the_exchange, rule="SEE-9")
open_move(harkonnens.exchange_cards, "faction count", "SEE-9")
open_move(ForesightOffer.foresee_plan, "faction", "SEE-4")
open_move(emperor.resurrect_forces, "regular elite", "SEE-4")
open_move(worms.summon_worm, "territory spares_ally", "SEE-4")
open_move(ghola.ghola_forces, "regular elite", "INF-2")
open_move(ghola.ghola_leader, "leader", "INF-24")
open_move(Trance.answer, "yes", "SEE-12")
for _question, _arguments in QUESTIONS.items():
    open_move(_question, f"card {_arguments}", "SEE-12")
for _play in KARAMA_PLAYS:
    POLICY.argument(_play, "card", to=ACTOR, rule="SEE-4")


@POLICY.attests(Bidding.bid, rule="INF-15")
def can_back_the_bid(game: Game, by: Faction, amount: int) -> bool:
    return amount <= funds(game, by) or (can_play_karama(game, by) and not is_fenced(game, by))


@POLICY.attests(Payment.pay_spice, rule="INF-6")
def can_pay(game: Game, by: Faction) -> bool:
    return game.auction.bid <= funds(game, by)


@POLICY.attests(Payment.default, rule="SEE-34")
def cannot_settle(game: Game, by: Faction) -> bool:
    return not can_pay(game, by) and not can_play_karama(game, by)


def answers_with_the_same_card(game: Game, by: Faction, card: Card) -> bool:
    if game.rulings.kull_counter is not KullCounterRuling.SAME_KARAMA or not game.stack.top_is(KullCounter):
        return False
    return card is game.stack.parent(KaramaAttempt).card and card in game.hands[by]


@POLICY.attests(*(play for play in KARAMA_PLAYS if play is not karama.cancel), rule="SEE-4")
def holds_that_card(game: Game, by: Faction, card: Card) -> bool:
    return card in free_cards(game, by) and can_part_with(game, by, Cards.of(card))


@POLICY.attests(karama.cancel, rule="SEE-4")
def can_answer_with_that_card(game: Game, by: Faction, card: Card) -> bool:
    is_held = card in free_cards(game, by) or answers_with_the_same_card(game, by, card)
    return is_held and can_part_with(game, by, Cards.of(card))


@POLICY.attests(emperor.resurrect_leader, rule="SEE-4")
def holds_a_karama_for_that_leader(game: Game, by: Faction, card: Card, leader: Leader) -> bool:
    return card in free_cards(game, by) and leader in game.courts[by].dead


@POLICY.attests(Swapping.give_back, rule="SEE-9")
def holds_what_it_gives(game: Game, by: Faction, cards: Cards) -> bool:
    return cards <= free_cards(game, by)


@POLICY.attests(ghola.ghola_forces, rule="SEE-4")
def holds_ghola(game: Game, by: Faction) -> bool:
    return Card.TLEILAXU_GHOLA in free_cards(game, by)


@POLICY.attests(ghola.ghola_leader, rule="SEE-4")
def holds_ghola_for_that_leader(game: Game, by: Faction, leader: Leader | None) -> bool:
    return holds_ghola(game, by) and (leader is None or leader in game.courts[by].dead)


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


@POLICY.attests(semuta.play_semuta, rule="SEE-19")
def holds_semuta(game: Game, by: Faction) -> bool:
    return SEMUTA_DRUG in free_cards(game, by)


@POLICY.attests(SemutaChoice.take, rule="SEE-19")
def is_in_the_batch(frame: SemutaChoice, card: Card) -> bool:
    return card in frame.cards


# What steps release


@POLICY.releases(*KARAMA_PLAYS, to=EVERYONE, rule="SEE-4")
def is_a_printed_karama(card: Card) -> bool:
    return card in KARAMAS


@POLICY.releases(karama.resume, to=EVERYONE, rule="SEE-34")
def card_is_still_held(frame: KaramaAttempt, game: Game) -> bool:
    return frame.card in game.hands[frame.by]


@POLICY.releases(karama.resume, to=EVERYONE, rule="SEE-34")
def leader_is_still_dead(game: Game) -> bool:
    return game.stack.parent_is(Resurrection) and game.stack.parent(Resurrection).leader in game.courts[EMPEROR].dead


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
    return not frame.cancelled and holds_kull(game, CHOAM)


@POLICY.releases(Window.close, on=Peek, to=atreides, rule="SEE-17")
def peeked_lot(frame: Peek, game: Game) -> Card | None:
    return None if frame.cancelled else game.lot


@POLICY.releases(Delivery.resume, to=the_buyer, rule="SEE-5")
def bought_lot(game: Game) -> Card | None:
    return game.lot


@POLICY.releases(Drawing.draw, on=BonusDraw, to=harkonnen, rule="SEE-5")
def bonus_card(card: Card) -> Card:
    return card


@POLICY.releases(SpecialKarama.resume, on=CashIn, to=EVERYONE, rule="SEE-33")
def number_cashed_in(frame: CashIn, game: Game) -> int:
    return len(frame.cards & free_cards(game, CHOAM)) if frame.played else 0


@POLICY.releases(semuta.play_semuta, to=ACTOR, rule="SEE-19")
def claimed_batch(frame: FreshDiscard) -> Cards:
    return frame.cards


@POLICY.releases(SpecialKarama.resume, on=Resurrection, to=EVERYONE, rule="INF-24")
def resurrected_leader(frame: Resurrection, game: Game) -> Leader | None:
    return frame.leader if frame.played and frame.leader in game.courts[EMPEROR].dead else None


@POLICY.releases(PhaseEnds.resume, to=EVERYONE, rule="INF-9")
def hand_size_as_bidding_opens(game: Game, owner: Faction) -> int:
    return len(game.hands[owner]) if game.phase is Phase.CHARITY else 0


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
