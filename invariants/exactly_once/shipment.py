"""One turn, one shipment and one move for each faction, and each fee paid once."""

from typing import Annotated

from dune_model.game.cards.ornithopter import TookOff
from dune_model.game.components import EMPEROR, FREMEN, GUILD, NOBODY, RICHESE, Card, Faction, Factions
from dune_model.game.events import Cancelled, KaramaSpent
from dune_model.game.factions.salusa import Shifted
from dune_model.game.geography import HOMEWORLDS, STRONGHOLDS
from dune_model.game.modules import Tech, World
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.movement import Moved, Moving
from dune_model.game.phases.shipment import Route, Shipment, Shipped, Shipping
from dune_model.game.phases.turn import Closing
from dune_model.game.records.traffic import Flight, Licence
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use, Uses
from dune_model.invariants.exactly_once.abilities import used_power
from dune_model.invariants.exactly_once.spice import monitor, paid_by, paid_for, paid_to
from dune_model.invariants.terms import cards_played, in_hands, phase_ends
from dune_model.spec import Log, Range, claim, state

#: What a Karama can change about a fee.
ON_FEES = Uses.of(Use.SHIPMENT, Use.CANCEL_FARE, Use.CANCEL_FEE, Use.CANCEL_ROUTE)
#: What sends a shipper back to choose again.
REDONE = Uses.of(Use.CANCEL_FARE, Use.CANCEL_ROUTE, Use.CANCEL_NO_FIELD)
#: Its own, one for Hajr, and an Ornithopter's second group.
MOST_MOVES = 3
JUNCTION_HIGH_FROM = 5


@state
class TrafficLedger:
    began: Factions = NOBODY
    may_ship: bool = False
    moves_left: Annotated[int, Range(0, MOST_MOVES)] = 0
    karamas: Uses = Uses.none()

    @classmethod
    def at(cls, game: Game) -> "TrafficLedger":
        mover = game.traffic.mover
        if mover is None:
            is_closing = game.phase is Phase.SHIPMENT and any(isinstance(one, Closing) for one in game.stack.items)
            return cls(game.table.seated if is_closing else game.traffic.done)
        bottom = game.stack.items[0]
        rate = Uses.none() if game.traffic.rate_card is None else Uses.of(Use.SHIPMENT)
        moves = bottom.moves + (game.traffic.flight is Flight.FIRST_GROUP) if isinstance(bottom, Moving) else 1
        return cls(game.traffic.done.plus(mover), not isinstance(bottom, Moving), moves, game.denied & ON_FEES | rate)


def fee_due(game: Game, its: Shipment, karamas: Uses) -> int:
    is_from_reserves = its.route is Route.FROM_RESERVES
    if is_from_reserves and its.by is FREMEN and its.to not in HOMEWORLDS:
        return 0
    count = 1 if its.no_field and its.by is not RICHESE else its.group.size() + int(its.no_field)
    full = count * (1 if its.to in STRONGHOLDS | HOMEWORLDS or its.route is Route.TO_RESERVES else 2)
    has_guild_fare = GUILD in (its.by, game.board.ally[its.by]) and Use.CANCEL_FARE not in karamas
    has_discount = Use.SHIPMENT in karamas if is_from_reserves else game.traffic.licence is Licence.HALF_PRICE
    return full - full // 2 if has_guild_fare or has_discount else full


def junction_is_low(game: Game) -> bool:
    return World.JUNCTION in game.board.worlds and game.board.armies[GUILD].reserves.size() < JUNCTION_HIGH_FROM


def count_move(game: Game, by: Faction, ledger: TrafficLedger) -> None:
    claim(by is game.traffic.mover and ledger.moves_left > 0, "a faction moved twice, or out of turn")
    ledger.moves_left -= 1
    ledger.may_ship = False


