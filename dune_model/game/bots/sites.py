"""What it is worth to a bot to have forces in a place, in tenths of a spice."""

from dune_model.game.bots.mind import MASTER, VETERAN, Mind
from dune_model.game.choices import DEFENSES, WEAPONS
from dune_model.game.components import FREMEN, RICHESE, Faction, Factions
from dune_model.game.forces import controlled, ecaz_pair, group_in, has_ornithopters, occupied, occupied_by_any, side_of
from dune_model.game.geography import (
    AIRFIELDS,
    AROUND,
    IN_SECTOR,
    NOWHERE,
    POLAR_SINK,
    SECTORS,
    STRONGHOLDS,
    Location,
    Locations,
)
from dune_model.game.homeworlds import natives
from dune_model.game.modules import HIGH_BONUS, PLACE_OF, TRIBUTE, WORLD_AT
from dune_model.game.phases.storm import exposed
from dune_model.game.roster import FORCES_EACH
from dune_model.game.state import LAST_TURN, Board
from dune_model.spec import value

STRONGHOLD, A_SPICE, A_FORCE = 160, 10, 8
#: The part of a stronghold's worth, in a hundred, that a garrison of each size secures.
_SECURED = tuple(0 if size == 0 else 100 - 240 // (size + 3) for size in range(2 * FORCES_EACH + 1))
#: The chance in a hundred that the next storm reaches so many sectors ahead.
_STORM_RISK = (100, 95, 80, 60, 35, 15)


@value
class Site:
    #: What holding it is worth, apart from its spice.
    prize: int = 0
    spice: int = 0
    harvest_rate: int = 2
    mine: int = 0
    #: The forces of the strongest enemy there, less the bot's edge in cards.
    opposed_by: int = 0
    #: What each force that stays there can expect to lose.
    hazard: int = 0

    def worth(self, forces: int) -> int:
        if forces == 0:
            return 0
        if self.opposed_by == 0:
            harvest = A_SPICE * min(self.spice, self.harvest_rate * forces)
            return self.prize * _SECURED[forces] // 100 + harvest - self.hazard * forces
        odds = max(0, min(95, 45 + 11 * (forces - self.opposed_by)))
        left = max(1, forces - self.opposed_by)
        won = self.prize * _SECURED[left] // 100 + A_SPICE * min(self.spice, self.harvest_rate * left)
        won += A_FORCE * (self.opposed_by - (forces - left) // 2) - self.hazard * left
        return (odds * won - (100 - odds) * A_FORCE * forces) // 100

    def gain(self, more: int) -> int:
        return self.worth(self.mine + more) - self.worth(self.mine)


def strongholds_of(board: Board, factions: Factions) -> int:
    return sum(len(controlled(board, faction)) for faction in factions)


def strongholds_lacking(board: Board, faction: Faction, players: int) -> int:
    """Counting those that it has yet to fight for."""
    side = side_of(board, faction)
    return (3 if len(side) == 1 and players > 2 else 4) - len(occupied_by_any(board, side) & STRONGHOLDS)


def players(me: Mind, board: Board) -> int:
    return len(me.rivals | side_of(board, me.seat))


def might(board: Board, faction: Faction, area: Locations) -> int:
    group = group_in(board, faction, area & occupied(board, faction))
    is_hidden = faction is RICHESE and board.no_field in area
    return group.size() + group.elite + 3 * int(is_hidden)


def storm_risk(board: Board, place: Location) -> int:
    if place in exposed(board):
        for ahead in range(len(_STORM_RISK)):
            if place in IN_SECTOR[(board.storm + ahead + 1) % SECTORS]:
                return _STORM_RISK[ahead]
    return 0


def targets(board: Board) -> Locations:
    worlds = NOWHERE
    for world in board.worlds:
        worlds = worlds.plus(PLACE_OF[world])
    return STRONGHOLDS | board.spice.held() | worlds


def site(me: Mind, board: Board, place: Location) -> Site:
    area = AROUND[place]
    mine = group_in(board, me.seat, area).size()
    if place is POLAR_SINK:
        return Site(mine=mine)
    ally = board.ally[me.seat]
    if ally is not None and occupied(board, ally) & area:  # ALL-3, ECA-2
        if me.seat not in ecaz_pair(board):
            return Site(mine=mine, hazard=4 * A_FORCE)
        return Site(STRONGHOLD // 2 if place in STRONGHOLDS else 0, board.spice[place], mine=mine)
    world = WORLD_AT[place]
    if world is not None:
        guards = natives(board, world).size()
        guards += HIGH_BONUS[world] if guards > 0 else 0
        for rival in me.rivals:
            guards = max(guards, might(board, rival, area))
        return Site(2 * A_SPICE * (1 + TRIBUTE[world]), mine=mine, opposed_by=guards)
    prize = STRONGHOLD if place in STRONGHOLDS else 0
    rate = 3 if has_ornithopters(board, me.seat) else 2
    theirs = 0
    for rival in me.rivals:
        if occupied(board, rival) & area:
            theirs = max(theirs, might(board, rival, area))
        if place in STRONGHOLDS and me.level >= VETERAN:  # It stands in the way of a rival that is about to win.
            lacking = strongholds_lacking(board, rival, players(me, board))
            if (lacking <= 0) if place in occupied(board, rival) else (lacking == 1):
                prize += STRONGHOLD
    if me.level < VETERAN:  # It sees that an enemy is there, and not how strong.
        return Site(prize, board.spice[place], rate, mine, min(theirs, 2))
    if place in AIRFIELDS:
        prize += STRONGHOLD // 4
    if me.level >= MASTER:
        if place in STRONGHOLDS and (
            strongholds_lacking(board, me.seat, players(me, board)) <= 1 or me.turn == LAST_TURN
        ):
            prize += STRONGHOLD
        if theirs > 0:
            edge = 2 * int(bool(me.cards & WEAPONS)) + int(bool(me.cards & DEFENSES)) - 1
            theirs = max(1, theirs - edge - 2 * int(me.advanced and me.seat is FREMEN))
    return Site(prize, board.spice[place], rate, mine, theirs, A_FORCE * storm_risk(board, place) // 100)
