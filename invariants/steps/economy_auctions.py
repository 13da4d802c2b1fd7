"""The steps of Bidding: whose turn it is, what a bid must be, and what each lot sets off."""

from dune_model.game.cards.sapho import SAPHO
from dune_model.game.components import EMPEROR, HARKONNEN, IXIANS, MOST_SEATS, NOBODY, RICHESE, Faction, Factions
from dune_model.game.events import Defaulted, Discarded, LotOpened
from dune_model.game.factions.harkonnen import DivertedBonus
from dune_model.game.factions.ixian_deal import Sifting
from dune_model.game.factions.ixian_lots import LotSwap, Replacement, ReplacementOffer, Technology, TechnologyOffer
from dune_model.game.factions.lot_income import Income
from dune_model.game.factions.lot_peek import LotSeen
from dune_model.game.factions.richese_lots import ChoosingMethod, LotWithdrawn, OnOffer, Picking
from dune_model.game.modules import World
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.bidding import Bidding, BiddingOpens, Delivery, NextLot, Payment
from dune_model.game.phases.lots import BlackMarket, Declaration, FilterDue, RowDue, Unwanted
from dune_model.game.phases.silent_auction import BidShown, Sealing
from dune_model.game.records.bidding import Method, Origin
from dune_model.game.rulings import LostKarama, Overbid
from dune_model.game.state import Game, Phase, in_storm_order
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.bidding import bonus_takers, lot_leaves, with_room
from dune_model.invariants.steps.terms import is_declared, is_offered
from dune_model.invariants.terms import (
    SPECIFICATION,
    allys_pledge,
    can_play_karama,
    cards_played,
    free_cards,
    funds,
    has_free_slot,
    is_fenced,
    was_settled,
)
from dune_model.spec import Family, Log, claim, known


def entitled(game: Game) -> Factions:
    """RIC-6: Richese does not bid in its own Black Market."""
    seller = Factions.of(RICHESE) if game.auction.origin is Origin.BLACK_MARKET else NOBODY
    return game.table.seated - game.auction.defaulted - seller


def still_to_speak(game: Game) -> Factions:
    """BID-1, BID-5."""
    leader = game.auction.leader
    waiting = (entitled(game) & with_room(game)) - game.auction.passed
    return waiting if leader is None else waiting.minus(leader)


def seats_between(game: Game, previous: Faction, faction: Faction) -> int:
    """BID-5, RIC-3: going round once starts beside Richese, in the direction that it chose."""
    start = game.table.seat[previous if game.auction.method is Method.ORDINARY else RICHESE]
    if game.auction.method is Method.ONCE_AROUND_BACK:
        return (start - game.table.seat[faction] - 1) % MOST_SEATS
    return (game.table.seat[faction] - start - 1) % MOST_SEATS


def is_next(game: Game, previous: Faction, faction: Faction, waiting: Factions) -> bool:
    """RCC-2: Juice of Sapho keeps its player back while anybody else is left."""
    last = game.auction.last
    among = waiting.minus(last) if last is not None and len(waiting) > 1 else waiting
    distance = seats_between(game, previous, faction)
    return faction in among and all(distance <= seats_between(game, previous, other) for other in among)


def check_row(before: Game, after: Game, lots: int) -> None:
    """IXI-2, HWC-8, HOM-8."""
    is_filtered = min(lots, before.table.most_lots) > 0 and IXIANS in before.table.seated
    if is_filtered and before.board.occupier[World.IX] is None:
        claim(is_declared(after, IXIANS, Use.CANCEL_FILTER), "the Ixians' filter was not declared")
    else:
        claim(after.stack.top_is(FilterDue) == is_filtered, "the row is not filtered just when Ixians play")


