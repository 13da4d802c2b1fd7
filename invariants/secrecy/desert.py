"""Set-up, the storm, the spice blow, collection and the Mentat Pause."""

from dune_model.game.cards.gamont import GamontOffer, Trip
from dune_model.game.cards.harvester import HarvesterWindow
from dune_model.game.cards.jubba_cloak import Cloak, CloakOffer
from dune_model.game.cards.special import SpecialKarama
from dune_model.game.cards.thumper import ThumperWindow
from dune_model.game.cards.weather import StormWindow
from dune_model.game.cards.worthless import WorthlessPower
from dune_model.game.components import Card, Faction, Factions
from dune_model.game.deck import Drawing
from dune_model.game.factions.fremen import StormLook, StormLosses
from dune_model.game.geography import AREA, SHIELD_WALL, Locations
from dune_model.game.phases import setup, storm, worms
from dune_model.game.phases.collection import Collecting, Gathering, SharedIncome, Splitting, Tribute
from dune_model.game.phases.mentat_pause import Scheming, VictoryCheck
from dune_model.game.phases.spice_blow import Blowing, Blown
from dune_model.game.records.desert import Blow, Weather
from dune_model.game.roster import Leader
from dune_model.game.state import Game, Prediction
from dune_model.game.uses import Use
from dune_model.game.victory import victory_on_the_board
from dune_model.invariants.secrecy.policy import (
    ACTOR,
    EVERYONE,
    POLICY,
    fremen,
    no_field_in,
    open_move,
    public,
)
from dune_model.invariants.terms import free_cards


def its_receiver(frame: setup.DealingTraitors | setup.DealingCards) -> Factions:
    return Factions.of(frame.to)


public(setup.DealingTraitors, "to due left", "INF-1")
public(setup.ChoosingTraitors, "left", "INF-1")
public(setup.SettingUp, "due", "INF-1")
public(setup.PlacingForces, "owner left", "INF-2")
public(setup.DealingCards, "to gets_another left", "INF-1")
POLICY.argument(setup.Predicting.predict, "faction", "turn", to=ACTOR, rule="INF-20")
POLICY.argument(setup.DealingTraitors.deal_traitor, "leader", to=its_receiver, rule="INF-17")
POLICY.argument(setup.ChoosingTraitors.keep_traitor, "leader", to=ACTOR, rule="INF-17")
open_move(setup.PlacingForces.place_forces, "to elite regular", "INF-2")
open_move(setup.PlacingAdvisor.place_advisor, "to", "INF-2")


@POLICY.attests(setup.ChoosingTraitors.keep_traitor, rule="INF-17")
def was_dealt_that_traitor(game: Game, by: Faction, leader: Leader) -> bool:
    return leader in game.traitors[by]


@POLICY.releases(Drawing.draw, on=setup.DealingCards, to=its_receiver, rule="SEE-5")
def dealt_card(card: Card) -> Card:
    return card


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


public(storm.DealingTech, "to", "INF-3")
public(CloakOffer, "threatened", "INF-2")
public(Cloak, "at", "SEE-4")
open_move(storm.DealingTech.deal_token, "token", "INF-3")
open_move(CloakOffer.wear_cloak, "at", "SEE-4")


@POLICY.attests(CloakOffer.wear_cloak, rule="SEE-4")
def holds_jubba_cloak(game: Game, by: Faction) -> bool:
    return Card.JUBBA_CLOAK in free_cards(game, by)


@POLICY.releases(StormWindow.use_atomics, to=EVERYONE, rule="SEE-31")
def no_field_on_the_shield_wall(game: Game) -> int:
    return no_field_in(game, SHIELD_WALL)


@POLICY.releases(storm.StormStrikes.sweep, to=EVERYONE, rule="SEE-31")
def no_field_in_the_storm(game: Game) -> int:
    return no_field_in(game, storm.deadly_path(game))


@POLICY.attests(ThumperWindow.play_thumper, rule="SEE-4")
def holds_thumper(game: Game, by: Faction) -> bool:
    return Card.IX_THUMPER in free_cards(game, by)


@POLICY.attests(HarvesterWindow.play_harvester, rule="SEE-4")
def holds_harvester(game: Game, by: Faction) -> bool:
    return Card.IX_HARVESTER in free_cards(game, by)


@POLICY.releases(worms.Worm.resume, to=EVERYONE, rule="SEE-31")
def no_field_under_the_worm(frame: worms.Worm, game: Game) -> int:
    is_spared = game.board.ally[Faction.FREMEN] is Faction.RICHESE and Use.CANCEL_ALLY_SAFETY not in game.denied
    return 0 if frame.due or is_spared else no_field_in(game, AREA[frame.territory])


@POLICY.releases(SpecialKarama.resume, on=worms.Summons, to=EVERYONE, rule="SEE-31")
def no_field_under_the_summoned_worm(frame: worms.Summons, game: Game) -> int:
    is_spared = game.board.ally[Faction.FREMEN] is Faction.RICHESE and frame.spares_ally
    return no_field_in(game, AREA[frame.territory]) if frame.played and not is_spared else 0


public(HarvesterWindow, "at amount", "INF-2")
public(Blowing, "pile", "INF-1")
public(Blown, "pile", "INF-1")
public(worms.Worm, "territory due", "INF-2")
public(worms.WormPlacement, "territory", "INF-2")
public(worms.RideOffer, "territory", "INF-2")
public(worms.Ride, "territory to group", "INF-2")
open_move(Blowing.turn_up, "spice_card", "SEE-25")
open_move(worms.WormOffer.place_worm, "territory", "INF-2")
open_move(worms.RideOffer.ride, "to regular elite", "INF-2")
public(Collecting, "left", "INF-1")
public(Gathering, "left", "INF-2")
public(Splitting, "ally gathered proposed", "INF-6")
public(SharedIncome, "amount", "INF-6")
public(Tribute, "occupier amount", "INF-6")
open_move(Splitting.propose_split, "spice", "INF-6")
open_move(Tribute.share_tribute, "spice", "INF-6")
public(Scheming, "due", "INF-1")


@POLICY.releases(VictoryCheck.check_victory, to=EVERYONE, rule="SEE-24")
def prediction_once_the_game_is_won(game: Game) -> Prediction:
    return game.prediction if victory_on_the_board(game).winners else Prediction()


public(Weather, "dialers distance cloaked", "INF-1")
public(Blow, "deck discards aside latest sandtrout_waits doubles_next", "INF-21")
public(Blow, "is_under_way worm_came nexus_due rides offers", "INF-1")
public(Blow, "giedi_prime_paid fremen_gain_is_odd", "INF-6")


public(Trip, "faction at is_elite at_no_field", "SEE-4")
open_move(GamontOffer.send_to_gamont, "faction at is_elite at_no_field", "SEE-4")


@POLICY.attests(GamontOffer.send_to_gamont, rule="SEE-4")
def holds_trip_to_gamont(game: Game, by: Faction) -> bool:
    return Card.TRIP_TO_GAMONT in free_cards(game, by)


@POLICY.releases(WorthlessPower.resume, on=Trip, to=EVERYONE, rule="SEE-31")
def no_field_sent_to_gamont(frame: Trip, game: Game) -> int:
    return no_field_in(game, Locations.of(frame.at)) if frame.paid and frame.at_no_field else 0
