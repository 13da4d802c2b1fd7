"""The Shipment and Movement phase."""

from dune_model.game.cards import baliset, kulon, ornithopter, sapho_shipping
from dune_model.game.components import RICHESE, Card, Faction
from dune_model.game.factions import junction, no_fields, salusa
from dune_model.game.factions import mobile_stronghold as stronghold
from dune_model.game.factions.bene_gesserit import Declaring, Flip, FlipOffer, FreeRide, FreeRideOffer, RiderLanded
from dune_model.game.factions.spice_peek import SpiceLook
from dune_model.game.fares import (
    CHEAP,
    can_ship,
    crossing_is_halved,
    fare,
    fee_from_reserves,
    promised_cargo,
)
from dune_model.game.geography import Location, Locations
from dune_model.game.phases.movement import Approach, LongMarch, Moving
from dune_model.game.phases.shipment import InTransit, Landed, Shipping
from dune_model.game.phases.shipping_order import GuildChose, GuildTiming
from dune_model.game.records.traffic import Traffic
from dune_model.game.state import Game
from dune_model.invariants.secrecy.cards import karama_plays, sapho_plays
from dune_model.invariants.secrecy.policy import (
    ACTOR,
    EVERYONE,
    POLICY,
    atreides,
    no_field_in,
    open_move,
    public,
)
from dune_model.invariants.terms import free_cards, funds

POLICY.argument(SpiceLook.look_at_spice, "spice_card", to=atreides, rule="SEE-25")
public(GuildChose, "goes_now", "INF-1")
public(Shipping, "mover", "INF-1")
public(InTransit, "shipment answers due", "INF-2")
public(Landed, "shipment", "INF-2")
public(Moving, "mover moves", "INF-1")
public(LongMarch, "march", "INF-2")
public(Approach, "march", "INF-2")
public(Declaring, "left", "INF-2")
public(FlipOffer, "at", "INF-2")
public(Flip, "at", "INF-2")
public(FreeRideOffer, "landing", "INF-2")
public(FreeRide, "to count", "INF-2")
public(RiderLanded, "to", "INF-2")
open_move(Shipping.ship, "to regular elite", "INF-2")
open_move(Shipping.ship_across, "origin to regular elite", "INF-2")
open_move(Shipping.ship_back, "origin regular elite", "INF-2")
open_move(Moving.move, "origin to regular elite", "INF-2")
open_move(Declaring.declare_fighters, "at", "INF-2")
open_move(FreeRideOffer.come_along, "to", "INF-2")


@POLICY.attests(Shipping.pass_, rule="SEE-12")
def owes_no_shipment(game: Game, by: Faction) -> bool:
    """With no promise this is true of everybody, so a pass then attests nothing."""
    return promised_cargo(game, by).least == 0


@POLICY.attests(Shipping.ship, salusa.ship_from_both, rule="INF-6")
def can_ship_that(game: Game, by: Faction, to: Location, regular: int, elite: int) -> bool:
    cargo = promised_cargo(game, by)
    fee = fee_from_reserves(game, by, regular + elite, Locations.of(to))
    return fee <= funds(game, by) and to in cargo.places and cargo.least <= regular + elite <= cargo.most


@POLICY.attests(Shipping.ship_across, rule="INF-6")
def can_ship_that_across(game: Game, by: Faction, to: Location, regular: int, elite: int) -> bool:
    fee = fare(regular + elite, is_cheap=to in CHEAP, is_halved=crossing_is_halved(game, by))
    return fee <= funds(game, by) and owes_no_shipment(game, by)


@POLICY.attests(Shipping.ship_back, rule="INF-6")
def can_ship_that_back(game: Game, by: Faction, regular: int, elite: int) -> bool:
    fee = fare(regular + elite, is_cheap=True, is_halved=crossing_is_halved(game, by))
    return fee <= funds(game, by) and owes_no_shipment(game, by)


@POLICY.attests(FreeRideOffer.come_along, rule="SEE-12")
def can_spare_a_force(game: Game, by: Faction) -> bool:
    return can_ship(game, by, promised_cargo(game, by), less_forces=1)


@POLICY.attests(Moving.play_hajr, rule="SEE-4")
def holds_hajr(game: Game, by: Faction) -> bool:
    return Card.HAJR in free_cards(game, by)


