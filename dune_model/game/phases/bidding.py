"""The Bidding phase: deal a row, and auction it lot by lot (BID-3)."""

from dune_model.game.cards.karama import attempt_karama, check_karama
from dune_model.game.cards.kull import kull_can_exist
from dune_model.game.components import IXIANS, RICHESE, Bid, Card, Faction, Factions
from dune_model.game.deck import Drawing
from dune_model.game.events import Defaulted, LotOpened, LotTaken
from dune_model.game.factions.harkonnen import declare_bonus
from dune_model.game.factions.ixian_lots import offer_replacement, offer_technology
from dune_model.game.factions.lot_income import pay_for_lot
from dune_model.game.factions.lot_peek import declare_peek
from dune_model.game.hands import has_room, held_karamas, playable_karamas, receive
from dune_model.game.modules import World
from dune_model.game.payments import means
from dune_model.game.phases.lots import (
    BlackMarket,
    CacheLotDue,
    Declaration,
    FilterDue,
    RowDue,
    Unwanted,
    able_to_bid,
    clear_lot,
    next_bidder,
    set_high_bid,
    yet_to_bid,
)
from dune_model.game.phases.turn import end_phase
from dune_model.game.records.bidding import Method, Origin
from dune_model.game.refusals import Refusal
from dune_model.game.rulings import LostKarama, Overbid
from dune_model.game.state import Game, Lots, first_from, in_storm_order, next_after
from dune_model.game.uses import Use
from dune_model.game.windows import KaramaTarget, declare
from dune_model.spec import Frame, action, anytime, automatic, decline, frame, known, require


def may_overbid(game: Game, by: Faction) -> bool:
    """KAR-4. The fence reads only what is public, never who holds Kull Wahad (KULL-14)."""
    if game.auction.origin is not Origin.ROW or not playable_karamas(game, by):  # RIC-2
        return False
    is_fenced = by is not Faction.CHOAM and kull_can_exist(game) and game.rulings.overbid is Overbid.FENCE
    return not is_fenced


@frame(inside=())
class BiddingOpens(Frame):
    @automatic
    def count_lots(self, game: Game) -> None:
        if RICHESE in game.table.seated:
            game.stack.replace(BlackMarket())
        else:
            open_row(game, len(able_to_bid(game)))  # BID-2


def open_row(game: Game, length: int) -> None:
    lots = min(length, game.table.most_lots)
    if lots > 0 and IXIANS in game.table.seated:
        game.stack.replace(FilterDue(lots))
        if game.board.occupier[World.IX] is None:  # HWC-8, HOM-8
            declare(game, IXIANS, Use.CANCEL_FILTER)
    else:
        deal(game, lots)


def deal(game: Game, left: int) -> None:
    if left > 0:
        game.stack.replace(Dealing(left))
    else:
        game.stack.replace(NextLot())


@frame(inside=())
class Dealing(Drawing):
    left: Lots

    def place(self, game: Game, card: Card) -> None:
        game.row.append(card)
        deal(game, self.left - 1)

    def go_without(self, game: Game) -> None:
        deal(game, 0)


@frame(inside=())
class NextLot(Frame):
    @automatic
    def open_lot(self, game: Game) -> None:
        able = able_to_bid(game)
        if not game.row or not able:
            end_row(game)
            return
        game.lot = game.row.pop_first()
        open_bids(game, able)
        declare_peek(game)
        offer_technology(game)


def open_bids(game: Game, able: Factions) -> None:
    previous = game.auction.opener
    if game.auction.method is not Method.ORDINARY:
        opener = next_bidder(game, RICHESE, able)
    else:  # BID-4
        opener = in_storm_order(game, able) if previous is None else next_after(game, previous, able)
        game.auction.opener = opener
    game.log.announce(LotOpened(opener))
    game.stack.replace(Bidding(opener))


@frame(inside=())
class Bidding(KaramaTarget):
    """BID-5, RIC-3."""

    turn: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.turn)

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.auction.passed = game.auction.passed.plus(by)
        go_round(game, by)

    @action
    def bid(self, game: Game, by: Faction, amount: Bid) -> None:
        require(has_room(game, by), Refusal.HAND_FULL)
        require(amount > game.auction.bid, Refusal.BID_TOO_LOW)
        require(amount <= means(game, by) or may_overbid(game, by), Refusal.CANNOT_FUND)  # BID-6
        have_had_a_turn = game.auction.passed.plus(by)
        set_high_bid(game, by, amount)
        if game.auction.method is not Method.ORDINARY:
            game.auction.passed = have_had_a_turn
        go_round(game, by)

    @anytime(card=held_karamas)
    def buy_with_karama(self, game: Game, by: Faction, card: Card) -> None:
        """KAR-5. It need not be the buyer's turn."""
        check_karama(game, self, by, card, playable_karamas(game, by))
        attempt_karama(game, self, by, card)

    def use(self) -> Use:
        return Use.PURCHASE

    def accepts_karama(self, game: Game, by: Faction) -> bool:
        return game.auction.origin is Origin.ROW and by in able_to_bid(game)

    def take_karama(self, game: Game, by: Faction) -> None:
        set_high_bid(game, by, 0)
        game.stack.replace(Delivery())


