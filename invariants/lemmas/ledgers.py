"""What a monitor counts as owed is what the stack is about to do."""

from dune_model.game.components import EMPEROR
from dune_model.game.factions.harkonnen import DivertedBonus
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.battle import BattleLedger
from dune_model.invariants.exactly_once.bidding import BonusLedger, LotLedger
from dune_model.invariants.lemmas.battle import UNRESOLVED
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.pending import PENDING
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@lemma
def lot_ledger_is_right(game: Game, lot: LotLedger) -> None:
    """A lot counts as paid for from the moment that only its delivery is left."""
    is_pending = Use.CANCEL_INCOME in PENDING.of(game.stack).abilities
    is_sold = STAGE.of(game.stack) is Stage.DELIVERY
    claim(lot.paid_by is (game.auction.leader if is_sold and not is_pending else None), "a payment is miscounted")
    if is_pending:
        claim(is_sold and EMPEROR in game.table.seated and game.auction.leader is not EMPEROR, "income is stray")


@lemma
def bonus_ledger_is_right(game: Game, bonus: BonusLedger) -> None:
    """A bonus is due while its window or its draw is on the stack."""
    is_pending = Use.CANCEL_BONUS in PENDING.of(game.stack).abilities or game.stack.top_is(DivertedBonus)
    claim(bonus.due == is_pending, "a bonus is miscounted")


@lemma
def battle_ledger_is_right(game: Game, battle: BattleLedger) -> None:
    """A result is due until the battle is resolved."""
    claim(battle.result_due == (STAGE.of(game.stack) in UNRESOLVED), "a result is miscounted")
