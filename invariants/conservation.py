"""Nothing is created, lost or put where it cannot be (GEN-3)."""

from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import HAND_LIMIT, Cards, Faction
from dune_model.game.deck import Drawing
from dune_model.game.discards import FreshDiscard
from dune_model.game.rulings import KullCounterRuling
from dune_model.game.state import Game, Phase
from dune_model.invariants.pending import CLAIMS
from dune_model.invariants.terms import SPECIFICATION, in_deck, in_hands, in_row, on_auction
from dune_model.spec import Family, claim

always, monitor = SPECIFICATION.always(Family.CONSERVATION), SPECIFICATION.monitor(Family.CONSERVATION)


def together(so_far: Cards, more: Cards) -> Cards:
    claim(not so_far & more, "a card is in two places")
    return so_far | more


@always
def cards_in_one_place(game: Game) -> None:
    """Each card of the game is in exactly one place."""
    seen = together(together(game.deck.middle, game.discard), on_auction(game))
    for faction in Faction:
        seen = together(seen, game.hands[faction])
    for card in game.deck.top:
        seen = together(seen, Cards.of(card))
    for card in game.row:
        seen = together(seen, Cards.of(card))
    claim(game.table.cards <= seen, "a card has vanished")
    claim(seen <= game.table.cards, "a card has come from outside the game")


@always
def hands_within_limits(game: Game) -> None:
    """No hand is over its limit (GEN-4)."""
    for faction in Faction:
        claim(len(game.hands[faction]) <= HAND_LIMIT[faction], "a hand is over its limit")


@always
def reservations_match_frames(game: Game) -> None:
    """A card is reserved exactly while one frame owns it, and stays in its hand meanwhile (KULL-11)."""
    if game.rulings.kull_counter is KullCounterRuling.SAME_KARAMA:
        return  # That ruling lets two attempts share a card.
    for faction in Faction:
        claims = CLAIMS.of(game.stack, faction)
        claim(claims.distinct, "two frames own one card")
        claim(claims.cards == game.reserved[faction], "the reserved cards are not those that frames own")
        claim(claims.cards <= game.hands[faction], "a reserved card has left its hand")


@always
def temporary_zones_end_empty(game: Game) -> None:
    """No lot, frame or declaration outlives the phase."""
    if game.phase is not Phase.BIDDING:
        claim(game.lot is None and not game.row, "a card is left on auction after Bidding")
        claim(not game.stack and not game.kull_declared, "the phase ended over a live frame")


def fresh_batch(game: Game) -> Cards:
    if game.stack.top_is(FreshDiscard):
        return game.stack.top(FreshDiscard).cards
    return game.stack.top(SemutaChoice).cards if game.stack.top_is(SemutaChoice) else Cards.none()


@monitor
def cards_move_lawfully(before: Game, after: Game) -> None:
    """A card moves only between places that a rule connects."""
    deck = in_deck(before)
    row = in_row(before)
    lot = on_auction(before)
    drawn = deck | before.discard if before.stack.top_is(Drawing) else Cards.none()
    claim(in_deck(after) <= deck | row | lot | drawn, "a card entered the deck without being unsold or reshuffled")
    claim(in_row(after) <= row | drawn, "a card entered the row without being drawn")
    claim(on_auction(after) <= row | lot, "a lot did not come from the row")
    claim(after.discard <= before.discard | in_hands(before), "a card was discarded from outside every hand")
    within_reach = lot | drawn | fresh_batch(before)
    for faction in Faction:
        gained = after.hands[faction] - before.hands[faction]
        claim(gained <= within_reach, "a hand gained a card that was not the lot, a draw or a fresh discard")
