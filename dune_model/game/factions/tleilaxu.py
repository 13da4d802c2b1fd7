"""Tleilaxu: the higher limit that they grant, their income from the Tanks, and their special Karama."""

from dune_model.game.allowances import RAISED_LIMIT, force_limit
from dune_model.game.cards.special import SpecialKarama
from dune_model.game.components import NOBODY, TLEILAXU, Faction, Spice
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, offer_favour
from dune_model.spec import frame


def offer_higher_limit(game: Game, reviver: Faction) -> None:
    """TLX-6, where it would make a difference."""
    dead = game.board.armies[reviver].tanks.size()
    if TLEILAXU in game.table.seated.minus(reviver) and force_limit(game, reviver) < min(dead, RAISED_LIMIT):
        offer_favour(game, TLEILAXU, Use.CANCEL_RAISED_LIMIT)


def declare_tanks_income(game: Game, amount: int) -> None:
    if TLEILAXU in game.table.seated:
        game.stack.push(TanksIncome(NOBODY, TLEILAXU, False, amount))


def pay_for_revival(game: Game, payer: Faction, price: int) -> None:
    """TLX-4. The price waits in the bank, and stays there if a Karama stops it from reaching Tleilaxu."""
    if price > 0:
        pay(game, payer, BANK, price, Charge.REVIVAL)
        if payer is not TLEILAXU:
            declare_tanks_income(game, price)


@frame(inside=None)
class TanksIncome(Ability):
    amount: Spice

    def use(self) -> Use:
        return Use.CANCEL_TANKS_INCOME

    def settle(self, game: Game) -> None:
        pay(game, BANK, TLEILAXU, self.amount, Charge.TANKS_INCOME)


@frame(inside=None)
class RevivalBar(SpecialKarama):
    """TLX-10."""

    victim: Faction

    def use(self) -> Use:
        return Use.BAR_REVIVAL

    def carry_out(self, game: Game) -> None:
        game.commerce.no_revival = game.commerce.no_revival.plus(self.victim)
