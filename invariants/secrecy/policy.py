"""The policy, and the audiences that its parts share."""

from dune_model.game.components import ATREIDES, BENE_GESSERIT, EMPEROR, FREMEN, HARKONNEN, Faction, Factions
from dune_model.game.geography import Locations
from dune_model.game.state import Game
from dune_model.spec import Policy, Who
from dune_model.spec.steps import Function

POLICY = Policy()
EVERYONE, NOBODY, OWNER, ACTOR = Who.EVERYONE, Who.NOBODY, Who.OWNER, Who.ACTOR


def public(record: type, fields: str, rule: str) -> None:
    POLICY.label(record, *fields.split(), to=EVERYONE, rule=rule)


def open_move(step: Function, arguments: str, rule: str) -> None:
    POLICY.argument(step, *arguments.split(), to=EVERYONE, rule=rule)


def atreides() -> Factions:
    return Factions.of(ATREIDES)


def bene_gesserit() -> Factions:
    return Factions.of(BENE_GESSERIT)


def fremen() -> Factions:
    return Factions.of(FREMEN)


def harkonnen() -> Factions:
    return Factions.of(HARKONNEN)


def emperor_and_ally(game: Game) -> Factions:
    ally = game.board.ally[EMPEROR]
    return Factions.of(EMPEROR) if ally is None else Factions.of(EMPEROR, ally)


def atreides_and_combatants(game: Game) -> Factions:
    return game.battle.sides.plus(ATREIDES)


def richese() -> Factions:
    return Factions.of(Faction.RICHESE)


def choam() -> Factions:
    return Factions.of(Faction.CHOAM)


def ecaz() -> Factions:
    return Factions.of(Faction.ECAZ)


def no_field_in(game: Game, area: Locations) -> int:
    """What a step that strikes this area shows of the No-Field (SEE-31)."""
    return game.no_field if game.board.no_field in area else 0
