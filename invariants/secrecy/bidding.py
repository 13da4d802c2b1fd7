"""The Bidding phase."""

from dune_model.game.components import (
    HARKONNEN,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.deck import Drawing
from dune_model.game.factions import harkonnen as harkonnens
from dune_model.game.factions.harkonnen import BonusDraw, Exchange, Swapping
from dune_model.game.factions.lot_peek import Peek
from dune_model.game.phases.bidding import Bidding, Dealing, Delivery, Payment
from dune_model.game.records.bidding import Auction, Backroom
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.invariants.secrecy.policy import (
    EVERYONE,
    NOBODY,
    POLICY,
    atreides,
    harkonnen,
    open_move,
    public,
    richese,
)
from dune_model.invariants.terms import can_play_karama, free_cards, funds, is_fenced
from dune_model.spec import known


def both_sides_of_the_exchange(frame: Swapping) -> Factions:
    return Factions.of(HARKONNEN, frame.victim)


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
    return amount <= funds(game, by) or (can_play_karama(game, by) and not is_fenced(game, by))


@POLICY.attests(Payment.pay_spice, rule="INF-6")
def can_pay(game: Game, by: Faction) -> bool:
    return game.auction.bid <= funds(game, by)


@POLICY.attests(Payment.default, rule="SEE-34")
def cannot_settle(game: Game, by: Faction) -> bool:
    return not can_pay(game, by) and not can_play_karama(game, by)


@POLICY.attests(Swapping.give_back, rule="SEE-9")
def holds_what_it_gives(game: Game, by: Faction, cards: Cards) -> bool:
    return cards <= free_cards(game, by)


@POLICY.releases(Window.close, on=Peek, to=atreides, rule="SEE-17")
def peeked_lot(frame: Peek, game: Game) -> Card | None:
    return None if frame.cancelled else game.lot


@POLICY.releases(Delivery.resume, to=the_buyer, rule="SEE-5")
def bought_lot(game: Game) -> Card | None:
    return game.lot


@POLICY.releases(Drawing.draw, on=BonusDraw, to=harkonnen, rule="SEE-5")
def bonus_card(card: Card) -> Card:
    return card


POLICY.label(Auction, "opener", "leader", "bid", "passed", "defaulted", "peeked", to=EVERYONE, rule="INF-15")


def atreides_once_it_looked(game: Game) -> Factions:
    return atreides() if game.auction.peeked else Factions.none()


POLICY.label(Game, "row", to=NOBODY, rule="INF-11")
POLICY.label(Game, "lot", to=atreides_once_it_looked, rule="SEE-17")


POLICY.label(Backroom, "cache", to=richese, rule="INF-13")
POLICY.declines(Bidding.pass_)
POLICY.label(Backroom, "fresh", to=NOBODY, rule="INF-12")
