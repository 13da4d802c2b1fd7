"""Bidding: each lot is dealt, seen and paid for once, and brings one bonus."""

from dune_model.game.cards.draws import DrawingCard
from dune_model.game.components import ATREIDES, EMPEROR, HARKONNEN, Cards, Faction
from dune_model.game.deck import Drawing
from dune_model.game.events import KaramaSpent, NothingToDraw, Peeked
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.bidding import BiddingOpens, Dealing
from dune_model.game.state import Game, Lots, Phase
from dune_model.game.uses import Use
from dune_model.invariants.pending import PENDING, Stage
from dune_model.invariants.terms import SPECIFICATION, has_free_slot, in_deck, in_hands, phase_ends, was_cancelled
from dune_model.spec import Family, Log, claim, state

monitor = SPECIFICATION.monitor(Family.EXACTLY_ONCE)


def lot_leaves(before: Game, after: Game) -> bool:
    return before.lot is not None and after.lot is not before.lot


def moves_on(before: Game, after: Game) -> bool:
    """Whether this step brings up a lot or ends the phase, so that nothing may be left over."""
    return (before.lot is None and after.lot is not None) or phase_ends(before, after)


def ran_out(before: Game, log: Log) -> bool:
    return any(not in_deck(before) and not before.discard for _ in log.of(NothingToDraw))


@state
class LotLedger:
    paid_by: Faction | None = None

    @classmethod
    def at(cls, game: Game) -> "LotLedger":
        pending = PENDING.of(game.stack)
        is_paid = pending.stage is Stage.DELIVERY and Use.CANCEL_INCOME not in pending.abilities
        return cls(game.auction.leader if is_paid else None)


@monitor
def lot_paid_once(before: Game, after: Game, log: Log, ledger: LotLedger) -> None:
    """A lot is paid for once, by its taker, with a Karama or the winning bid, to the right payee."""
    for paid in log.of(Paid):
        payer = paid.payer
        if paid.charge is Charge.LOT:
            claim(before.lot is not None and ledger.paid_by is None, "a lot was paid for twice")
            claim(payer is before.auction.leader, "a faction paid for a lot that it did not win")
            claim(paid.amount == before.auction.bid, "the price paid is not the winning bid")
            earns = EMPEROR in before.table.seated and payer is not EMPEROR
            payee = EMPEROR if earns and not was_cancelled(log, Use.CANCEL_INCOME) else None
            claim(paid.payee is payee, "the price of a lot went to the wrong payee")
            ledger.paid_by = payer
    for spent in log.of(KaramaSpent):
        if spent.use in (Use.PURCHASE, Use.PAYMENT):
            claim(before.lot is not None and ledger.paid_by is None, "a lot was paid for twice")
            ledger.paid_by = spent.by
    if lot_leaves(before, after):
        buyer = ledger.paid_by
        if buyer is None:
            claim(before.lot not in in_hands(after), "a lot was taken without payment")
        else:
            claim(before.lot in after.hands[buyer], "a lot did not reach the faction that paid for it")
        ledger.paid_by = None


@state
class PeekLedger:
    answered: bool = False

    @classmethod
    def at(cls, game: Game) -> "PeekLedger":
        is_owed = ATREIDES in game.table.seated and game.lot is not None
        return cls(is_owed and Use.CANCEL_PEEK not in PENDING.of(game.stack).abilities)


@monitor
def peek_once_a_lot(before: Game, after: Game, log: Log, ledger: PeekLedger) -> None:
    """Atreides sees each lot once, unless that look is cancelled (ATR-1)."""
    if was_cancelled(log, Use.CANCEL_PEEK):
        claim(not ledger.answered, "a look was cancelled after it was taken")
        ledger.answered = True
    for peeked in log.of(Peeked):
        claim(peeked.card is before.lot and not ledger.answered, "Atreides had a look that it was not owed")
        ledger.answered = True
    if lot_leaves(before, after):
        claim(ledger.answered == (ATREIDES in before.table.seated), "Atreides lost its look at a lot")
        ledger.answered = False


@state
class BonusLedger:
    due: bool = False

    @classmethod
    def at(cls, game: Game) -> "BonusLedger":
        return cls(Use.CANCEL_BONUS in PENDING.of(game.stack).abilities)


@monitor
def bonus_once_a_lot(before: Game, after: Game, log: Log, ledger: BonusLedger) -> None:
    """Harkonnen draws one card for each lot that it takes with room to spare. Nobody else draws (HAR-2)."""
    if before.phase is Phase.SETUP or before.stack.top_is(DrawingCard):
        return
    drawn = in_hands(after) - in_hands(before)
    drawn &= in_deck(before) | before.discard if before.stack.top_is(Drawing) else in_deck(before)
    if drawn:
        claim(ledger.due and drawn == Cards.of(drawn.first()), "a card was drawn that nobody was owed")
        claim(drawn <= after.hands[HARKONNEN], "the bonus card went to another faction")
    if drawn or was_cancelled(log, Use.CANCEL_BONUS) or ran_out(before, log):
        ledger.due = False
    if moves_on(before, after):
        claim(not ledger.due, "Harkonnen never got its bonus card")
    if lot_leaves(before, after):
        ledger.due = before.lot in after.hands[HARKONNEN] and has_free_slot(after, HARKONNEN)


@state
class RowLedger:
    to_deal: Lots = 0

    @classmethod
    def at(cls, game: Game) -> "RowLedger":
        return cls(game.stack.top(Dealing).left if game.stack.top_is(Dealing) else 0)


@monitor
def row_dealt_once(before: Game, after: Game, log: Log, ledger: RowLedger) -> None:
    """The row gets one card for each faction that can bid when the phase opens (BID-2)."""
    if before.stack.top_is(BiddingOpens):
        able = sum(int(has_free_slot(before, faction)) for faction in before.table.seated)
        ledger.to_deal = min(able, before.table.most_lots)
    dealt = len(after.row) - len(before.row)
    if dealt > 0:
        claim(dealt <= ledger.to_deal, "the row got more cards than there are bidders")
        ledger.to_deal -= dealt
    if ran_out(before, log):
        ledger.to_deal = 0
    if moves_on(before, after):
        claim(ledger.to_deal == 0, "the row got fewer cards than there are bidders")
