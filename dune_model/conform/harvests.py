"""Who collects how much spice?"""

from dune_model.conform.fields import write_spice
from dune_model.conform.question import Question
from dune_model.conform.readings import ALLY_SPOILS_INCOME, LONE_ADVISORS, Readings
from dune_model.conform.records import Fields
from dune_model.conform.sitting import Sitting, lay_out
from dune_model.game.state import Phase


def answer(given: Fields, readings: Readings, *, advanced: bool) -> Fields:
    if ALLY_SPOILS_INCOME in readings:  # An alliance has no other part in this phase.
        given = given | {"alliances": []}
    before = lay_out(given, Phase.COLLECTION, readings, advanced=advanced)
    sitting = Sitting(before)
    sitting.go_on()
    return {
        "spice": write_spice(sitting.game.board),
        "collected": {one.id: sitting.game.spice[one] - before.spice[one] for one in before.table.seated},
    }


QUESTION = Question(
    answer, ("storm_sector", "board", "alliances", "spice"), readings=(ALLY_SPOILS_INCOME, LONE_ADVISORS)
)