def go_round(game: Game, last: Faction) -> None:
    waiting = yet_to_bid(game)
    if waiting:
        game.stack.replace(Bidding(next_bidder(game, last, waiting)))
    else:
        close_lot(game)


def close_lot(game: Game) -> None:
    """Nobody else may bid. No Karama pays for one of Richese's lots, so its winner has nothing to decide."""
    leader = game.auction.leader
    if leader is None:
        leave_unsold(game)
    elif game.auction.origin is Origin.ROW:
        game.stack.replace(Payment())
    else:
        game.stack.replace(Delivery())
        pay_for_lot(game, leader)


@frame(inside=())
class Payment(KaramaTarget):
    """The winner is always asked how it pays: skipping it would show that it holds no Karama (LEK-4)."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(known(game.auction.leader))

    @action
    def pay_spice(self, game: Game, by: Faction) -> None:
        require(game.auction.bid <= means(game, by), Refusal.CANNOT_FUND)
        game.stack.replace(Delivery())
        pay_for_lot(game, by)  # BID-7

    @action(card=held_karamas)
    def pay_with_karama(self, game: Game, by: Faction, card: Card) -> None:
        """KAR-4."""
        check_karama(game, self, by, card, playable_karamas(game, by))
        attempt_karama(game, self, by, card)

    @action
    def default(self, game: Game, by: Faction) -> None:
        """An overbid has lost the use of its Karama, and the lot starts again without the winner."""
        if by in game.karama_blocked:
            require(game.rulings.overbid is Overbid.RESTART_AUCTION, Refusal.NO_DEFAULTING)
        else:
            require(game.rulings.lost_karama is LostKarama.RESTART, Refusal.NO_DEFAULTING)
        require(game.auction.bid > means(game, by) and not playable_karamas(game, by), Refusal.CAN_PAY)
        game.auction.defaulted = game.auction.defaulted.plus(by)
        game.log.announce(Defaulted(by))
        set_high_bid(game, None, 0)
        able = able_to_bid(game)
        if able:
            game.stack.replace(Bidding(first_from(game, game.table.seat[known(game.auction.opener)], able)))
        else:
            end_row(game)

    def use(self) -> Use:
        return Use.PAYMENT

    def accepts_karama(self, game: Game, by: Faction) -> bool:
        return by is game.auction.leader

    def take_karama(self, game: Game, by: Faction) -> None:
        set_high_bid(game, by, 0)
        game.stack.replace(Delivery())


@frame(inside=())
class Delivery(Frame):
    """The lot is paid for, or will be by the time that this frame is on top."""

    @automatic
    def resume(self, game: Game) -> None:
        buyer = known(game.auction.leader)
        game.log.announce(LotTaken(buyer))
        card = known(game.lot)
        receive(game, buyer, card)
        origin = game.auction.origin
        move_on(game, sold=True)
        if origin is not Origin.CACHE:
            offer_replacement(game, buyer, card)
        declare_bonus(game, buyer)


def move_on(game: Game, *, sold: bool) -> None:
    """The lot has gone, and BID-3 says what comes next."""
    origin = game.auction.origin
    clear_lot(game)
    if origin is Origin.BLACK_MARKET:
        game.stack.replace(Declaration(sold))
    elif origin is Origin.CACHE and not game.auction.cache_lot_is_last:
        game.stack.replace(RowDue())
    elif origin is Origin.CACHE:
        game.auction.cache_lot_is_last = False
        game.stack.replace(NextLot())
    else:
        game.stack.replace(NextLot())


def leave_unsold(game: Game) -> None:
    if game.auction.origin is Origin.ROW:
        end_row(game)
    elif game.auction.origin is Origin.CACHE:
        game.stack.replace(Unwanted())
    else:  # RIC-6
        receive(game, RICHESE, known(game.lot))
        move_on(game, sold=False)


def end_row(game: Game) -> None:
    """BID-8: what is unsold goes back on top of the deck, in order."""
    for _ in range(len(game.row)):
        game.deck.top.append(game.row.pop())
    lot = game.lot
    if lot is not None:
        game.deck.top.append(lot)
    clear_lot(game)
    if game.auction.cache_lot_is_last:
        game.stack.replace(CacheLotDue())
    else:
        game.auction.opener = None
        game.auction.technology_used = False
        end_phase(game)
