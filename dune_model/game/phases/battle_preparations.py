"""The abilities that come between the choice of a battle and its plans (BAT-3)."""

from dune_model.game.components import (
    ATREIDES,
    BENE_GESSERIT,
    CHOAM,
    ECAZ,
    EMPEROR,
    FREMEN,
    IXIANS,
    NOBODY,
)
from dune_model.game.dials import faces_fremen, troops_of
from dune_model.game.factions.atreides import ForesightOffer, PrescienceOffer
from dune_model.game.factions.choam_support import SupportOffer
from dune_model.game.factions.leader_gap import LeaderGapOffer
from dune_model.game.factions.voice import VoiceOffer
from dune_model.game.homeworlds import occupying_side
from dune_model.game.modules import World
from dune_model.game.sides import combatants, dialer, opponent_of_side, takes_part, with_partner
from dune_model.game.state import Game
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import declare

_IN_ORDER = (
    Use.CANCEL_SARDAUKAR,
    Use.CANCEL_FEDAYKIN,
    Use.CANCEL_FULL_STRENGTH,
    Use.CANCEL_CYBORG_STRENGTH,
    Use.CANCEL_KWISATZ_HADERACH,
    Use.CANCEL_ALLY_SUPPORT,
    Use.CANCEL_VOICE,
    Use.CANCEL_PRESCIENCE,
    Use.LEADER_GAP,
    Use.FORESIGHT,
)


def may_use_voice(game: Game) -> bool:
    """BEN-3, HWC-2."""
    immune = occupying_side(game.board, World.WALLACH_IX)
    return takes_part(game, BENE_GESSERIT) and opponent_of_side(game, BENE_GESSERIT) not in immune


def abilities_in_battle(game: Game) -> Uses:
    battle = game.battle
    due = Uses.of(Use.FORESIGHT)
    if may_use_voice(game):
        due = due.plus(Use.CANCEL_VOICE)
    if takes_part(game, ATREIDES):
        due = due.plus(Use.CANCEL_PRESCIENCE)
    if battle.forces[IXIANS].elite > 0:
        due = due.plus(Use.CANCEL_CYBORG_STRENGTH)
    if not game.table.advanced:
        return due
    for side in battle.sides:
        if EMPEROR in with_partner(game, side) and battle.forces[EMPEROR].elite > 0 and not faces_fremen(game, side):
            due = due.plus(Use.CANCEL_SARDAUKAR)
    if battle.forces[FREMEN].elite > 0:
        due = due.plus(Use.CANCEL_FEDAYKIN)
    if FREMEN in combatants(game):
        due = due.plus(Use.CANCEL_FULL_STRENGTH)
    if ATREIDES in battle.sides:  # Whether it is awake is a secret, so the window always opens (INF-26).
        due = due.plus(Use.CANCEL_KWISATZ_HADERACH)
    if game.board.ally[CHOAM] in battle.sides:
        due = due.plus(Use.CANCEL_ALLY_SUPPORT)
    if ECAZ in battle.sides:
        due = due.plus(Use.LEADER_GAP)
    return due - game.denied


def next_ability(due: Uses) -> Use:
    for use in _IN_ORDER:
        if use in due:
            return use
    return due.first()


def offer_ability(game: Game, use: Use) -> None:
    if use is Use.CANCEL_VOICE:
        game.stack.push(VoiceOffer(BENE_GESSERIT))
    elif use is Use.CANCEL_PRESCIENCE:
        game.stack.push(PrescienceOffer(ATREIDES))
    elif use is Use.FORESIGHT:
        game.stack.push(ForesightOffer(NOBODY, ATREIDES))
    elif use is Use.LEADER_GAP:
        game.stack.push(LeaderGapOffer(NOBODY, ECAZ))
    elif use is Use.CANCEL_KWISATZ_HADERACH:
        declare(game, ATREIDES, use)
    elif use is Use.CANCEL_ALLY_SUPPORT:
        ally = game.board.ally[CHOAM]
        if ally is not None and not troops_of(game, ally).free:
            game.stack.push(SupportOffer(CHOAM))
    else:
        owner = EMPEROR if use is Use.CANCEL_SARDAUKAR else IXIANS if use is Use.CANCEL_CYBORG_STRENGTH else FREMEN
        if any(dialer(game, side) is owner for side in game.battle.sides):
            declare(game, owner, use)
