"""One turn, one shipment and one move for each faction, and each fee paid once."""

from typing import Annotated

from dune_model.game.components import FREMEN, GUILD, NOBODY, Card, Factions
from dune_model.game.events import Cancelled, KaramaSpent
from dune_model.game.geography import STRONGHOLDS
from dune_model.game.payments import Charge
from dune_model.game.phases.movement import Moved, Moving
from dune_model.game.phases.shipment import Route, Shipment, Shipped
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use, Uses
from dune_model.invariants.exactly_once.abilities import used_power
from dune_model.invariants.exactly_once.spice import monitor, paid_by, paid_for, paid_to
from dune_model.invariants.terms import cards_played, phase_ends
from dune_model.spec import Log, Range, claim, state

#: What a Karama can change about a fee.
ON_FEES = Uses.of(Use.SHIPMENT, Use.CANCEL_FARE, Use.CANCEL_FEE, Use.CANCEL_ROUTE)


@state
class TrafficLedger:
    began: Factions = NOBODY
    may_ship: bool = False
    moves_left: Annotated[int, Range(0, 2)] = 0
    karamas: Uses = Uses.none()

    @classmethod
    def at(cls, game: Game) -> "TrafficLedger":
        mover = game.traffic.mover
        if mover is None:
            return cls(game.traffic.done)
        bottom = game.stack.items[0]
        rate = Uses.none() if game.traffic.rate_card is None else Uses.of(Use.SHIPMENT)
        moves = bottom.moves if isinstance(bottom, Moving) else 1
        return cls(game.traffic.done.plus(mover), not isinstance(bottom, Moving), moves, game.denied & ON_FEES | rate)


def fee_due(game: Game, its: Shipment, karamas: Uses) -> int:
    if its.route is Route.FROM_RESERVES and its.by is FREMEN:
        return 0
    full = its.group.size() * (1 if its.to in STRONGHOLDS or its.route is Route.TO_RESERVES else 2)
    has_guild_fare = GUILD in (its.by, game.board.ally[its.by]) and Use.CANCEL_FARE not in karamas
    has_rate_card = its.route is Route.FROM_RESERVES and Use.SHIPMENT in karamas
    return full - full // 2 if has_guild_fare or has_rate_card else full


@monitor
def shipments_paid_once(before: Game, after: Game, log: Log, ledger: TrafficLedger) -> None:
    """A faction ships once and moves once, or twice with Hajr. Its fee reaches the right payee (SHP-1, GUI-1)."""
    for cancelled in log.of(Cancelled):
        ledger.karamas |= Uses.of(cancelled.use) & ON_FEES
    for spent in log.of(KaramaSpent):
        ledger.karamas |= Uses.of(spent.use) & Uses.of(Use.SHIPMENT)
    if used_power(log, Use.STOP):
        ledger.may_ship = False
    owed = 0
    for shipped in log.of(Shipped):
        its = shipped.shipment
        claim(its.by is before.traffic.mover and ledger.may_ship, "a faction shipped twice, or out of turn")
        claim(its.route is Route.FROM_RESERVES or Use.CANCEL_ROUTE not in ledger.karamas, "a cancelled route was used")
        fee = fee_due(before, its, ledger.karamas)
        to_bank = Use.CANCEL_FEE in ledger.karamas or (
            its.route is Route.FROM_RESERVES and Use.SHIPMENT in ledger.karamas
        )
        earned = fee if GUILD in before.table.seated.minus(its.by) and not to_bank else 0
        claim(paid_by(log, its.by, Charge.FEE) == fee, "a shipment was paid for at the wrong price")
        claim(paid_to(log, GUILD, Charge.FEE) == earned, "a fee went to the wrong payee")
        ledger.may_ship = False
        owed += fee
    claim(paid_for(log, Charge.FEE) == owed, "a fee was paid twice, or for no shipment")
    if Card.HAJR in cards_played(log):
        ledger.moves_left = min(ledger.moves_left + 1, 2)
    for moved in log.of(Moved):
        claim(moved.by is before.traffic.mover and ledger.moves_left > 0, "a faction moved twice, or out of turn")
        ledger.moves_left -= 1
        ledger.may_ship = False
    mover = after.traffic.mover
    if mover is not before.traffic.mover:
        claim(mover not in ledger.began, "a faction had a second turn")
        ledger.began = ledger.began if mover is None else ledger.began.plus(mover)
        ledger.may_ship = mover is not None
        ledger.moves_left = int(mover is not None)
        ledger.karamas = Uses.none()
    if phase_ends(before, after):
        claim(ledger.began == (after.table.seated if before.phase is Phase.SHIPMENT else NOBODY), "a turn was lost")
        ledger.began = NOBODY
