"""Charity's one window, and Inflation's one move a turn."""

from dune_model.game.components import BENE_GESSERIT, CHOAM, NOBODY, Factions
from dune_model.game.phases.charity import CharityIncome, Claiming, SureCharity
from dune_model.game.records.economy import Inflation
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.charity import CharityLedger, InflationLedger
from dune_model.invariants.lemmas.duties import BEGUN, Duty
from dune_model.invariants.matters import MATTER, Case
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@value
class Alms:
    is_open: bool = False
    passed: Factions = NOBODY
    #: Who is about to be paid without claiming.
    owed: Factions = NOBODY
    lawful: bool = True


ALMS = Summary(Alms())


@ALMS.case
def _claiming(below: Alms, frame: Claiming) -> Alms:
    return Alms(True, frame.passed)


@ALMS.case
def _income(below: Alms, frame: CharityIncome) -> Alms:
    return Alms(True, below.passed, Factions.of(CHOAM), not below.passed)


@ALMS.case
def _sure_charity(below: Alms, frame: SureCharity) -> Alms:
    return Alms(True, below.passed, Factions.of(BENE_GESSERIT), BENE_GESSERIT not in below.passed)


@lemma
def charity_opens_in_order(game: Game) -> None:
    """CHOAM's income comes first and Bene Gesserit's next, in the Charity phase, unless Inflation cancels it."""
    alms = ALMS.of(game.stack)
    claim(alms.lawful and alms.owed <= game.table.seated, "charity is owed to a faction that has had it, or is absent")
    if alms.is_open:
        claim(game.phase is Phase.CHARITY, "charity is open in another phase")
        claim(game.commerce.inflation is not Inflation.CANCEL, "charity is open under Cancel")


@lemma
def charity_ledger_is_right(game: Game, charity: CharityLedger) -> None:
    """Whoever has been paid is asked no more."""
    alms = ALMS.of(game.stack)
    if alms.is_open:
        claim(charity.paid <= alms.passed, "a faction that has had charity may claim it")
    elif Duty.BUSINESS not in BEGUN.of(game.stack):
        claim(not charity.paid, "charity is paid before it opens")


@lemma
def inflation_ledger_is_right(game: Game, inflation: InflationLedger) -> None:
    """The token is on offer only while it is unused, and has moved only once the Mentat Pause has come to it."""
    is_unused = game.commerce.inflation is None and not game.commerce.inflation_flipped
    claim(is_unused or MATTER.of(game.stack).case is not Case.INFLATION, "Inflation is on offer again")
    if inflation.has_moved and game.stack:
        claim(not is_unused and Duty.TURNING_INFLATION in BEGUN.of(game.stack), "Inflation has moved before its time")
