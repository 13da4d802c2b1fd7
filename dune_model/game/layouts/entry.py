"""The set-up keys for Ambassadors and Terror tokens."""

from typing import Any

from dune_model.game.components import BENE_GESSERIT, ECAZ, MORITANI, Faction, Factions
from dune_model.game.factions.terror import LAIRS, move_terror
from dune_model.game.forces import side_of
from dune_model.game.geography import AROUND, MOBILE_STRONGHOLD, STRONGHOLDS, Location, Locations
from dune_model.game.hands import hand_limit
from dune_model.game.keys import Key, by_location, once_each, parse_location
from dune_model.game.records.entry import AMBASSADORS, AMBASSADORS_DRAWN, DRAWABLE_AMBASSADORS, Terror, Terrors
from dune_model.game.seats import seated_faction
from dune_model.game.state import Game, Phase
from dune_model.spec.codec import expect, parse_symbol, table
from dune_model.spec.errors import InputError


def _stronghold(place: Location, among: Locations) -> str:
    if place not in among:
        raise InputError(f"{place.id} is not a stronghold that can hold this token")
    return place.id


def _ambassador(name: object) -> str:
    if parse_symbol(Faction, name) not in AMBASSADORS:
        raise InputError("Moritani has no Ambassador")
    return parse_symbol(Faction, name).id


def _factions(names: list[str]) -> Factions:
    return Factions.of(*(parse_symbol(Faction, name) for name in names))


def _read_ambassadors(data: object, factions: list[Faction]) -> dict[str, Any]:
    given = table(data, ["posts", "supply", "set-aside", "retired"])
    if given:
        seated_faction(ECAZ.id, factions)
    posts = {_stronghold(at, STRONGHOLDS): _ambassador(one) for at, one in by_location(given.get("posts", {})).items()}
    supply, aside, retired = (
        [_ambassador(name) for name in expect(given.get(key, []), list)] for key in ("supply", "set-aside", "retired")
    )
    once_each([*posts.values(), *supply, *aside, *retired])
    if ECAZ.id in aside or set(retired) - {BENE_GESSERIT.id}:
        raise InputError("Ecaz's own is never set aside, and only Bene Gesserit's retires")
    if len(_factions([*posts.values(), *supply, *aside]).minus(ECAZ)) > AMBASSADORS_DRAWN:
        raise InputError("only five are drawn, beside Ecaz's own")
    if len(aside) == AMBASSADORS_DRAWN:
        raise InputError("five that are set aside would have been drawn afresh")
    found = {"posts": posts, "supply": supply, "set-aside": aside, "retired": retired}
    return {key: item for key, item in found.items() if item}


def _post_ambassadors(game: Game, given: dict[str, Any]) -> None:
    """The first undrawn ones make the five up, except in set-up, which draws them."""
    if ECAZ not in game.table.seated:
        return
    intrigue, plots = game.intrigue, game.plots
    for at, name in given.get("posts", {}).items():
        if parse_location(at) is MOBILE_STRONGHOLD and game.board.mobile_stronghold is None:
            raise InputError("the mobile stronghold is not on the board")
        intrigue.posts[parse_symbol(Faction, name)] = parse_location(at)
    intrigue.set_aside, intrigue.retired = _factions(given.get("set-aside", [])), _factions(given.get("retired", []))
    drawn = (_factions(given.get("supply", [])) | intrigue.posted() | intrigue.set_aside).minus(ECAZ)
    lacking = 0 if game.phase is Phase.SETUP else AMBASSADORS_DRAWN - len(drawn)
    drawn |= Factions.of(*list(DRAWABLE_AMBASSADORS - drawn - intrigue.retired)[:lacking])
    plots.ambassadors = drawn.plus(ECAZ) - intrigue.posted() - intrigue.set_aside
    plots.undrawn = DRAWABLE_AMBASSADORS - drawn - intrigue.retired


def _terrors(names: object) -> list[str]:
    return [parse_symbol(Terror, name).id for name in expect(names, list)]


def _read_terror(data: object, factions: list[Faction]) -> dict[str, Any]:
    given = table(data, ["placed", "revealed", "extortion-due", "atomics"])
    if given:
        seated_faction(MORITANI.id, factions)
    placed = {_stronghold(at, LAIRS): _terrors(names) for at, names in by_location(given.get("placed", {})).items()}
    found = {
        "placed": placed,
        "revealed": _terrors(given.get("revealed", [])),
        "extortion-due": expect(given.get("extortion-due", False), bool),
        "atomics": _stronghold(parse_location(given["atomics"]), LAIRS) if "atomics" in given else "",
    }
    once_each([*(name for names in placed.values() for name in names), *(one.id for one in _revealed(found))])
    return {key: item for key, item in found.items() if item}


def _revealed(given: dict[str, Any]) -> list[Terror]:
    lasting = {"extortion-due": Terror.EXTORTION, "atomics": Terror.ATOMICS}
    listed = [parse_symbol(Terror, name) for name in given.get("revealed", [])]
    return listed + [terror for key, terror in lasting.items() if given.get(key)]


def _plant_terror(game: Game, given: dict[str, Any]) -> None:
    if MORITANI not in game.table.seated:
        return
    game.intrigue.revealed = Terrors.of(*_revealed(given))
    game.intrigue.extortion_due = given.get("extortion-due", False)
    game.plots.terrors = Terrors.all() - game.intrigue.revealed
    for at, names in given.get("placed", {}).items():
        for name in names:
            move_terror(game, parse_symbol(Terror, name), parse_location(at))
    if "atomics" in given:
        game.board.irradiated = AROUND[parse_location(given["atomics"])]
        game.board.smaller_hands = side_of(game.board, MORITANI)
        if any(len(game.hands[one]) > hand_limit(game.board, one) for one in game.board.smaller_hands):
            raise InputError("after Atomics, Moritani and its ally hold one card fewer")


KEYS = (
    Key("ambassadors", {}, _read_ambassadors, _post_ambassadors),
    Key("terror", {}, _read_terror, _plant_terror),
)
