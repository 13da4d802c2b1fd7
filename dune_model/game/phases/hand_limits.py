"""The larger hands of Tupile's occupiers (HWC-10)."""

from dune_model.game.components import Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.hands import hand_limit, unreserved
from dune_model.game.homeworlds import occupying_side
from dune_model.game.modules import World
from dune_model.game.phases.turn import Opening
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game, in_storm_order
from dune_model.game.windows import Undisturbed
from dune_model.spec import Frame, action, automatic, frame, require


def review_hand_limits(game: Game) -> None:
    """As each phase opens."""
    entitled = occupying_side(game.board, World.TUPILE)
    game.board.larger_hands |= entitled
    if game.board.larger_hands - entitled:
        game.stack.push(LimitsFall())
        game.stack.push(Shedding(in_storm_order(game, game.board.larger_hands - entitled)))


@frame(inside=Opening)
class LimitsFall(Frame):
    @automatic
    def resume(self, game: Game) -> None:
        game.stack.finish()
        review_hand_limits(game)


def must_shed(game: Game, by: Faction) -> bool:
    return len(game.hands[by]) == hand_limit(game.board, by)


@frame(inside=LimitsFall)
class Shedding(Undisturbed):
    """It is asked whatever it holds, and names no card if its hand already fits (LEK-4)."""

    holder: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.holder)

    @action(card=unreserved)
    def shed(self, game: Game, by: Faction, card: Card | None) -> None:
        require((card is not None) == must_shed(game, by), Refusal.WRONG_NUMBER)
        game.board.larger_hands = game.board.larger_hands.minus(by)
        game.stack.finish()
        if card is not None:
            discard(game, by, Cards.of(card), shown=False)
