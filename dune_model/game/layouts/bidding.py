"""The set-up keys for the auctions."""

from dune_model.game.components import Faction, Factions
from dune_model.game.homeworlds import occupying_side
from dune_model.game.keys import Key
from dune_model.game.modules import World
from dune_model.game.seats import seated_faction
from dune_model.game.state import Game
from dune_model.spec.codec import expect, parse_symbol
from dune_model.spec.errors import InputError


def _read_factions(data: object, factions: list[Faction]) -> list[str]:
    return sorted({seated_faction(name, factions).id for name in expect(data, list)})


def _enlarge_hands(game: Game, names: list[str]) -> None:
    if names and World.TUPILE not in game.board.worlds:
        raise InputError("only Tupile enlarges a hand: seat choam, and add 'homeworlds' to modules")
    listed = Factions.of(*(parse_symbol(Faction, name) for name in names))
    game.board.larger_hands = listed | occupying_side(game.board, World.TUPILE)


KEYS = (Key("larger-hands", [], _read_factions, _enlarge_hands),)
