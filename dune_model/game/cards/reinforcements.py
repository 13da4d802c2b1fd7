"""Reinforcements, and Harass & Withdraw: cards for either slot that move forces (SLT-4, SLT-5)."""

from dune_model.game.components import ECAZ, Card, Cards, Faction
from dune_model.game.dials import Troops
from dune_model.game.forces import kill_natives, withdraw
from dune_model.game.modules import HOME_OF, WORLD_AT
from dune_model.game.roster import Group
from dune_model.game.sides import behind_no_field, dialer, forces_in_sight, native_in_battle
from dune_model.game.state import Game
from dune_model.spec import evolve, known

REINFORCEMENTS, HARASS = Card.ECAZ_REINFORCEMENTS, Card.ECAZ_HARASS_WITHDRAW
RESERVES_SPENT, REINFORCEMENT_BONUS = 3, 2


def regulars_first(group: Group, count: int) -> Group:
    regular = min(group.regular, count)
    return Group(regular, min(group.elite, count - regular))


def spare_reserves(game: Game, by: Faction) -> Group:
    if by is native_in_battle(game):
        return forces_in_sight(game, by)
    return game.board.armies[by].reserves.minus(behind_no_field(game, by))


def unplayable(game: Game, by: Faction) -> Cards:
    barred = Cards.of(HARASS) if by is native_in_battle(game) else Cards.none()
    return barred.plus(REINFORCEMENTS) if spare_reserves(game, by).size() < RESERVES_SPENT else barred


def less_reinforcements(troops: Troops) -> Troops:
    """On its homeworld the three come from the forces in the battle, so they cannot be dialed as well."""
    return evolve(troops, group=troops.group.minus(regulars_first(troops.group, RESERVES_SPENT)))


def set_reinforcements_apart(game: Game, side: Faction) -> None:
    battle = game.battle
    if side is native_in_battle(game) and REINFORCEMENTS in battle.shown[side].cards():
        battle.forces[side] = battle.forces[side].minus(regulars_first(battle.forces[side], RESERVES_SPENT))


def spend_reinforcements(game: Game, side: Faction) -> None:
    spent = spare_reserves(game, side)
    if side is native_in_battle(game):
        kept = game.battle.forces[side]
        kill_natives(game, known(WORLD_AT[game.battle.at]), regulars_first(spent.minus(kept), RESERVES_SPENT))
    else:
        kill_natives(game, HOME_OF[side], regulars_first(spent, RESERVES_SPENT))


def withdraw_undialed(game: Game, side: Faction) -> None:
    """Its own alone. Of Ecaz's forces beside its ally, those are the half that was not added."""
    battle = game.battle
    committed = battle.declared[side]
    if side is ECAZ and dialer(game, side) is not ECAZ:
        committed = Group(battle.ecaz_added)
    undialed = battle.forces[side].minus(committed)
    if undialed.size() > 0:
        withdraw(game, side, battle.at, battle.field, undialed)
