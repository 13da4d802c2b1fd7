"""The words that the claims about the board's steps share."""

from dune_model.game.components import IXIANS, Faction
from dune_model.game.fares import promised_cargo
from dune_model.game.forces import ForcesLost
from dune_model.game.geography import IN_SECTOR, MOBILE_STRONGHOLD, Location, Locations
from dune_model.game.homeworlds import is_low
from dune_model.game.modules import World
from dune_model.game.state import Game
from dune_model.invariants.terms import tokens_of
from dune_model.spec import Frame, Log, Summary, claim

PENDING = Summary(0)


@PENDING.case
def _one_more(below: int, frame: Frame) -> int:
    return below + 1


def opened(before: Game, after: Game) -> int:
    """How many more matters are pending. It is negative once a choice is made and nothing follows from it."""
    return PENDING.of(after.stack) - PENDING.of(before.stack)


def forces_in(game: Game, faction: Faction, area: Locations) -> int:
    army = game.board.armies[faction]
    return army.regular.count(area) + army.elite.count(area)


def losses_of(log: Log, faction: Faction) -> int:
    return sum(lost.group.size() for lost in log.of(ForcesLost) if lost.by is faction)


def are_friends(game: Game, one: Faction, other: Faction) -> bool:
    return one is other or game.board.ally[one] is other


def is_stormbound(game: Game, place: Location) -> bool:
    """STO-6, IXI-6."""
    sector = IN_SECTOR[game.board.storm]
    return place in sector or (place is MOBILE_STRONGHOLD and game.board.mobile_stronghold in sector)


def stronghold_is_mobile(game: Game) -> bool:
    """IXI-7, HWC-8."""
    is_manned = game.board.mobile_stronghold is not None and MOBILE_STRONGHOLD in tokens_of(game, IXIANS)
    return is_manned and not is_stormbound(game, MOBILE_STRONGHOLD) and not is_low(game.board, World.IX)


def check_forces_are_spare(game: Game, by: Faction, count: int) -> None:
    """TRU-2."""
    least = promised_cargo(game, by).least
    claim(least == 0 or least <= game.board.armies[by].reserves.size() - count, "promised forces went elsewhere")
