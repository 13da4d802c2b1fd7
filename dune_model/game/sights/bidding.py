"""What a seat is shown of the auctions."""

from dune_model.game.cards.gifts import is_known_to_be_full
from dune_model.game.cards.nullentropy_box import BOX, BOX_PRICE, Rummaging
from dune_model.game.components import NOBODY, RICHESE, Card, Cards, Faction, Factions
from dune_model.game.factions.cache_purchase import CACHE_PRICE
from dune_model.game.factions.harkonnen import DivertedBonus
from dune_model.game.factions.ixian_deal import Choosing, FirstPick
from dune_model.game.factions.ixian_lots import LotSwap, ReplacementOffer, TechnologyOffer
from dune_model.game.factions.richese_lots import Announcing, ChoosingMethod, Picking
from dune_model.game.hands import has_room
from dune_model.game.phases.bidding import may_overbid
from dune_model.game.phases.hand_limits import Shedding, must_shed
from dune_model.game.phases.lots import BlackMarket, Unwanted
from dune_model.game.phases.silent_auction import Sealing
from dune_model.game.promises import can_spend
from dune_model.game.questions import Prompt, Question
from dune_model.game.records.bidding import Origin
from dune_model.game.state import Game, Phase
from dune_model.spec import value


@value
class Stock:
    cache: Cards = Cards.none()
    cache_size: int = 0
    sealed_bid: int = 0
    has_room: bool = False
    may_overbid: bool = False
    may_open_box: bool = False
    can_pay_for_cache: bool = False
    #: Whose hand everybody can see to have no slot for a gift.
    full_hands: Factions = NOBODY


def sight(game: Game, seat: Faction) -> Stock:
    full = NOBODY
    for faction in game.table.seated:
        if is_known_to_be_full(game, faction):
            full = full.plus(faction)
    return Stock(
        cache=game.backroom.cache if seat is RICHESE else Cards.none(),
        cache_size=len(game.backroom.cache),
        sealed_bid=game.backroom.sealed_bids[seat],
        has_room=has_room(game, seat),
        may_overbid=game.phase is Phase.BIDDING and may_overbid(game, seat),
        may_open_box=BOX in game.hands[seat] and bool(game.discard) and can_spend(game, seat, BOX_PRICE),
        can_pay_for_cache=seat is RICHESE and can_spend(game, seat, CACHE_PRICE),
        full_hands=full,
    )


def among(question: Question, chooser: Faction | None, seat: Faction | None, cards: Cards) -> Prompt:
    return Prompt(question, chooser, cards=cards if seat is chooser else Cards.none())


def prompt(game: Game, seat: Faction | None) -> Prompt:
    stack = game.stack
    if stack.top_is(Picking):
        return among(Question.PICK_LOT, stack.top(Picking).picker, seat, game.backroom.cache)
    if stack.top_is(Choosing):
        question = Question.FIRST_CARD if stack.top_is(FirstPick) else Question.FILTER
        return among(question, game.auction.sifter, seat, game.backroom.sifted)
    if stack.top_is(ReplacementOffer):
        offer = stack.top(ReplacementOffer)
        return among(Question.REPLACE_LOT, offer.holder, seat, Cards.of(offer.bought))
    if stack.top_is(Rummaging):
        return among(Question.RUMMAGE, stack.top(Rummaging).holder, seat, game.discard)
    if stack.top_is(Shedding):
        holder = stack.top(Shedding).holder
        return Prompt(Question.SHED, holder, count=int(seat is holder and must_shed(game, holder)))
    if stack.top_is(DivertedBonus):
        return Prompt(Question.ASSIGN_BONUS, factions=stack.top(DivertedBonus).takers(game))
    return Prompt(plain_question(game))


def plain_question(game: Game) -> Question | None:
    stack = game.stack
    if stack.top_is(BlackMarket):
        return Question.BLACK_MARKET
    if stack.top_is(Announcing):
        return Question.ANNOUNCE_LOT
    if stack.top_is(ChoosingMethod):
        return Question.CHOOSE_METHOD
    if stack.top_is(Sealing):
        return Question.SEAL_BID
    if stack.top_is(Unwanted):
        return Question.UNWANTED_LOT
    if stack.top_is(TechnologyOffer):
        return Question.TECHNOLOGY
    return Question.SWAP_LOT if stack.top_is(LotSwap) else None


def lot_seen_by(game: Game, seat: Faction | None) -> Card | None:
    origin = game.auction.origin
    if origin is Origin.CACHE or (origin is Origin.BLACK_MARKET and seat is RICHESE):
        return game.lot
    if seat is not None and seat is game.auction.onlooker:
        return game.lot
    return game.lot if seat is Faction.ATREIDES and game.auction.peeked else None
