"""Set-up, and every phase but Bidding and Battle."""

from dune_model.game import alliances
from dune_model.game.cards.weather import StormWindow
from dune_model.game.components import Card, Faction, Factions
from dune_model.game.deck import Drawing
from dune_model.game.factions import emperor
from dune_model.game.factions.atreides import SpiceLook
from dune_model.game.factions.bene_gesserit import Declaring, Flip, FlipOffer, FreeRide, FreeRideOffer
from dune_model.game.factions.fremen import StormLook, StormLosses
from dune_model.game.fares import can_ship, fare, fee_from_reserves, has_guild_fare, promised_cargo
from dune_model.game.forces import side_of
from dune_model.game.geography import STRONGHOLDS, Location
from dune_model.game.leaders import cohort, fewest_deaths
from dune_model.game.phases import setup, storm, worms
from dune_model.game.phases.charity import Claiming
from dune_model.game.phases.collection import Collecting
from dune_model.game.phases.mentat_pause import MentatPause, victory_on_the_board
from dune_model.game.phases.movement import LongMarch, Moving
from dune_model.game.phases.revival import Reviving, free_revivals
from dune_model.game.phases.shipment import InTransit, Landed, Shipping
from dune_model.game.phases.shipping_order import GuildChose, GuildTiming
from dune_model.game.phases.spice_blow import Blowing, Blown
from dune_model.game.promises import can_spend
from dune_model.game.roster import STRENGTH, Leader
from dune_model.game.state import Game, Prediction
from dune_model.invariants.secrecy.policy import (
    ACTOR,
    EVERYONE,
    POLICY,
    atreides,
    emperor_and_ally,
    fremen,
    open_move,
    public,
)
from dune_model.invariants.terms import free_cards, funds
from dune_model.spec import value

POLICY.declines(Reviving.pass_, GuildTiming.pass_, Moving.pass_, Declaring.pass_)

# Set-up


def its_receiver(frame: setup.DealingTraitors | setup.DealingCards) -> Factions:
    return Factions.of(frame.to)


public(setup.DealingTraitors, "to due left", "INF-1")
public(setup.ChoosingTraitors, "left", "INF-1")
public(setup.PlacingFremen, "left", "INF-2")
public(setup.DealingCards, "to gets_another left", "INF-1")
POLICY.argument(setup.Predicting.predict, "faction", "turn", to=ACTOR, rule="INF-20")
POLICY.argument(setup.DealingTraitors.deal_traitor, "leader", to=its_receiver, rule="INF-17")
POLICY.argument(setup.ChoosingTraitors.keep_traitor, "leader", to=ACTOR, rule="INF-17")
open_move(setup.PlacingFremen.place_forces, "to elite regular", "INF-2")
open_move(setup.PlacingAdvisor.place_advisor, "to", "INF-2")


@POLICY.attests(setup.ChoosingTraitors.keep_traitor, rule="INF-17")
def was_dealt_that_traitor(game: Game, by: Faction, leader: Leader) -> bool:
    return leader in game.traitors[by]


@POLICY.releases(Drawing.draw, on=setup.DealingCards, to=its_receiver, rule="SEE-5")
def dealt_card(card: Card) -> Card:
    return card


# Storm

public(storm.Dialing, "left", "INF-1")
public(storm.StormPasses, "left", "INF-2")
public(StormLosses, "at group", "INF-2")
POLICY.argument(storm.Dialing.dial_storm, "dial", to=ACTOR, rule="INF-16")
POLICY.argument(StormLook.look_at_storm, "sectors", to=fremen, rule="SEE-26")
open_move(storm.TurningStormCard.turn_storm_card, "storm_card", "SEE-26")
open_move(StormWindow.control_weather, "distance", "SEE-4")
open_move(StormLosses.lose_to_storm, "elite", "INF-2")


@POLICY.releases(storm.Dialing.show_dials, to=EVERYONE, rule="SEE-21")
def storm_dial(game: Game, owner: Faction) -> int:
    return game.dials[owner]


