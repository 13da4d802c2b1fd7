"""The cards that a frame is about to move are where it expects them."""

from dune_model.game.cards.nullentropy_box import BOX, Rummaging
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.cards.truthtrance import Trance
from dune_model.game.components import CHOAM, SEMUTA_DRUG, TRUTHTRANCES
from dune_model.game.discards import FreshDiscard
from dune_model.game.phases.market import TradeOffer
from dune_model.game.state import Game
from dune_model.invariants.terms import SPECIFICATION, free_cards
from dune_model.spec import Family, claim

lemma = SPECIFICATION.lemma(Family.CONSERVATION)


@lemma
def cards_are_where_frames_expect(game: Game) -> None:
    """A batch on offer is in the discard pile, and a card that is about to be spent or traded is in its hand."""
    stack = game.stack
    if stack.top_is(FreshDiscard):
        fresh = stack.top(FreshDiscard)
        claim(fresh.others_cards <= fresh.cards <= game.discard, "a batch on offer has left the discard pile")
    if stack.top_is(SemutaChoice):
        choice = stack.top(SemutaChoice)
        claim(choice.cards <= game.discard, "a batch on offer has left the discard pile")
        claim(SEMUTA_DRUG in game.hands[choice.holder], "Semuta Drug is gone")
    if stack.top_is(Trance):
        trance = stack.top(Trance)
        claim(trance.card in game.hands[trance.asker] & TRUTHTRANCES, "a question is asked with no Truthtrance")
        claim(trance.card not in game.reserved[trance.asker], "a question is asked with a reserved card")
    if stack.top_is(Rummaging):
        claim(BOX in free_cards(game, stack.top(Rummaging).holder), "the Nullentropy Box is gone")
    if stack.top_is(TradeOffer):
        claim(game.deals.offered <= free_cards(game, CHOAM), "a card that is offered in trade is gone")
