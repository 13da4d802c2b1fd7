"""Revivals of every kind."""

from dune_model.game.allowances import forces_price, leader_price, list_price, revivable_leaders
from dune_model.game.cards import ghola, karama, la_la_la, recruits
from dune_model.game.cards.special import SpecialKarama
from dune_model.game.cohort import cohort, dead_leaders, fewest_deaths
from dune_model.game.components import EMPEROR, TLEILAXU, Card, Faction, Factions
from dune_model.game.factions import emperor
from dune_model.game.factions.deployment import Deployment
from dune_model.game.factions.early_revival import EarlyRevival, LeaderRequest, PriceNamed, request_leader
from dune_model.game.factions.emperor import Resurrection
from dune_model.game.factions.tleilaxu import RevivalBar, TanksIncome
from dune_model.game.phases.declared_revival import DeclaredRevival, RevivalWindow
from dune_model.game.phases.revival import Reviving
from dune_model.game.roster import Group, Leader
from dune_model.game.state import Game
from dune_model.game.tanks import revivable
from dune_model.game.windows import Window
from dune_model.invariants.secrecy.cards import karama_plays
from dune_model.invariants.secrecy.policy import ACTOR, EVERYONE, POLICY, open_move, public
from dune_model.invariants.terms import free_cards


def only_the_emperor() -> Factions:
    return Factions.of(EMPEROR)


public(Resurrection, "group", "SEE-4")
POLICY.label(Resurrection, "leader", to=only_the_emperor, rule="INF-32")
POLICY.argument(emperor.resurrect_leader, "card", "leader", to=ACTOR, rule="INF-32")
open_move(emperor.resurrect_forces, "regular elite", "SEE-4")
open_move(ghola.ghola_forces, "regular elite", "INF-2")
open_move(ghola.ghola_leader, "leader", "INF-24")


@POLICY.attests(emperor.resurrect_leader, rule="SEE-4")
def holds_a_karama_for_that_leader(game: Game, by: Faction, card: Card, leader: Leader) -> bool:
    return card in free_cards(game, by) and leader in dead_leaders(game, by)


@POLICY.attests(ghola.ghola_forces, rule="SEE-4")
def holds_ghola(game: Game, by: Faction) -> bool:
    return Card.TLEILAXU_GHOLA in free_cards(game, by)


@POLICY.attests(ghola.ghola_leader, rule="SEE-4")
def holds_ghola_for_that_leader(game: Game, by: Faction, leader: Leader | None) -> bool:
    return holds_ghola(game, by) and (leader is None or leader in dead_leaders(game, by))


@POLICY.releases(karama.resume, to=EVERYONE, rule="SEE-34")
def leader_is_still_dead(game: Game) -> bool:
    return game.stack.parent_is(Resurrection) and game.stack.parent(Resurrection).leader in dead_leaders(game, EMPEROR)


@POLICY.releases(SpecialKarama.resume, on=Resurrection, to=EVERYONE, rule="INF-24")
def resurrected_leader(frame: Resurrection, game: Game) -> Leader | None:
    return frame.leader if frame.played and frame.leader in dead_leaders(game, EMPEROR) else None


# The Revival phase

public(Reviving, "reviver left", "INF-1")
public(DeclaredRevival, "by group leader price", "INF-6")
public(RevivalWindow, "reviver group leader is_free", "INF-1")
public(emperor.PaidRevival, "ally group", "INF-2")
public(TanksIncome, "amount", "INF-6")
public(RevivalBar, "victim", "SEE-4")
public(la_la_la.LaLaLa, "faction", "SEE-4")
public(Deployment, "group", "INF-2")
open_move(Reviving.revive, "regular elite", "INF-2")
open_move(Reviving.revive_for_ally, "regular elite", "INF-2")
open_move(Reviving.revive_leader, "leader", "INF-24")
open_move(la_la_la.play_la_la_la, "faction", "SEE-4")
open_move(Deployment.deploy_revived, "to", "INF-2")
karama_plays(RevivalWindow.bar_revival)
POLICY.declines(Reviving.pass_)


