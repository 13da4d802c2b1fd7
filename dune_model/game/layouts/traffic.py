"""The set-up keys for Shipment and Movement."""

from dune_model.game.components import EMPEROR, Faction
from dune_model.game.homeworlds import settle_homeworlds
from dune_model.game.keys import Key, read_counts
from dune_model.game.modules import World
from dune_model.game.roster import Group
from dune_model.game.state import Game
from dune_model.spec.errors import InputError


def _read_shifted(data: object, factions: list[Faction]) -> dict[str, int]:
    return read_counts(data, ("regular", "elite"))


def _shift(game: Game, counts: dict[str, int]) -> None:
    if counts:
        if World.SALUSA_SECUNDUS not in game.board.worlds:
            raise InputError("it needs the Emperor, the Advanced game, and 'homeworlds' in modules")
        group = Group(counts.get("regular", 0), counts.get("elite", 0))
        if not game.board.armies[EMPEROR].reserves.holds(group):
            raise InputError("the Emperor has fewer forces than that in reserve")
        game.board.shifted = group
        settle_homeworlds(game.board)


KEYS = (Key("shifted", {}, _read_shifted, _shift),)
