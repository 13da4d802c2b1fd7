"""What a seat is shown of Charity, Revival and the market."""

from dune_model.game.cards.amal import AmalWindow
from dune_model.game.components import Faction
from dune_model.game.phases.revival import Reviving, free_revivals
from dune_model.game.questions import Prompt, Question
from dune_model.game.state import Game
from dune_model.spec import value


@value
class Allowance:
    free: int = 0
    may_revive_leader: bool = False
    may_help_ally: bool = False


def sight(game: Game, seat: Faction) -> Allowance:
    if not game.stack.top_is(Reviving):
        return Allowance()
    turn = game.stack.top(Reviving)
    return Allowance(free_revivals(game, seat), not turn.leader_revived, not turn.ally_helped)


def prompt(game: Game, seat: Faction | None) -> Prompt:
    if game.stack.top_is(AmalWindow):
        return Prompt(Question.AMAL)
    if game.stack.top_is(Reviving):
        return Prompt(Question.REVIVE, count=game.stack.top(Reviving).revived)
    return Prompt()
