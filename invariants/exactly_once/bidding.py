"""Bidding: each lot is dealt, seen and paid for once, and brings one bonus."""

from dune_model.game.cards.draws import Drew
from dune_model.game.components import ATREIDES, EMPEROR, HARKONNEN, RICHESE, Cards, Faction, Factions
from dune_model.game.deck import Drawing
from dune_model.game.events import KaramaSpent, NothingToDraw, Peeked
from dune_model.game.factions.harkonnen import DivertedBonus
from dune_model.game.factions.ixian_deal import Sifting
from dune_model.game.factions.ixian_lots import LotSwap
from dune_model.game.factions.lot_peek import LotSeen
from dune_model.game.factions.richese_lots import Announcing, OnOffer
from dune_model.game.modules import World
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.bidding import BiddingOpens, Dealing, Delivery
from dune_model.game.phases.lots import CacheLotDue, Declaration, FilterDue, RowDue
from dune_model.game.records.bidding import Origin
from dune_model.game.state import Game, Lots, Phase
from dune_model.game.uses import Use
from dune_model.invariants.pending import PENDING
from dune_model.invariants.terms import SPECIFICATION, has_free_slot, in_deck, in_hands, phase_ends, was_cancelled
from dune_model.spec import Family, Log, claim, state

monitor = SPECIFICATION.monitor(Family.EXACTLY_ONCE)


def lot_leaves(before: Game, after: Game) -> bool:
    return before.lot is not None and after.lot is None


def moves_on(before: Game, after: Game) -> bool:
    """Whether this step brings up a lot or ends the phase, so that nothing may be left over."""
    return (before.lot is None and after.lot is not None) or phase_ends(before, after)


def ran_out(before: Game, log: Log) -> bool:
    return any(not in_deck(before) and not before.discard for _ in log.of(NothingToDraw))


def payee_of(before: Game, log: Log, payer: Faction | None) -> Faction | None:
    """EMP-1, RIC-2."""
    if before.auction.origin is not Origin.ROW and payer is not RICHESE:
        return RICHESE
    earns = EMPEROR in before.table.seated and payer is not EMPEROR
    return EMPEROR if earns and not was_cancelled(log, Use.CANCEL_INCOME) else None


@state
class LotLedger:
    paid_by: Faction | None = None

    @classmethod
    def at(cls, game: Game) -> "LotLedger":
        is_sold = any(isinstance(frame, Delivery) for frame in game.stack.items)
        is_paid = is_sold and Use.CANCEL_INCOME not in PENDING.of(game.stack).abilities
        return cls(game.auction.leader if is_paid else None)


@monitor
def lot_paid_once(before: Game, after: Game, log: Log, ledger: LotLedger) -> None:
    """A lot is paid for once, by its taker, with a Karama or the winning bid, to the right payee."""
    for paid in log.of(Paid):
        payer = paid.payer
        if paid.charge is Charge.LOT:
            claim(before.lot is not None and ledger.paid_by is None, "a lot was paid for twice")
            claim(payer is after.auction.leader, "a faction paid for a lot that it did not win")
            claim(paid.amount == after.auction.bid, "the price paid is not the winning bid")
            claim(paid.payee is payee_of(before, log, payer), "the price of a lot went to the wrong payee")
            ledger.paid_by = payer
    for spent in log.of(KaramaSpent):
        if spent.use in (Use.PURCHASE, Use.PAYMENT):
            claim(before.lot is not None and ledger.paid_by is None, "a lot was paid for twice")
            claim(before.auction.origin is Origin.ROW, "a Karama paid for one of Richese's lots")
            ledger.paid_by = spent.by
    if lot_leaves(before, after):
        buyer = ledger.paid_by
        if buyer is None:
            own = Cards.none() if before.auction.origin is Origin.ROW else after.hands[RICHESE]
            claim(before.lot not in in_hands(after) - own, "a lot was taken without payment")
            claim(before.auction.leader is None or before.auction.origin is Origin.ROW, "a bid was not honoured")
        else:
            claim(before.lot in after.hands[buyer], "a lot did not reach the faction that paid for it")
        ledger.paid_by = None


@state
class PeekLedger:
    answered: bool = False
    glimpsed: bool = False

    @classmethod
    def at(cls, game: Game) -> "PeekLedger":
        is_offered = any(isinstance(frame, OnOffer) for frame in game.stack.items)
        is_up = game.lot is not None and game.auction.origin is not Origin.CACHE and not is_offered
        is_owed = ATREIDES in game.table.seated and is_up
        is_answered = is_owed and Use.CANCEL_PEEK not in PENDING.of(game.stack).abilities
        return cls(is_answered, game.auction.onlooker is not None)


