"""The cards on their way from the deck to the row or to the first hands, and back."""

from dune_model.game.components import IXIANS, MOST_SEATS, NOBODY, Faction, Factions
from dune_model.game.factions.ixian_deal import Filtering, FirstPick, Sharing, Shuffling, Sifting
from dune_model.game.phases.bidding import Dealing
from dune_model.game.phases.lots import FilterDue
from dune_model.game.phases.setup import Chore, DealingCards, SettingUp
from dune_model.game.phases.turn import Opening, PhaseOpens
from dune_model.game.records.bidding import Origin
from dune_model.game.state import MOST_ON_TOP, Game, Phase
from dune_model.invariants.lemmas.agenda import AGENDA, Matter, Step, Steps
from dune_model.invariants.lemmas.auction import BEFORE_THE_PICK, WITH_A_LEADER
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, evolve, value

lemma = SPECIFICATION.lemma(Family.CONSERVATION)
BEFORE_BIDDING = (Phase.SETUP, Phase.STORM, Phase.SPICE_BLOW, Phase.CHARITY)
UNCOUNTED = Steps.of(Step.OPENS, Step.BLACK_MARKET, Step.DECLARATION)


FILTER = Summary(FilterDue(0))


@FILTER.case
def _filter(below: FilterDue, frame: FilterDue) -> FilterDue:
    return frame


def row_is_counted_and_undealt(game: Game) -> bool:
    step = AGENDA.of(game.stack).step
    if step in BEFORE_THE_PICK or game.auction.origin is Origin.CACHE:
        return not game.auction.cache_lot_is_last
    return step in (Step.ANNOUNCING, Step.ROW_DUE)


def cards_to_sift(game: Game) -> int:
    return game.stack.top(Sifting).left if game.stack.top_is(Sifting) else 0


def cards_to_draw(game: Game) -> int:
    if AGENDA.of(game.stack).step is Step.FILTER_DUE:
        return FILTER.of(game.stack).lots
    return game.stack.top(Dealing).left if game.stack.top_is(Dealing) else cards_to_sift(game)


def row_lot_is_up(game: Game) -> bool:
    return game.auction.origin is Origin.ROW and AGENDA.of(game.stack).step in WITH_A_LEADER


@lemma
def the_row_lasts_from_its_deal_to_its_end(game: Game) -> None:
    """Its length is noted only until it is dealt, and it holds cards only from then until bidding for it stops."""
    agenda = AGENDA.of(game.stack)
    claim(game.auction.row_due == 0 or row_is_counted_and_undealt(game), "a row is due twice")
    claim(not game.row or agenda.step in (Step.DEALING, Step.NEXT_LOT) or row_lot_is_up(game), "a row is left over")


@value
class Sifts:
    #: Set-up has yet to begin dealing cards.
    is_ahead: bool = False
    #: A frame holds the sifted cards.
    is_open: bool = False
    is_drawing: bool = False
    is_choosing: bool = False
    #: The cards are for the first hands. Once the Ixians have theirs, who is still without one.
    is_first: bool = False
    waiting: Factions = NOBODY
    lawful: bool = True

    def is_idle(self) -> bool:
        return self.lawful and not (
            self.is_ahead or self.is_open or self.is_drawing or self.is_choosing or self.is_first
        )


SIFTS = Summary(Sifts())


@SIFTS.case
def _opening(below: Sifts, frame: Opening | PhaseOpens) -> Sifts:
    return Sifts(is_ahead=True)


@SIFTS.case
def _setting_up(below: Sifts, frame: SettingUp) -> Sifts:
    return Sifts(is_ahead=Chore.CARDS in frame.due)


@SIFTS.case
def _dealing(below: Sifts, frame: DealingCards) -> Sifts:
    return Sifts(lawful=below.is_idle())


@SIFTS.case
def _first_pick(below: Sifts, frame: FirstPick) -> Sifts:
    return Sifts(is_open=True, is_choosing=True, is_first=True, lawful=below.is_idle())


@SIFTS.case
def _sharing(below: Sifts, frame: Sharing) -> Sifts:
    lawful = below.is_idle() and frame.to not in frame.left
    return Sifts(is_open=True, is_first=True, waiting=frame.left.plus(frame.to), lawful=lawful)


