"""What a seat is shown of a battle, up to its result."""

from dune_model.game.components import Faction
from dune_model.game.dials import Troops, open_dials, troops_of
from dune_model.game.factions.atreides import Foretelling
from dune_model.game.phases.aftermath import Casualties
from dune_model.game.phases.battle import Planning
from dune_model.game.promises import is_planning
from dune_model.game.questions import Prompt
from dune_model.game.slots import Slots, has_kwisatz_haderach, open_slots
from dune_model.game.state import Game
from dune_model.spec import Span, value


@value
class Arsenal:
    """All that a plan can be made of."""

    troops: Troops = Troops()
    slots: Slots = Slots()
    dials: Span = Span(0, 0)
    has_kwisatz_haderach: bool = False


def sight(game: Game, seat: Faction) -> Arsenal:
    stack = game.stack
    if (stack.top_is(Planning) or stack.top_is(Foretelling)) and is_planning(game, seat):
        slots = open_slots(game, seat)
        return Arsenal(troops_of(game, seat), slots, open_dials(game, seat), has_kwisatz_haderach(game, seat))
    return Arsenal(troops_of(game, seat)) if stack.top_is(Casualties) else Arsenal()


def prompt(game: Game, seat: Faction | None) -> Prompt:
    return Prompt()
