"""Who may know each field of the state. Seeds and saved frames are in no view (INF-33)."""

from dune_model.game.components import Faction
from dune_model.game.state import Board, Deck, Game, Phase
from dune_model.invariants.secrecy.policy import (
    EVERYONE,
    NOBODY,
    OWNER,
    POLICY,
    atreides,
    bene_gesserit,
    emperor_and_ally,
    fremen,
    public,
    richese,
)
from dune_model.invariants.terms import allys_pledge
from dune_model.spec import value

POLICY.label(Game, "table", "rulings", "turn", "phase", "first_player", to=EVERYONE, rule="INF-1")
POLICY.label(Game, "karama_blocked", "barred_worthless", "special_karama_used", to=EVERYONE, rule="INF-3")
POLICY.label(Game, "attempts_made", "kull_declared", to=EVERYONE, rule="SEE-4")
POLICY.label(Game, "spice", to=OWNER, rule="INF-4")
POLICY.label(Game, "hands", to=OWNER, rule="INF-8")
POLICY.label(Game, "reserved", to=OWNER, rule="INF-32")
POLICY.label(Deck, "top", "middle", "bottom", to=NOBODY, rule="INF-10")
POLICY.label(Game, "discard", to=NOBODY, rule="INF-12")

public(Game, "winners paused", "INF-1")
public(Game, "denied", "INF-3")
public(Game, "out_of_game", "SEE-4")
public(Game, "promises", "SEE-12")
public(Board, "storm ally", "INF-1")
public(Board, "armies advising spice elite_revived", "INF-2")
public(Board, "shield_wall_stands", "INF-3")
public(Board, "escrow", "INF-5")
public(Board, "fallen kwisatz_haderach_dead", "INF-24")
POLICY.label(Game, "pledged", to=OWNER, rule="INF-7")
POLICY.label(Game, "patronage", to=emperor_and_ally, rule="INF-7")
POLICY.label(Game, "dials", to=OWNER, rule="INF-16")
POLICY.label(Game, "traitors", "calls_traitor", to=OWNER, rule="INF-17")
POLICY.label(Game, "traitor_deck", to=NOBODY, rule="INF-19")
POLICY.label(Game, "prediction", to=bene_gesserit, rule="INF-20")
POLICY.label(Game, "next_spice", to=atreides, rule="SEE-25")
POLICY.label(Game, "next_storm", to=fremen, rule="INF-22")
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
    deck: int
    discarded: int


@POLICY.fact(to=EVERYONE, rule="SEE-34")
def pile_sizes(game: Game) -> Piles:
    return Piles(len(game.deck.top) + len(game.deck.middle) + len(game.deck.bottom), len(game.discard))


@POLICY.fact(to=EVERYONE, rule="INF-11")
def row_length(game: Game) -> int:
    return len(game.row)


@POLICY.fact(to=EVERYONE, rule="INF-11")
def a_lot_is_up(game: Game) -> bool:
    return game.lot is not None


public(Board, "mobile_stronghold worlds occupier shifted", "INF-2")
public(Board, "irradiated larger_hands smaller_hands duke duke_is_captive tech tech_due", "INF-3")
public(Board, "gholas", "INF-24")
public(Board, "no_field last_no_field", "INF-27")
public(Game, "expecting overdrawn", "INF-1")
POLICY.label(Game, "no_field", to=richese, rule="INF-27")
