"""Reinforcements, and Harass & Withdraw: cards for either slot that move forces (SLT-4, SLT-5)."""

from dune_model.game.choices import Plan
from dune_model.game.components import ECAZ, Card, Cards, Faction
from dune_model.game.dials import Troops, can_dial
from dune_model.game.forces import kill_natives, withdraw
from dune_model.game.modules import HOME_OF, WORLD_AT
from dune_model.game.roster import Group
from dune_model.game.sides import behind_no_field, dialer, forces_in_sight, native_in_battle
from dune_model.game.state import Game
from dune_model.spec import evolve, known

REINFORCEMENTS, HARASS = Card.ECAZ_REINFORCEMENTS, Card.ECAZ_HARASS_WITHDRAW
RESERVES_SPENT, REINFORCEMENT_BONUS = 3, 2


def part_of(group: Group, count: int, elite: int) -> Group:
    """`count` of them, or all, with as near to `elite` elite forces as can be."""
    regular = min(group.regular, max(0, count - min(elite, group.elite)))
    return Group(regular, min(group.elite, max(0, count - regular)))


def spare_reserves(game: Game, by: Faction) -> Group:
    if by is native_in_battle(game):
        return forces_in_sight(game, by)
    return game.board.armies[by].reserves.minus(behind_no_field(game, by))


def unplayable(game: Game, by: Faction) -> Cards:
    barred = Cards.of(HARASS) if by is native_in_battle(game) else Cards.none()
    return barred.plus(REINFORCEMENTS) if spare_reserves(game, by).size() < RESERVES_SPENT else barred


def leaves_the_dial(troops: Troops, plan: Plan, elite: int) -> bool:
    """On its homeworld the three come from the forces in the battle, so they cannot be dialed as well."""
    left = troops.group.minus(part_of(troops.group, RESERVES_SPENT, elite))
    return can_dial(evolve(troops, group=left), plan.half_points, plan.support)


def can_reinforce_at_home(troops: Troops, plan: Plan) -> bool:
    return any(leaves_the_dial(troops, plan, elite) for elite in range(RESERVES_SPENT + 1))


def set_reinforcements_apart(game: Game, side: Faction) -> None:
    battle = game.battle
    if side is native_in_battle(game) and REINFORCEMENTS in battle.shown[side].cards():
        three = part_of(battle.forces[side], RESERVES_SPENT, battle.elite_given[side])
        battle.forces[side] = battle.forces[side].minus(three)


def spend_reinforcements(game: Game, side: Faction) -> None:
    spare = spare_reserves(game, side)
    world = HOME_OF[side]
    if side is native_in_battle(game):
        spare = spare.minus(game.battle.forces[side])
        world = known(WORLD_AT[game.battle.at])
    kill_natives(game, world, part_of(spare, RESERVES_SPENT, game.battle.elite_given[side]))


def withdraw_undialed(game: Game, side: Faction) -> None:
    """Its own alone. Of Ecaz's forces beside its ally, those are the half that was not added."""
    battle = game.battle
    committed = battle.declared[side]
    if side is ECAZ and dialer(game, side) is not ECAZ:
        committed = Group(battle.ecaz_added)
    undialed = battle.forces[side].minus(committed)
    if undialed.size() > 0:
        withdraw(game, side, battle.at, battle.field, undialed)
