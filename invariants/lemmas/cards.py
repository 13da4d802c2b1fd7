"""The cards that a frame is about to move are where it expects them, and there is room for them."""

from dune_model.game.cards.truthtrance import Trance
from dune_model.game.components import HAND_LIMIT, HARKONNEN, MOST_SEATS, SEMUTA_DRUG, TRUTHTRANCES, Faction
from dune_model.game.factions.harkonnen import Swapping
from dune_model.game.phases.bidding import Dealing
from dune_model.game.phases.setup import (
    TRAITORS_DEALT,
    ChoosingTraitors,
    DealingCards,
    DealingTraitors,
    PlacingAdvisor,
    PlacingFremen,
    Predicting,
)
from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.state import MOST_ON_TOP, Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.lemmas.stack import AS_KARAMA, PENDING, Stage
from dune_model.invariants.terms import SPECIFICATION, free_cards
from dune_model.spec import Family, claim

lemma = SPECIFICATION.lemma(Family.CONSERVATION)


@lemma
def cards_are_where_frames_expect(game: Game) -> None:
    """A batch on offer is in the discard pile, and a Semuta Drug or Truthtrance in play is still in its hand."""
    pending = PENDING.of(game.stack)
    claim(pending.batches <= game.discard, "a batch on offer has left the discard pile")
    claim(game.traffic.rate_card is None or game.traffic.rate_card in AS_KARAMA, "a rate card is no Karama")
    for faction in Faction:
        claim(SEMUTA_DRUG not in game.reserved[faction] or SEMUTA_DRUG in game.hands[faction], "Semuta Drug is gone")
    if pending.undisturbed and game.stack.top_is(Trance):
        trance = game.stack.top(Trance)
        claim(trance.card in free_cards(game, trance.asker) & TRUTHTRANCES, "a question is asked with no Truthtrance")
    if pending.undisturbed and game.stack.top_is(Swapping):
        claim(HARKONNEN in game.special_karama_used, "cards are exchanged with no special Karama")


@lemma
def unsold_lots_fit_on_the_deck(game: Game) -> None:
    """The row can always be dealt, and can always go back."""
    on_sale = len(game.row) + int(game.lot is not None)
    claim(len(game.deck.top) + on_sale <= MOST_ON_TOP, "the unsold lots would not fit on the deck")
    if PENDING.of(game.stack).stage is Stage.DEALING:
        left = game.stack.top(Dealing).left if game.stack.top_is(Dealing) else MOST_SEATS
        claim(0 < left <= MOST_SEATS - len(game.row), "the row would be too long")


@lemma
def hands_have_room(game: Game) -> None:
    """There is room for the lot, the bonus, a returned rate card, and the cards that Harkonnen gives back."""
    pending = PENDING.of(game.stack)
    for faction in Faction:
        to_come = int(faction is game.auction.leader or faction is game.traffic.rate_by)
        if faction is HARKONNEN and Use.CANCEL_BONUS in pending.abilities:
            to_come = 1
        if pending.undisturbed and game.stack.top_is(Swapping):
            swap = game.stack.top(Swapping)
            to_come += -swap.taken if faction is HARKONNEN else swap.taken if faction is swap.victim else 0
        claim(len(game.hands[faction]) + to_come <= HAND_LIMIT[faction], "a hand has no room for what is due to it")


def cards_dealt(game: Game, faction: Faction) -> int:
    if not game.stack.top_is(DealingCards) or faction in game.stack.top(DealingCards).left:
        return 0
    frame = game.stack.top(DealingCards)
    return (2 if faction is HARKONNEN else 1) - (1 + int(frame.gets_another) if faction is frame.to else 0)


def traitors_dealt(game: Game, faction: Faction) -> int:
    stack = game.stack
    if stack.top_is(DealingTraitors) and faction not in stack.top(DealingTraitors).left:
        return TRAITORS_DEALT - (stack.top(DealingTraitors).due if faction is stack.top(DealingTraitors).to else 0)
    if stack.top_is(ChoosingTraitors) and faction in stack.top(ChoosingTraitors).left:
        return TRAITORS_DEALT
    if stack.top_is(ChoosingTraitors) or stack.top_is(PlacingFremen) or stack.top_is(PlacingAdvisor):
        return TRAITORS_DEALT if faction is HARKONNEN else 1
    return (TRAITORS_DEALT if faction is HARKONNEN else 1) if stack.top_is(DealingCards) else 0


@lemma
def set_up_deals_in_order(game: Game) -> None:
    """During set-up, each faction holds just what it has been dealt so far."""
    if game.phase is not Phase.SETUP:
        return
    stack = game.stack
    seated = game.table.seated
    if stack.top_is(DealingTraitors):
        traitors = stack.top(DealingTraitors)
        claim(traitors.left.plus(traitors.to) <= seated and traitors.to not in traitors.left, "a deal is out of order")
    if stack.top_is(DealingCards):
        cards = stack.top(DealingCards)
        claim(cards.left.plus(cards.to) <= seated and cards.to not in cards.left, "a deal is out of order")
        claim(cards.to is HARKONNEN or not cards.gets_another, "a second card is due to the wrong faction")
    if stack.top_is(ChoosingTraitors):
        left = stack.top(ChoosingTraitors).left
        claim(bool(left) and left <= seated.minus(HARKONNEN), "the wrong factions choose traitors")
    claim(bool(seated.minus(HARKONNEN)), "Harkonnen is alone")
    for faction in seated:
        claim(len(game.hands[faction]) == cards_dealt(game, faction), "a hand is not what was dealt")
        claim(len(game.traitors[faction]) == traitors_dealt(game, faction), "traitors are not what was dealt")


@lemma
def chance_can_draw(game: Game) -> None:
    """There are traitor cards for all that are still to be dealt, and a storm card that was seen exists."""
    seen = game.next_storm
    claim(seen is None or seen > 0, "there is no such storm card")
    if game.phase is Phase.SETUP:
        due = 0
        if game.stack.top_is(DealingTraitors):
            due = game.stack.top(DealingTraitors).due + TRAITORS_DEALT * len(game.stack.top(DealingTraitors).left)
        elif game.stack.top_is(PhaseOpens) or game.stack.top_is(Predicting):
            due = TRAITORS_DEALT * len(game.table.seated)
        claim(due <= len(game.traitor_deck), "the traitor deck would run out")
