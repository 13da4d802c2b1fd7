"""How a bot gets its dead back."""

from dune_model.game.bots.mind import VETERAN, Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.cards.ghola import GHOLA, MOST_FORCES
from dune_model.game.components import EMPEROR, Faction
from dune_model.game.factions.emperor import PRICE_A_FORCE
from dune_model.game.phases.revival import LIMIT
from dune_model.game.roster import STRENGTH, Group, Leader, Leaders
from dune_model.game.sights.economy import Allowance
from dune_model.game.state import Board
from dune_model.game.views import Screen
from dune_model.spec import evolve

#: What it keeps for a shipment, before it pays to revive.
_KEPT = 5


def strongest(leaders: Leaders) -> Leader:
    best = leaders.first()
    for leader in leaders:
        if STRENGTH[leader] > STRENGTH[best]:
            best = leader
    return best


def has_great_leader(leaders: Leaders) -> bool:
    return any(STRENGTH[leader] >= 5 for leader in leaders)


def from_tanks(action: Do, board: Board, whose: Faction, most: int) -> Order:
    """An elite force first, if one may still return this turn (REV-2)."""
    tanks = board.armies[whose].tanks
    elite = int(most > 0 and tanks.elite > 0 and whose not in board.elite_revived)
    group = Group(max(0, min(tanks.regular, most - elite)), elite)
    return Order(action, regular=group.regular, elite=elite) if group.size() > 0 else NOTHING


def revive(me: Mind, screen: Screen, board: Board, allowance: Allowance, revived: int) -> Order:
    if me.seat is EMPEROR and me.specials:
        if has_great_leader(screen.dead_leaders):
            return Order(Do.RESURRECT_LEADER, card=me.specials.first(), leader=strongest(screen.dead_leaders))
        if board.armies[me.seat].tanks.regular > LIMIT:
            return evolve(from_tanks(Do.RESURRECT_FORCES, board, me.seat, LIMIT), card=me.specials.first())
    if allowance.may_revive_leader and screen.cohort and STRENGTH[strongest(screen.cohort)] <= me.spice:
        return Order(Do.REVIVE_LEADER, leader=strongest(screen.cohort))
    bought = max(0, me.spice - _KEPT) // PRICE_A_FORCE
    if me.has_whim() or (me.level >= VETERAN and board.armies[me.seat].reserves.size() > 2 * LIMIT):
        bought = 0
    own = from_tanks(Do.REVIVE, board, me.seat, min(LIMIT - revived, max(0, allowance.free - revived) + bought))
    if own.action is not None:
        return own
    ally = board.ally[me.seat]
    if me.seat is EMPEROR and ally is not None and allowance.may_help_ally:
        own = from_tanks(Do.REVIVE_FOR_ALLY, board, ally, min(LIMIT, max(0, me.spice - _KEPT) // PRICE_A_FORCE))
    return PASS if own.action is None else own


def use_ghola(me: Mind, board: Board, dead: Leaders) -> Order:
    if GHOLA not in me.cards:
        return NOTHING
    if has_great_leader(dead):
        return Order(Do.GHOLA_LEADER, leader=strongest(dead))
    is_worth_it = board.armies[me.seat].tanks.size() >= MOST_FORCES or me.has_whim()
    return from_tanks(Do.GHOLA_FORCES, board, me.seat, MOST_FORCES) if is_worth_it else NOTHING
