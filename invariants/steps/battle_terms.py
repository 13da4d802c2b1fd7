"""The words that the claims about battles share."""

from dune_model.game.components import ECAZ, Card, Faction, Factions
from dune_model.game.geography import TERRITORY
from dune_model.game.modules import NATIVE_OF, WORLD_AT
from dune_model.game.roster import Leader, Leaders
from dune_model.game.state import KWISATZ_LOSSES, Game
from dune_model.game.uses import Use
from dune_model.spec import claim


def with_ally(game: Game, faction: Faction) -> Factions:
    ally = game.board.ally[faction]
    return Factions.of(faction) if ally is None else Factions.of(faction, ally)


def foe_of(game: Game, faction: Faction) -> Faction:
    """The combatant that faces this faction, or its ally."""
    return (game.battle.sides - with_ally(game, faction)).first()


def is_at_stake(game: Game, faction: Faction) -> bool:
    return faction in game.battle.sides or faction is game.battle.beside


def is_native(game: Game, faction: Faction) -> bool:
    world = WORLD_AT[game.battle.at]
    return world is not None and NATIVE_OF[world] is faction


def are_joined(game: Game) -> bool:
    """Ecaz and its ally fight as one (ECA-3)."""
    return game.battle.beside is not None and Use.CANCEL_OCCUPY not in game.denied


def whose_dial(game: Game, side: Faction) -> Faction:
    """ECA-3."""
    ally = game.board.ally[side]
    return ally if side is ECAZ and ally is not None and are_joined(game) else side


def may_turn_up(game: Game, card: Card) -> bool:
    return card in game.table.cards - game.out_of_game


def fit_to_lead(game: Game, side: Faction) -> Leaders:
    """BAT-6."""
    found = Leaders.none()
    for leader in game.courts[side].pool:
        if game.battle.fought[leader] is None or game.battle.fought[leader] is TERRITORY[game.battle.at]:
            found = found.plus(leader)
    return found


def lives(game: Game, leader: Leader) -> bool:
    return any(leader in game.courts[faction].pool for faction in game.table.seated)


def check_kwisatz_losses(before: Game, after: Game) -> None:
    """ATR-5, for a step that takes a battle's losses."""
    lost = after.board.armies[Faction.ATREIDES].tanks.size() - before.board.armies[Faction.ATREIDES].tanks.size()
    counted = before.kwisatz_losses + (lost if is_at_stake(before, Faction.ATREIDES) else 0)
    claim(after.kwisatz_losses == min(counted, KWISATZ_LOSSES), "Atreides' losses in battle were miscounted")
