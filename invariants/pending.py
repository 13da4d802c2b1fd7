"""What the whole frame stack has outstanding, for properties that must hold at any depth."""

from enum import auto

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import SEMUTA_DRUG, Cards, Faction
from dune_model.game.discards import FreshDiscard
from dune_model.game.factions.harkonnen import BonusDraw
from dune_model.game.phases.bidding import Bidding, BiddingOpens, Dealing, Delivery, NextLot, Payment
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Ability
from dune_model.spec import Summary, Symbol, evolve, value


class Stage(Symbol):
    """The bottom frame, in Bidding."""

    ELSEWHERE = auto()
    DEALING = auto()
    BETWEEN_LOTS = auto()
    BIDDING = auto()
    PAYMENT = auto()
    DELIVERY = auto()


@value
class Pending:
    stage: Stage = Stage.ELSEWHERE
    #: The abilities that are declared and not concluded, by the use that would cancel them.
    abilities: Uses = Uses.none()
    batches: Cards = Cards.none()


PENDING = Summary(Pending())


@PENDING.case
def _dealing(below: Pending, frame: BiddingOpens | Dealing) -> Pending:
    return Pending(Stage.DEALING)


@PENDING.case
def _next_lot(below: Pending, frame: NextLot) -> Pending:
    return Pending(Stage.BETWEEN_LOTS)


@PENDING.case
def _bidding(below: Pending, frame: Bidding) -> Pending:
    return Pending(Stage.BIDDING)


@PENDING.case
def _payment(below: Pending, frame: Payment) -> Pending:
    return Pending(Stage.PAYMENT)


@PENDING.case
def _delivery(below: Pending, frame: Delivery) -> Pending:
    return Pending(Stage.DELIVERY)


@PENDING.case
def _ability(below: Pending, frame: Ability) -> Pending:
    return evolve(below, abilities=below.abilities.plus(frame.use()))


@PENDING.case
def _bonus_draw(below: Pending, frame: BonusDraw) -> Pending:
    return evolve(below, abilities=below.abilities.plus(Use.CANCEL_BONUS))


@PENDING.case
def _batch(below: Pending, frame: FreshDiscard | SemutaChoice) -> Pending:
    return evolve(below, batches=below.batches | frame.cards)


@value
class Claims:
    """The cards that frames have reserved in one hand."""

    cards: Cards = Cards.none()
    distinct: bool = True


CLAIMS = Summary(Claims())


def claiming(below: Claims, cards: Cards) -> Claims:
    return Claims(below.cards | cards, below.distinct and not cards & below.cards)


@CLAIMS.case
def _attempted_card(below: Claims, frame: KaramaAttempt, faction: Faction) -> Claims:
    return claiming(below, Cards.of(frame.card)) if frame.by is faction else below


@CLAIMS.case
def _committed_semuta(below: Claims, frame: SemutaChoice, faction: Faction) -> Claims:
    return claiming(below, Cards.of(SEMUTA_DRUG)) if frame.holder is faction else below