@monitor
def shipments_paid_once(before: Game, after: Game, log: Log, ledger: TrafficLedger) -> None:
    """A faction ships once and moves once, or more with a card. Its fee reaches the right payee (SHP-1, GUI-1)."""
    for cancelled in log.of(Cancelled):
        ledger.karamas |= Uses.of(cancelled.use) & ON_FEES
    for spent in log.of(KaramaSpent):
        ledger.karamas |= Uses.of(spent.use) & Uses.of(Use.SHIPMENT)
    if used_power(log, Use.STOP):
        ledger.may_ship = False
    owed = 0
    passed_on = 0
    for shipped in log.of(Shipped):
        its = shipped.shipment
        claim(its.by is before.traffic.mover and ledger.may_ship, "a faction shipped twice, or out of turn")
        if its.route is not Route.FROM_RESERVES and before.traffic.licence is None:
            claim(Use.CANCEL_ROUTE not in ledger.karamas, "a cancelled route was used")
            claim(GUILD in (its.by, before.board.ally[its.by]), "a faction took the Guild's route without leave")
        fee = fee_due(before, its, ledger.karamas)
        to_bank = Use.CANCEL_FEE in ledger.karamas or (
            its.route is Route.FROM_RESERVES and Use.SHIPMENT in ledger.karamas
        )
        earned = fee if GUILD in before.table.seated.minus(its.by) and not to_bank else 0
        claim(paid_by(log, its.by, Charge.FEE) == fee, "a shipment was paid for at the wrong price")
        claim(paid_to(log, GUILD, Charge.FEE) == earned, "a fee went to the wrong payee")
        ledger.may_ship = False
        owed += fee
        passed_on += earned // 2 if junction_is_low(before) else 0
    claim(paid_for(log, Charge.FEE) == owed, "a fee was paid twice, or for no shipment")
    claim(paid_by(log, GUILD, Charge.JUNCTION) == passed_on, "a low Junction kept the wrong part of a fee")
    for paid in log.of(Paid):
        if paid.charge is Charge.JUNCTION:
            is_right = paid.payer is GUILD and paid.payee is before.board.occupier[World.JUNCTION]
            claim(is_right, "the rest of a fee went astray")
    if Card.HAJR in cards_played(log) or any(flight.two_groups for flight in log.of(TookOff)):
        ledger.moves_left = min(ledger.moves_left + 1, MOST_MOVES)
    for moved in log.of(Moved):
        count_move(before, moved.by, ledger)
    for _ in log.of(Shifted):
        count_move(before, EMPEROR, ledger)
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


@monitor
def shipments_set_off_heighliners(before: Game, after: Game, log: Log) -> None:
    """Any shipment that begins or ends off Arrakis does, unless it is the Guild's (TEC-2, HOM-5)."""
    for shipped in log.of(Shipped):
        its = shipped.shipment
        is_at_home = its.route is Route.ACROSS or (its.route is Route.FROM_RESERVES and its.by is FREMEN)
        is_local = is_at_home and its.origin not in HOMEWORLDS and its.to not in HOMEWORLDS
        counts = before.table.tech_tokens and its.by is not GUILD and not is_local
        was_due = Tech.HEIGHLINERS in before.board.tech_due
        claim((Tech.HEIGHLINERS in after.board.tech_due) == (was_due or counts), "Heighliners missed or miscounted")


@monitor
def only_a_stop_undoes_a_shipment(before: Game, after: Game, log: Log) -> None:
    """Until the Guild's Karama is spent, a shipment keeps its fee and its rate card stays on the table (KULL-16)."""
    if Use.STOP in after.denied - before.denied:
        claim(used_power(log, Use.STOP), "a shipment was stopped with no Karama spent")
    if Use.STOP not in before.denied:
        card = before.traffic.rate_card
        claim(card is None or card not in in_hands(after), "a rate card came back from a shipment that was not stopped")
        is_chosen_again = after.stack.top_is(Shipping) and bool(before.denied & REDONE)
        if after.traffic.fee != before.traffic.fee and before.traffic.fee > 0 and not is_chosen_again:
            claim(any(True for _ in log.of(Shipped)), "a fee was dropped from a shipment that was not stopped")
