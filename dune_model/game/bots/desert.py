"""A bot at set-up, and in the storm and the spice blow."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import PASS, Do, Order
from dune_model.game.cards.weather import FAMILY_ATOMICS, WEATHER_CONTROL, is_near_shield_wall
from dune_model.game.components import FREMEN, Factions
from dune_model.game.forces import group_in, present, side_of
from dune_model.game.geography import (
    AREA,
    ARRAKIS,
    BEHIND_SHIELD_WALL,
    IN_SECTOR,
    NOWHERE,
    SAND,
    SECTORS,
    SHIELD_WALL,
    STRONGHOLDS,
    Locations,
    Territory,
)
from dune_model.game.phases.setup import FREMEN_HOMES
from dune_model.game.phases.storm import exposed
from dune_model.game.roster import NATIVE, STRENGTH, Leaders
from dune_model.game.state import LAST_TURN, Board

#: The forces that a card must cost its rivals, or save, to be worth playing.
_WORTH_A_CARD = 3
_FARTHEST_CONTROLLED = 10


def predict(me: Mind) -> Order:
    return Order(Do.PREDICT, faction=me.any_faction(1, me.rivals), turn=2 + me.roll(2, LAST_TURN - 1))


def keep_traitor(me: Mind, dealt: Leaders) -> Order:
    """A rival's strongest leader, since that is the one it will fight with."""
    best = dealt.first()
    highest = 0
    for leader in dealt:
        merit = STRENGTH[leader] if NATIVE[leader] is me.seat else 10 + STRENGTH[leader]
        if merit > highest and not me.has_whim():
            highest = merit
            best = leader
    return Order(Do.KEEP_TRAITOR, leader=best)


def place_forces(me: Mind, board: Board, left: int) -> Order:
    """Half hold the sietch, and the others start out towards another."""
    is_first = not present(board, FREMEN)
    homes = FREMEN_HOMES if me.has_whim() else FREMEN_HOMES & STRONGHOLDS if is_first else FREMEN_HOMES - STRONGHOLDS
    count = (left + 1) // 2 if is_first else left
    elite = min(count, board.armies[FREMEN].reserves.elite) if is_first else 0
    return Order(Do.PLACE_FORCES, to=me.any_place(1, homes), elite=elite, regular=count - elite)


def place_advisor(me: Mind) -> Order:
    return Order(Do.PLACE_ADVISOR, to=me.any_place(1, ARRAKIS if me.has_whim() else STRONGHOLDS & ARRAKIS))


def dial_storm(me: Mind) -> Order:
    return Order(Do.DIAL_STORM, dial=me.roll(1, 21) if me.turn == 1 else 1 + me.roll(1, 3))


def forces_in(board: Board, factions: Factions, area: Locations) -> int:
    return sum(group_in(board, faction, area).size() for faction in factions)


def havoc(me: Mind, board: Board, area: Locations) -> int:
    """Its own losses count double."""
    return forces_in(board, me.rivals, area) - 2 * forces_in(board, side_of(board, me.seat), area)


def storm_havoc(me: Mind, board: Board, distance: int) -> int:
    swept = NOWHERE
    for step in range(min(1, distance), distance + 1):
        swept |= IN_SECTOR[(board.storm + step) % SECTORS]
    return havoc(me, board, swept & exposed(board))


def play_storm_cards(me: Mind, board: Board, distance: int) -> Order:
    if FAMILY_ATOMICS in me.cards and is_near_shield_wall(board, me.seat):
        if me.has_whim() or havoc(me, board, SHIELD_WALL | BEHIND_SHIELD_WALL) >= _WORTH_A_CARD:
            return Order(Do.USE_ATOMICS)
    order = PASS
    if WEATHER_CONTROL in me.cards:
        best = storm_havoc(me, board, distance) + _WORTH_A_CARD
        for other in range(_FARTHEST_CONTROLLED + 1):
            if storm_havoc(me, board, other) >= best:
                best = storm_havoc(me, board, other) + 1
                order = Order(Do.CONTROL_WEATHER, distance=other)
    return order


def fullest_sand(me: Mind, board: Board) -> Territory:
    best = SAND.first()
    most = 0
    for territory in SAND:
        eaten = forces_in(board, me.rivals, AREA[territory])
        if eaten > most:
            most = eaten
            best = territory
    return best


def summon(me: Mind, board: Board) -> Order:
    if me.specials and me.turn > 1:
        territory = fullest_sand(me, board)
        if forces_in(board, me.rivals, AREA[territory]) >= _WORTH_A_CARD:
            has_ally = board.ally[me.seat] is not None
            return Order(Do.SUMMON_WORM, card=me.specials.first(), territory=territory, spares_ally=has_ally)
    return PASS
