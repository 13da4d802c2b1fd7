"""Charity comes once a turn."""

from dune_model.game.components import BENE_GESSERIT, NOBODY, Factions
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.charity import Claiming
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.spice import monitor
from dune_model.invariants.terms import phase_ends, was_settled
from dune_model.spec import Log, claim, known, state


@state
class CharityLedger:
    paid: Factions = NOBODY

    @classmethod
    def at(cls, game: Game) -> "CharityLedger":
        return cls(next((frame.passed for frame in game.stack.items if isinstance(frame, Claiming)), NOBODY))


@monitor
def charity_once_a_turn(before: Game, after: Game, log: Log, ledger: CharityLedger) -> None:
    """Charity brings a faction up to 2, once. Advanced Bene Gesserit get 2 whatever they have (CHA-1, BEN-9)."""
    is_sure = was_settled(log, Use.CANCEL_CHARITY)
    for paid in log.of(Paid):
        if paid.charge is Charge.CHARITY:
            payee = known(paid.payee)
            claim(before.phase is Phase.CHARITY and payee not in ledger.paid, "charity was paid twice")
            owed = 2 if is_sure and payee is BENE_GESSERIT else 2 - before.spice[payee]
            claim(paid.amount == owed, "charity was the wrong amount")
            ledger.paid = ledger.paid.plus(payee)
    claim(not is_sure or BENE_GESSERIT in ledger.paid, "Bene Gesserit's charity was lost")
    if phase_ends(before, after):
        ledger.paid = NOBODY
