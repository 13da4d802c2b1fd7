"""No card is created, lost or put where it cannot be (GEN-3)."""

from dune_model.game.cards.nullentropy_box import Rummaging
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.choices import NO_PLAN, just
from dune_model.game.components import HARKONNEN, IXIANS, RICHESE, Card, Cards, Faction
from dune_model.game.deck import Drawing
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import HandedCards
from dune_model.game.factions.cache_purchase import CachePurchase
from dune_model.game.factions.harkonnen import Swapping
from dune_model.game.factions.ixian_lots import LotSwap
from dune_model.game.factions.richese_lots import Picking
from dune_model.game.phases.lots import BlackMarket, Unwanted
from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.records.bidding import Origin
from dune_model.game.rulings import KullCounterRuling
from dune_model.game.state import Game, Phase
from dune_model.invariants.decisions import DECISION, About
from dune_model.invariants.pending import CLAIMS
from dune_model.invariants.terms import (
    SPECIFICATION,
    in_deck,
    in_hands,
    in_row,
    kull_is_possible,
    limit_of,
    on_auction,
    phase_ends,
)
from dune_model.spec import Family, Log, claim, value

always, monitor = SPECIFICATION.always(Family.CONSERVATION), SPECIFICATION.monitor(Family.CONSERVATION)


@value
class Tally:
    """One claim about all the places is far easier to prove than one for each."""

    seen: Cards = Cards.none()
    twice: Cards = Cards.none()

    def add(self, more: Cards) -> "Tally":
        return Tally(self.seen | more, self.twice | self.seen & more)


def in_flight(game: Game) -> Cards:
    """RCC-4: the card lies on the table until the moving is done."""
    return Cards.none() if game.traffic.flight is None else Cards.of(Card.RICHESE_ORNITHOPTER)


@always
def cards_in_one_place(game: Game) -> None:
    """Each card of the game is in exactly one place."""
    tally = Tally(on_auction(game))
    for card in game.deck.top:
        tally = tally.add(Cards.of(card))
    for card in game.deck.bottom:
        tally = tally.add(Cards.of(card))
    for card in game.row:
        tally = tally.add(Cards.of(card))
    tally = tally.add(game.deck.middle).add(game.out_of_game).add(just(game.traffic.rate_card))
    tally = tally.add(game.backroom.cache).add(game.backroom.sifted).add(in_flight(game)).add(game.discard)
    for faction in Faction:
        tally = tally.add(game.hands[faction])
    claim(not tally.twice, "a card is in two places")
    claim(game.table.cards <= tally.seen, "a card has vanished")
    claim(tally.seen <= game.table.cards, "a card has come from outside the game")


@always
def hands_within_limits(game: Game) -> None:
    """No hand is over its limit (GEN-4), but for a card that it must discard next, or that Harkonnen must give back."""
    decision = DECISION.of(game.stack)
    borrowed = decision.taken if decision.about is About.EXCHANGE else 0
    claim(borrowed == 0 or game.stack.top_is(Swapping), "play goes on before Harkonnen has given back")
    for faction in Faction:
        limit = limit_of(game, faction) + int(faction in game.overdrawn) + (borrowed if faction is HARKONNEN else 0)
        claim(len(game.hands[faction]) <= limit, "a hand is over its limit")


@always
def incoming_cards_have_slots(game: Game) -> None:
    """A hand has a free slot for every card that must come to it (SEMUTA-9)."""
    decision = DECISION.of(game.stack)
    for faction in Faction:
        held = len(game.hands[faction])
        coming = int(faction is game.auction.leader) + int(faction in game.expecting - game.overdrawn)
        coming += int(faction is game.traffic.rate_by)
        if faction is RICHESE:
            coming += int(game.auction.origin is Origin.BLACK_MARKET) + int(game.auction.purchase_due)
        if decision.about is About.EXCHANGE:  # HAR-6: as many cards go back as were taken.
            held -= decision.taken if faction is HARKONNEN else 0
            coming += decision.taken if faction is decision.faction else 0
        claim(coming == 0 or held + coming <= limit_of(game, faction), "a slot has been filled")


@always
def reservations_match_frames(game: Game) -> None:
    """A card is reserved exactly while one frame owns it, and stays in its hand meanwhile (KULL-11)."""
    if kull_is_possible(game) and game.rulings.kull_counter is KullCounterRuling.SAME_KARAMA:
        return  # That ruling lets two attempts share a card.
    for faction in Faction:
        claims = CLAIMS.of(game.stack, faction)
        claim(claims.distinct, "two frames own one card")
        claim(claims.cards == game.reserved[faction], "the reserved cards are not those that frames own")
        if faction is HARKONNEN or HARKONNEN not in game.special_karama_used:  # KULL-9
            claim(claims.cards <= game.hands[faction], "a reserved card has left its hand")


