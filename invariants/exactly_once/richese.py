"""Richese's lots, what homeworlds take from a price, and the cache cards that move other cards."""

from dune_model.game.cards.gifts import DISTRANS, NoRoom
from dune_model.game.cards.nullentropy_box import BOX, Rummaging
from dune_model.game.cards.sapho import SAPHO
from dune_model.game.components import EMPEROR, MOST_SEATS, RICHESE, Cards, Faction
from dune_model.game.events import Handed, KaramaSpent, PowerUsed
from dune_model.game.factions.richese_lots import Announcing, CacheLotShown, Picking
from dune_model.game.modules import HIGH_FROM, World
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.bidding import Bidding
from dune_model.game.phases.lots import CacheLotDue, Declaration
from dune_model.game.phases.silent_auction import Sealing
from dune_model.game.records.bidding import Method, Origin
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.spice import monitor, paid_by, paid_for, paid_to
from dune_model.invariants.terms import cards_played, phase_ends, was_cancelled
from dune_model.spec import Log, claim, state


@state
class CacheLedger:
    lot_due: bool = False

    @classmethod
    def at(cls, game: Game) -> "CacheLedger":
        has_started = game.auction.origin is Origin.CACHE
        is_announced = game.auction.cache_lot_is_last or any(
            isinstance(frame, Announcing | CacheLotDue | Picking) for frame in game.stack.items
        )
        is_cancelled = Use.CANCEL_CACHE_LOT in game.denied
        return cls(is_announced and not has_started and not is_cancelled)


@monitor
def one_cache_lot_a_phase(before: Game, after: Game, log: Log, ledger: CacheLedger) -> None:
    """Unless a Karama stops it or the cache is empty, Bidding has exactly one cache lot (RIC-1)."""
    if before.stack.top_is(Declaration):
        ledger.lot_due = True
    if was_cancelled(log, Use.CANCEL_CACHE_LOT):
        ledger.lot_due = False
    for shown in log.of(CacheLotShown):
        claim(ledger.lot_due and shown.card is after.lot, "a cache lot was not owed")
        ledger.lot_due = False
    if phase_ends(before, after):
        claim(not ledger.lot_due or not before.backroom.cache, "Richese kept its lot back")
        ledger.lot_due = False


@monitor
def cache_card_bought_once(before: Game, after: Game, log: Log) -> None:
    """Richese's special Karama costs 3, and brings one card. The cache loses no other but its lot (RIC-9)."""
    price = 3 * sum(int(spent.use is Use.CACHE_PURCHASE) for spent in log.of(KaramaSpent))
    claim(paid_for(log, Charge.CACHE_CARD) == price, "a cache card did not cost 3, once")
    claim(paid_by(log, RICHESE, Charge.CACHE_CARD) == price, "another faction paid for a cache card")
    earned = price if EMPEROR in before.table.seated else 0
    claim(paid_to(log, EMPEROR, Charge.CACHE_CARD) == earned, "the price of a cache card went astray")
    gone = before.backroom.cache - after.backroom.cache
    if any(power.use is Use.CACHE_PURCHASE for power in log.of(PowerUsed)):
        claim(len(gone) == 1 and gone <= after.hands[RICHESE], "Richese did not get the one card that it bought")
    elif gone:
        claim(any(gone == Cards.of(shown.card) for shown in log.of(CacheLotShown)), "a card slipped out of the cache")


def kaitain_is_low(game: Game) -> bool:
    reserves = game.board.armies[EMPEROR].reserves
    shifted = game.board.shifted
    apart = reserves.regular - shifted.regular + shifted.elite
    there = apart if World.SALUSA_SECUNDUS in game.board.worlds else reserves.size()
    return World.KAITAIN in game.board.worlds and there < HIGH_FROM[World.KAITAIN]


