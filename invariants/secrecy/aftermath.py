"""What follows a battle's result."""

from dune_model.game.cards.special import SpecialKarama
from dune_model.game.components import CHOAM, HARKONNEN, MORITANI, TLEILAXU, Cards, Faction, Factions
from dune_model.game.factions.auditor import AuditPrice, Inspection, sample
from dune_model.game.factions.captives import Captive, Capture, Seizing
from dune_model.game.factions.duke import AssigningDuke
from dune_model.game.factions.face_dancers import DancerOffer, DancerSwap, DancerSwapOffer, Replacing, impostor
from dune_model.game.factions.loyalty import Loyalty
from dune_model.game.factions.moritani import AssassinationOffer, DividingSpoils, Retaining, SpoilsOffer
from dune_model.game.factions.substitution import Substitution, SubstitutionOffer
from dune_model.game.factions.traitor_draws import TraitorDraw
from dune_model.game.leaders import is_alive
from dune_model.game.payments import spare_spice
from dune_model.game.phases.aftermath import Aftermath, Casualties, Keeping
from dune_model.game.phases.rewards import ReinforcementOffer, TakingTech
from dune_model.game.records.aftermath import Dossier, Reckoning
from dune_model.game.roster import AUDITOR, DUKE_VIDAL, NATIVE, Leader, Leaders
from dune_model.game.sides import opponent
from dune_model.game.slots import available_leaders
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.invariants.secrecy.cards import karama_plays
from dune_model.invariants.secrecy.policy import ACTOR, EVERYONE, NOBODY, POLICY, choam, open_move, public
from dune_model.spec import known


def tleilaxu() -> Factions:
    return Factions.of(TLEILAXU)


def moritani() -> Factions:
    return Factions.of(MORITANI)


def combatants(game: Game) -> Factions:
    return game.battle.sides


public(Reckoning, "struck", "INF-24")
public(Reckoning, "dancers_shown traitors_aside traitors_called traitors_spent assassinated", "SEE-22")
public(Aftermath, "left", "INF-1")
public(Casualties, "owner is_share", "INF-1")
public(Keeping, "winner", "INF-1")
open_move(Casualties.take_losses, "at elite regular", "INF-2")
open_move(Keeping.discard_played, "cards", "SEE-29")
public(SubstitutionOffer, "at lost", "INF-2")
public(Substitution, "at count", "INF-2")
open_move(SubstitutionOffer.substitute, "elite", "INF-2")
public(TakingTech, "winner", "INF-1")
open_move(TakingTech.take_tech, "tech", "INF-3")
open_move(ReinforcementOffer.reinforce, "to", "INF-2")
public(AssigningDuke, "occupier", "INF-1")
open_move(AssigningDuke.assign_duke, "faction", "INF-3")


# Captives


def harkonnen_and_its_victim(frame: Seizing | Captive) -> Factions:
    return Factions.of(HARKONNEN, frame.victim)


def tleilaxu_and_the_owner(frame: Captive) -> Factions:
    return Factions.of(TLEILAXU, NATIVE[frame.leader])


public(Seizing, "victim", "INF-25")
public(Captive, "victim", "INF-25")
POLICY.label(Captive, "leader", to=harkonnen_and_its_victim, rule="INF-25")
POLICY.declines(Captive.keep_captive)
POLICY.argument(Seizing.seize, "leader", to=harkonnen_and_its_victim, rule="INF-25")


@POLICY.releases(Window.close, on=Capture, to=EVERYONE, rule="INF-25")
def a_leader_is_taken(frame: Capture, game: Game) -> bool:
    return not frame.cancelled and bool(available_leaders(game, opponent(game, HARKONNEN)).minus(AUDITOR))


@POLICY.releases(Seizing.seize, to=EVERYONE, rule="INF-3")
def the_duke_is_taken(leader: Leader) -> bool:
    return leader is DUKE_VIDAL