public(Traffic, "mover shipped done guild_waited early late ally shared", "INF-1")
public(Traffic, "licence no_field_lent flown", "INF-2")
public(Traffic, "flight has_kulon barred", "SEE-4")
public(Traffic, "fee", "INF-6")
public(Traffic, "rate_card rate_by", "SEE-4")


POLICY.declines(GuildTiming.pass_, Moving.pass_, Declaring.pass_)


# Homeworlds

open_move(junction.grant_licence, "half_price", "INF-2")
open_move(salusa.shift_forces, "world regular elite", "INF-2")
open_move(salusa.ship_from_both, "to regular elite from_salusa from_kaitain", "INF-2")


@POLICY.attests(FreeRideOffer.come_in_pair, rule="SEE-12")
def can_spare_two_forces(game: Game, by: Faction) -> bool:
    return can_ship(game, by, promised_cargo(game, by), less_forces=2)


# The mobile stronghold

public(stronghold.StrongholdMove, "course", "INF-2")
public(stronghold.Relocation, "course", "SEE-4")
open_move(stronghold.PlacingStronghold.place_stronghold, "to", "INF-2")
open_move(stronghold.StrongholdOffer.move_stronghold, "via then_via to spared", "INF-2")
open_move(stronghold.relocate, "via to spared", "SEE-4")
karama_plays(stronghold.relocate)


# No-Fields

POLICY.argument(no_fields.ship_no_field, "worth", to=ACTOR, rule="INF-27")
POLICY.argument(no_fields.lend_no_field, "worth", to=ACTOR, rule="INF-27")
open_move(no_fields.ship_no_field, "to regular", "INF-27")
open_move(no_fields.ship_lent_no_field, "to elite", "INF-27")
open_move(no_fields.ship_no_field_across, "to regular", "INF-27")
open_move(no_fields.move_no_field, "to regular", "INF-27")


@POLICY.attests(no_fields.ship_no_field, rule="INF-6")
def can_ship_its_no_field(game: Game, by: Faction, to: Location, regular: int) -> bool:
    return can_ship_that(game, by, to, regular + 1, 0)


@POLICY.attests(no_fields.ship_lent_no_field, rule="INF-6")
def can_ship_a_lent_no_field(game: Game, by: Faction, to: Location) -> bool:
    return can_ship_that(game, by, to, 1, 0)


@POLICY.attests(no_fields.ship_no_field_across, rule="INF-6")
def can_ship_its_no_field_across(game: Game, by: Faction, to: Location, regular: int) -> bool:
    return can_ship_that_across(game, by, to, regular + 1, 0)


@POLICY.attests(no_fields.show_no_field, rule="SEE-12")
def can_spare_what_fills_it(game: Game, by: Faction) -> bool:
    return by is RICHESE and no_fields.can_fill_no_field(game)


@POLICY.releases(no_fields.show_no_field, to=EVERYONE, rule="SEE-31")
def no_field_shown(game: Game) -> int:
    return game.no_field


@POLICY.releases(InTransit.land_from_reserves, to=EVERYONE, rule="SEE-31")
def lent_no_field_landing(frame: InTransit, game: Game) -> int:
    return game.no_field if frame.shipment.is_lent() else 0


@POLICY.releases(Moving.end_turn, to=EVERYONE, rule="SEE-31")
def no_field_left_with_an_ally(frame: Moving, game: Game) -> int:
    return no_field_in(game, frame.doomed(game)) if frame.mover is RICHESE else 0


# Cards

public(baliset.BalisetOffer, "territory", "INF-2")
public(baliset.Baliset, "faction territory", "SEE-4")
open_move(baliset.play_baliset, "faction territory", "SEE-4")
open_move(ornithopter.play_ornithopter, "two_groups", "SEE-4")
open_move(sapho_shipping.ship_with_sapho, "first", "SEE-4")
sapho_plays(sapho_shipping.ship_with_sapho)


@POLICY.attests(baliset.play_baliset, baliset.BalisetOffer.bar_move, rule="SEE-4")
def holds_baliset(game: Game, by: Faction) -> bool:
    return Card.BALISET in free_cards(game, by)


@POLICY.attests(kulon.play_kulon, rule="SEE-4")
def holds_kulon(game: Game, by: Faction) -> bool:
    return Card.KULON in free_cards(game, by)


@POLICY.attests(ornithopter.play_ornithopter, rule="SEE-4")
def holds_ornithopter(game: Game, by: Faction) -> bool:
    return Card.RICHESE_ORNITHOPTER in free_cards(game, by)