@POLICY.attests(StormWindow.control_weather, rule="SEE-4")
def holds_weather_control(game: Game, by: Faction) -> bool:
    return Card.WEATHER_CONTROL in free_cards(game, by)


@POLICY.attests(StormWindow.use_atomics, rule="SEE-4")
def holds_family_atomics(game: Game, by: Faction) -> bool:
    return Card.FAMILY_ATOMICS in free_cards(game, by)


# Spice Blow and Nexus

public(Blowing, "pile", "INF-1")
public(Blown, "pile", "INF-1")
public(alliances.Nexus, "newly_allied", "INF-1")
public(worms.Worm, "territory due", "INF-2")
public(worms.WormPlacement, "territory", "INF-2")
public(worms.RideOffer, "territory", "INF-2")
public(worms.Ride, "territory to group", "INF-2")
POLICY.argument(SpiceLook.look_at_spice, "spice_card", to=atreides, rule="SEE-25")
open_move(Blowing.turn_up, "spice_card", "SEE-25")
open_move(alliances.Nexus.offer_alliance, "faction", "INF-1")
open_move(worms.WormOffer.place_worm, "territory", "INF-2")
open_move(worms.RideOffer.ride, "to regular elite", "INF-2")

# Spice between factions


def actor_and_ally(game: Game, by: Faction) -> Factions:
    return side_of(game.board, by)


public(emperor.Gift, "ally", "INF-1")
POLICY.argument(alliances.pledge, "spice", to=actor_and_ally, rule="INF-7")
POLICY.argument(emperor.give_spice, "spice", to=emperor_and_ally, rule="INF-7")
open_move(alliances.bribe, "faction spice", "INF-5")


@POLICY.attests(alliances.bribe, emperor.give_spice, rule="INF-6")
def can_spare_that(game: Game, by: Faction, spice: int) -> bool:
    return can_spend(game, by, spice)


@value
class Change:
    is_lower: bool
    is_affordable: bool


@POLICY.attests(alliances.pledge, rule="INF-7")
def can_pledge_that(game: Game, by: Faction, spice: int) -> Change:
    return Change(spice < game.pledged[by], can_spend(game, by, max(0, spice - game.pledged[by])))


# Charity and Revival


@POLICY.attests(Claiming.claim_charity, rule="SEE-1")
def is_poor(game: Game, by: Faction) -> bool:
    return game.spice[by] < 2


@POLICY.releases(Claiming.claim_charity, to=EVERYONE, rule="SEE-1")
def has_one_spice(game: Game, by: Faction) -> bool:
    return game.spice[by] == 1


public(Reviving, "reviver left revived leader_revived ally_helped", "INF-1")
public(emperor.PaidRevival, "ally group", "INF-2")
open_move(Reviving.revive, "regular elite", "INF-2")
open_move(Reviving.revive_for_ally, "regular elite", "INF-2")
open_move(Reviving.revive_leader, "leader", "INF-24")


@POLICY.attests(Reviving.revive, rule="INF-6")
def can_pay_for_those_forces(frame: Reviving, game: Game, by: Faction, regular: int, elite: int) -> bool:
    free = max(0, free_revivals(game, by) - frame.revived)
    return 2 * (regular + elite - free) <= game.spice[by]


@POLICY.attests(Reviving.revive_for_ally, rule="INF-6")
def can_pay_for_its_allys_forces(game: Game, by: Faction, regular: int, elite: int) -> bool:
    return 2 * (regular + elite) <= game.spice[by]


@POLICY.attests(Reviving.revive_leader, rule="INF-24")
def can_revive_that_leader(game: Game, by: Faction, leader: Leader | None) -> bool:
    if leader is None:
        return fewest_deaths(game.courts[by], by) > 0 and game.spice[by] >= 2
    return leader in cohort(game, by) and game.spice[by] >= STRENGTH[leader]


# Shipment and Movement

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


# Spice Collection and the Mentat Pause

public(Collecting, "left", "INF-1")


@POLICY.releases(MentatPause.check_victory, to=EVERYONE, rule="SEE-24")
def prediction_once_the_game_is_won(game: Game) -> Prediction:
    return game.prediction if victory_on_the_board(game).winners else Prediction()
