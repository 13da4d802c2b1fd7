"""A frame shows a secret only to a faction that the policy lets know it."""

from dune_model.game.components import NOBODY, Factions
from dune_model.game.discards import FreshDiscard
from dune_model.game.factions.richese_lots import Picking, picker
from dune_model.game.state import Game
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim

lemma = SPECIFICATION.lemma(Family.RULE)
PICKERS = Summary(NOBODY)
HIDES_A_SHARED_BATCH = Summary(False)


@PICKERS.case
def _picking(below: Factions, frame: Picking) -> Factions:
    return Factions.of(frame.picker)


@HIDES_A_SHARED_BATCH.case
def _discarded(below: bool, frame: FreshDiscard) -> bool:
    return below or (bool(frame.others_cards) and not frame.shown)


@lemma
def the_cache_is_open_to_its_picker(game: Game) -> None:
    """Richese picks from the cache, or else the occupier of its homeworld does, and nothing interrupts it (HWC-11)."""
    pickers = PICKERS.of(game.stack)
    if pickers:
        claim(game.stack.top_is(Picking) and pickers == Factions.of(picker(game)), "a stranger looks into the cache")


@lemma
def a_shared_batch_is_shown(game: Game) -> None:
    """Two factions discard together only after a battle, and so face up (SEM-2)."""
    claim(not HIDES_A_SHARED_BATCH.of(game.stack), "a batch of two factions is face down")
