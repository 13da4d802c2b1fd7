"""Who may know each field of the state. Seeds and saved frames are in no view (INF-33)."""

from dune_model.game.components import Faction, Factions
from dune_model.game.state import Auction, Battle, Blow, Board, Deck, Game, Phase, Traffic, Weather
from dune_model.invariants.secrecy.policy import (
    EVERYONE,
    NOBODY,
    OWNER,
    POLICY,
    atreides,
    atreides_and_combatants,
    bene_gesserit,
    emperor_and_ally,
    fremen,
    public,
)
from dune_model.invariants.terms import allys_pledge
from dune_model.spec import value


def atreides_once_it_looked(game: Game) -> Factions:
    return atreides() if game.auction.peeked else Factions.none()


POLICY.label(Game, "table", "rulings", "turn", "phase", "first_player", to=EVERYONE, rule="INF-1")
POLICY.label(Game, "karama_blocked", "barred_worthless", "special_karama_used", to=EVERYONE, rule="INF-3")
POLICY.label(Game, "kull_declared", to=EVERYONE, rule="SEE-4")
POLICY.label(Game, "spice", to=OWNER, rule="INF-4")
POLICY.label(Game, "hands", to=OWNER, rule="INF-8")
POLICY.label(Game, "reserved", to=OWNER, rule="INF-32")
POLICY.label(Deck, "top", "middle", to=NOBODY, rule="INF-10")
POLICY.label(Game, "row", to=NOBODY, rule="INF-11")
POLICY.label(Game, "lot", to=atreides_once_it_looked, rule="SEE-17")
POLICY.label(Game, "discard", to=NOBODY, rule="INF-12")
POLICY.label(Auction, "opener", "leader", "bid", "passed", "defaulted", "peeked", to=EVERYONE, rule="INF-15")

public(Game, "winners paused", "INF-1")
public(Game, "denied", "INF-3")
public(Game, "out_of_game", "SEE-4")
public(Game, "promises", "SEE-12")
public(Board, "storm ally", "INF-1")
public(Board, "armies advising spice elite_revived", "INF-2")
public(Board, "shield_wall_stands", "INF-3")
public(Board, "escrow", "INF-5")
public(Board, "fallen kwisatz_haderach_dead", "INF-24")
public(Weather, "dialers distance", "INF-1")
public(Blow, "deck discards aside latest", "INF-21")
public(Blow, "worm_came nexus_due rides offers", "INF-1")
public(Traffic, "mover shipped done guild_waited shared", "INF-1")
public(Traffic, "fee", "INF-6")
public(Traffic, "rate_card rate_by", "SEE-4")
public(Battle, "sides aggressor defender at field forces is_resolved winner", "INF-2")
public(Battle, "voiced voice must_play", "SEE-13")
public(Battle, "foretold element", "SEE-27")
public(Battle, "seals_first sealed", "INF-23")
public(Battle, "shown played", "SEE-29")
public(Battle, "callers", "SEE-22")
public(Battle, "fought kwisatz_haderach_fought", "INF-24")
POLICY.label(Game, "pledged", to=OWNER, rule="INF-7")
POLICY.label(Game, "patronage", to=emperor_and_ally, rule="INF-7")
POLICY.label(Game, "dials", to=OWNER, rule="INF-16")
POLICY.label(Game, "traitors", "calls_traitor", to=OWNER, rule="INF-17")
POLICY.label(Game, "traitor_deck", to=NOBODY, rule="INF-19")
POLICY.label(Game, "prediction", to=bene_gesserit, rule="INF-20")
POLICY.label(Game, "next_spice", to=atreides, rule="SEE-25")
POLICY.label(Game, "next_storm", to=fremen, rule="INF-22")
POLICY.label(Game, "plans", to=OWNER, rule="INF-23")
POLICY.label(Game, "told", to=atreides_and_combatants, rule="SEE-27")
POLICY.label(Game, "foreseen", to=atreides, rule="SEE-28")
POLICY.label(Game, "courts", to=OWNER, rule="INF-25")
POLICY.label(Game, "kwisatz_losses", to=atreides, rule="INF-26")


@POLICY.fact(to=OWNER, rule="INF-7")
def pledge_received(game: Game, owner: Faction) -> int:
    return allys_pledge(game, owner)


@POLICY.fact(to=EVERYONE, rule="INF-9")
def hand_size(game: Game, owner: Faction) -> int:
    return len(game.hands[owner]) if game.phase is Phase.BIDDING else 0


@value
class Piles:
    on_top: int
    shuffled: int
    discarded: int


@POLICY.fact(to=EVERYONE, rule="SEE-34")
def pile_sizes(game: Game) -> Piles:
    return Piles(len(game.deck.top), len(game.deck.middle), len(game.discard))


@POLICY.fact(to=EVERYONE, rule="INF-11")
def row_length(game: Game) -> int:
    return len(game.row)


@POLICY.fact(to=EVERYONE, rule="INF-11")
def a_lot_is_up(game: Game) -> bool:
    return game.lot is not None
