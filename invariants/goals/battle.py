"""Moments of a battle, up to its result."""

from dune_model.game.cards.before_plans import PoisonDraw, PoisonWasted
from dune_model.game.components import CHOAM, ECAZ, RICHESE, Card
from dune_model.game.events import PowerUsed
from dune_model.game.forces import NoFieldShown, ReservesLost, Withdrew
from dune_model.game.geography import HOMEWORLDS, MOBILE_STRONGHOLD
from dune_model.game.leaders import LeaderKilled
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.battle import ChoosingBattle, NextAggressor
from dune_model.game.phases.battle_result import Outcome
from dune_model.game.roster import ZOAL
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.weapons import BURNERS, CHEMISTRY, MIRROR
from dune_model.invariants.goals.common import kull_stands_on, sometimes
from dune_model.invariants.terms import was_cancelled
from dune_model.spec import Log


def is_decided(log: Log) -> bool:
    return any(outcome.winner is not None for outcome in log.of(Outcome))


def is_blown_up(log: Log) -> bool:
    return any(outcome.is_explosion for outcome in log.of(Outcome))


def leaders_killed(log: Log) -> int:
    return sum(1 for _ in log.of(LeaderKilled))


def is_taken_back(before: Game, after: Game, card: Card) -> bool:
    return card in before.discard - after.discard and Card.RICHESE_SEMUTA_DRUG in after.discard - before.discard


@sometimes
def copied_weapon_kills_both(after: Game, log: Log) -> bool:
    return is_decided(log) and leaders_killed(log) == 2 and MIRROR in after.battle.played


@sometimes
def stone_burner_decides(after: Game, log: Log) -> bool:
    return is_decided(log) and bool(after.battle.played & BURNERS) and not after.battle.callers


@sometimes
def chemistry_kills(after: Game, log: Log) -> bool:
    return is_decided(log) and leaders_killed(log) > 0 and CHEMISTRY in after.battle.as_poison


@sometimes
def winner_may_keep_mirror(after: Game, log: Log) -> bool:
    winner = after.battle.winner
    if winner is None or not is_decided(log):
        return False
    return after.battle.shown[winner].weapon is MIRROR and MIRROR not in after.battle.spent


@sometimes
def cheap_hero_betrays(after: Game, log: Log) -> bool:
    battle = after.battle
    return (
        is_decided(log)
        and bool(battle.callers)
        and any(battle.shown[side].hero is not None for side in battle.sides - battle.callers)
    )


@sometimes
def zoal_dies(log: Log) -> bool:
    return is_decided(log) and any(killed.leader is ZOAL for killed in log.of(LeaderKilled))


@sometimes
def mobile_stronghold_is_won(after: Game, log: Log) -> bool:
    return is_decided(log) and after.battle.at is MOBILE_STRONGHOLD


@sometimes
def choam_pays_support(after: Game, log: Log) -> bool:
    has_paid = any(paid.payer is CHOAM and paid.charge is Charge.SUPPORT for paid in log.of(Paid))
    return has_paid and CHOAM not in after.battle.sides


@sometimes
def ally_support_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_ALLY_SUPPORT)


@sometimes
def residual_poison_kills(before: Game, log: Log) -> bool:
    return before.stack.top_is(PoisonDraw) and leaders_killed(log) == 1


@sometimes
def residual_poison_finds_nobody(log: Log) -> bool:
    return any(True for _ in log.of(PoisonWasted))


@sometimes
def semuta_takes_residual_poison(before: Game, after: Game) -> bool:
    return is_taken_back(before, after, Card.RICHESE_RESIDUAL_POISON)


@sometimes
def semuta_takes_aggressors_sapho(before: Game, after: Game) -> bool:
    return is_taken_back(before, after, Card.RICHESE_JUICE_OF_SAPHO) and bool(after.battle.sides)


@sometimes
def semuta_takes_battle_order_sapho(before: Game, after: Game) -> bool:
    return is_taken_back(before, after, Card.RICHESE_JUICE_OF_SAPHO) and not after.battle.sides


@sometimes
def later_seat_chooses_battle(before: Game, after: Game) -> bool:
    if not before.stack.top_is(NextAggressor) or not after.stack.top_is(ChoosingBattle):
        return False
    return after.stack.top(ChoosingBattle).aggressor is not after.first_player


@sometimes
def ecaz_wins_beside_its_ally(after: Game, log: Log) -> bool:
    winner = after.battle.winner
    return is_decided(log) and after.battle.ecaz_added > 0 and winner in (ECAZ, after.board.ally[ECAZ])


@sometimes
def occupy_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_OCCUPY)


@sometimes
def leader_gap_declared(log: Log) -> bool:
    return any(power.use is Use.LEADER_GAP for power in log.of(PowerUsed))


@sometimes
def kull_stops_leader_gap(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.LEADER_GAP)


@sometimes
def kull_stops_foresight(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.FORESIGHT)


@sometimes
def empty_no_field_wins(after: Game, log: Log) -> bool:
    return is_decided(log) and after.battle.winner is RICHESE and after.battle.forces[RICHESE].size() == 0


@sometimes
def explosion_hits_no_field(log: Log) -> bool:
    return is_blown_up(log) and any(True for _ in log.of(NoFieldShown))


@sometimes
def homeworld_explodes(after: Game, log: Log) -> bool:
    return is_blown_up(log) and after.battle.at in HOMEWORLDS


@sometimes
def homeworld_falls(after: Game, log: Log) -> bool:
    return is_decided(log) and any(after.board.occupier[world] is not None for world in after.board.worlds)


@sometimes
def reinforcements_win(after: Game, log: Log) -> bool:
    return is_decided(log) and any(lost.by is after.battle.winner for lost in log.of(ReservesLost))


@sometimes
def undialed_forces_withdraw(log: Log) -> bool:
    return is_decided(log) and any(True for _ in log.of(Withdrew))
