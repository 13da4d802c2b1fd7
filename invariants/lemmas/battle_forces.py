"""The forces that a plan counts on are there until it takes them."""

from dune_model.game.cards.reinforcements import REINFORCEMENTS, RESERVES_SPENT, spare_reserves
from dune_model.game.components import ECAZ, NOBODY, Faction, Factions
from dune_model.game.phases.aftermath import Chore
from dune_model.game.phases.reserve_losses import LosingReserves
from dune_model.game.sides import combatants, dialer, fight_as_one, forces_in_sight, native_in_battle
from dune_model.game.state import Game
from dune_model.game.survivors import survivors
from dune_model.game.uses import Use
from dune_model.game.windows import Advantage
from dune_model.invariants.lemmas.aftermath import TASK
from dune_model.invariants.lemmas.aftermath_ledgers import to_come
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.CONSERVATION)


@value
class Pauses:
    """What the result waits for."""

    losing: Factions = NOBODY
    twice: bool = False
    only_the_call_can_be_cancelled: bool = True


PAUSES = Summary(Pauses())


@PAUSES.case
def _losing(below: Pauses, frame: LosingReserves) -> Pauses:
    twice = below.twice or frame.owner in below.losing
    return Pauses(below.losing.plus(frame.owner), twice, below.only_the_call_can_be_cancelled)


@PAUSES.case
def _advantage(below: Pauses, frame: Advantage) -> Pauses:
    is_call = frame.purpose is Use.CANCEL_ALLY_TRAITOR
    return Pauses(below.losing, below.twice, below.only_the_call_can_be_cancelled and is_call)


@lemma
def the_result_waits_for_little(game: Game) -> None:
    """Each faction is asked about its reserves once, and only an ally's traitor call can still be cancelled."""
    pauses = PAUSES.of(game.stack)
    is_resolving = STAGE.of(game.stack) is Stage.RESOLVING
    claim(not pauses.twice and (is_resolving or not pauses.losing), "reserves are asked for twice, or out of turn")
    claim(pauses.only_the_call_can_be_cancelled or not is_resolving, "an ability can be cancelled after the plans")


def are_set_apart(game: Game, side: Faction) -> bool:
    """A native's Reinforcements no longer count among its forces in the battle."""
    return STAGE.of(game.stack) is Stage.RESOLVING and side not in PAUSES.of(game.stack).losing


def check_reinforcements(game: Game, side: Faction) -> None:
    battle = game.battle
    reserves = spare_reserves(game, side)
    spare = reserves.size()
    if side in battle.sealed and REINFORCEMENTS in game.plans[side].cards():
        claim(spare >= RESERVES_SPENT, "Reinforcements are planned with no reserves")
    if REINFORCEMENTS in battle.shown[side].cards() and not battle.is_resolved:
        if side is native_in_battle(game):
            claim(reserves.holds(battle.forces[side]), "a native's forces are gone")
            counted = battle.forces[side].size()
            spare = spare - counted if are_set_apart(game, side) else counted
        claim(spare >= RESERVES_SPENT, "Reinforcements are shown with no reserves")


@lemma
def reinforcements_are_backed(game: Game) -> None:
    """A side that plays Reinforcements has three reserves for it until the result (SLT-4)."""
    check_reinforcements(game, game.battle.aggressor)
    check_reinforcements(game, game.battle.defender)


@lemma
def counted_forces_stand(game: Game) -> None:
    """From the plans to the result, each combatant has the forces that were counted for it."""
    battle = game.battle
    if battle.is_revealed and not battle.is_resolved:
        for faction in combatants(game):
            claim(forces_in_sight(game, faction).holds(battle.forces[faction]), "counted forces are gone")
    added = (battle.forces[ECAZ].size() + 1) // 2 if battle.is_revealed and fight_as_one(game) else 0
    claim(battle.ecaz_added == added, "Ecaz has not added half of its forces")


@lemma
def the_winner_has_its_losses(game: Game) -> None:
    """The forces that it may lose are on the field until it does (ADV-2, ECA-4)."""
    battle = game.battle
    chores = to_come(TASK.of(game.stack))
    winner = battle.winner
    if winner is not None and Chore.CASUALTIES in chores:
        owner = dialer(game, winner)
        at_stake = battle.declared[winner] if winner in battle.has_declared else battle.forces[owner]
        claim(survivors(game, owner).holds(at_stake), "the winner's dialed forces are gone")
    if winner is not None and Chore.ECAZ_SHARE in chores and ECAZ in (winner, game.board.ally[winner]):
        claim(survivors(game, ECAZ).regular >= battle.ecaz_added, "the forces that Ecaz added are gone")