@POLICY.fact(to=EVERYONE, rule="INF-3", of=Captive)
def it_is_the_duke(frame: Captive) -> bool:
    return frame.leader is DUKE_VIDAL


@POLICY.releases(Captive.kill_captive, to=tleilaxu_and_the_owner, rule="INF-25")
def leader_killed_face_down(frame: Captive) -> Leader:
    return frame.leader


@POLICY.fact(to=tleilaxu, rule="INF-25")
def leaders_in_the_tanks(game: Game) -> Leaders:
    dead = Leaders.none()
    for faction in game.table.seated:
        dead |= game.courts[faction].dead
    return dead


# Traitor cards


def its_drawer(frame: TraitorDraw) -> Factions:
    return Factions.of(frame.to)


public(TraitorDraw, "to due", "INF-17")
public(Replacing, "left has_entered", "INF-2")
POLICY.argument(TraitorDraw.draw_traitor, "leader", to=its_drawer, rule="INF-17")
open_move(Loyalty.draw_loyal, "leader", "INF-19")
open_move(Replacing.replace_forces, "origin to regular", "INF-2")
POLICY.declines(Replacing.pass_, Retaining.pass_)
POLICY.argument(DancerSwapOffer.swap_dancer, "leader", to=ACTOR, rule="INF-18")
POLICY.label(DancerSwap, "leader", to=tleilaxu, rule="INF-18")
open_move(AssassinationOffer.assassinate, "leader", "SEE-22")


@POLICY.attests(DancerOffer.reveal_dancer, rule="SEE-22")
def holds_that_dancer(game: Game, by: Faction) -> bool:
    return impostor(game) in game.traitors[by]


@POLICY.attests(DancerSwapOffer.swap_dancer, AssassinationOffer.assassinate, rule="SEE-22")
def holds_that_traitor_card(game: Game, by: Faction, leader: Leader) -> bool:
    return leader in game.traitors[by]


@POLICY.releases(DancerOffer.reveal_dancer, to=EVERYONE, rule="SEE-34")
def impostor_was_alive(game: Game) -> bool:
    """Harkonnen can win with a captive, seize it again and kill it face down."""
    return is_alive(game, known(impostor(game)))


@POLICY.releases(AssassinationOffer.assassinate, to=EVERYONE, rule="SEE-34")
def mark_was_alive(game: Game, leader: Leader) -> bool:
    """The bounty shows whether Harkonnen has killed that leader face down."""
    return is_alive(game, leader)


# Moritani and the played cards

public(Retaining, "loser", "INF-1")
open_move(Retaining.retain, "card", "SEE-29")
karama_plays(SpoilsOffer.divide_spoils)
POLICY.argument(SpoilsOffer.divide_spoils, "cards", to=ACTOR, rule="INF-32")
POLICY.label(DividingSpoils, "cards", to=moritani, rule="INF-32")


@POLICY.releases(SpecialKarama.resume, on=DividingSpoils, to=EVERYONE, rule="SEE-29")
def spoils_discarded(frame: DividingSpoils) -> Cards:
    return frame.cards if frame.played else Cards.none()


# The audit

POLICY.label(Dossier, "audited", to=choam, rule="SEE-7")
POLICY.argument(AuditPrice.pay_off_audit, "count", to=combatants, rule="SEE-8")
POLICY.argument(Inspection.inspect, "first_pick", "second_pick", to=NOBODY, rule="INF-33")


@POLICY.attests(AuditPrice.pay_off_audit, rule="SEE-8")
def can_pay_off_the_audit(game: Game, by: Faction, count: int) -> bool:
    pool = game.hands[by] - game.battle.shown[by].cards()
    return count == min(1 if CHOAM in game.reckoning.struck else 2, len(pool)) and count <= spare_spice(game, by)


@POLICY.releases(Inspection.inspect, to=choam, rule="SEE-7")
def audited_cards(game: Game, first_pick: int, second_pick: int) -> Cards:
    return sample(game, first_pick, second_pick)
