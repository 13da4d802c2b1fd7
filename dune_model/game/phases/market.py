"""The window that closes a phase: CHOAM's sales and its allied trade, and the Emperor's discards on Kaitain."""

from dune_model.game.cards.worthless import bar_worthless
from dune_model.game.components import (
    CHOAM,
    COPIES,
    EMPEROR,
    NOBODY,
    RICHESE,
    WORTHLESS,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.discards import discard
from dune_model.game.hands import hand_over, unreserved
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import World
from dune_model.game.payments import BANK, Charge, pay, spare_spice
from dune_model.game.refusals import Refusal
from dune_model.game.rulings import PreventedWorthless
from dune_model.game.state import Board, Game, Phase
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer, Undisturbed
from dune_model.spec import Event, Frame, action, automatic, decline, frame, known, require, value

WORTHLESS_PRICE, DUPLICATE_PRICE, KAITAIN_PRICE = 2, 3, 2


@value
class SaleLapsed(Event):
    card: Card

    def __str__(self) -> str:
        return f"the sale of {self.card} lapses"


def saleable(board: Board, by: Faction, cards: Cards) -> Cards:
    """HWC-16: those of the cards that a sale or the CHOAM Ambassador may turn into spice."""
    return cards - WORTHLESS if by is CHOAM and is_high(board, World.TUPILE) else cards


def twins(game: Game, by: Faction, card: Card) -> Cards:
    return (game.hands[by] & COPIES[card]).minus(card)


def for_sale(game: Game, by: Faction) -> Cards:
    """CHO-4, CHO-6."""
    found = Cards.none()
    barred = game.barred_worthless
    if by is not CHOAM or (barred and game.rulings.prevented_worthless is PreventedWorthless.ALL_WORTHLESS):
        return found
    for card in saleable(game.board, by, unreserved(game, by) - barred):
        if card in WORTHLESS or twins(game, by, card):
            found = found.plus(card)
    return found


def kaitain_is_open(game: Game) -> bool:
    """HWC-15."""
    return game.phase is Phase.BIDDING and is_high(game.board, World.KAITAIN)


def may_have_cards(game: Game, owner: Faction) -> bool:
    """ECON-3. Hand sizes are public only in Bidding, and an empty hand can still be given a card."""
    if game.phase is not Phase.BIDDING or game.hands[owner] or Card.RICHESE_DISTRANS in game.table.cards:
        return True
    return game.board.ally[owner] is RICHESE and bool(game.hands[RICHESE])


def open_market(game: Game) -> None:
    if CHOAM in game.table.seated or kaitain_is_open(game):
        game.stack.push(Market(False))


@frame(inside=None)
class Market(Frame):
    """Its owners act in any order, and each card action asks both again (ECON-1, ECON-3)."""

    #: One offer to a window, or a refused one could be made for ever.
    trade_offered: bool

    def waits_for(self, game: Game) -> Factions:
        asked = Factions.of(CHOAM) if CHOAM in game.table.seated and may_have_cards(game, CHOAM) else NOBODY
        if kaitain_is_open(game) and may_have_cards(game, EMPEROR):
            asked = asked.plus(EMPEROR)
        return asked - game.commerce.finished

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.commerce.finished = game.commerce.finished.plus(by)

    @automatic
    def close(self, game: Game) -> None:
        game.commerce.finished = NOBODY
        game.stack.finish()

    def may_trade(self, game: Game, by: Faction) -> bool:
        return by is CHOAM and game.board.ally[by] is not None and not (game.commerce.traded or self.trade_offered)

    @action(card=for_sale, twin=twins)
    def sell(self, game: Game, by: Faction, card: Card, twin: Card | None) -> None:
        """A duplicate is shown with the copy that stays (SEE-4)."""
        require(twin is not None or card in WORTHLESS, Refusal.NOT_PLAYABLE)
        game.reserved[by] = game.reserved[by].plus(card)
        game.commerce.finished = NOBODY
        game.stack.push(Sale(NOBODY, CHOAM, False, card, twin))

    @action(card=unreserved)
    def offer_trade(self, game: Game, by: Faction, card: Card) -> None:
        """CHO-9."""
        require(self.may_trade(game, by), Refusal.NO_SUCH_ABILITY)
        game.deals.offered = Cards.of(card)
        game.stack.replace(Market(True))
        game.stack.push(TradeOffer(known(game.board.ally[by])))

    @action(cards=unreserved)
    def pay_to_discard(self, game: Game, by: Faction, cards: Cards) -> None:
        """HWC-15."""
        require(by is EMPEROR, Refusal.NO_SUCH_ABILITY)
        require(bool(cards), Refusal.NOTHING_CHOSEN)
        require(KAITAIN_PRICE * len(cards) <= spare_spice(game, by), Refusal.CANNOT_FUND)
        pay(game, by, BANK, KAITAIN_PRICE * len(cards), Charge.KAITAIN)
        discard(game, by, cards, shown=False)


@frame(inside=Market)
class Sale(Ability):
    """Harkonnen can take either card meanwhile, and a Ghola can turn Tupile high (ECON-6)."""

    card: Card
    twin: Card | None

    def use(self) -> Use:
        return Use.CANCEL_SALE

    def settle(self, game: Game) -> None:
        game.reserved[CHOAM] = game.reserved[CHOAM].minus(self.card)
        held = saleable(game.board, CHOAM, game.hands[CHOAM])
        if self.card in held and (self.twin is None or self.twin in held):
            pay(game, BANK, CHOAM, WORTHLESS_PRICE if self.twin is None else DUPLICATE_PRICE, Charge.SALE)
            discard(game, CHOAM, Cards.of(self.card), shown=True)
        else:
            game.log.announce(SaleLapsed(self.card))

    def forfeit(self, game: Game) -> None:
        game.reserved[CHOAM] = game.reserved[CHOAM].minus(self.card)
        bar_worthless(game, self.card)
        if self.twin is not None and game.rulings.prevented_worthless is PreventedWorthless.SAME_NAME:
            game.barred_worthless |= COPIES[self.card]


@frame(inside=Market)
class TradeOffer(Offer, Undisturbed):
    """Neither sees the other's card until the two change hands (SEE-10)."""

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.deals.offered = Cards.none()
        game.stack.finish()

    @action(card=unreserved)
    def accept_trade(self, game: Game, by: Faction, card: Card) -> None:
        hand_over(game, CHOAM, by, game.deals.offered)
        hand_over(game, by, CHOAM, Cards.of(card))
        game.deals.offered = Cards.none()
        game.commerce.traded = True
        game.stack.finish()