@always
def temporary_zones_end_empty(game: Game) -> None:
    """No lot, plan, frame or declaration outlives its phase."""
    if game.phase is not Phase.BIDDING:
        claim(game.lot is None and not game.row, "a card is left on auction after Bidding")
    claim(not (game.stack and (game.paused or game.winners)), "play stopped over a live frame")
    if game.stack and not game.stack.top_is(PhaseOpens):
        return
    claim(not game.expecting and not game.overdrawn, "a card never came, or was never discarded")
    claim(not game.backroom.sifted and not game.auction.purchase_due, "a card was never dealt, or never fetched")
    claim(not game.auction.cache_lot_is_last and not in_flight(game), "a cache lot or a flight is left over")
    claim(not game.kull_declared and game.patronage == 0, "a declaration has outlived its phase")
    claim(game.traffic.rate_card is None and game.traffic.fee == 0, "a shipment has outlived its phase")
    claim(not game.battle.sides and not game.battle.played, "a battle has outlived its phase")
    claim(not game.blow.aside and not game.blow.rides.held() and not game.blow.nexus_due, "a worm is left over")
    for faction in Faction:
        claim(game.plans[faction] == NO_PLAN, "a plan is left over")


@monitor
def promises_and_pledges_lapse(before: Game, after: Game) -> None:
    """No promise or pledge outlives its phase. The next phase's opening may already bring new ones."""
    if phase_ends(before, after):
        claim(not after.promises, "a promise has outlived its phase")
        claim(all(after.pledged[faction] == 0 for faction in Faction), "a pledge has outlived its phase")


def fresh_batch(game: Game) -> Cards:
    if game.stack.top_is(FreshDiscard):
        return game.stack.top(FreshDiscard).cards
    return game.stack.top(SemutaChoice).cards if game.stack.top_is(SemutaChoice) else Cards.none()


def on_offer_to(game: Game, faction: Faction) -> Cards:
    """What the top frame lets one hand take, beside a drawn card and the lot."""
    stack = game.stack
    cards = just(game.traffic.rate_card) if faction is game.traffic.rate_by else Cards.none()
    if stack.top_is(Swapping) and faction in (HARKONNEN, stack.top(Swapping).victim):
        return cards | game.hands[HARKONNEN] | game.hands[stack.top(Swapping).victim]
    if stack.top_is(Rummaging) and faction is stack.top(Rummaging).holder:
        return cards | game.discard
    if stack.top_is(CachePurchase) and faction is RICHESE:
        return cards | game.backroom.cache
    return cards | game.backroom.sifted if game.phase is Phase.SETUP else cards


def put_up(game: Game) -> Cards:
    """What can become the lot without coming from the row."""
    if game.stack.top_is(BlackMarket):
        return game.hands[RICHESE]
    if game.stack.top_is(LotSwap):
        return game.hands[IXIANS]
    return game.backroom.cache if game.stack.top_is(Picking) else Cards.none()


@monitor
def cards_move_lawfully(before: Game, after: Game, log: Log) -> None:
    """A card moves only between places that a rule connects."""
    deck = in_deck(before)
    row = in_row(before)
    lot = on_auction(before)
    sifted = before.backroom.sifted
    drawn = deck | before.discard if before.stack.top_is(Drawing) else Cards.none()
    unsold = row | lot if before.auction.origin is Origin.ROW else row
    claim(
        in_deck(after) <= deck | unsold | sifted | drawn, "a card entered the deck without being unsold or reshuffled"
    )
    claim(after.backroom.sifted <= sifted | drawn, "a card was looked through without being drawn")
    claim(in_row(after) <= row | sifted | drawn, "a card entered the row without being drawn")
    claim(on_auction(after) <= row | lot | put_up(before), "a lot did not come from the row")
    claim(after.backroom.cache <= before.backroom.cache, "a card entered the cache")
    on_table = just(before.traffic.rate_card) | in_flight(before)
    held = in_hands(before)
    claim(after.discard <= before.discard | held | on_table, "a card was discarded from outside every hand")
    played = just(after.traffic.rate_card) | in_flight(after)
    claim(played <= held | on_table, "a card was played from outside every hand")
    claim(before.out_of_game <= after.out_of_game, "a card came back into the game")
    removable = lot if before.stack.top_is(Unwanted) else held & Cards.of(Card.FAMILY_ATOMICS)
    claim(after.out_of_game - before.out_of_game <= removable, "a card left the game")
    within_reach = lot | drawn | fresh_batch(before)
    for faction in Faction:
        gained = after.hands[faction] - before.hands[faction]
        for handed in log.of(HandedCards):
            if handed.taker is faction:
                gained -= handed.cards & before.hands[handed.giver]
        if gained:
            gained -= on_offer_to(before, faction)
        claim(gained <= within_reach, "a hand gained a card that was not the lot, a draw or a fresh discard")
