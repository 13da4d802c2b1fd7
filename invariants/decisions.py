"""The decisions that count on cards which they have not reserved, so that no frame may be put on them."""

from enum import auto

from dune_model.game.cards.nullentropy_box import BOX, Rummaging
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.cards.truthtrance import Trance
from dune_model.game.choices import Query, Topic
from dune_model.game.components import HARKONNEN, SEMUTA_DRUG, Card, Cards, Faction
from dune_model.game.discards import FreshDiscard
from dune_model.game.factions.harkonnen import BonusDraw, DivertedBonus, Swapping
from dune_model.game.factions.ixian_lots import LotSwap
from dune_model.game.factions.terror_cards import LosingCard
from dune_model.game.phases.market import TradeOffer
from dune_model.game.state import Game
from dune_model.spec import Summary, Symbol, evolve, value


class About(Symbol):
    NOTHING = auto()
    BATCH = auto()
    SEMUTA = auto()
    QUESTION = auto()
    BOX = auto()
    TRADE = auto()
    EXCHANGE = auto()
    LOT = auto()
    LOSS = auto()
    BONUS = auto()
    DIVERTED_BONUS = auto()


@value
class Decision:
    """The uppermost one."""

    about: About = About.NOTHING
    twice: bool = False
    #: Whose hand it concerns, and the card that this hand spends on it.
    faction: Faction = HARKONNEN
    card: Card = BOX
    #: What Semuta Drug may take.
    batch: Cards = Cards.none()
    #: How many cards Harkonnen exchanges, and has taken.
    count: int = 0
    taken: int = 0
    is_whole: bool = True

    def then(self, about: About) -> "Decision":
        return Decision(about, self.twice or self.about is not About.NOTHING)


DECISION = Summary(Decision())


def is_whole(query: Query) -> bool:
    if query.topic is Topic.WILL_PLAY:
        return query.kind is not None
    if query.topic is Topic.WILL_LEAD_WITH:
        return query.leader is not None
    return query.topic is not Topic.WILL_SHIP_TO or query.territory is not None


@DECISION.case
def _batch(below: Decision, frame: FreshDiscard) -> Decision:
    return evolve(below.then(About.BATCH), batch=frame.cards, is_whole=frame.others_cards <= frame.cards)


@DECISION.case
def _semuta(below: Decision, frame: SemutaChoice) -> Decision:
    return evolve(below.then(About.SEMUTA), faction=frame.holder, card=SEMUTA_DRUG, batch=frame.cards)


@DECISION.case
def _question(below: Decision, frame: Trance) -> Decision:
    return evolve(below.then(About.QUESTION), faction=frame.asker, card=frame.card, is_whole=is_whole(frame.query))


@DECISION.case
def _box(below: Decision, frame: Rummaging) -> Decision:
    return evolve(below.then(About.BOX), faction=frame.holder, card=BOX)


@DECISION.case
def _trade(below: Decision, frame: TradeOffer) -> Decision:
    return below.then(About.TRADE)


@DECISION.case
def _exchange(below: Decision, frame: Swapping) -> Decision:
    return evolve(below.then(About.EXCHANGE), faction=frame.victim, count=frame.count, taken=frame.taken)


@DECISION.case
def _lot(below: Decision, frame: LotSwap) -> Decision:
    return below.then(About.LOT)


@DECISION.case
def _loss(below: Decision, frame: LosingCard) -> Decision:
    return evolve(below.then(About.LOSS), faction=frame.victim)


@DECISION.case
def _bonus(below: Decision, frame: BonusDraw) -> Decision:
    return evolve(below.then(About.BONUS), faction=frame.to)


@DECISION.case
def _diverted_bonus(below: Decision, frame: DivertedBonus) -> Decision:
    return below.then(About.DIVERTED_BONUS)


def batch_is_open(game: Game) -> bool:
    return game.stack.top_is(FreshDiscard) or game.stack.top_is(SemutaChoice)


def decision_is_on_top(game: Game) -> bool:
    stack = game.stack
    spends = stack.top_is(Trance) or stack.top_is(Rummaging) or stack.top_is(LosingCard)
    swaps = stack.top_is(TradeOffer) or stack.top_is(Swapping) or stack.top_is(LotSwap)
    return batch_is_open(game) or spends or swaps or stack.top_is(BonusDraw) or stack.top_is(DivertedBonus)
