"""The Bidding phase: deal a row, and auction it lot by lot (BID-3)."""

from dune_model.game.cards.karama import attempt_karama, check_karama
from dune_model.game.cards.kull import kull_can_exist
from dune_model.game.components import NOBODY, Card, Faction, Factions, Spice
from dune_model.game.deck import Drawing
from dune_model.game.events import Defaulted, LotOpened, LotTaken
from dune_model.game.factions.harkonnen import declare_bonus
from dune_model.game.factions.lot_income import pay_for_lot
from dune_model.game.factions.lot_peek import declare_peek
from dune_model.game.hands import has_room, held_karamas, playable_karamas, receive
from dune_model.game.payments import means
from dune_model.game.phases.turn import end_phase
from dune_model.game.refusals import Refusal
from dune_model.game.rulings import LostKarama, Overbid
from dune_model.game.state import Game, Lots, first_from, in_storm_order, next_after
from dune_model.game.uses import Use
from dune_model.game.windows import KaramaTarget
from dune_model.spec import Frame, action, anytime, automatic, decline, frame, known, require


def able_to_bid(game: Game) -> Factions:
    """BID-1."""
    able = NOBODY
    for faction in game.table.seated - game.auction.defaulted:
        if has_room(game, faction):
            able = able.plus(faction)
    return able


def may_overbid(game: Game, by: Faction) -> bool:
    """KAR-4. The fence reads only what is public, never who holds Kull Wahad (KULL-14)."""
    if game.rulings.overbid is Overbid.FENCE and by is not Faction.CHOAM and kull_can_exist(game):
        return False
    return bool(playable_karamas(game, by))


@frame(inside=())
class BiddingOpens(Frame):
    @automatic
    def count_lots(self, game: Game) -> None:
        deal(game, min(len(able_to_bid(game)), game.table.most_lots))  # BID-2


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
            end_bidding(game)
            return
        previous = game.auction.opener
        if previous is None:  # BID-4
            opener = in_storm_order(game, able)
        else:
            opener = next_after(game, previous, able)
        game.lot = game.row.pop_first()
        game.auction.opener = opener
        game.log.announce(LotOpened(opener))
        game.stack.replace(Bidding(opener))
        declare_peek(game)


@frame(inside=())
class Bidding(KaramaTarget):
    """BID-5."""

    turn: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.turn)

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.auction.passed = game.auction.passed.plus(by)
        go_round(game, by)

    @action
    def bid(self, game: Game, by: Faction, amount: Spice) -> None:
        require(has_room(game, by), Refusal.HAND_FULL)
        require(amount > game.auction.bid, Refusal.BID_TOO_LOW)
        require(amount <= means(game, by) or may_overbid(game, by), Refusal.CANNOT_FUND)  # BID-6
        set_high_bid(game, by, amount)
        go_round(game, by)

    @anytime(card=held_karamas)
    def buy_with_karama(self, game: Game, by: Faction, card: Card) -> None:
        """KAR-5. It need not be the buyer's turn."""
        check_karama(game, self, by, card, playable_karamas(game, by))
        attempt_karama(game, self, by, card)

    def use(self) -> Use:
        return Use.PURCHASE

    def accepts_karama(self, game: Game, by: Faction) -> bool:
        return has_room(game, by) and by not in game.auction.defaulted

    def take_karama(self, game: Game, by: Faction) -> None:
        set_high_bid(game, by, 0)
        game.stack.replace(Delivery())


def set_high_bid(game: Game, by: Faction | None, amount: int) -> None:
    game.auction.leader = by
    game.auction.bid = amount
    game.auction.passed = NOBODY


def go_round(game: Game, last: Faction) -> None:
    leader = game.auction.leader
    waiting = able_to_bid(game) - game.auction.passed
    if leader is not None:
        waiting = waiting.minus(leader)
    if waiting:
        game.stack.replace(Bidding(next_after(game, last, waiting)))
    elif leader is None:
        end_bidding(game)
    else:
        game.stack.replace(Payment())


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
            end_bidding(game)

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
        receive(game, buyer, known(game.lot))
        clear_lot(game)
        game.stack.replace(NextLot())
        declare_bonus(game, buyer)


def clear_lot(game: Game) -> None:
    game.lot = None
    game.auction.defaulted = NOBODY
    game.auction.peeked = False
    set_high_bid(game, None, 0)


def end_bidding(game: Game) -> None:
    """BID-8: what is unsold goes back on top of the deck, in order."""
    for _ in range(len(game.row)):
        game.deck.top.append(game.row.pop())
    lot = game.lot
    if lot is not None:
        game.deck.top.append(lot)
    clear_lot(game)
    game.auction.opener = None
    end_phase(game)
