"""The set-up keys for gholas, and for traitor cards that lie face up."""

from dune_model.game.components import MORITANI, TLEILAXU, Faction
from dune_model.game.factions.face_dancers import DANCERS
from dune_model.game.keys import Key, once_each, read_leaders
from dune_model.game.roster import LEADERS_OF, NATIVE, Leader, Leaders
from dune_model.game.seats import seated_faction
from dune_model.game.state import Game
from dune_model.spec.codec import parse_symbol
from dune_model.spec.errors import InputError


def _read(data: object, factions: list[Faction], holder: Faction) -> list[str]:
    names = read_leaders(data, factions)
    once_each(names)
    if names:
        seated_faction(holder.id, factions)
    return names


def _leaders(names: list[str]) -> Leaders:
    return Leaders.of(*(parse_symbol(Leader, name) for name in names))


def _enlist_gholas(game: Game, names: list[str]) -> None:
    for leader in _leaders(names):
        home = game.courts[NATIVE[leader]]
        if (
            not game.table.advanced
            or NATIVE[leader] is TLEILAXU
            or leader not in home.pool & LEADERS_OF[NATIVE[leader]]
        ):
            raise InputError(f"{leader.id}: a ghola is another faction's living ordinary leader, in the Advanced game")
        home.pool = home.pool.minus(leader)
        game.courts[TLEILAXU].pool = game.courts[TLEILAXU].pool.plus(leader)
        game.board.gholas = game.board.gholas.plus(leader)


def _show_dancers(game: Game, names: list[str]) -> None:
    if len(names) >= DANCERS:
        raise InputError("at most two lie face up, since the third brings new ones")
    for leader in _leaders(names) - game.traitor_deck:
        raise InputError(f"{leader.id}: that card is not in the traitor deck")
    game.reckoning.dancers_shown = _leaders(names)
    game.traitor_deck -= _leaders(names)


def _spend_traitors(game: Game, names: list[str]) -> None:
    for leader in _leaders(names):
        if not game.table.advanced or leader not in game.traitors[MORITANI]:
            raise InputError(f"{leader.id}: it is one of Moritani's traitors, in the Advanced game")
        if NATIVE[leader] in game.reckoning.assassinated.plus(MORITANI):
            raise InputError(f"{leader.id}: Moritani assassinates once against each other faction")
        game.reckoning.traitors_spent = game.reckoning.traitors_spent.plus(leader)
        game.reckoning.assassinated = game.reckoning.assassinated.plus(NATIVE[leader])


KEYS = (
    Key("gholas", [], lambda data, factions: _read(data, factions, TLEILAXU), _enlist_gholas),
    Key("revealed-dancers", [], lambda data, factions: _read(data, factions, TLEILAXU), _show_dancers),
    Key("spent-traitors", [], lambda data, factions: _read(data, factions, MORITANI), _spend_traitors),
)
