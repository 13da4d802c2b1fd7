"""What whole games must use somewhere: every ability, every purpose of a Karama, and every card."""

from dune_model.game.components import KARAMAS, Cards
from dune_model.game.events import Discarded, KaramaFailed, KaramaSpent, PowerUsed, Settled
from dune_model.game.payments import BANK, Charge, Paid
from dune_model.game.state import Game
from dune_model.game.uses import Use, Uses
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Log

#: These take effect as their Karama is spent, and have no window of their own.
_PLAIN = Uses.of(Use.PURCHASE, Use.PAYMENT, Use.SHIPMENT)


@SPECIFICATION.census
def abilities(log: Log) -> Uses:
    """Those that no Karama cancelled, and special Karamas that were carried out."""
    used = karama_uses(log) & _PLAIN
    for settled in log.of(Settled):
        used = used.plus(settled.use)
    for power in log.of(PowerUsed):
        used = used.plus(power.use)
    return used


@SPECIFICATION.census
def karama_uses(log: Log) -> Uses:
    used = Uses.none()
    for spent in log.of(KaramaSpent):
        used = used.plus(spent.use)
    return used


def is_given_up(log: Log) -> bool:
    """Whether this step's discard is a sale or a forfeit, and so no play of the card."""
    is_sale = any(paid.payer is BANK and paid.charge is not Charge.POISON for paid in log.of(Paid))
    return is_sale or any(True for _ in log.of(KaramaFailed))


@SPECIFICATION.census
def cards(before: Game, after: Game, log: Log) -> Cards:
    """Those revealed in a battle, printed Karamas that went through, and any other card played face up."""
    used = after.battle.played - before.battle.played
    if after.out_of_game - before.out_of_game:  # Family Atomics is never discarded, and an unsold lot was in no hand.
        for seat in before.table.seated:
            used |= after.out_of_game & before.hands[seat]
    for spent in log.of(KaramaSpent):
        used |= Cards.of(spent.card) & KARAMAS
    if not is_given_up(log):
        for discarded in log.of(Discarded):
            used |= discarded.shown - KARAMAS
    return used