@SIFTS.case
def _filtering(below: Sifts, frame: Filtering) -> Sifts:
    return Sifts(is_open=True, is_choosing=True, lawful=below.is_idle())


@SIFTS.case
def _shuffling(below: Sifts, frame: Shuffling) -> Sifts:
    return Sifts(is_open=True, lawful=below.is_idle())


@SIFTS.case
def _sifting(below: Sifts, frame: Sifting) -> Sifts:
    return evolve(below, is_drawing=True)


@lemma
def sifted_cards_have_their_frame(game: Game) -> None:
    """Cards are set apart only while a frame deals them, and have a sifter just while it is to choose."""
    sifts = SIFTS.of(game.stack)
    claim(sifts.lawful and sifts.is_drawing == game.stack.top_is(Sifting), "a deal is interrupted")
    claim((game.auction.sifter is not None) == sifts.is_choosing, "a sifter has nothing to choose, or is missing")
    if not sifts.is_choosing:
        claim(bool(game.backroom.sifted) == sifts.is_open, "sifted cards have no frame, or a frame no cards")
    claim(not sifts.is_first or game.phase is Phase.SETUP, "first cards are dealt after set-up")


@lemma
def no_sifted_cards_lie_beside_an_auction(game: Game) -> None:
    """In Bidding, cards are set apart only for the filter, which goes ahead only on an empty row (IXI-2)."""
    agenda = AGENDA.of(game.stack)
    if Matter.FILTERING in agenda.matters:
        claim(not game.row, "a row is filtered after it is dealt")
    elif agenda.step is not Step.ELSEWHERE and Matter.SHUFFLING not in agenda.matters:
        claim(not game.backroom.sifted, "sifted cards are left over")


@lemma
def the_ixians_deal_one_card_each(game: Game) -> None:
    """Their opening deal has no more cards than there are empty hands (IXI-1)."""
    sifts = SIFTS.of(game.stack)
    if game.phase is not Phase.SETUP or not (sifts.is_ahead or sifts.is_first):
        return
    for faction in Faction:
        if sifts.is_ahead or sifts.is_choosing or faction in sifts.waiting:
            claim(not game.hands[faction], "a hand has a card before its first")
        else:
            claim(len(game.hands[faction]) <= 1, "a hand has two first cards")
    if sifts.is_first and sifts.is_choosing:
        claim(game.auction.sifter is IXIANS and IXIANS in game.table.seated, "another faction has the first pick")
        claim(
            len(game.backroom.sifted) + cards_to_sift(game) <= len(game.table.seated), "too many first cards are drawn"
        )
    elif sifts.is_first:
        claim(len(game.backroom.sifted) <= len(sifts.waiting), "a first card is left over")
        claim(sifts.waiting <= game.table.seated, "a first card goes to no seat")


@lemma
def unsold_cards_fit_on_the_deck(game: Game) -> None:
    """No more cards leave the deck for the row than it can hold, or than can go back on top (BID-8)."""
    if AGENDA.of(game.stack).step is not Step.ELSEWHERE:
        drawn = len(game.row) + int(row_lot_is_up(game)) + len(game.backroom.sifted)
        claim(drawn + cards_to_draw(game) <= MOST_SEATS + 1, "the row is too long")
        claim(drawn + len(game.deck.top) <= MOST_ON_TOP, "the top of the deck has no room for the row")


def filter_is_to_come(game: Game) -> bool:
    if game.phase is not Phase.BIDDING:
        return game.phase in BEFORE_BIDDING
    agenda = AGENDA.of(game.stack)
    if STAGE.of(game.stack) is Stage.OPENING or agenda.step in UNCOUNTED or game.auction.origin is Origin.BLACK_MARKET:
        return True
    return row_is_counted_and_undealt(game) or agenda.step is Step.FILTER_DUE or Matter.FILTERING in agenda.matters


@lemma
def one_card_a_turn_goes_under_the_deck(game: Game) -> None:
    """Only the filter puts a card there (IXI-2)."""
    claim(len(game.deck.bottom) + int(filter_is_to_come(game)) <= game.turn, "too many cards lie under the deck")
