"""Who wins a battle, and what that costs at once."""

from dune_model.game.choices import OF_KIND, WEAPONS, Kind, Plan
from dune_model.game.components import ATREIDES, HARKONNEN, NOBODY, Faction, Factions
from dune_model.game.forces import clear_spice, side_of, wipe_out
from dune_model.game.geography import AROUND, TERRITORY
from dune_model.game.leaders import free_captives_if_due, kill_leader, send_home
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.aftermath import Aftermath, count_atreides_losses
from dune_model.game.roster import NATIVE, STRENGTH, Leaders
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.spec import Event, Frame, automatic, frame, value

KWISATZ_BONUS = 2


@value
class Outcome(Event):
    winner: Faction | None
    #: The sides whose leader dies.
    struck: Factions
    is_explosion: bool

    def __str__(self) -> str:
        return "lasgun and shield explode" if self.is_explosion else f"{self.winner or 'nobody'} wins the battle"


def strikes(attack: Plan, target: Plan) -> bool:
    if attack.weapon in OF_KIND[Kind.PROJECTILE_WEAPON]:
        return target.defense not in OF_KIND[Kind.PROJECTILE_DEFENSE]
    if attack.weapon in OF_KIND[Kind.POISON_WEAPON]:
        return target.defense not in OF_KIND[Kind.POISON_DEFENSE]
    return attack.weapon in WEAPONS


def score(plan: Plan, against: Plan) -> int:
    """BAT-12, in half points."""
    if strikes(against, plan):
        return plan.half_points
    leader = plan.leader
    strength = 0 if leader is None else STRENGTH[leader]
    return plan.half_points + 2 * (strength + (KWISATZ_BONUS if plan.kwisatz_haderach else 0))


def outcome(game: Game) -> Outcome:
    """BAT-8."""
    battle = game.battle
    if battle.callers == battle.sides:
        return Outcome(None, battle.sides, False)
    if battle.callers:
        return Outcome(battle.callers.first(), battle.sides - battle.callers, False)
    if battle.played & OF_KIND[Kind.LASGUN] and battle.played & OF_KIND[Kind.PROJECTILE_DEFENSE]:
        return Outcome(None, battle.sides, True)
    attack = battle.shown[battle.aggressor]
    defence = battle.shown[battle.defender]
    struck = Factions.of(battle.defender) if strikes(attack, defence) else NOBODY
    if strikes(defence, attack):
        struck = struck.plus(battle.aggressor)
    holds = score(defence, attack) > score(attack, defence)
    return Outcome(battle.defender if holds else battle.aggressor, struck, False)


@frame(inside=())
class Resolving(Frame):
    @automatic
    def resolve(self, game: Game) -> None:
        battle = game.battle
        if Use.CANCEL_ALLY_TRAITOR in game.denied:
            battle.callers -= side_of(game.board, HARKONNEN)
        result = outcome(game)
        winner = result.winner
        battle.winner = winner
        battle.is_resolved = True
        game.log.announce(result)
        bounty = self.settle_side(game, battle.aggressor, result)
        bounty += self.settle_side(game, battle.defender, result)
        free_captives_if_due(game)
        if winner is not None and bounty > 0:  # BAT-13
            pay(game, BANK, winner, bounty, Charge.BOUNTY)
        tanks_before = game.board.armies[ATREIDES].tanks.size()
        if result.is_explosion:  # BAT-11
            clear_spice(game.board, AROUND[battle.at])
        losers = battle.sides if winner is None else battle.sides.minus(winner)  # BAT-14
        area = AROUND[battle.at] if result.is_explosion else battle.field
        wipe_out(game, game.table.seated if result.is_explosion else losers, area)
        count_atreides_losses(game, tanks_before)
        game.stack.replace(Aftermath(winner is not None and not battle.callers))

    def settle_side(self, game: Game, side: Faction, result: Outcome) -> int:
        """Its support and its leader. The bounty on that leader is returned."""
        battle = game.battle
        plan = battle.shown[side]
        if battle.callers != Factions.of(side):  # BAT-9: a lone caller spends nothing, and its leader stays fresh.
            if plan.support > 0:
                pay(game, side, BANK, plan.support, Charge.SUPPORT)
            if plan.kwisatz_haderach:
                battle.kwisatz_haderach_fought = TERRITORY[battle.at]
                game.board.kwisatz_haderach_dead = result.is_explosion  # ATR-6
        leader = plan.leader
        if leader is None:
            return 0
        if battle.callers != Factions.of(side):
            battle.fought[leader] = TERRITORY[battle.at]
        if side in result.struck:
            kill_leader(game, side, leader)
            return STRENGTH[leader]
        if NATIVE[leader] is not side:  # HAR-5
            send_home(game, Leaders.of(leader))
        return 0
