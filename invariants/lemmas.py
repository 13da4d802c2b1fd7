"""Where proofs start, and the facts that make the properties inductive. Each is itself proved."""

from dune_model.game.components import MOST_SEATS
from dune_model.game.phases.bidding import BiddingOpens, Dealing
from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.state import MOST_ON_TOP, Game
from dune_model.game.uses import Use
from dune_model.invariants.conservation import cards_in_one_place, hands_within_limits
from dune_model.invariants.pending import PENDING, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim


@SPECIFICATION.at_start
def a_phase_is_about_to_open(game: Game) -> None:
    """Any roster and any deal, at the opening of any phase."""
    claim(game.stack.top_is(PhaseOpens), "no phase is about to open")
    cards_in_one_place(game)
    hands_within_limits(game)


@SPECIFICATION.lemma(Family.PROGRESS)
def frames_match_the_auction(game: Game) -> None:
    """The stack says what the flat fields say."""
    pending = PENDING.of(game.stack)
    auction = game.auction
    stage = pending.stage
    claim(bool(game.stack) != (game.paused or bool(game.winners)), "the stack and the game end apart")
    if stage in (Stage.BIDDING, Stage.PAYMENT, Stage.DELIVERY):
        claim(game.lot is not None and auction.opener is not None, "an auction has no lot")
        claim(stage is Stage.BIDDING or auction.leader is not None, "a sale has no buyer")
    else:
        claim(game.lot is None and auction.leader is None, "a lot is up between auctions")
        claim(not auction.defaulted and not auction.peeked, "the last lot has left a mark")
    claim(game.kull_declared == (Use.CANCEL_KULL in pending.abilities), "a declared Kull has no frame")


@SPECIFICATION.lemma(Family.CONSERVATION)
def batches_lie_in_the_pile(game: Game) -> None:
    """What Semuta Drug can still take is in the discard pile."""
    claim(PENDING.of(game.stack).batches <= game.discard, "a batch on offer has left the discard pile")


@SPECIFICATION.lemma(Family.CONSERVATION)
def unsold_lots_fit_on_the_deck(game: Game) -> None:
    """The row can always be dealt, and can always go back."""
    on_sale = len(game.row) + int(game.lot is not None)
    claim(len(game.deck.top) + on_sale <= MOST_ON_TOP, "the unsold lots would not fit on the deck")
    if game.stack.top_is(Dealing):
        claim(0 < game.stack.top(Dealing).left <= MOST_SEATS - len(game.row), "the row would be too long")
    claim(not (game.stack.top_is(BiddingOpens) and game.row), "the row is dealt before the phase opens")