def check_returned(before: Game, after: Game) -> None:
    """BID-8: the lot is the next card to be drawn, and the rest of the row follows in order."""
    lot = before.lot
    top = len(after.deck.top) - int(lot is not None)
    claim(top == len(before.deck.top) + len(before.row), "unsold cards did not go back on the deck")
    claim(lot is None or after.deck.top[top] is lot, "the unsold lot is not the next card")
    for place in range(len(before.row)):
        claim(after.deck.top[top - 1 - place] is before.row[place], "the row went back out of order")
    if not before.auction.cache_lot_is_last:
        claim(after.auction.opener is None and not after.auction.technology_used, "the next row will not start afresh")


def check_next_lot(before: Game, after: Game, log: Log) -> None:
    """BID-4, IXI-8."""
    able = with_room(before)
    if not before.row or not able:
        check_returned(before, after)
        return
    claim(after.lot is before.row[0], "the lot is not the first card of the row")
    previous = before.auction.opener
    opener = after.auction.opener
    claim(opener is not None and any(one.opener is opener for one in log.of(LotOpened)), "a lot has no opener")
    if previous is None:
        claim(opener is in_storm_order(before, able), "the first player did not open the first lot")
    else:
        claim(is_next(after, previous, known(opener), able), "the opening bid did not move on by one seat")
    is_owed = before.table.advanced and bool(before.hands[IXIANS]) and not before.auction.technology_used
    is_open = after.stack.top_is(TechnologyOffer) and is_offered(after, IXIANS)
    claim(is_open == is_owed, "Technology is not offered just until it is used")


def check_raise(before: Game, after: Game, by: Faction) -> None:
    """BID-1, BID-5, BID-6, KAR-4."""
    claim(after.auction.leader is by and after.auction.bid > before.auction.bid, "a bid is no raise, or out of turn")
    claim(has_free_slot(before, by), "a full hand made a bid")
    is_backed = before.auction.origin is Origin.ROW and can_play_karama(before, by) and not is_fenced(before, by)
    claim(after.auction.bid <= funds(before, by) or is_backed, "neither spice nor a Karama backs a bid")
    if before.auction.method is Method.ORDINARY:
        claim(not after.auction.passed, "a seat that had passed cannot answer a raise")


def check_sapho_bid(before: Game, after: Game, by: Faction) -> None:
    """RCC-2."""
    auction = before.auction
    claim(by in entitled(before) - auction.passed and by is not auction.leader, "Juice of Sapho gave a second turn")
    claim(SAPHO in free_cards(before, by), "Juice of Sapho was not free to play")
    was = before.stack.top(Bidding).turn
    turn = after.stack.top(Bidding).turn if after.stack.top_is(Bidding) else after.stack.parent(Bidding).turn
    if after.auction.last is by:
        is_kept = is_next(after, by, turn, still_to_speak(before).plus(by)) if was is by else turn is was
        claim(is_kept, "going last changed the order of the others")
    else:
        is_untouched = auction.leader is None and not auction.passed and not auction.defaulted
        claim(turn is by and is_untouched, "Juice of Sapho made its player neither first nor last")
        claim(after.auction.last is (None if auction.last is by else auction.last), "another lost its last place")


def check_turn(before: Game, after: Game, log: Log) -> None:
    by = before.stack.top(Bidding).turn
    if after.lot is None or after.stack.top_is(Unwanted):
        is_unwanted = before.auction.leader is None and not still_to_speak(before).minus(by)
        claim(is_unwanted, "a lot was withdrawn before everybody had passed")
        if before.auction.origin is Origin.ROW:
            check_returned(before, after)
        return
    has_raised = after.auction.leader is not before.auction.leader or after.auction.bid != before.auction.bid
    if has_raised:
        check_raise(before, after, by)
    if has_raised or after.auction.passed != before.auction.passed:
        waiting = still_to_speak(after)
        claim(after.stack.top_is(Bidding) == bool(waiting), "a lot is not open just while somebody may bid")
        if waiting:
            claim(is_next(after, by, after.stack.top(Bidding).turn, waiting), "a seat was skipped")
    elif SAPHO in cards_played(log):
        for discarded in log.of(Discarded):
            check_sapho_bid(before, after, discarded.by)
    elif after.stack.top_is(Bidding):
        claim(after.stack.top(Bidding).turn is by, "the turn moved on with neither a bid nor a pass")
        claim(after.auction.last is before.auction.last, "the order changed without Juice of Sapho")


