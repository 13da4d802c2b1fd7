"""What a monitor counts as owed is what the stack is about to do."""

from dune_model.game.state import Game
from dune_model.invariants.exactly_once.battle import BattleLedger
from dune_model.invariants.lemmas.battle import UNRESOLVED
from dune_model.invariants.lemmas.stages import STAGE
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@lemma
def battle_ledger_is_right(game: Game, battle: BattleLedger) -> None:
    """A result is due until the battle is resolved."""
    claim(battle.result_due == (STAGE.of(game.stack) in UNRESOLVED), "a result is miscounted")
