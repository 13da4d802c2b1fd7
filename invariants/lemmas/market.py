"""What opens and closes a phase: the hand limits of Tupile, and the market."""

from dune_model.game.components import CHOAM, COPIES, WORTHLESS
from dune_model.game.homeworlds import occupying_side
from dune_model.game.modules import World
from dune_model.game.phases.hand_limits import LimitsFall, Shedding
from dune_model.game.phases.market import Market, Sale, TradeOffer
from dune_model.game.phases.turn import Opening
from dune_model.game.state import Game
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Frame, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@value
class Stalls:
    is_open: bool = False
    lawful: bool = True


STALLS = Summary(Stalls())


@STALLS.case
def _market(below: Stalls, frame: Market) -> Stalls:
    return Stalls(True, below.lawful and not below.is_open)


@STALLS.case
def _sale(below: Stalls, frame: Sale) -> Stalls:
    twin = frame.twin
    is_of_a_kind = frame.card in WORTHLESS if twin is None else twin in COPIES[frame.card].minus(frame.card)
    return Stalls(True, below.lawful and is_of_a_kind)


@lemma
def the_market_keeps_its_terms(game: Game) -> None:
    """It has one window, sells Worthless cards and duplicates, and offers CHOAM's ally one trade a turn."""
    stalls = STALLS.of(game.stack)
    claim(stalls.lawful, "a market is opened twice, or sells what it may not")
    claim(stalls.is_open or not game.commerce.finished, "an owner is finished with no market")
    if game.stack.top_is(TradeOffer):
        is_allied = game.stack.top(TradeOffer).holder is game.board.ally[CHOAM]
        claim(is_allied and not game.commerce.traded, "a trade is not allowed")


@value
class Review:
    #: The last frame is a phase's opening or a hand's shedding, which no other business may interrupt.
    is_bare: bool = False
    lawful: bool = True


REVIEW = Summary(Review())


@REVIEW.case
def _opening(below: Review, frame: Opening) -> Review:
    return Review(True)


@REVIEW.case
def _limits_fall(below: Review, frame: LimitsFall) -> Review:
    return Review(False, below.lawful)


@REVIEW.case
def _shedding(below: Review, frame: Shedding) -> Review:
    return Review(True, below.lawful)


@REVIEW.case
def _any_other(below: Review, frame: Frame) -> Review:
    return Review(False, below.lawful and not below.is_bare)


@lemma
def hand_limits_are_reviewed_first(game: Game) -> None:
    """A phase's opening goes on only once the larger hands are those of Tupile's occupiers (HWC-10)."""
    board = game.board
    claim(REVIEW.of(game.stack).lawful, "something comes before the review of hand limits")
    claim(World.TUPILE in board.worlds or not board.larger_hands, "a hand is larger without Tupile")
    if game.stack.top_is(Opening) and not game.stack.top(Opening).limits_due:
        claim(board.larger_hands == occupying_side(board, World.TUPILE), "a hand limit has not been reviewed")
    if game.stack.top_is(Shedding):
        holder = game.stack.top(Shedding).holder
        claim(holder in board.larger_hands and not game.reserved[holder], "a hand cannot be made to fit")
