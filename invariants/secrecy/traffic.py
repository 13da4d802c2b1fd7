"""The Shipment and Movement phase."""

from dune_model.game.components import Card, Faction
from dune_model.game.factions.bene_gesserit import Declaring, Flip, FlipOffer, FreeRide, FreeRideOffer
from dune_model.game.factions.spice_peek import SpiceLook
from dune_model.game.fares import can_ship, fare, fee_from_reserves, has_guild_fare, promised_cargo
from dune_model.game.geography import STRONGHOLDS, Location
from dune_model.game.phases.movement import LongMarch, Moving
from dune_model.game.phases.shipment import InTransit, Landed, Shipping
from dune_model.game.phases.shipping_order import GuildChose, GuildTiming
from dune_model.game.records.traffic import Traffic
from dune_model.game.state import Game
from dune_model.invariants.secrecy.policy import (
    POLICY,
    atreides,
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
public(LongMarch, "origin to group", "INF-2")
public(Declaring, "left", "INF-2")
public(FlipOffer, "at", "INF-2")
public(Flip, "at", "INF-2")
public(FreeRideOffer, "landing", "INF-2")
public(FreeRide, "to", "INF-2")
open_move(Shipping.ship, "to regular elite", "INF-2")
open_move(Shipping.ship_across, "origin to regular elite", "INF-2")
open_move(Shipping.ship_back, "origin regular", "INF-2")
open_move(Moving.move, "origin to regular elite", "INF-2")
open_move(Declaring.declare_fighters, "at", "INF-2")
open_move(FreeRideOffer.come_along, "to", "INF-2")


@POLICY.attests(Shipping.pass_, rule="SEE-12")
def owes_no_shipment(game: Game, by: Faction) -> bool:
    """With no promise this is true of everybody, so a pass then attests nothing."""
    return promised_cargo(game, by).least == 0


@POLICY.attests(Shipping.ship, rule="INF-6")
def can_ship_that(game: Game, by: Faction, to: Location, regular: int, elite: int) -> bool:
    cargo = promised_cargo(game, by)
    fee = fee_from_reserves(game, by, regular + elite, to_stronghold=to in STRONGHOLDS)
    return fee <= funds(game, by) and to in cargo.places and cargo.least <= regular + elite <= cargo.most


@POLICY.attests(Shipping.ship_across, rule="INF-6")
def can_ship_that_across(game: Game, by: Faction, to: Location, regular: int, elite: int) -> bool:
    fee = fare(regular + elite, is_cheap=to in STRONGHOLDS, is_halved=has_guild_fare(game, by))
    return fee <= funds(game, by) and owes_no_shipment(game, by)


@POLICY.attests(Shipping.ship_back, rule="INF-6")
def can_ship_that_back(game: Game, by: Faction, regular: int) -> bool:
    fee = fare(regular, is_cheap=True, is_halved=has_guild_fare(game, by))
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
