"""What a seat is shown of a battle, up to its result."""

from dune_model.game.cards.after_plans import Arming, LateSnooper
from dune_model.game.cards.before_plans import BattleCards
from dune_model.game.components import Faction
from dune_model.game.dials import Troops, open_dials, troops_of
from dune_model.game.factions.atreides import Foretelling
from dune_model.game.factions.choam_support import SupportOffer
from dune_model.game.factions.leader_gap import LeaderGapOffer
from dune_model.game.geography import Locations
from dune_model.game.phases.battle import ChoosingLead, Planning
from dune_model.game.phases.battle_order import BattleOrder
from dune_model.game.phases.battle_result import Committing
from dune_model.game.phases.reserve_losses import LosingReserves, elite_to_give
from dune_model.game.promises import is_planning
from dune_model.game.questions import Prompt, Question
from dune_model.game.sides import native_in_battle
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
    is_at_home: bool = False


def sight(game: Game, seat: Faction) -> Arsenal:
    stack = game.stack
    if (stack.top_is(Planning) or stack.top_is(Foretelling)) and is_planning(game, seat):
        return Arsenal(
            troops_of(game, seat),
            open_slots(game, seat),
            open_dials(game, seat),
            has_kwisatz_haderach(game, seat),
            seat is native_in_battle(game),
        )
    return Arsenal(troops_of(game, seat)) if game.battle.is_revealed else Arsenal()


def prompt(game: Game, seat: Faction | None) -> Prompt:
    stack = game.stack
    if stack.top_is(BattleOrder):
        return Prompt(Question.BATTLE_ORDER)
    if stack.top_is(ChoosingLead):
        choice = stack.top(ChoosingLead)
        return Prompt(Question.LEAD, choice.foe, places=Locations.of(choice.at), factions=choice.pair(game))
    if stack.top_is(BattleCards):
        return Prompt(Question.BATTLE_CARDS)
    if stack.top_is(SupportOffer):
        return Prompt(Question.FUND_SUPPORT)
    if stack.top_is(LeaderGapOffer):
        return Prompt(Question.LEADER_GAP)
    if stack.top_is(LateSnooper):
        return Prompt(Question.LATE_SNOOPER)
    if stack.top_is(Arming):
        return Prompt(Question.ACTIVATE)
    if stack.top_is(LosingReserves):
        fewest = elite_to_give(game, stack.top(LosingReserves).owner).low
        return Prompt(Question.LOSE_RESERVES, count=fewest)
    return Prompt(Question.COMMIT_FORCES) if stack.top_is(Committing) else Prompt()
