"""The mobile stronghold's voyages, No-Fields, and the cards that change a move or the order of turns."""

from dune_model.game.cards.baliset import Baliset, Barred
from dune_model.game.cards.kulon import Kulon
from dune_model.game.cards.ornithopter import TookOff
from dune_model.game.components import IXIANS, RICHESE, Card
from dune_model.game.events import Cancelled, Settled
from dune_model.game.factions.mobile_stronghold import StrongholdMoved, StrongholdPlaced
from dune_model.game.forces import NoFieldShown
from dune_model.game.geography import (
    AROUND,
    ARRAKIS,
    IN_SECTOR,
    MOBILE_STRONGHOLD,
    NOWHERE,
    STRONGHOLDS,
    Location,
    Locations,
)
from dune_model.game.modules import World
from dune_model.game.payments import Charge
from dune_model.game.phases.shipment import Route, Shipped
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.abilities import used_power
from dune_model.invariants.exactly_once.spice import monitor, paid_for, paid_to
from dune_model.invariants.terms import cards_played, phase_ends, was_settled
from dune_model.spec import Log, claim, state

#: Ix is low with fewer natives than this.
IX_HIGH_FROM = 5


@state
class VoyageLedger:
    declared: bool = False

    @classmethod
    def at(cls, game: Game) -> "VoyageLedger":
        return cls()


def around(place: Location | None) -> Locations:
    return NOWHERE if place is None else AROUND[place]


@monitor
def stronghold_travels_once(before: Game, after: Game, log: Log, ledger: VoyageLedger) -> None:
    """The stronghold moves once a Storm or for a Karama, and earns the spice that its course loses (IXI-7, IXI-10)."""
    use = Use.CANCEL_STRONGHOLD_MOVE
    if any(one.use is use for one in log.of(Cancelled)) or any(one.use is use for one in log.of(Settled)):
        claim(not ledger.declared and before.phase is Phase.STORM and before.turn > 1, "a voyage was out of turn")
        ledger.declared = True
    ledger.declared = ledger.declared and not phase_ends(before, after)
    voyages = sum(1 for _ in log.of(StrongholdMoved))
    claim(voyages == int(was_settled(log, use) or used_power(log, Use.RELOCATE)), "a voyage and its cause came apart")
    board = before.board
    at = board.mobile_stronghold
    for placed in log.of(StrongholdPlaced):
        claim(at is None, "the stronghold was placed twice")
        at = placed.at
    taken = 0
    for moved in log.of(StrongholdMoved):
        course = moved.course
        army = board.armies[IXIANS]
        load = 2 * (army.regular[MOBILE_STRONGHOLD] + army.elite[MOBILE_STRONGHOLD])
        claim(load > 0 and (World.IX not in board.worlds or army.reserves.size() >= IX_HIGH_FROM), "it cannot move")
        claim(at not in IN_SECTOR[board.storm] and course.to not in IN_SECTOR[board.storm], "it moved in the storm")
        passed = around(at) | around(course.via) | around(course.then_via) | around(course.to)
        for place in board.spice.held():
            lost = board.spice[place] - after.board.spice[place]
            owed = min(load, board.spice[place]) if place in passed - IN_SECTOR[board.storm] - course.spared else 0
            is_called_at = place in (at, course.via, course.then_via, course.to)
            claim(lost == owed or (lost == 0 and not is_called_at), "it took the wrong amount of spice")
        claim(after.board.spice.held() <= board.spice.held(), "spice appeared on its course")
        taken = board.spice.total() - after.board.spice.total()
        at = course.to
    claim(after.board.mobile_stronghold is at, "the stronghold drifted")
    claim(at is None or at in ARRAKIS - STRONGHOLDS, "it points at a stronghold")
    claim(paid_for(log, Charge.EN_ROUTE) == taken, "a voyage paid more or less than it took")
    claim(paid_to(log, IXIANS, Charge.EN_ROUTE) == taken, "a voyage's spice went astray")


@monitor
def no_field_is_used_once(before: Game, after: Game, log: Log) -> None:
    """One No-Field lies on the board at a time, keeps its worth, is shown once, and then rests (RIC-5, RIC-7)."""
    is_placed = before.board.no_field is not None
    last = before.board.last_no_field
    is_lent = False
    for shipped in log.of(Shipped):
        its = shipped.shipment
        if its.no_field and its.route is Route.FROM_RESERVES:
            claim(not is_placed and before.no_field in (0, 3, 5) and before.no_field != last, "it was not available")
            is_placed = True
            is_lent = its.by is not RICHESE
            if is_lent:
                filled = min(before.no_field, before.board.armies[its.by].reserves.size())
                claim(its.by is before.board.ally[RICHESE] and its.group.size() == filled, "it was wrongly filled")
    for shown in log.of(NoFieldShown):
        claim(is_placed and shown.worth == before.no_field, "a No-Field was shown twice, or as another")
        is_placed = False
        last = shown.worth
    claim(not (is_lent and is_placed), "an ally's No-Field stayed face down")
    claim(is_placed == (after.board.no_field is not None), "a No-Field came or went without cause")
    claim(after.board.last_no_field == last, "the last No-Field changed without being shown")
    claim(not is_placed or after.no_field == before.no_field, "a No-Field changed its worth")


@state
class DetourLedger:
    kulon_due: bool = False
    baliset_due: bool = False

    @classmethod
    def at(cls, game: Game) -> "DetourLedger":
        paid = {type(frame) for frame in game.stack.items if isinstance(frame, Kulon | Baliset) and frame.paid}
        return cls(Kulon in paid, Baliset in paid)


@monitor
def movement_cards_work_once(before: Game, after: Game, log: Log, ledger: DetourLedger) -> None:
    """Kulon, Baliset, the Ornithopter and Juice of Sapho each have one effect for one discard (SEMUTA-4)."""
    played = cards_played(log)
    was = before.traffic
    now = after.traffic
    if was_settled(log, Use.CANCEL_WORTHLESS):
        ledger.kulon_due = ledger.kulon_due or Card.KULON in played
        ledger.baliset_due = ledger.baliset_due or Card.BALISET in played
    if now.has_kulon and not was.has_kulon:
        claim(ledger.kulon_due, "Kulon worked without being spent")
        ledger.kulon_due = False
    for _ in log.of(Barred):
        claim(ledger.baliset_due, "Baliset worked without being spent")
        ledger.baliset_due = False
    if now.mover is not was.mover or phase_ends(before, after):
        claim(not ledger.kulon_due and not ledger.baliset_due, "a spent power never took effect")
        claim(now.flight is None and not now.has_kulon, "a card outlasted its turn")
    takeoffs = sum(1 for _ in log.of(TookOff))
    claim(takeoffs == int(was.flight is None and now.flight is not None), "a flight and its card came apart")
    if was.flight is not None:
        claim((Card.RICHESE_ORNITHOPTER in played) == (now.flight is None), "a flight did not end with its discard")
    jumped = len(now.early - was.early | now.late - was.late)
    claim(jumped <= int(Card.RICHESE_JUICE_OF_SAPHO in played), "the order changed without Juice of Sapho")
    mover = now.mover
    if mover is not None and mover is not was.mover:
        left = before.table.seated - was.done
        claim(mover in was.early or not left & was.early, "a faction went before one that was to be first")
        claim(mover not in was.late or left <= was.late, "a faction that was to be last went early")
