"""The aftermath's list of chores against the cards on the table, so that a save cannot lose one of the two."""

from dune_model.game.components import Faction
from dune_model.game.factions.moritani import Retaining
from dune_model.game.phases.aftermath import Aftermath, Chore, Chores, Keeping
from dune_model.game.state import Game
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value


@value
class Queue:
    is_open: bool = False
    #: Those still to come, and a choice about cards that is under way.
    chores: Chores = Chores.none()


QUEUE = Summary(Queue())


@QUEUE.case
def _listed(below: Queue, frame: Aftermath) -> Queue:
    return Queue(True, frame.left)


@QUEUE.case
def _keeping(below: Queue, frame: Keeping) -> Queue:
    return Queue(below.is_open, below.chores.plus(Chore.OPTIONAL_CARDS))


@QUEUE.case
def _retaining(below: Queue, frame: Retaining) -> Queue:
    return Queue(below.is_open, below.chores.plus(Chore.RETENTION))


def check_side(game: Game, side: Faction, chores: Chores) -> None:
    battle = game.battle
    shown = battle.shown[side].cards()
    first = Chore.COMPULSORY_CARDS if side is battle.winner else Chore.LOSERS_CARDS
    if first in chores:
        claim(shown <= battle.played, "a played card left the table before its turn to be discarded")
    elif shown & battle.played:
        may_retain = Chore.RETENTION in chores and game.board.ally[side] is Faction.MORITANI
        may_keep = Chore.OPTIONAL_CARDS in chores and not shown & battle.played & battle.spent
        claim(may_keep if side is battle.winner else may_retain, "nothing is queued to discard a played card")


@SPECIFICATION.always(Family.EXACTLY_ONCE)
def cleanup_is_queued(game: Game) -> None:
    """After a battle, each played card is on the table until its chore, and no longer (ECON-9, ECON-10)."""
    queue = QUEUE.of(game.stack)
    if queue.is_open:
        check_side(game, game.battle.aggressor, queue.chores)
        check_side(game, game.battle.defender, queue.chores)
