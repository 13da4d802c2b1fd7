"""Tleilaxu Ghola: a free revival at any time (SPC-4)."""

from dune_model.game.cohort import dead_leaders
from dune_model.game.components import ATREIDES, Card, Cards, Faction
from dune_model.game.discards import discard
from dune_model.game.factions.tleilaxu import declare_tanks_income
from dune_model.game.hands import unreserved
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Elite, Forces, Group, Leader
from dune_model.game.state import Game
from dune_model.game.tanks import Source, bring_back, elite_in_tanks, regular_in_tanks, revive_forces
from dune_model.game.windows import check_interruption
from dune_model.spec import anytime, require

GHOLA = Card.TLEILAXU_GHOLA
MOST_FORCES = 5


def check_ghola(game: Game, by: Faction) -> None:
    check_interruption(game)
    require(GHOLA in unreserved(game, by), Refusal.NOT_PLAYABLE)


def spend_ghola(game: Game, by: Faction) -> None:
    declare_tanks_income(game, 1)  # TLX-4
    discard(game, by, Cards.of(GHOLA), shown=True)


@anytime(regular=regular_in_tanks, elite=elite_in_tanks)
def ghola_forces(game: Game, by: Faction, regular: Forces, elite: Elite) -> None:
    check_ghola(game, by)
    require(0 < regular + elite <= MOST_FORCES, Refusal.WRONG_NUMBER)
    revive_forces(game, by, Group(regular, elite), Source.GHOLA)
    spend_ghola(game, by)


@anytime(leader=dead_leaders)
def ghola_leader(game: Game, by: Faction, leader: Leader | None) -> None:
    """No leader means the Kwisatz Haderach (ATR-6)."""
    check_ghola(game, by)
    require(leader is not None or (by is ATREIDES and game.board.kwisatz_haderach_dead), Refusal.NOT_DEAD)
    bring_back(game, by, leader, Source.GHOLA)
    spend_ghola(game, by)
