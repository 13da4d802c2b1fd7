"""Who faces whom in the battle in hand, and with which forces."""

from dune_model.game.choices import NO_PLAN
from dune_model.game.components import ATREIDES, ECAZ, NOBODY, RICHESE, Cards, Faction, Factions
from dune_model.game.forces import group_in, side_of
from dune_model.game.geography import NOWHERE, POLAR_SINK
from dune_model.game.homeworlds import natives
from dune_model.game.modules import NATIVE_OF, WORLD_AT
from dune_model.game.roster import FORCES_EACH, Group
from dune_model.game.state import Game
from dune_model.game.uses import Use


def opponent(game: Game, combatant: Faction) -> Faction:
    return game.battle.defender if combatant is game.battle.aggressor else game.battle.aggressor


def takes_part(game: Game, faction: Faction) -> bool:
    """Itself or through its ally, who may use its alliance abilities (ALL-2)."""
    return bool(side_of(game.board, faction) & game.battle.sides)


def opponent_of_side(game: Game, faction: Faction) -> Faction:
    return game.battle.defender if game.battle.aggressor in side_of(game.board, faction) else game.battle.aggressor


def with_partner(game: Game, side: Faction) -> Factions:
    """A combatant, and the ally that fights beside it (ECA-3)."""
    beside = game.battle.beside
    return Factions.of(side, beside) if beside is not None and beside is game.board.ally[side] else Factions.of(side)


def combatants(game: Game) -> Factions:
    """All whose forces are at stake."""
    beside = game.battle.beside
    return game.battle.sides if beside is None else game.battle.sides.plus(beside)


def fight_as_one(game: Game) -> bool:
    return game.battle.beside is not None and Use.CANCEL_OCCUPY not in game.denied


def dialer(game: Game, side: Faction) -> Faction:
    """Whose forces this side's dial commits (ECA-3)."""
    beside = game.battle.beside
    return beside if side is ECAZ and beside is not None and beside is not ECAZ and fight_as_one(game) else side


def native_in_battle(game: Game) -> Faction | None:
    """Whose homeworld the battle is on, whether or not it is a combatant."""
    world = WORLD_AT[game.battle.at]
    return None if world is None else NATIVE_OF[world]


def has_no_field(game: Game, by: Faction) -> bool:
    return by is RICHESE and game.board.no_field in game.battle.field


def behind_no_field(game: Game, by: Faction) -> Group:
    """The reserves that its No-Field will bring into the battle, known only to Richese and their dialer (RIC-5)."""
    return Group(min(game.no_field, game.board.armies[RICHESE].reserves.regular) if has_no_field(game, by) else 0)


def forces_in_sight(game: Game, by: Faction) -> Group:
    """HOM-6."""
    world = WORLD_AT[game.battle.at]
    if world is not None and by is NATIVE_OF[world]:
        return natives(game.board, world)
    return group_in(game.board, by, game.battle.field)


def fighters(game: Game, by: Faction) -> Group:
    """Forces that arrive before the plans are shown, as by a Ghola, take part."""
    if game.battle.is_revealed:
        return game.battle.forces[by]
    seen = forces_in_sight(game, by)
    return Group(min(seen.regular + behind_no_field(game, by).regular, FORCES_EACH), seen.elite)


def count_forces(game: Game) -> None:
    for faction in combatants(game):
        game.battle.forces[faction] = forces_in_sight(game, faction)


def clear_battle(game: Game) -> None:
    """All but what lasts for the phase."""
    battle = game.battle
    for faction in combatants(game):
        battle.forces[faction] = Group()
        battle.shown[faction] = NO_PLAN
        battle.declared[faction] = Group()
    for faction in game.table.seated:  # An explosion also hits a native that is not fighting.
        battle.elite_given[faction] = 0
    battle.sides = NOBODY
    battle.aggressor = ATREIDES
    battle.defender = ATREIDES
    battle.beside = None
    battle.at = POLAR_SINK
    battle.field = NOWHERE
    battle.sardaukar_are_free = False
    battle.voiced = None
    battle.voice = None
    battle.must_play = False
    battle.foretold = None
    battle.element = None
    battle.adds_leader_gap = False
    battle.seals_first = None
    battle.sealed = NOBODY
    battle.is_revealed = False
    battle.played = Cards.none()
    battle.as_poison = Cards.none()
    battle.spent = Cards.none()
    battle.ecaz_added = 0
    battle.choam_paid = 0
    battle.activated = NOBODY
    battle.has_declared = NOBODY
    battle.callers = NOBODY
    battle.is_resolved = False
    battle.winner = None
