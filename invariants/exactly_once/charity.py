"""Charity comes once a turn, and Inflation once a game."""

from dune_model.game.components import BENE_GESSERIT, CHOAM, NOBODY, Faction, Factions
from dune_model.game.homeworlds import natives
from dune_model.game.modules import HIGH_FROM, HOME_OF
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.charity import Claiming
from dune_model.game.records.economy import Inflation
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.spice import monitor, paid_for, paid_to
from dune_model.invariants.terms import phase_ends, was_settled
from dune_model.spec import Log, claim, known, state


def home_is_low(game: Game, faction: Faction) -> bool:
    home = HOME_OF[faction]
    return home in game.board.worlds and natives(game.board, home).size() < HIGH_FROM[home]


@state
class CharityLedger:
    paid: Factions = NOBODY

    @classmethod
    def at(cls, game: Game) -> "CharityLedger":
        return cls(next((frame.passed for frame in game.stack.items if isinstance(frame, Claiming)), NOBODY))


@monitor
def charity_once_a_turn(before: Game, after: Game, log: Log, ledger: CharityLedger) -> None:
    """Charity brings a faction up to 2, once, and CHOAM pays it from 2 a seat (CHA-1, BEN-9, CHO-1, CHO-2, HOM-3)."""
    is_sure = was_settled(log, Use.CANCEL_CHARITY)
    has_income = was_settled(log, Use.CANCEL_CHARITY_INCOME)
    side = before.commerce.inflation
    rate = 1 if side is None else 2 if side is Inflation.DOUBLE else 0
    relief = 0
    for paid in log.of(Paid):
        if paid.charge in (Charge.CHARITY, Charge.CHARITY_INCOME):
            payee = known(paid.payee)
            claim(before.phase is Phase.CHARITY and payee not in ledger.paid, "charity was paid twice")
            if paid.charge is Charge.CHARITY:
                owed = 2 if is_sure and payee is BENE_GESSERIT else 2 - before.spice[payee]
                is_choams = CHOAM in before.table.seated and Use.CANCEL_CHARITY_INCOME not in before.denied
                payer = CHOAM if is_choams and before.spice[CHOAM] >= paid.amount else None
                claim(paid.payer is payer, "charity came from the wrong purse")
            else:
                owed = 2 * len(before.table.seated)
                claim(has_income and payee is CHOAM and not ledger.paid, "CHOAM's income had no window, or came late")
            claim(rate > 0 and paid.amount == rate * owed, "charity was the wrong amount")
            claim(paid_to(log, payee, Charge.RELIEF) == int(home_is_low(before, payee)), "a low homeworld was misread")
            relief += int(home_is_low(before, payee))
            ledger.paid = ledger.paid.plus(payee)
    claim(paid_for(log, Charge.RELIEF) == relief, "a low homeworld paid without charity")
    claim(not is_sure or BENE_GESSERIT in ledger.paid, "Bene Gesserit's charity was lost")
    claim(not has_income or CHOAM in ledger.paid, "CHOAM's income was lost")
    if phase_ends(before, after):
        ledger.paid = NOBODY


@state
class InflationLedger:
    #: The token has moved in this Mentat Pause.
    has_moved: bool = False

    @classmethod
    def at(cls, game: Game) -> "InflationLedger":
        """A save does not say whether the token has moved yet."""
        return cls()


@monitor
def inflation_once_a_game(before: Game, after: Game, log: Log, ledger: InflationLedger) -> None:
    """The token is placed once, flips in a later Mentat Pause, and leaves in another. Double bars bribes (CHO-2)."""
    old = before.commerce.inflation
    new = after.commerce.inflation
    was_flipped = before.commerce.inflation_flipped
    is_placed = old is None and new is not None
    claim(is_placed == was_settled(log, Use.CANCEL_INFLATION), "Inflation and its window came apart")
    claim(not (is_placed and was_flipped), "Inflation was placed twice")
    has_turned = old is not None and new is not old
    claim(after.commerce.inflation_flipped == (was_flipped or has_turned), "Inflation's flip is not marked")
    claim(not has_turned or (new is None) == was_flipped, "Inflation did not show each side once")
    if new is not old:
        claim(before.phase is Phase.MENTAT_PAUSE and not ledger.has_moved, "Inflation moved out of turn")
        ledger.has_moved = True
    claim(old is not Inflation.DOUBLE or paid_for(log, Charge.BRIBE) == 0, "a bribe was paid under Double")
    if phase_ends(before, after):
        ledger.has_moved = False