def check_payment(before: Game, after: Game, log: Log) -> None:
    """BID-7, EMP-1, KAR-4."""
    winner = known(before.auction.leader)
    can_pay = before.auction.bid <= funds(before, winner)
    if after.stack.top_is(Delivery) or after.stack.top_is(Income):
        claim(can_pay, "a winner paid with spice that it does not have")
        is_earned = EMPEROR in before.table.seated.minus(winner)
        claim(is_declared(after, EMPEROR, Use.CANCEL_INCOME) == is_earned, "the Emperor's income was misjudged")
    for _ in log.of(Defaulted):
        claim(not can_pay and not can_play_karama(before, winner), "a winner that could pay did not")
        if winner in before.karama_blocked:
            claim(before.rulings.overbid is Overbid.RESTART_AUCTION, "a blocked overbid restarted against the ruling")
        else:
            claim(before.rulings.lost_karama is LostKarama.RESTART, "a lost overbid restarted against the ruling")
        claim(after.auction.leader is None and after.auction.bid == 0, "a bid outlived its default")
        claim(after.lot is None or winner in after.auction.defaulted, "a defaulter may bid again")


def check_delivery(before: Game, after: Game) -> None:
    """IXI-9, HAR-2, HWC-7."""
    buyer = known(before.auction.leader)
    asked: Faction | None = None
    if after.stack.top_is(ReplacementOffer):
        asked = after.stack.top(ReplacementOffer).holder
    elif after.stack.parent_is(ReplacementOffer):
        asked = after.stack.parent(ReplacementOffer).holder
    is_owed = before.board.ally[buyer] is IXIANS and before.auction.origin is not Origin.CACHE
    claim(asked is (buyer if is_owed else None), "a replacement is not offered to just the Ixians' ally")
    takers = bonus_takers(after) if buyer is HARKONNEN else NOBODY
    is_own = bool(takers) and before.board.occupier[World.GIEDI_PRIME] is None
    claim(is_declared(after, HARKONNEN, Use.CANCEL_BONUS) == is_own, "Harkonnen's bonus was misjudged")
    claim((HARKONNEN in after.expecting) == is_own, "a slot is not kept for just the bonus card")
    claim(after.stack.top_is(DivertedBonus) == (len(takers) > 1), "an occupier's choice of hand was misjudged")


def check_richese(before: Game, after: Game, log: Log) -> None:
    """RIC-1, RIC-2, RIC-3, RIC-4, RIC-6."""
    if before.stack.top_is(BlackMarket) and after.lot is not None:
        claim(after.auction.origin is Origin.BLACK_MARKET, "a card from Richese's hand passes for another lot")
        claim(is_declared(after, RICHESE, Use.CANCEL_BLACK_MARKET), "the Black Market was not declared")
    elif before.stack.top_is(OnOffer):
        is_sold = Use.CANCEL_BLACK_MARKET not in before.denied and bool(still_to_speak(before))
        claim((after.lot is not None) == is_sold, "the Black Market does not follow its window and its bidders")
    elif before.stack.top_is(Declaration):
        is_owed = bool(before.backroom.cache)
        claim(is_declared(after, RICHESE, Use.CANCEL_CACHE_LOT) == is_owed, "the cache lot was not declared")
    elif before.stack.top_is(Picking):
        claim(after.auction.origin is Origin.CACHE, "a card from the cache passes for another lot")
    elif before.stack.top_is(ChoosingMethod) and after.auction.method is Method.ORDINARY:
        claim(not (after.stack.top_is(Bidding) or after.stack.top_is(Unwanted)), "a cache lot has no method")
    elif before.stack.top_is(ChoosingMethod):
        claim(after.stack.top_is(Unwanted) == (not with_room(before)), "a cache lot was not put to those who can bid")
    elif before.stack.top_is(Sealing):
        for by in after.auction.passed - before.auction.passed:
            claim(after.backroom.sealed_bids[by] <= funds(before, by), "no spice backs a sealed bid")
        if not still_to_speak(before):
            shown = sum(1 for _ in log.of(BidShown))
            claim(shown == len(before.auction.passed), "the sealed bids were not each shown once")
    if after.auction.method is not Method.ORDINARY:
        for opened in log.of(LotOpened):
            claim(is_next(after, RICHESE, opened.opener, still_to_speak(after)), "going round began at the wrong seat")
    for withdrawn in log.of(LotWithdrawn):
        claim(not withdrawn.kept or has_free_slot(before, RICHESE), "a full hand kept the cache lot")


