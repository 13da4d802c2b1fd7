"""Who collects how much spice?"""

from dune_model.conform.fields import write_spice
from dune_model.conform.question import Question
from dune_model.conform.readings import ALLY_SPOILS_INCOME, LONE_ADVISORS, Readings
from dune_model.conform.records import Fields
from dune_model.conform.sitting import Sitting, lay_out
from dune_model.game.forces import ecaz_pair
from dune_model.game.state import Phase


def answer(given: Fields, readings: Readings, *, advanced: bool) -> Fields:
    before = lay_out(given, Phase.COLLECTION, readings, advanced=advanced)
    if ALLY_SPOILS_INCOME in readings:  # Only Ecaz's alliance has another part in this phase.
        for one in before.table.seated - ecaz_pair(before.board):
            before.board.ally[one] = None
    sitting = Sitting(before)
    sitting.go_on()
    return {
        "spice": write_spice(sitting.game.board),
        "collected": {one.id: sitting.game.spice[one] - before.spice[one] for one in before.table.seated},
    }


QUESTION = Question(
    answer, ("storm_sector", "board", "alliances", "spice"), readings=(ALLY_SPOILS_INCOME, LONE_ADVISORS)
)
