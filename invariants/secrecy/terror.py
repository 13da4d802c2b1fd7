"""Terror tokens."""

from dune_model.game.components import MORITANI, Faction, Factions
from dune_model.game.factions.proposals import can_leave_ally
from dune_model.game.factions.strikes import Strike, TerrorOffer, Truce, TruceDeclared
from dune_model.game.factions.terror import Extorting, GrummanOffer, Planting, PlantingOffer
from dune_model.game.factions.terror_cards import Fallout, LosingCard, RobberDiscards, Robbery, SlipOffer
from dune_model.game.factions.terror_forces import SneakOffer, Stalking
from dune_model.game.fares import can_ship, promised_cargo
from dune_model.game.geography import AROUND, Location
from dune_model.game.hands import has_spare_room
from dune_model.game.phases.entry import MeetsTerror
from dune_model.game.promises import can_spend
from dune_model.game.records.entry import Intrigue, Plots, Terror
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.invariants.secrecy.entry import has_that_card, poison_in_that_card
from dune_model.invariants.secrecy.policy import ACTOR, EVERYONE, POLICY, ecaz, no_field_in, open_move, public
from dune_model.invariants.terms import free_cards, has_free_slot


def moritani() -> Factions:
    return Factions.of(MORITANI)


def its_witnesses(frame: LosingCard) -> Factions:
    return frame.seen_by


def its_entrant(frame: SlipOffer) -> Factions:
    return Factions.of(MORITANI, frame.entrant)


public(Intrigue, "terror", "INF-28")
public(Intrigue, "revealed", "SEE-32")
public(Intrigue, "extortion_due", "INF-5")
POLICY.label(Plots, "terrors", "lairs", to=moritani, rule="INF-28")

public(Planting, "origin to", "INF-28")
public(MeetsTerror, "entrant at count", "INF-2")
public(TerrorOffer, "entrant at count may_offer_truce", "INF-2")
public(TruceDeclared, "entrant at count", "INF-2")
public(Truce, "at count", "INF-2")
for _frame in (Planting, TruceDeclared, Truce):
    POLICY.label(_frame, "terror", to=moritani, rule="INF-28")
public(Strike, "terror entrant at", "SEE-32")
public(Extorting, "left", "INF-1")
public(Stalking, "entrant", "SEE-32")
public(Robbery, "entrant", "SEE-32")
public(SlipOffer, "entrant", "SEE-32")
public(SneakOffer, "at", "SEE-32")
public(Fallout, "victim", "INF-3")
public(LosingCard, "victim seen_by", "SEE-33")

for _step in (PlantingOffer.plant_terror, GrummanOffer.stack_terror, GrummanOffer.lift_terror, TerrorOffer.offer_truce):
    POLICY.argument(_step, "terror", to=ACTOR, rule="INF-28")
open_move(PlantingOffer.plant_terror, "origin to", "INF-28")
open_move(GrummanOffer.stack_terror, "to", "INF-28")
open_move(GrummanOffer.lift_terror, "origin", "INF-28")
open_move(TerrorOffer.reveal_terror, "terror", "SEE-32")
open_move(Stalking.strike_leader, "leader", "INF-24")
open_move(SneakOffer.sneak_in, "regular", "INF-2")
POLICY.argument(LosingCard.lose_card, "card", to=its_witnesses, rule="SEE-33")
POLICY.argument(RobberDiscards.shed_card, "card", to=ACTOR, rule="SEE-33")
POLICY.argument(SlipOffer.slip_card, "card", to=its_entrant, rule="SEE-10")
POLICY.declines(Extorting.pass_, Robbery.steal_spice)

POLICY.attests(RobberDiscards.shed_card, SlipOffer.slip_card, rule="SEE-33")(has_that_card)
POLICY.releases(RobberDiscards.shed_card, LosingCard.lose_card, to=ecaz, rule="INF-31")(poison_in_that_card)


@POLICY.attests(PlantingOffer.plant_terror, GrummanOffer.lift_terror, rule="INF-28")
def token_comes_from_there(game: Game, origin: Location | None, terror: Terror) -> bool:
    return game.plots.lairs[terror] is origin


@POLICY.attests(GrummanOffer.stack_terror, rule="INF-28")
def token_is_in_supply(game: Game, terror: Terror) -> bool:
    return terror in game.plots.terrors


@POLICY.attests(TerrorOffer.reveal_terror, rule="SEE-32")
def token_lies_here(frame: TerrorOffer, game: Game, terror: Terror) -> bool:
    return game.plots.lairs[terror] is frame.at


@POLICY.attests(TerrorOffer.offer_truce, rule="SEE-12")
def can_offer_that_truce(frame: TerrorOffer, game: Game, by: Faction, terror: Terror) -> bool:
    return token_lies_here(frame, game, terror) and can_leave_ally(game, by)


@POLICY.releases(Window.close, on=Truce, to=EVERYONE, rule="SEE-32")
def token_after_a_refusal(frame: Truce) -> Terror:
    return frame.terror


@POLICY.attests(Extorting.pay_extortion, rule="INF-6")
def can_pay_extortion(game: Game, by: Faction) -> bool:
    return can_spend(game, by, 3)


@POLICY.attests(SneakOffer.sneak_in, rule="SEE-12")
def can_spare_the_attackers(game: Game, by: Faction, regular: int) -> bool:
    return can_ship(game, by, promised_cargo(game, by), less_forces=regular)


@POLICY.releases(Strike.resume, to=EVERYONE, rule="SEE-31")
def no_field_under_atomics(frame: Strike, game: Game) -> int:
    return no_field_in(game, AROUND[frame.at]) if frame.terror is Terror.ATOMICS else 0


@POLICY.releases(Robbery.steal_spice, to=moritani, rule="SEE-2")
def spice_that_is_stolen(frame: Robbery, game: Game) -> int:
    return game.spice[frame.entrant] - game.spice[frame.entrant] // 2


# The outcome of a printed rule reads a secret, after Moritani has committed.


@POLICY.releases(Strike.resume, to=EVERYONE, rule="SEE-34")
def entrant_has_a_leader(frame: Strike, game: Game) -> bool:
    return frame.terror is Terror.ASSASSINATION and bool(game.courts[frame.entrant].pool)


@POLICY.releases(Strike.resume, to=EVERYONE, rule="SEE-34")
def entrant_has_a_card(frame: Strike, game: Game) -> bool:
    return frame.terror is Terror.SABOTAGE and bool(free_cards(game, frame.entrant))


@POLICY.releases(SlipOffer.slip_card, to=EVERYONE, rule="SEE-34")
def entrant_has_room(frame: SlipOffer, game: Game) -> bool:
    return has_spare_room(game, frame.entrant)


@POLICY.releases(Robbery.steal_card, to=EVERYONE, rule="SEE-34")
def robber_has_room(game: Game) -> bool:
    return has_free_slot(game, MORITANI)


@POLICY.releases(Fallout.resume, to=EVERYONE, rule="SEE-34")
def had_room_before_atomics(frame: Fallout, game: Game) -> bool:
    return has_free_slot(game, frame.victim)
