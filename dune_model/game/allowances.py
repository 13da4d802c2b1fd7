"""What a faction may revive on its turn in Revival, and at what price."""

from dune_model.game.cohort import cohort, dead_leaders
from dune_model.game.components import CHOAM, EMPEROR, FREMEN, IXIANS, TLEILAXU, Faction
from dune_model.game.homeworlds import is_low, low_bonus
from dune_model.game.modules import World
from dune_model.game.roster import (
    DUKE_VIDAL,
    FORCES_EACH,
    FREE_REVIVAL,
    LEADERS_EACH,
    LEADERS_OF,
    STRENGTH,
    Group,
    Leader,
    Leaders,
)
from dune_model.game.state import Game
from dune_model.game.uses import Use

LIMIT, RAISED_LIMIT, RECRUITS_LIMIT = 3, 5, 7
PRICE_A_FORCE, PRICE_A_CYBORG = 2, 3
KWISATZ_HADERACH_PRICE, DUKE_PRICE = 2, 5


def has_choam_terms(game: Game, by: Faction) -> bool:
    """CHO-3."""
    return by is CHOAM and Use.CANCEL_CHOAM_REVIVAL not in game.denied


def has_tleilaxu_terms(game: Game, by: Faction) -> bool:
    """TLX-5."""
    return by is TLEILAXU and Use.CANCEL_TLEILAXU_REVIVAL not in game.denied


def pays_half(game: Game, by: Faction) -> bool:
    """TLX-5, TLX-9."""
    return has_tleilaxu_terms(game, by) or (
        game.board.ally[by] is TLEILAXU and Use.CANCEL_HALF_PRICE not in game.denied
    )


def free_revivals(game: Game, by: Faction) -> int:
    """Those that it has left (FRE-5, HOM-3, SPC-8, WOR-5)."""
    if by in game.commerce.no_free_revival:
        return 0
    is_favoured = game.board.ally[by] is FREMEN and Use.CANCEL_FREE_REVIVAL not in game.denied
    free = (LIMIT if is_favoured else FREE_REVIVAL[by]) + low_bonus(game.board, by)
    if game.commerce.recruiting:
        free = min(2 * free, RECRUITS_LIMIT)
    return max(0, free - game.commerce.revived_free[by])


def force_limit(game: Game, by: Faction) -> int:
    if has_choam_terms(game, by) or has_tleilaxu_terms(game, by):
        return FORCES_EACH
    if game.commerce.recruiting:
        return RECRUITS_LIMIT
    is_raised = TLEILAXU in game.table.seated.minus(by) and Use.CANCEL_RAISED_LIMIT not in game.denied  # TLX-6
    return (RAISED_LIMIT if is_raised else LIMIT) + low_bonus(game.board, by)


def forces_left(game: Game, by: Faction) -> int:
    """How many more it may revive. Fremen buy none without Tleilaxu (REV-3)."""
    if by in game.commerce.no_revival:
        return 0
    left = max(0, force_limit(game, by) - game.commerce.revived[by])
    return min(left, free_revivals(game, by)) if by is FREMEN and TLEILAXU not in game.table.seated else left


def elite_can_be_free(game: Game, by: Faction) -> bool:
    """HWC-4."""
    return by is not EMPEROR or not is_low(game.board, World.SALUSA_SECUNDUS)


def free_part(game: Game, by: Faction, group: Group) -> Group:
    """Elite forces come first, since a Cyborg costs the most (IXI-3)."""
    free = free_revivals(game, by)
    elite = min(free, group.elite) if elite_can_be_free(game, by) else 0
    return Group(min(free - elite, group.regular), elite)


def list_price(whose: Faction, group: Group) -> int:
    return PRICE_A_FORCE * group.regular + (PRICE_A_CYBORG if whose is IXIANS else PRICE_A_FORCE) * group.elite


def forces_price(game: Game, by: Faction, group: Group) -> int:
    bought = group.minus(free_part(game, by, group))
    price = bought.size() if has_choam_terms(game, by) else list_price(by, bought)
    return (price + 1) // 2 if pays_half(game, by) else price


def is_foreign(by: Faction, leader: Leader | None) -> bool:
    return by is TLEILAXU and leader is not None and leader not in LEADERS_OF[TLEILAXU].plus(DUKE_VIDAL)


def foreign_gholas(game: Game, by: Faction) -> Leaders:
    """TLX-8. Tleilaxu know who lies in the Tanks, even face down (INF-25)."""
    if by is not TLEILAXU or not game.table.advanced or Use.CANCEL_FOREIGN_GHOLA in game.denied:
        return Leaders.none()
    if len(game.courts[by].pool) >= LEADERS_EACH:
        return Leaders.none()
    found = Leaders.none()
    for faction in game.table.seated.minus(by):
        found |= game.courts[faction].dead & LEADERS_OF[faction]
    return found


def revivable_leaders(game: Game, by: Faction) -> Leaders:
    return (dead_leaders(game, by) if has_tleilaxu_terms(game, by) else cohort(game, by)) | foreign_gholas(game, by)


def has_leader_revival(game: Game, by: Faction) -> bool:
    """REV-4."""
    return has_tleilaxu_terms(game, by) or by not in game.commerce.revived_leader | game.commerce.no_revival


def leader_price(game: Game, by: Faction, leader: Leader | None) -> int:
    """No leader means the Kwisatz Haderach (ATR-6)."""
    price = KWISATZ_HADERACH_PRICE if leader is None else DUKE_PRICE if leader is DUKE_VIDAL else STRENGTH[leader]
    return (price + 1) // 2 if pays_half(game, by) or is_foreign(by, leader) else price
