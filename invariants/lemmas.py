"""Where proofs start, and the facts that make the properties inductive. Each is itself proved."""

from dune_model.game.components import MOST_SEATS, MOST_SPICE, Faction, Factions
from dune_model.game.events import Use
from dune_model.game.factions.choam import SPICE_A_CARD
from dune_model.game.phases.bidding import BiddingOpens, Dealing
from dune_model.game.rulings import SelfTarget
from dune_model.game.state import MOST_ON_TOP, Game, Phase
from dune_model.invariants.conservation import cards_in_one_place, hands_within_limits
from dune_model.invariants.exactly_once import BonusLedger, KaramaLedger, LotLedger, PeekLedger, RowLedger
from dune_model.invariants.pending import PENDING, Stage
from dune_model.invariants.terms import SPECIFICATION, has_free_slot, is_fenced, kull_is_possible
from dune_model.spec import Family, claim

CHOAM = Faction.CHOAM
LARGEST_CASH_IN = SPICE_A_CARD * 5


@SPECIFICATION.at_start
def bidding_is_about_to_open(game: Game) -> None:
    """Any roster and any deal, at the opening of Bidding."""
    claim(game.phase is Phase.BIDDING and game.stack.top_is(BiddingOpens), "Bidding is not about to open")
    cards_in_one_place(game)
    hands_within_limits(game)
    claim(sum(game.spice[faction] for faction in Faction) + LARGEST_CASH_IN <= MOST_SPICE, "too much spice")
    claim(game.lot is None and not game.row, "a card is on auction")
    claim(game.auction.leader is None and not game.auction.defaulted and not game.auction.peeked, "a bid stands")
    claim(not any(game.reserved[faction] for faction in Faction), "a card is reserved")
    claim(not game.kull_declared and not game.karama_blocked, "Kull Wahad is in force")


@SPECIFICATION.lemma(Family.PROGRESS)
def frames_match_the_auction(game: Game) -> None:
    """The stack is lawful, and says what the flat fields say."""
    pending = PENDING.of(game.stack)
    auction = game.auction
    stage = pending.stage
    claim(pending.lawful, "a frame sits where no rule puts it")
    claim(bool(game.stack) == (game.phase is Phase.BIDDING), "the stack and the phase end apart")
    if stage in (Stage.BIDDING, Stage.PAYMENT, Stage.DELIVERY):
        claim(game.lot is not None and auction.opener is not None, "an auction has no lot")
        claim(stage is Stage.BIDDING or auction.leader is not None, "a sale has no buyer")
    else:
        claim(game.lot is None and auction.leader is None, "a lot is up between auctions")
        claim(not auction.defaulted and not auction.peeked, "the last lot has left a mark")
    claim(game.kull_declared == (Use.CANCEL_KULL in pending.abilities), "a declared Kull has no frame")
    claim(Use.CANCEL_BONUS not in pending.abilities or has_free_slot(game, Faction.HARKONNEN), "no room for a bonus")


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


@SPECIFICATION.lemma(Family.CONSERVATION)
def spice_fits_in_one_count(game: Game) -> None:
    """Only the cash-in brings spice into play, so no faction's count can overflow."""
    to_come = CHOAM not in game.special_karama_used or Use.CASH_IN in PENDING.of(game.stack).played
    in_play = sum(game.spice[faction] for faction in Faction)
    claim(in_play + (LARGEST_CASH_IN if to_come else 0) <= MOST_SPICE, "there is too much spice in play")


@SPECIFICATION.lemma(Family.PROGRESS)
def blocked_bidders_are_funded(game: Game) -> None:
    """Kull Wahad blocks only factions that the fence keeps from overbidding."""
    pending = PENDING.of(game.stack)
    leader = game.auction.leader
    at_risk = Factions.all() if game.rulings.kull_self_target is SelfTarget.YES else Factions.all().minus(CHOAM)
    if not kull_is_possible(game):
        at_risk = Factions.none()
    claim(game.karama_blocked | pending.kull_targets <= at_risk, "Kull Wahad reached a faction that it cannot")
    if leader is not None and is_fenced(game, leader) and pending.stage is not Stage.DELIVERY:
        claim(game.auction.bid <= game.spice[leader], "an overbid got past the fence")


@SPECIFICATION.lemma(Family.EXACTLY_ONCE)
def ledgers_match_frames(
    game: Game, lot: LotLedger, karama: KaramaLedger, peek: PeekLedger, bonus: BonusLedger, row: RowLedger
) -> None:
    """What the monitors count as owed is what the stack is about to do."""
    pending = PENDING.of(game.stack)
    stage = pending.stage
    abilities = pending.abilities
    if Use.CANCEL_INCOME in abilities:
        claim(stage is Stage.DELIVERY and lot.paid_by is None, "income is pending on a paid lot")
        claim(Faction.EMPEROR in game.table.seated and game.auction.leader is not Faction.EMPEROR, "stray income")
    else:
        claim(lot.paid_by is (game.auction.leader if stage is Stage.DELIVERY else None), "a payment is miscounted")
    claim(karama.effects_due == pending.played, "a Karama's effect is miscounted")
    spent = karama.cashed_in or Use.CASH_IN in pending.played
    claim(not spent or CHOAM in game.special_karama_used, "the cash-in is not marked as used")
    is_owed_a_look = Faction.ATREIDES in game.table.seated and game.lot is not None
    claim(is_owed_a_look or Use.CANCEL_PEEK not in abilities, "a look is pending that nobody is owed")
    claim(peek.answered == (is_owed_a_look and Use.CANCEL_PEEK not in abilities), "a look is miscounted")
    claim(bonus.due == (Use.CANCEL_BONUS in abilities), "a bonus is miscounted")
    claim(row.to_deal == (game.stack.top(Dealing).left if game.stack.top_is(Dealing) else 0), "the deal is miscounted")
