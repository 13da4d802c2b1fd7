"""What comes once in a phase, and whether the bottom frame has left it behind."""

from enum import auto

from dune_model.game.phases.mentat_pause import Errand, Scheming, VictoryCheck
from dune_model.game.phases.setup import Chore, SettingUp
from dune_model.game.phases.turn import Closing, PhaseEnds
from dune_model.spec import SetOf, Summary, Symbol


class Duty(Symbol):
    FIRST_AMBASSADORS = auto()
    TURNING_INFLATION = auto()
    EXTORTION = auto()
    TERROR = auto()
    #: All that comes before the phase closes.
    BUSINESS = auto()
    EMBASSY = auto()


class Duties(SetOf[Duty]):
    pass


BEFORE_CLOSING = Duties.all().minus(Duty.EMBASSY)
#: The duties that are under way or done.
BEGUN = Summary(Duties.none())


@BEGUN.case
def _setting_up(below: Duties, frame: SettingUp) -> Duties:
    return Duties.none() if Chore.AMBASSADORS in frame.due else Duties.of(Duty.FIRST_AMBASSADORS)


@BEGUN.case
def _scheming(below: Duties, frame: Scheming) -> Duties:
    begun = Duties.of(Duty.TURNING_INFLATION)
    begun = begun if Errand.EXTORTION in frame.due else begun.plus(Duty.EXTORTION)
    return begun if Errand.TERROR in frame.due else begun.plus(Duty.TERROR)


@BEGUN.case
def _victory_check(below: Duties, frame: VictoryCheck) -> Duties:
    return Duties.of(Duty.TURNING_INFLATION, Duty.EXTORTION, Duty.TERROR)


@BEGUN.case
def _ending(below: Duties, frame: PhaseEnds) -> Duties:
    return BEFORE_CLOSING


@BEGUN.case
def _closing(below: Duties, frame: Closing) -> Duties:
    return BEFORE_CLOSING if frame.tokens_due else Duties.all()
