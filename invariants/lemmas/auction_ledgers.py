"""What Bidding's monitors count as owed is what its frames are about to do."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import ATREIDES, IXIANS, SEMUTA_DRUG, Cards
from dune_model.game.factions.ixian_lots import LotSwap, Technology, TechnologyOffer
from dune_model.game.records.bidding import Origin
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.bidding import BonusLedger, LotLedger, PeekLedger, RowLedger
from dune_model.invariants.exactly_once.ixian_cards import ReplacementLedger, TechnologyLedger
from dune_model.invariants.exactly_once.richese import CacheLedger
from dune_model.invariants.lemmas.agenda import AGENDA, BONUSES, LOOKS, TECHNOLOGY, Matter, Step
from dune_model.invariants.lemmas.auction import BEFORE_THE_PICK, UNDER_THE_HAMMER
from dune_model.invariants.lemmas.row import cards_to_draw
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@lemma
def lot_ledger_is_right(game: Game, lot: LotLedger) -> None:
    """A lot counts as paid for from the moment that only its delivery is left."""
    agenda = AGENDA.of(game.stack)
    is_paid = agenda.step is Step.DELIVERY and Matter.INCOME not in agenda.matters
    claim(lot.paid_by is (game.auction.leader if is_paid else None), "a payment is miscounted")


def is_face_down(game: Game) -> bool:
    return AGENDA.of(game.stack).step in UNDER_THE_HAMMER and game.auction.origin is not Origin.CACHE


@lemma
def looks_come_after_technology(game: Game) -> None:
    """Only a face-down lot is looked at, and not until it can no longer be swapped (ATR-1, IXI-8)."""
    matters = AGENDA.of(game.stack).matters
    auction = game.auction
    claim(is_face_down(game) or not matters & LOOKS, "there is no lot to look at")
    if matters & TECHNOLOGY or not is_face_down(game):
        claim(not auction.peeked and auction.onlooker is None, "a lot has been seen too soon")
    claim(Matter.LOOK not in matters or auction.onlooker is None, "a lot is looked at twice")
    if ATREIDES in game.table.seated:
        claim(Matter.PEEK in matters or not matters & TECHNOLOGY, "Atreides looks before Technology")
    else:
        claim(Matter.PEEK not in matters, "Atreides looks and is not in the game")


@lemma
def peek_ledger_is_right(game: Game, looks: PeekLedger) -> None:
    """A look at a face-down lot is answered once its frame is gone."""
    is_owed = is_face_down(game) and ATREIDES in game.table.seated
    claim(looks.answered == (is_owed and Matter.PEEK not in AGENDA.of(game.stack).matters), "a look is miscounted")
    claim(looks.glimpsed == (game.auction.onlooker is not None), "the look of Caladan's occupier is miscounted")


@lemma
def bonus_ledger_is_right(game: Game, bonus: BonusLedger) -> None:
    """A bonus is due while its window or its draw is on the stack."""
    claim(bonus.due == bool(AGENDA.of(game.stack).matters & BONUSES), "a bonus is miscounted")


@lemma
def row_ledger_is_right(game: Game, row: RowLedger) -> None:
    """The row is owed what is counted, about to be drawn or sifted, less the card that the filter puts back."""
    agenda = AGENDA.of(game.stack)
    coming = 0
    if agenda.step is not Step.ELSEWHERE:
        coming = game.auction.row_due + cards_to_draw(game) + len(game.backroom.sifted)
    claim(row.to_deal == max(0, coming - int(Matter.FILTERING in agenda.matters)), "the row is miscounted")


@lemma
def cache_ledger_is_right(game: Game, cache: CacheLedger) -> None:
    """A cache lot is due from the count of bidders until it is cancelled or picked."""
    agenda = AGENDA.of(game.stack)
    if agenda.step is Step.ANNOUNCING:
        is_coming = Matter.ADVANTAGE in agenda.matters or Use.CANCEL_CACHE_LOT not in game.denied
    else:
        is_last = game.auction.cache_lot_is_last and game.auction.origin is not Origin.CACHE
        is_coming = is_last or agenda.step in BEFORE_THE_PICK
    claim(cache.lot_due == is_coming or not game.backroom.cache, "a cache lot is miscounted")


@lemma
def technology_ledger_is_right(game: Game, technology: TechnologyLedger) -> None:
    """Technology is answered once its window has closed, until the phase ends, and is due while its swap waits."""
    agenda = AGENDA.of(game.stack)
    is_used = game.auction.technology_used
    claim(technology.due == (Matter.SWAP in agenda.matters), "a swap is miscounted")
    claim(not is_used or Matter.TECHNOLOGY_OFFER not in agenda.matters, "Technology is offered again")
    if Matter.TECHNOLOGY in agenda.matters:
        claim(is_used and not technology.answered, "Technology is used again")
    elif agenda.step is not Step.ELSEWHERE:
        claim(technology.answered == is_used, "Technology is miscounted")
    else:
        is_closing = game.phase is Phase.BIDDING and STAGE.of(game.stack) is Stage.CLOSING
        claim(not is_used and (is_closing or not technology.answered), "a use of Technology is left over")


#: The cards that the Ixians have announced since Technology was offered.
SINCE_TECHNOLOGY = Summary(Cards.none())


@SINCE_TECHNOLOGY.case
def _technology(below: Cards, frame: TechnologyOffer | Technology | LotSwap) -> Cards:
    return Cards.none()


@SINCE_TECHNOLOGY.case
def _attempt(below: Cards, frame: KaramaAttempt) -> Cards:
    return below.plus(frame.card) if frame.by is IXIANS else below


@SINCE_TECHNOLOGY.case
def _semuta(below: Cards, frame: SemutaChoice) -> Cards:
    return below.plus(SEMUTA_DRUG) if frame.holder is IXIANS else below


@lemma
def the_ixians_have_a_card_to_swap(game: Game) -> None:
    """No frame beneath Technology has a claim on their hand, which is not empty when the swap comes (IXI-8)."""
    matters = AGENDA.of(game.stack).matters
    if matters & TECHNOLOGY:
        claim(game.reserved[IXIANS] <= SINCE_TECHNOLOGY.of(game.stack), "a card is reserved beneath Technology")
    claim(Matter.SWAP not in matters or bool(game.hands[IXIANS]), "the Ixians have nothing to swap")


@lemma
def replacement_ledger_is_right(game: Game, replacement: ReplacementLedger) -> None:
    """A replacement is open while it is offered or declared, and then its draw is due and has a card to take."""
    agenda = AGENDA.of(game.stack)
    if Matter.REPLACEMENT in agenda.matters:
        claim(replacement.open_to is not None and replacement.open_to is agenda.faction, "a replacement is not owed")
    if Matter.REDRAW in agenda.matters:
        claim(replacement.draw_due is agenda.faction and bool(game.discard), "a replacement cannot be drawn")
    else:
        claim(replacement.draw_due is None, "a replacement's draw is miscounted")
