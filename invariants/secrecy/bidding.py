"""The Bidding phase."""

from dune_model.game.choices import just
from dune_model.game.components import (
    HARKONNEN,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.deck import Drawing
from dune_model.game.factions import harkonnen as harkonnens
from dune_model.game.factions.harkonnen import BonusDraw, DivertedBonus, Exchange, Swapping
from dune_model.game.factions.lot_peek import LotLook, Peek
from dune_model.game.modules import World
from dune_model.game.phases.bidding import Bidding, Dealing, Delivery, Payment
from dune_model.game.phases.hand_limits import Shedding
from dune_model.game.records.bidding import Auction, Origin
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.invariants.secrecy.policy import (
    ACTOR,
    EVERYONE,
    NOBODY,
    POLICY,
    atreides,
    ecaz,
    open_move,
    public,
    richese,
)
from dune_model.invariants.terms import can_play_karama, free_cards, funds, has_free_slot, is_fenced, poison_income
from dune_model.spec import known


def both_sides_of_the_exchange(frame: Swapping) -> Factions:
    return Factions.of(HARKONNEN, frame.victim)


def its_taker(frame: BonusDraw) -> Factions:
    return Factions.of(frame.to)


def the_buyer(game: Game) -> Factions:
    return Factions.of(known(game.auction.leader))


POLICY.label(Dealing, "left", to=EVERYONE, rule="INF-11")
POLICY.label(Bidding, "turn", to=EVERYONE, rule="INF-1")
public(Exchange, "victim count", "SEE-9")
public(Swapping, "victim count taken", "SEE-9")
POLICY.argument(Bidding.bid, "amount", to=EVERYONE, rule="INF-15")
POLICY.argument(Swapping.take_blind, "card", to=both_sides_of_the_exchange, rule="SEE-9")
POLICY.argument(Swapping.give_back, "cards", to=both_sides_of_the_exchange, rule="SEE-9")
open_move(harkonnens.exchange_cards, "faction count", "SEE-9")


@POLICY.attests(Bidding.bid, rule="INF-15")
def can_back_the_bid(game: Game, by: Faction, amount: int) -> bool:
    has_karama = game.auction.origin is Origin.ROW and can_play_karama(game, by)
    return amount <= funds(game, by) or (has_karama and not is_fenced(game, by))


@POLICY.attests(Payment.pay_spice, rule="INF-6")
def can_pay(game: Game, by: Faction) -> bool:
    return game.auction.bid <= funds(game, by)


@POLICY.attests(Payment.default, rule="SEE-34")
def defaulter_cannot_pay(game: Game, by: Faction) -> bool:
    return not can_pay(game, by)


@POLICY.attests(Payment.default, rule="SEE-34")
def defaulter_has_no_karama(game: Game, by: Faction) -> bool:
    return not can_play_karama(game, by)


@POLICY.attests(Swapping.give_back, rule="SEE-9")
def holds_what_it_gives(game: Game, by: Faction, cards: Cards) -> bool:
    return cards <= free_cards(game, by)


@POLICY.releases(Window.close, on=Peek, to=atreides, rule="SEE-17")
def peeked_lot(frame: Peek, game: Game) -> Card | None:
    return None if frame.cancelled else game.lot


@POLICY.releases(Delivery.resume, to=the_buyer, rule="SEE-5")
def bought_lot(game: Game) -> Card | None:
    return game.lot


@POLICY.releases(Drawing.draw, on=BonusDraw, to=its_taker, rule="SEE-5")
def bonus_card(card: Card) -> Card:
    return card


POLICY.label(Auction, "opener", "leader", "bid", "passed", "defaulted", "peeked", to=EVERYONE, rule="INF-15")
public(Auction, "origin method last onlooker row_due cache_lot_is_last technology_used sifter purchase_due", "INF-1")


def who_has_seen_it(game: Game) -> Factions:
    """SEE-17, INF-14."""
    seen = atreides() if game.auction.peeked else Factions.none()
    onlooker = game.auction.onlooker
    if onlooker is not None:
        seen = seen.plus(onlooker)
    return seen | richese() if game.auction.origin is Origin.BLACK_MARKET else seen


POLICY.label(Game, "row", to=NOBODY, rule="INF-11")
POLICY.label(Game, "lot", to=who_has_seen_it, rule="SEE-17")
POLICY.declines(Bidding.pass_)


# Homeworlds


def occupier_of_caladan(game: Game) -> Factions:
    return Factions.of(known(game.board.occupier[World.CALADAN]))


@POLICY.releases(LotLook.resume, to=occupier_of_caladan, rule="SEE-17")
def glimpsed_lot(game: Game) -> Card | None:
    return game.lot


public(BonusDraw, "to", "SEE-5")
open_move(DivertedBonus.assign_bonus, "faction", "SEE-5")
public(Shedding, "holder", "INF-1")
POLICY.argument(Shedding.shed, "card", to=ACTOR, rule="SEE-33")


@POLICY.attests(Shedding.shed, rule="SEE-33")
def discards_down(game: Game, by: Faction, card: Card | None) -> bool:
    return has_free_slot(game, by) if card is None else card in game.hands[by] and not has_free_slot(game, by)


@POLICY.releases(Shedding.shed, to=EVERYONE, rule="SEE-33")
def number_shed(card: Card | None) -> int:
    return len(just(card))


@POLICY.releases(Shedding.shed, to=ecaz, rule="INF-31")
def poison_shed(game: Game, card: Card | None) -> int:
    return poison_income(game, just(card))
