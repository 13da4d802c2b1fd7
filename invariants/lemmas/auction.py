"""What is noted of a lot at each step of its auction."""

from dune_model.game.components import CACHE, EMPEROR, RICHESE, Faction
from dune_model.game.records.bidding import Method, Origin
from dune_model.game.state import Game
from dune_model.invariants.lemmas.agenda import AGENDA, TECHNOLOGY, Matter, Step, Steps
from dune_model.invariants.lemmas.stages import ON_AUCTION, STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION, has_free_slot
from dune_model.spec import Family, claim

lemma = SPECIFICATION.lemma(Family.PROGRESS)

SEALING = Steps.of(Step.FIRST_SEAL, Step.LATER_SEALS)
WITH_A_LEADER = Steps.of(Step.BIDDING, Step.PAYMENT, Step.DELIVERY)
#: From the opening of the bids until the lot is handed over.
UNDER_THE_HAMMER = SEALING | WITH_A_LEADER
BEFORE_THE_PICK = Steps.of(Step.CACHE_LOT_DUE, Step.PICKING)
RICHESES_STEPS = BEFORE_THE_PICK | Steps.of(Step.BLACK_MARKET, Step.DECLARATION, Step.ANNOUNCING, Step.ROW_DUE)
UNANNOUNCED = Steps.of(Step.ELSEWHERE, Step.OPENS, Step.BLACK_MARKET, Step.DECLARATION, Step.ANNOUNCING)
STEPS_FROM = {
    Origin.ROW: Steps.all() - SEALING - Steps.of(Step.ON_OFFER, Step.CHOOSING_METHOD, Step.UNWANTED),
    Origin.BLACK_MARKET: UNDER_THE_HAMMER.minus(Step.PAYMENT).plus(Step.ON_OFFER),
    Origin.CACHE: UNDER_THE_HAMMER.minus(Step.PAYMENT) | Steps.of(Step.CHOOSING_METHOD, Step.UNWANTED),
}


@lemma
def frames_match_the_auction(game: Game) -> None:
    """There is a lot just while it is offered, bid for, paid for or delivered."""
    stage = STAGE.of(game.stack)
    auction = game.auction
    claim((game.lot is not None) == (stage in ON_AUCTION), "an auction has no lot, or a lot no auction")
    claim(auction.leader is None or AGENDA.of(game.stack).step in WITH_A_LEADER, "a high bid is out of its time")
    claim(auction.leader is not None or stage not in (Stage.PAYMENT, Stage.DELIVERY), "a sale has no buyer")
    claim(auction.leader is not None or auction.bid == 0, "a bid has no bidder")


@lemma
def a_lot_goes_the_way_of_its_origin(game: Game) -> None:
    """Only Richese's lots have a method of their own, and only the row's are open to a Karama or Technology."""
    agenda = AGENDA.of(game.stack)
    auction = game.auction
    claim(agenda.step in STEPS_FROM[auction.origin], "a lot is at a step that its origin does not have")
    if auction.origin is Origin.ROW:
        claim(auction.method is Method.ORDINARY, "a lot from the row has a method")
        claim(auction.opener is not None or agenda.step not in WITH_A_LEADER, "a lot from the row has no opener")
    else:
        claim(not agenda.matters & TECHNOLOGY, "Technology is used on one of Richese's lots")
    if auction.origin is not Origin.ROW or agenda.step in RICHESES_STEPS or auction.cache_lot_is_last:
        claim(RICHESE in game.table.seated, "Richese sells and is not in the game")
    if auction.cache_lot_is_last:
        claim(agenda.step not in UNANNOUNCED and auction.origin is not Origin.BLACK_MARKET, "no lot was announced")
    if Matter.INCOME in agenda.matters:
        claim(EMPEROR in game.table.seated and auction.leader is not EMPEROR, "income is stray")
        claim(auction.origin is Origin.ROW or auction.leader is RICHESE, "the Emperor has Richese's income")


def may_bid(game: Game, faction: Faction) -> bool:
    """RIC-6."""
    return faction in game.table.seated and (faction is not RICHESE or game.auction.origin is not Origin.BLACK_MARKET)


@lemma
def bids_come_from_bidders(game: Game) -> None:
    """Whoever bids is entitled to, has one turn where each has one, and leaves no trace on the next lot."""
    agenda = AGENDA.of(game.stack)
    auction = game.auction
    leader = auction.leader
    claim(leader is None or may_bid(game, leader), "the high bidder may not bid")
    if agenda.step is Step.BIDDING:
        turn = agenda.faction
        claim(turn is not None and may_bid(game, turn), "a faction that may not bid is asked to")
        claim(auction.method is Method.ORDINARY or turn not in auction.passed, "a faction has a second turn")
    if agenda.step not in UNDER_THE_HAMMER.minus(Step.FIRST_SEAL).plus(Step.UNWANTED):
        claim(not auction.passed and not auction.defaulted, "a pass or a default is left over")


@lemma
def sealed_bids_have_bidders(game: Game) -> None:
    """A bid is sealed only until all are shown, by a faction that may bid and has room for the lot (RIC-4)."""
    is_sealing = AGENDA.of(game.stack).step is Step.LATER_SEALS
    for faction in Faction:
        if is_sealing and faction in game.auction.passed:
            claim(may_bid(game, faction) and has_free_slot(game, faction), "a sealed bid cannot be honoured")
        else:
            claim(game.backroom.sealed_bids[faction] == 0, "a sealed bid has no bidder")


@lemma
def the_cache_has_a_lot_to_give(game: Game) -> None:
    """It holds only cache cards, and is not empty when one must be picked (RIC-1)."""
    step = AGENDA.of(game.stack).step
    claim(game.backroom.cache <= CACHE, "a stray card is in the cache")
    claim(game.auction.origin is not Origin.CACHE or game.lot in CACHE, "the cache lot is no cache card")
    if step is Step.PICKING or (step is Step.CACHE_LOT_DUE and not game.auction.cache_lot_is_last):
        claim(bool(game.backroom.cache), "a lot must be picked from an empty cache")
