"""Ambassadors, and Tupile's probe."""

from dune_model.game.choices import DEFENSES, WEAPONS
from dune_model.game.components import ATREIDES, HARKONNEN, Card, Cards, Faction, Factions
from dune_model.game.factions.ambassador_cards import ChoamsBenefit, IxiansBenefit, RichesesBenefit
from dune_model.game.factions.ambassador_forces import FremensBenefit, GuildsBenefit, TleilaxusBenefit, can_spare_forces
from dune_model.game.factions.ambassador_looks import Exposing
from dune_model.game.factions.ambassadors import DrawingAmbassadors, Posting
from dune_model.game.factions.benefits import Benefit
from dune_model.game.factions.missions import AmbassadorOffer, Copying, Mission
from dune_model.game.factions.probe import probe
from dune_model.game.factions.proposals import EcazsBenefit, EcazsProposal, Proposal, can_leave_ally
from dune_model.game.hands import has_spare_room
from dune_model.game.phases.entry import MeetsAmbassador
from dune_model.game.promises import can_spend
from dune_model.game.records.entry import Intrigue, Plots
from dune_model.game.roster import Leader
from dune_model.game.state import Game
from dune_model.invariants.secrecy.policy import ACTOR, EVERYONE, POLICY, choam, ecaz, open_move, public
from dune_model.invariants.terms import free_cards, poison_income


def the_informed(game: Game) -> Factions:
    informed = game.intrigue.informed
    return Factions.none() if informed is None else Factions.of(informed)


def its_beneficiary(frame: Mission | Exposing) -> Factions:
    return Factions.of(frame.beneficiary)


public(Intrigue, "posts set_aside retired informed", "INF-29")
POLICY.label(Plots, "ambassadors", "undrawn", to=ecaz, rule="INF-30")
POLICY.label(Plots, "glimpse", to=the_informed, rule="SEE-11")

public(DrawingAmbassadors, "left", "INF-1")
public(Posting, "price", "INF-6")
public(MeetsAmbassador, "entrant at", "INF-2")
public(AmbassadorOffer, "ambassador entrant", "INF-29")
public(Mission, "ambassador beneficiary entrant", "INF-29")
public(Copying, "beneficiary entrant", "INF-29")
public(Exposing, "beneficiary entrant", "INF-29")
public(Benefit, "beneficiary", "INF-29")
public(EcazsBenefit, "entrant was_refused", "INF-1")
public(Proposal, "suitor entrant", "INF-1")
public(EcazsProposal, "lends_duke", "INF-3")

POLICY.argument(DrawingAmbassadors.draw_ambassador, "ambassador", to=ecaz, rule="INF-30")
POLICY.argument(Exposing.expose_traitor, "leader", to=its_beneficiary, rule="SEE-23")
POLICY.argument(ChoamsBenefit.discard_for_spice, "cards", to=ACTOR, rule="SEE-33")
POLICY.argument(IxiansBenefit.discard_and_draw, "card", to=ACTOR, rule="SEE-33")
open_move(Posting.post_ambassador, "ambassador to", "INF-29")
open_move(AmbassadorOffer.trigger_ambassador, "faction", "INF-29")
open_move(Copying.copy_ambassador, "ambassador", "INF-29")
open_move(EcazsBenefit.propose_alliance, "lends_duke", "INF-3")
open_move(FremensBenefit.relocate_group, "origin to regular elite moves_no_field", "INF-2")
open_move(GuildsBenefit.ship_free, "to regular elite", "INF-2")
open_move(TleilaxusBenefit.revive_forces_free, "regular elite", "INF-2")
open_move(TleilaxusBenefit.revive_leader_free, "leader", "INF-24")


@POLICY.attests(Posting.post_ambassador, rule="INF-30")
def can_post_that(frame: Posting, game: Game, by: Faction, ambassador: Faction) -> bool:
    return ambassador in game.plots.ambassadors and can_spend(game, by, frame.price)


@POLICY.attests(Copying.copy_ambassador, rule="SEE-34")
def is_undrawn(game: Game, ambassador: Faction) -> bool:
    return ambassador in game.plots.undrawn


@POLICY.releases(Mission.resume, to=its_beneficiary, rule="SEE-11")
def entrants_hand(frame: Mission, game: Game) -> Cards:
    return game.hands[frame.entrant] if frame.ambassador is ATREIDES else Cards.none()


@POLICY.releases(Mission.resume, to=EVERYONE, rule="SEE-34")
def entrant_has_a_traitor(frame: Mission, game: Game) -> bool:
    return frame.ambassador is HARKONNEN and bool(game.traitors[frame.entrant])


@POLICY.attests(ChoamsBenefit.discard_for_spice, rule="SEE-33")
def can_sell_those(game: Game, by: Faction, cards: Cards) -> bool:
    return cards <= free_cards(game, by)


@POLICY.releases(ChoamsBenefit.discard_for_spice, to=EVERYONE, rule="SEE-33")
def number_sold_to_ambassador(cards: Cards) -> int:
    return len(cards)


@POLICY.releases(ChoamsBenefit.discard_for_spice, to=ecaz, rule="INF-31")
def poison_sold_to_ambassador(game: Game, cards: Cards) -> int:
    return poison_income(game, cards)


def has_that_card(game: Game, by: Faction, card: Card) -> bool:
    return card in free_cards(game, by)


def poison_in_that_card(game: Game, card: Card) -> int:
    return poison_income(game, Cards.of(card))


POLICY.attests(IxiansBenefit.discard_and_draw, rule="SEE-33")(has_that_card)
POLICY.releases(IxiansBenefit.discard_and_draw, to=ecaz, rule="INF-31")(poison_in_that_card)


@POLICY.attests(RichesesBenefit.buy_from_deck, rule="SEE-34")
def buyer_has_room(game: Game, by: Faction) -> bool:
    return has_spare_room(game, by)


@POLICY.attests(RichesesBenefit.buy_from_deck, rule="INF-6")
def buyer_has_three_spice(game: Game, by: Faction) -> bool:
    return can_spend(game, by, 3)


@POLICY.attests(Proposal.accept_alliance, rule="SEE-12")
def can_change_allies(game: Game, by: Faction) -> bool:
    return can_leave_ally(game, by)


@POLICY.attests(GuildsBenefit.ship_free, rule="SEE-12")
def can_spare_that_group(game: Game, by: Faction, regular: int, elite: int) -> bool:
    return can_spare_forces(game, by, regular + elite)


@POLICY.attests(TleilaxusBenefit.revive_leader_free, rule="INF-24")
def that_leader_is_dead(game: Game, by: Faction, leader: Leader | None) -> bool:
    return leader is None or leader in game.courts[by].dead


public(Intrigue, "probed", "INF-3")
POLICY.label(Plots, "report", to=choam, rule="SEE-3")
open_move(probe, "faction counts_weapons", "SEE-3")


@POLICY.releases(probe, to=choam, rule="SEE-3")
def probed_spice(game: Game, faction: Faction) -> int:
    return game.spice[faction]


@POLICY.releases(probe, to=choam, rule="SEE-3")
def probed_count(game: Game, faction: Faction, counts_weapons: bool) -> int:
    return len(game.hands[faction] & (WEAPONS if counts_weapons else DEFENSES))