@monitor
def homeworlds_take_their_cut_once(before: Game, log: Log) -> None:
    """Half a card's price, rounded down, goes to an occupier, or from low Kaitain to the bank (HWC-3, HWC-11)."""
    owed = 0
    for paid in log.of(Paid):
        if paid.charge in (Charge.LOT, Charge.CACHE_CARD):
            taker: Faction | None = None
            is_cut = False
            if paid.payee is RICHESE:
                taker = before.board.occupier[World.RICHESE]
            elif paid.payee is EMPEROR or was_cancelled(log, Use.CANCEL_INCOME):
                taker = before.board.occupier[World.KAITAIN]
                is_cut = paid.payee is EMPEROR and kaitain_is_low(before)
            if is_cut or taker is not None:
                owed += paid.amount // 2
                for cut in log.of(Paid):
                    if cut.charge is Charge.LOT_CUT:
                        claim(cut.payer is paid.payee and cut.payee is taker, "a homeworld's cut went astray")
    claim(paid_for(log, Charge.LOT_CUT) == owed, "a homeworld took more or less than half a price")


def storm_place(game: Game, faction: Faction) -> int:
    return (game.table.seat[faction] - game.table.seat[game.first_player]) % MOST_SEATS


@monitor
def highest_sealed_bid_wins(before: Game, after: Game) -> None:
    """A Silent auction goes to the highest bid, and a tie to the first in storm order (RIC-4)."""
    if not before.stack.top_is(Sealing) or before.stack.top(Sealing).waits_for(before):
        return
    winner = after.auction.leader
    price = after.auction.bid
    if winner is None:
        claim(price == 0, "a sealed bid has no bidder")
    else:
        claim(winner in before.table.seated and 0 < price == before.backroom.sealed_bids[winner], "no sealed bid won")
    winners_place = 0
    for faction in Faction:
        if faction is winner:
            winners_place = storm_place(before, faction)
    for faction in before.table.seated:
        amount = before.backroom.sealed_bids[faction]
        is_ahead = storm_place(before, faction) < winners_place
        claim(amount < price or (amount == price and not is_ahead), "the wrong sealed bid won")
        claim(after.backroom.sealed_bids[faction] == 0, "a sealed bid has outlived its lot")


@monitor
def one_turn_each_around(before: Game, after: Game, log: Log) -> None:
    """Going round once, nobody gets a second turn. Only Juice of Sapho puts a faction last (RIC-3, RCC-2)."""
    if after.auction.last is not None and after.auction.last is not before.auction.last:
        claim(SAPHO in cards_played(log), "a faction went last without Juice of Sapho")
    if before.auction.method is Method.ORDINARY or after.auction.method is Method.ORDINARY:
        return
    if before.stack.top_is(Bidding) and after.stack.top_is(Bidding):
        turn = before.stack.top(Bidding).turn
        has_had_it = before.auction.passed
        has_moved_on = after.stack.top(Bidding).turn is not turn and SAPHO not in cards_played(log)
        if after.auction.bid > before.auction.bid or has_moved_on:
            has_had_it = has_had_it.plus(turn)
        claim(after.auction.passed == has_had_it, "a turn was not counted")
        claim(after.stack.top(Bidding).turn not in has_had_it, "a faction has a second turn")


@monitor
def box_and_distrans_work_once(before: Game, after: Game, log: Log) -> None:
    """The Box costs 2 and brings one card from the pile. Distrans sends at most one card (RCC-1, RCC-3)."""
    opens = after.stack.top_is(Rummaging) and not before.stack.top_is(Rummaging)
    claim(paid_for(log, Charge.BOX) == 2 * int(opens), "the Box did not cost 2, once")
    if opens:
        holder = after.stack.top(Rummaging).holder
        claim(paid_by(log, holder, Charge.BOX) == 2 and BOX in after.hands[holder], "the Box is another faction's")
    if before.stack.top_is(Rummaging):
        claim(len(before.discard - after.discard) == 1 and BOX in cards_played(log), "the Box did not fetch one card")
    sent = sum(handed.count for handed in log.of(Handed)) + sum(1 for _ in log.of(NoRoom))
    if DISTRANS in cards_played(log) and sent > 0:
        claim(sent == 1, "Distrans sent more than one card")
        claim(before.auction.leader is None and not before.auction.passed, "Distrans was played during a bid")