@monitor
def peek_once_a_lot(before: Game, after: Game, log: Log, ledger: PeekLedger) -> None:
    """Atreides sees each face-down lot once, unless that look is cancelled (ATR-1). So does Caladan's occupier."""
    if was_cancelled(log, Use.CANCEL_PEEK):
        claim(not ledger.answered, "a look was cancelled after it was taken")
        ledger.answered = True
    for peeked in log.of(Peeked):
        claim(peeked.card is before.lot and not ledger.answered, "Atreides had a look that it was not owed")
        ledger.answered = True
    occupier = before.board.occupier[World.CALADAN]
    for glimpsed in log.of(LotSeen):
        claim(glimpsed.card is before.lot and glimpsed.by is occupier and not ledger.glimpsed, "a look was not owed")
        ledger.glimpsed = True
    if before.stack.top_is(LotSwap):
        claim(not ledger.answered and not ledger.glimpsed, "a lot was swapped after it had been seen")
    if lot_leaves(before, after):
        is_owed = before.auction.origin is not Origin.CACHE and not before.stack.top_is(OnOffer)
        claim(ledger.answered == (is_owed and ATREIDES in before.table.seated), "Atreides lost its look at a lot")
        claim(ledger.glimpsed or not is_owed or occupier is None, "Caladan's occupier lost its look at a lot")
        ledger.answered = False
        ledger.glimpsed = False


def bonus_takers(game: Game) -> Factions:
    """HAR-2, HWC-7."""
    occupier = game.board.occupier[World.GIEDI_PRIME]
    takers = Factions.none()
    for faction in game.table.seated:
        is_entitled = faction is HARKONNEN if occupier is None else occupier in (faction, game.board.ally[faction])
        if is_entitled and has_free_slot(game, faction):
            takers = takers.plus(faction)
    return takers


@state
class BonusLedger:
    due: bool = False

    @classmethod
    def at(cls, game: Game) -> "BonusLedger":
        return cls(Use.CANCEL_BONUS in PENDING.of(game.stack).abilities or game.stack.top_is(DivertedBonus))


@monitor
def bonus_once_a_lot(before: Game, after: Game, log: Log, ledger: BonusLedger) -> None:
    """One card is drawn for each lot that Harkonnen takes, if there is room for it (HAR-2). Other draws say so."""
    if before.phase is Phase.SETUP or any(True for _ in log.of(Drew)):
        return
    drawn = in_hands(after) - in_hands(before)
    drawn &= in_deck(before) | before.discard if before.stack.top_is(Drawing) else in_deck(before)
    if drawn:
        claim(ledger.due and drawn == Cards.of(drawn.first()), "a card was drawn that nobody was owed")
        claim(any(drawn <= after.hands[one] for one in bonus_takers(before)), "the bonus card went to another faction")
    if drawn or was_cancelled(log, Use.CANCEL_BONUS) or ran_out(before, log):
        ledger.due = False
    if moves_on(before, after):
        claim(not ledger.due, "Harkonnen never got its bonus card")
    if lot_leaves(before, after):
        ledger.due = before.lot in after.hands[HARKONNEN] and bool(bonus_takers(after))


def with_room(game: Game) -> Factions:
    found = Factions.none()
    for faction in game.table.seated:
        if has_free_slot(game, faction):
            found = found.plus(faction)
    return found


@state
class RowLedger:
    to_deal: Lots = 0

    @classmethod
    def at(cls, game: Game) -> "RowLedger":
        due = game.auction.row_due
        for frame in game.stack.items:
            due += frame.lots if isinstance(frame, FilterDue) else 0
            due += frame.left if isinstance(frame, Dealing | Sifting) else 0
        is_unfiltered = game.auction.sifter is not None
        return cls(max(0, due + len(game.backroom.sifted) - is_unfiltered) if game.phase is Phase.BIDDING else 0)


@monitor
def row_dealt_once(before: Game, after: Game, log: Log, ledger: RowLedger) -> None:
    """The row gets one card for each faction that can bid, less one for each of Richese's lots (BID-2, BID-3)."""
    if before.phase is not Phase.BIDDING:
        return
    has_richese = RICHESE in before.table.seated
    if before.stack.top_is(Declaration) or (before.stack.top_is(BiddingOpens) and not has_richese):
        ledger.to_deal = len(with_room(before))
        if has_richese and before.stack.top(Declaration).card_sold:
            ledger.to_deal = max(0, ledger.to_deal - 1)
    if before.stack.top_is(Announcing) and (after.stack.top_is(CacheLotDue) or after.auction.cache_lot_is_last):
        ledger.to_deal = max(0, ledger.to_deal - 1)
    if before.stack.top_is(RowDue) or before.stack.top_is(BiddingOpens):
        ledger.to_deal = min(ledger.to_deal, before.table.most_lots)
    dealt = len(after.row) - len(before.row)
    if dealt > 0:
        claim(dealt <= ledger.to_deal, "the row got more cards than there are bidders")
        ledger.to_deal -= dealt
    if ran_out(before, log) and (before.stack.top_is(Dealing) or before.stack.top_is(Sifting)):
        ledger.to_deal = max(0, len(before.backroom.sifted) - 1)
    if len(after.row) < len(before.row) or phase_ends(before, after):
        claim(ledger.to_deal == 0, "the row got fewer cards than there are bidders")
