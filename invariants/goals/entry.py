"""Goals about Ambassadors and Terror tokens."""

from dune_model.game.cards.draws import DrawingCard
from dune_model.game.components import CHOAM, WORTHLESS, Faction
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import SemutaPlayed
from dune_model.game.factions.ambassador_cards import ChoamsBenefit
from dune_model.game.factions.ambassadors import AmbassadorsSpent
from dune_model.game.factions.strikes import TerrorRevealed, Truce
from dune_model.game.factions.terror import ExtortionReturned
from dune_model.game.factions.terror_cards import Fallout, SlipOffer
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import World
from dune_model.game.payments import Charge
from dune_model.game.records.entry import Terror
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.invariants.goals.common import charged, sometimes
from dune_model.invariants.terms import was_cancelled
from dune_model.spec import Log


def semuta_claims(before: Game, log: Log) -> bool:
    """A face-down discard."""
    is_private = before.stack.top_is(FreshDiscard) and not before.stack.top(FreshDiscard).shown
    return is_private and any(True for _ in log.of(SemutaPlayed))


@sometimes
def ambassadors_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_AMBASSADORS)


@sometimes
def ambassadors_drawn_afresh(before: Game) -> bool:
    return before.stack.top_is(AmbassadorsSpent)


@sometimes
def high_tupile_sells_to_ambassador(before: Game, after: Game, log: Log) -> bool:
    """CHOAM sells a card, and is left with the Worthless one that it may not sell."""
    is_choams = before.stack.top_is(ChoamsBenefit) and before.stack.top(ChoamsBenefit).beneficiary is CHOAM
    is_barred = is_high(before.board, World.TUPILE) and bool(after.hands[CHOAM] & WORTHLESS)
    return is_choams and is_barred and charged(log, Charge.AMBASSADOR_SALE)


@sometimes
def semuta_takes_from_a_sold_batch(before: Game, log: Log) -> bool:
    return semuta_claims(before, log) and len(before.stack.top(FreshDiscard).cards) > 1


@sometimes
def semuta_comes_before_the_draw(before: Game, log: Log) -> bool:
    return semuta_claims(before, log) and before.stack.parent_is(DrawingCard)


@sometimes
def semuta_takes_sabotaged_card(before: Game, log: Log) -> bool:
    return semuta_claims(before, log) and before.stack.parent_is(SlipOffer)


@sometimes
def semuta_takes_robbers_discard(before: Game, log: Log) -> bool:
    is_moritanis = semuta_claims(before, log) and before.stack.top(FreshDiscard).by is Faction.MORITANI
    return is_moritanis and Terror.ROBBERY in before.intrigue.revealed


@sometimes
def semuta_comes_between_fallouts(before: Game, log: Log) -> bool:
    """Moritani has discarded down after Atomics, and its ally has yet to."""
    return semuta_claims(before, log) and before.stack.parent_is(Fallout)


@sometimes
def truce_refused(before: Game, log: Log) -> bool:
    return before.stack.top_is(Truce) and any(True for _ in log.of(TerrorRevealed))


@sometimes
def truce_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_TRUCE)


@sometimes
def terror_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_TERROR)


@sometimes
def extortion_returns(log: Log) -> bool:
    return any(True for _ in log.of(ExtortionReturned))