@POLICY.attests(Reviving.revive, rule="INF-6")
def can_pay_for_those_forces(game: Game, by: Faction, regular: int, elite: int) -> bool:
    group = Group(regular, elite)
    return revivable(game, by).holds(group) and forces_price(game, by, group) <= game.spice[by]


@POLICY.attests(Reviving.revive_for_ally, rule="INF-6")
def can_pay_for_its_allys_forces(game: Game, by: Faction, regular: int, elite: int) -> bool:
    ally = game.board.ally[by]
    return ally is not None and list_price(ally, Group(regular, elite)) <= game.spice[by]


@POLICY.attests(Reviving.revive_leader, rule="INF-24")
def can_revive_that_leader(game: Game, by: Faction, leader: Leader | None) -> bool:
    is_open = fewest_deaths(game, by) > 0 if leader is None else leader in revivable_leaders(game, by)
    return is_open and game.spice[by] >= leader_price(game, by, leader)


@POLICY.releases(DeclaredRevival.resume, to=EVERYONE, rule="SEE-34")
def declared_revival_is_still_possible(frame: DeclaredRevival, game: Game) -> bool:
    """A Ghola may have taken the leader, and a bribe the spice."""
    is_open = frame.leader is None or frame.leader in revivable_leaders(game, frame.by)
    return is_open and frame.price_now(game) <= min(frame.price, game.spice[frame.by])


@POLICY.attests(la_la_la.play_la_la_la, rule="SEE-4")
def holds_la_la_la(game: Game, by: Faction) -> bool:
    return Card.LA_LA_LA in free_cards(game, by)


@POLICY.attests(recruits.play_recruits, rule="SEE-4")
def holds_recruits(game: Game, by: Faction) -> bool:
    return Card.ECAZ_RECRUITS in free_cards(game, by)


# A bargain with Tleilaxu


def tleilaxu_and_actor(by: Faction) -> Factions:
    return Factions.of(TLEILAXU, by)


def tleilaxu_and_buyer(frame: LeaderRequest | EarlyRevival) -> Factions:
    return Factions.of(TLEILAXU, frame.buyer)


def tleilaxu_and_holder(frame: PriceNamed) -> Factions:
    return Factions.of(TLEILAXU, frame.holder)


public(LeaderRequest, "buyer", "INF-1")
public(EarlyRevival, "buyer", "INF-1")
POLICY.label(LeaderRequest, "leader", to=tleilaxu_and_buyer, rule="INF-25")
POLICY.label(PriceNamed, "leader", "price", to=tleilaxu_and_holder, rule="INF-7")
POLICY.label(EarlyRevival, "leader", "price", to=tleilaxu_and_buyer, rule="INF-7")
POLICY.argument(request_leader, "leader", to=tleilaxu_and_actor, rule="INF-25")
POLICY.argument(LeaderRequest.name_price, "spice", to=tleilaxu_and_buyer, rule="INF-7")


@POLICY.attests(request_leader, rule="INF-24")
def that_leader_waits_in_the_tanks(game: Game, by: Faction, leader: Leader) -> bool:
    return leader in dead_leaders(game, by) - cohort(game, by)


@POLICY.attests(PriceNamed.accept_price, rule="INF-7")
def can_pay_that_price(frame: PriceNamed, game: Game, by: Faction) -> bool:
    return frame.price <= game.spice[by]


@POLICY.releases(Window.close, on=EarlyRevival, to=EVERYONE, rule="SEE-34")
def leader_bought_back(frame: EarlyRevival, game: Game) -> Leader | None:
    is_possible = frame.leader in game.courts[frame.buyer].dead and frame.price <= game.spice[frame.buyer]
    return frame.leader if is_possible and not frame.cancelled else None
