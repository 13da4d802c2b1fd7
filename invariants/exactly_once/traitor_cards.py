"""Face Dancers, Moritani's new traitor and Duke Vidal each come once for their occasion."""

from typing import Annotated

from dune_model.game.components import ECAZ, MORITANI, TLEILAXU, Faction
from dune_model.game.factions.face_dancers import DancerRevealed, DancersReturned, Replacing, TookPlaces
from dune_model.game.factions.traitor_draws import TraitorDraw, TraitorDrawn, TraitorsSetAside
from dune_model.game.forces import SentIn, Withdrew
from dune_model.game.modules import World
from dune_model.game.roster import LEADERS_OF, Forces
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.spice import monitor
from dune_model.invariants.terms import phase_ends, tokens_of, was_cancelled, was_settled
from dune_model.spec import Log, Range, claim, known, state


@state
class TraitorLedger:
    draws_due: Annotated[int, Range(0, 10)] = 0
    #: How many forces Tleilaxu may still put in the winner's place.
    places: Forces = 0

    @classmethod
    def at(cls, game: Game) -> "TraitorLedger":
        frames = game.stack.items
        due = sum(frame.due for frame in frames if isinstance(frame, TraitorDraw) and game.phase is not Phase.SETUP)
        return cls(due, sum(frame.left for frame in frames if isinstance(frame, Replacing)))


def in_the_field(game: Game, faction: Faction) -> int:
    army = game.board.armies[faction]
    return army.regular.count(game.battle.field) + army.elite.count(game.battle.field)


def check_dancers(before: Game, after: Game, log: Log, ledger: TraitorLedger) -> None:
    """TLX-2."""
    for _ in log.of(DancerRevealed):
        ledger.places = in_the_field(before, known(before.battle.winner))
    if before.stack.top_is(Replacing):
        come = sum(sent.group.size() for sent in log.of(SentIn) if sent.by is TLEILAXU)
        come += sum(moved.count for moved in log.of(TookPlaces))
        come += sum(home.group.size() for home in log.of(Withdrew) if home.by is TLEILAXU)
        claim(come <= ledger.places, "Tleilaxu put in more forces than the winner had")
        ledger.places -= come
        if before.stack.top(Replacing).left == 0:
            winner = known(before.battle.winner)
            claim(not tokens_of(after, winner) & before.battle.field, "a winner stayed after a Face Dancer")
            ledger.places = 0


@monitor
def traitor_cards_replaced_once(before: Game, after: Game, log: Log, ledger: TraitorLedger) -> None:
    """A card is drawn for each Face Dancer that goes back and each traitor that is spent (TLX-3, MOR-5)."""
    if before.phase is Phase.SETUP:
        if phase_ends(before, after):
            claim(len(after.traitors[TLEILAXU]) == 3 * int(TLEILAXU in after.table.seated), "Face Dancers are missing")
            loyal = after.reckoning.traitors_aside
            is_due = after.table.advanced and ECAZ in after.table.seated
            claim(len(loyal) == int(is_due) and loyal <= LEADERS_OF[ECAZ], "Ecaz has not exactly one loyal leader")
        return
    check_dancers(before, after, log, ledger)
    for returned in log.of(DancersReturned):
        is_swap = was_settled(log, Use.CANCEL_DANCER_SWAP)
        claim(len(returned.leaders) == (1 if is_swap else 3), "the wrong number of Face Dancers went back")
        ledger.draws_due += len(returned.leaders)
    ledger.draws_due += sum(len(aside.leaders) for aside in log.of(TraitorsSetAside))
    for _ in log.of(TraitorDrawn):
        claim(ledger.draws_due > 0, "a traitor card was drawn that was not owed")
        ledger.draws_due -= 1
    if not after.stack.top_is(TraitorDraw):
        claim(ledger.draws_due == 0 or not after.traitor_deck, "a traitor card was never replaced")
        ledger.draws_due = 0
    if before.phase is Phase.MENTAT_PAUSE and phase_ends(before, after):
        claim(not after.reckoning.traitors_spent, "a spent traitor card outlived the Mentat Pause")


@monitor
def duke_serves_his_term(before: Game, after: Game, log: Log) -> None:
    """Moritani gains the Duke only if no Karama stops it, and a borrower loses him with the turn (DUK-3)."""
    holder = after.board.duke
    if was_settled(log, Use.CANCEL_DUKE):
        claim(holder is MORITANI and not before.board.duke_is_captive, "Moritani's claim on the Duke went wrong")
    if was_cancelled(log, Use.CANCEL_DUKE):
        claim(holder is before.board.duke, "the Duke changed hands in spite of a Karama")
    if before.phase is Phase.MENTAT_PAUSE and phase_ends(before, after) and holder is not None:
        occupier = before.board.occupier[World.ECAZ]
        is_occupiers = occupier is not None and holder in (occupier, before.board.ally[occupier])
        claim(holder is ECAZ or after.board.duke_is_captive or is_occupiers, "a borrower kept the Duke beyond the turn")