def check_ixians(before: Game, after: Game, log: Log) -> None:
    """IXI-2, IXI-8, IXI-9."""
    if before.stack.top_is(FilterDue):
        claim(after.stack.top_is(Sifting) == (Use.CANCEL_FILTER not in before.denied), "the filter ignored its window")
    elif before.stack.top_is(TechnologyOffer) and after.stack.top_is(Technology):
        claim(after.auction.technology_used, "Technology can be used again")
    elif before.stack.top_is(ReplacementOffer) and after.stack.top_is(Replacement):
        offer = before.stack.top(ReplacementOffer)
        claim(offer.bought in free_cards(before, offer.holder), "a card that is spoken for was put up for replacement")
    elif was_settled(log, Use.CANCEL_TECHNOLOGY):
        claim(after.stack.top_is(LotSwap) == bool(before.hands[IXIANS]), "Technology does not follow the Ixians' hand")
    elif was_settled(log, Use.CANCEL_REPLACEMENT):
        swap = before.stack.top(Replacement)
        is_gone = swap.bought in after.discard - before.discard
        claim(is_gone == (swap.bought in free_cards(before, swap.buyer)), "a replacement does not follow its card")


def check_cleared(before: Game, after: Game) -> None:
    auction = after.auction
    claim(auction.origin is Origin.ROW and auction.method is Method.ORDINARY, "a lot's terms have outlived it")
    claim(auction.leader is None and auction.bid == 0 and auction.last is None, "a lot's bids have outlived it")
    claim(not auction.passed and not auction.defaulted, "a seat is shut out of the next lot")
    claim(not auction.peeked and auction.onlooker is None, "a look at one lot will show the next")
    if before.auction.origin is Origin.CACHE:
        claim(not auction.cache_lot_is_last, "a second cache lot is to come")


@SPECIFICATION.monitor(Family.RULE)
def auctions_go_by_the_book(before: Game, after: Game, log: Log) -> None:
    """Seats bid in order and within their means, and each lot brings the offers that it should (BID-3, BID-5)."""
    if before.phase is not Phase.BIDDING:
        return
    if before.stack.top_is(Bidding):
        check_turn(before, after, log)
    elif before.stack.top_is(Payment):
        check_payment(before, after, log)
    elif before.stack.top_is(Delivery):
        check_delivery(before, after)
    elif before.stack.top_is(NextLot):
        check_next_lot(before, after, log)
    elif before.stack.top_is(RowDue):
        check_row(before, after, before.auction.row_due)
        claim(after.auction.row_due == 0, "a row is still due after it was dealt")
    elif before.stack.top_is(BiddingOpens) and RICHESE not in before.table.seated:
        check_row(before, after, len(with_room(before)))
    else:
        check_richese(before, after, log)
        check_ixians(before, after, log)
    if lot_leaves(before, after):
        check_cleared(before, after)
    for paid in log.of(Paid):
        if paid.charge is Charge.LOT:  # ALL-4
            left = max(0, allys_pledge(before, known(paid.payer)) - paid.amount)
            claim(allys_pledge(after, known(paid.payer)) == left, "an ally's pledge was not spent first")
    for seen in log.of(LotSeen):
        claim(after.auction.onlooker is seen.by, "Caladan's occupier cannot see the lot that it was shown")
