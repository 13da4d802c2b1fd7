"""What does this storm move destroy?"""

from dune_model.conform import fields
from dune_model.conform.fields import field, keyed, write_forces, write_spice
from dune_model.conform.question import Question
from dune_model.conform.readings import LONE_ADVISORS, Readings
from dune_model.conform.records import Fields
from dune_model.conform.sitting import Sitting, TurnedDown, lay_out
from dune_model.game.cards.weather import WEATHER_CONTROL, StormWindow
from dune_model.game.components import CHOAM, FREMEN, Cards
from dune_model.game.factions.fremen import StormLosses
from dune_model.game.forces import present, territories_of
from dune_model.game.roster import MOST_ELITE
from dune_model.game.state import Phase

_CHOSEN = "fremen_elite_losses_chosen"


def answer(given: Fields, readings: Readings, *, advanced: bool) -> Fields:
    distance = field(given, "sectors_moved", fields.up_to(10))
    chosen = field(given, _CHOSEN, keyed(fields.location, fields.up_to(MOST_ELITE)), {})
    stands = not field(given, "shield_wall_destroyed", fields.flag)
    before = lay_out(given, Phase.STORM, readings, advanced=advanced, shield_wall=stands)
    # Weather Control is the one way to every distance from 0 to 10.
    holder = before.first_player
    before.deck.middle, before.hands[holder] = before.deck.middle.minus(WEATHER_CONTROL), Cards.of(WEATHER_CONTROL)
    sitting = Sitting(before)
    sitting.go_to(StormWindow)
    sitting.play(holder, "control-weather", distance=distance)
    sitting.go_to(StormLosses)
    while sitting.is_at(StormLosses):
        if (where := sitting.game.stack.top(StormLosses).at) not in chosen:
            raise TurnedDown(f"by our rules Fremen choose their losses in {where}, and the case has no such choice")
        sitting.play(FREMEN, "lose-to-storm", elite=chosen[where])
        sitting.go_to(StormLosses)
    board, seated = sitting.game.board, before.table.seated
    if LONE_ADVISORS in readings:  # There, these two take their losses after the last look for lone advisors.
        late = present(before.board, FREMEN) | present(before.board, CHOAM)
        board.advising |= before.board.advising & territories_of(late)
    return {
        "storm_sector": board.storm,
        "board": {one.id: write_forces(board, one) for one in seated},
        "spice": write_spice(board),
        "forces_lost": {one.id: board.armies[one].tanks.size() for one in seated},
    }


QUESTION = Question(
    answer,
    ("storm_sector", "sectors_moved", "shield_wall_destroyed", "board", "spice"),
    (_CHOSEN, "mobile_stronghold_at"),
    readings=(LONE_ADVISORS,),
)
