"""Who stands on each homeworld, and its level. Without the module no world is high, low or occupied."""

from dune_model.game.components import EMPEROR, NOBODY, Faction, Factions
from dune_model.game.geography import NOWHERE, Locations
from dune_model.game.modules import HIGH_FROM, HOME_OF, NATIVE_OF, PLACE_OF, World
from dune_model.game.roster import Group
from dune_model.game.state import Board


def natives(board: Board, world: World) -> Group:
    """HOM-1, HOM-4."""
    reserves = board.armies[NATIVE_OF[world]].reserves
    if NATIVE_OF[world] is not EMPEROR or World.SALUSA_SECUNDUS not in board.worlds:
        return reserves
    shifted = board.shifted
    if world is World.KAITAIN:
        return Group(max(0, reserves.regular - shifted.regular), min(shifted.elite, reserves.elite))
    return Group(min(shifted.regular, reserves.regular), max(0, reserves.elite - shifted.elite))


def is_high(board: Board, world: World) -> bool:
    """HOM-2."""
    group = natives(board, world)
    return (
        world in board.worlds and (group.elite if world is World.SALUSA_SECUNDUS else group.size()) >= HIGH_FROM[world]
    )


def is_low(board: Board, world: World) -> bool:
    return world in board.worlds and not is_high(board, world)


def low_bonus(board: Board, faction: Faction) -> int:
    """HOM-3: one more free revival, and one more spice of charity."""
    return int(is_low(board, HOME_OF[faction]))


def foreigners(board: Board, world: World) -> Factions:
    found = NOBODY
    for faction in Faction:
        army = board.armies[faction]
        if PLACE_OF[world] in army.regular.held() | army.elite.held():
            found = found.plus(faction)
    return found


def invaders(board: Board, world: World) -> Factions:
    """The foreigners are all rivals, each with a world of its own (HOM-4, HOM-5). Saying so shortens the proofs."""
    rivals = NOBODY
    for faction in Faction:
        if HOME_OF[faction] in board.worlds:
            rivals = rivals.plus(faction)
    return foreigners(board, world) & rivals.minus(NATIVE_OF[world])


def occupying_side(board: Board, world: World) -> Factions:
    """The occupier and its ally."""
    occupier = board.occupier[world]
    if occupier is None:
        return NOBODY
    ally = board.ally[occupier]
    return Factions.of(occupier) if ally is None else Factions.of(occupier, ally)


def may_ally(board: Board, one: Faction, other: Faction) -> bool:
    """HOM-5."""
    for world in board.worlds:
        if NATIVE_OF[world] in (one, other) and foreigners(board, world) & Factions.of(one, other):
            return False
    return True


def open_worlds(board: Board, faction: Faction) -> Locations:
    """HOM-5, ECA-2: the homeworlds that it may invade. Its ally's is closed, and so is any that its ally is on."""
    ally = board.ally[faction]
    found = NOWHERE
    for world in board.worlds:
        if NATIVE_OF[world] not in (faction, ally) and ally not in foreigners(board, world):
            found = found.plus(PLACE_OF[world])
    return found


def alone(there: Factions) -> Faction | None:
    if not there:
        return None
    first = there.first()
    return None if there.minus(first) else first


def settle_homeworlds(board: Board) -> None:
    """HOM-7: whoever is alone on a world decides who occupies it."""
    reserves = board.armies[EMPEROR].reserves
    board.shifted = Group(min(board.shifted.regular, reserves.regular), min(board.shifted.elite, reserves.elite))
    for world in board.worlds:
        there = invaders(board, world)
        if natives(board, world).size() > 0:
            if not there:
                board.occupier[world] = None
        elif alone(there) is not None:
            board.occupier[world] = alone(there)


def review_occupations(board: Board) -> None:
    """HOM-7: as a turn ends, it takes forces on a world to occupy it."""
    for world in board.worlds:
        there = invaders(board, world)
        if board.occupier[world] not in there:
            board.occupier[world] = alone(there)
