"""The set-up keys for the mobile stronghold, No-Fields, tech tokens and Duke Vidal."""

from typing import Any

from dune_model.game.components import ECAZ, IXIANS, MORITANI, RICHESE, Faction, Factions
from dune_model.game.forces import settle_board
from dune_model.game.geography import ARRAKIS, HOMEWORLDS, POLAR_SINK, STRONGHOLDS
from dune_model.game.keys import Key, once_each, parse_location
from dune_model.game.leaders import give_duke
from dune_model.game.modules import FIRST_OWNER, Tech, Techs
from dune_model.game.roster import DUKE_VIDAL
from dune_model.game.seats import by_faction, seated_faction
from dune_model.game.state import Game, Phase
from dune_model.spec.codec import expect, parse_symbol, table
from dune_model.spec.errors import InputError

NO_FIELDS = (0, 3, 5)


def _read_pointer(data: object, factions: list[Faction]) -> str:
    seated_faction(IXIANS.id, factions)
    if (place := parse_location(data)) not in ARRAKIS - STRONGHOLDS:
        raise InputError("it points at a location of the board outside every stronghold")
    return place.id


def _point(game: Game, name: str) -> None:
    is_placed = game.phase is not Phase.SETUP and (game.turn > 1 or game.phase is not Phase.STORM)
    if IXIANS in game.table.seated and is_placed:
        game.board.mobile_stronghold = parse_location(name)
    elif name != POLAR_SINK.id:
        raise InputError("it is placed only after the first storm")


def _read_no_field(data: object, factions: list[Faction]) -> dict[str, Any]:
    given = table(data, ["at", "worth", "last"])
    if given:
        seated_faction(RICHESE.id, factions)
    worths = {key: expect(given[key], int) for key in ("worth", "last") if key in given}
    if not set(worths.values()) <= set(NO_FIELDS):
        raise InputError("a No-Field is worth 0, 3 or 5")
    if len(set(worths.values())) < len(worths):
        raise InputError("the same No-Field cannot be used twice running")
    if ("at" in given) != ("worth" in given):
        raise InputError("give both `at` and `worth`, or neither")
    if "at" in given and parse_location(given["at"]) in HOMEWORLDS:
        raise InputError("a No-Field cannot lie on a homeworld")
    return worths | ({"at": parse_location(given["at"]).id} if "at" in given else {})


def _lay_no_field(game: Game, given: dict[str, Any]) -> None:
    game.board.no_field = parse_location(given["at"]) if "at" in given else None
    game.no_field, game.board.last_no_field = given.get("worth", 0), given.get("last")
    settle_board(game.board)


def _read_tech(data: object, factions: list[Faction]) -> dict[str, list[str]]:
    held = by_faction(data, factions).items()
    found = {one.id: [parse_symbol(Tech, name).id for name in expect(names, list)] for one, names in held}
    once_each([name for names in found.values() for name in names])
    return found


def _hand_out_tech(game: Game, held: dict[str, list[str]]) -> None:
    if held and not game.table.tech_tokens:
        raise InputError("add 'tech-tokens' to modules")
    for name, tokens in held.items():
        game.board.tech[parse_symbol(Faction, name)] = Techs.of(*(parse_symbol(Tech, one) for one in tokens))
    for token, owner in FIRST_OWNER.items():  # TEC-1
        is_listed = any(token.id in tokens for tokens in held.values())
        if game.table.tech_tokens and owner in game.table.seated and not is_listed:
            game.board.tech[owner] = game.board.tech[owner].plus(token)


def _lend_duke(game: Game, holder: str) -> None:
    if holder:
        if not game.table.seated & Factions.of(ECAZ, MORITANI) or DUKE_VIDAL in game.board.fallen:
            raise InputError("he is alive, and in the game only with Ecaz or Moritani")
        give_duke(game, parse_symbol(Faction, holder))


KEYS = (
    Key("mobile-stronghold", POLAR_SINK.id, _read_pointer, _point),
    Key("no-field", {}, _read_no_field, _lay_no_field),
    Key("tech-tokens", {}, _read_tech, _hand_out_tech),
    Key("duke-vidal", "", lambda name, factions: seated_faction(name, factions).id, _lend_duke),
)
