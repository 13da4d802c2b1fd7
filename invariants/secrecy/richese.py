"""Richese's auctions and cache, and the cache cards that move other cards."""

from dune_model.game.cards import gifts, nullentropy_box
from dune_model.game.cards.gifts import DISTRANS
from dune_model.game.cards.nullentropy_box import BOX, Rummaging
from dune_model.game.components import RICHESE, Card, Cards, Faction, Factions
from dune_model.game.factions import richese_lots
from dune_model.game.factions.cache_purchase import CachePurchase, buy_from_cache
from dune_model.game.factions.richese_lots import Announcing, ChoosingMethod, Picking
from dune_model.game.hands import has_spare_room
from dune_model.game.modules import World
from dune_model.game.phases.lots import Declaration
from dune_model.game.phases.sapho_bid import bid_with_sapho
from dune_model.game.phases.silent_auction import Sealing
from dune_model.game.promises import can_part_with, can_spend
from dune_model.game.records.bidding import Backroom, Origin
from dune_model.game.state import Game
from dune_model.invariants.secrecy.cards import holds_that_card, karama_plays, sapho_plays
from dune_model.invariants.secrecy.policy import ACTOR, EVERYONE, OWNER, POLICY, open_move, public, richese
from dune_model.invariants.terms import free_cards, funds
from dune_model.spec import Fixed, known

# The Black Market and the cache lot

POLICY.label(Backroom, "cache", to=richese, rule="INF-13")
public(Declaration, "card_sold", "INF-15")
public(Picking, "picker", "INF-1")
POLICY.argument(richese_lots.offer_card, "card", to=ACTOR, rule="INF-14")
POLICY.declines(richese_lots.pass_)
open_move(richese_lots.offer_card, "method", "INF-15")
open_move(Announcing.announce_lot, "first", "INF-15")
open_move(Picking.pick_lot, "card", "SEE-20")
open_move(ChoosingMethod.choose_method, "method", "SEE-20")


@POLICY.attests(richese_lots.offer_card, rule="INF-14")
def holds_what_it_offers(game: Game, by: Faction, card: Card) -> bool:
    return card in free_cards(game, by)


@POLICY.fact(to=EVERYONE, rule="INF-13")
def cache_size(game: Game) -> int:
    return len(game.backroom.cache)


@POLICY.fact(to=EVERYONE, rule="SEE-20")
def face_up_lot(game: Game) -> Card | None:
    return game.lot if game.auction.origin is Origin.CACHE else None


def occupier_of_richese(game: Game) -> Factions:
    occupier = game.board.occupier[World.RICHESE]
    return Factions.none() if occupier is None else Factions.of(occupier)


@POLICY.fact(to=occupier_of_richese, rule="INF-13")
def cache_to_pick_from(game: Game) -> Cards:
    return game.backroom.cache if game.stack.top_is(Picking) else Cards.none()


@POLICY.releases(richese_lots.open_cache, to=occupier_of_richese, rule="INF-13")
def opened_cache(game: Game) -> Cards:
    return game.backroom.cache


@POLICY.attests(Picking.pick_lot, rule="SEE-20")
def is_in_the_cache(game: Game, card: Card) -> bool:
    return card in game.backroom.cache


# The Silent auction

POLICY.label(Backroom, "sealed_bids", to=OWNER, rule="INF-16")
POLICY.argument(Sealing.seal_bid, "amount", to=ACTOR, rule="INF-16")


@POLICY.attests(Sealing.seal_bid, rule="INF-16")
def can_back_the_sealed_bid(game: Game, by: Faction, amount: int) -> bool:
    return amount <= funds(game, by)


@POLICY.releases(Sealing.show_bids, to=EVERYONE, rule="SEE-21")
def all_the_bids(game: Game) -> Fixed[Faction, int]:
    return Fixed({faction: game.backroom.sealed_bids[faction] for faction in Faction})


# The special Karama


def can_buy_that_card(game: Game, by: Faction, card: Card, wanted: Card) -> bool:
    return holds_that_card(game, by, card) and wanted in game.backroom.cache and can_spend(game, by, 3)


POLICY.label(CachePurchase, "wanted", to=richese, rule="INF-32")
POLICY.argument(buy_from_cache, "wanted", to=ACTOR, rule="INF-32")
karama_plays(buy_from_cache, attests=can_buy_that_card)


# Distrans, and Richese's gift

POLICY.argument(gifts.play_distrans, "card", to=ACTOR, rule="SEE-10")
POLICY.argument(gifts.give_card, "card", to=ACTOR, rule="SEE-10")
open_move(gifts.play_distrans, "faction", "SEE-10")


def the_addressee(faction: Faction) -> Factions:
    return Factions.of(faction)


def richeses_ally(game: Game) -> Factions:
    return Factions.of(known(game.board.ally[RICHESE]))


@POLICY.attests(gifts.play_distrans, rule="SEE-4")
def holds_distrans_and_that_card(game: Game, by: Faction, card: Card) -> bool:
    cards = Cards.of(card, DISTRANS)
    return cards <= free_cards(game, by) and can_part_with(game, by, cards)


@POLICY.releases(gifts.play_distrans, to=EVERYONE, rule="SEE-34")
def addressee_has_room(game: Game, faction: Faction) -> bool:
    return has_spare_room(game, faction)


@POLICY.releases(gifts.play_distrans, to=the_addressee, rule="SEE-10")
def card_sent(game: Game, card: Card, faction: Faction) -> Card | None:
    return card if has_spare_room(game, faction) else None


@POLICY.attests(gifts.give_card, rule="SEE-10")
def holds_its_gift(game: Game, by: Faction, card: Card) -> bool:
    return holds_that_card(game, by, card)


@POLICY.releases(gifts.give_card, to=EVERYONE, rule="SEE-34")
def ally_has_room(game: Game) -> bool:
    return has_spare_room(game, known(game.board.ally[RICHESE]))


@POLICY.releases(gifts.give_card, to=richeses_ally, rule="SEE-10")
def card_given(game: Game, card: Card) -> Card | None:
    return card if ally_has_room(game) else None


# Nullentropy Box, and Juice of Sapho

public(Rummaging, "holder", "SEE-4")
POLICY.argument(Rummaging.take_from_pile, "card", to=ACTOR, rule="SEE-18")


@POLICY.attests(nullentropy_box.open_box, rule="SEE-4")
def holds_the_box_and_its_price(game: Game, by: Faction) -> bool:
    return BOX in free_cards(game, by) and can_spend(game, by, 2)


@POLICY.releases(nullentropy_box.open_box, to=ACTOR, rule="SEE-18")
def opened_pile(game: Game) -> Cards:
    return game.discard


@POLICY.fact(to=OWNER, rule="SEE-18")
def pile_to_take_from(game: Game, owner: Faction) -> Cards:
    is_open = game.stack.top_is(Rummaging) and game.stack.top(Rummaging).holder is owner
    return game.discard if is_open else Cards.none()


@POLICY.attests(Rummaging.take_from_pile, rule="SEE-18")
def is_in_the_pile(game: Game, card: Card) -> bool:
    return card in game.discard


open_move(bid_with_sapho, "first", "SEE-4")
sapho_plays(bid_with_sapho)
