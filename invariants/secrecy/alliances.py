"""The Nexus, and spice that passes between factions."""

from dune_model.game import alliances
from dune_model.game.components import Faction, Factions
from dune_model.game.factions import emperor
from dune_model.game.forces import side_of
from dune_model.game.promises import can_spend
from dune_model.game.state import Game
from dune_model.invariants.secrecy.policy import (
    POLICY,
    emperor_and_ally,
    open_move,
    public,
)
from dune_model.spec import value

public(alliances.Nexus, "newly_allied", "INF-1")
open_move(alliances.Nexus.offer_alliance, "faction", "INF-1")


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
