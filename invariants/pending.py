"""What the whole frame stack has outstanding, for properties that must hold at any depth."""

from enum import auto

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.kull import KullCounter, KullOffer
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import SEMUTA_DRUG, Cards, Faction, Factions
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import Use, Uses
from dune_model.game.factions.atreides import Peek
from dune_model.game.factions.bene_gesserit import Conversion
from dune_model.game.factions.choam import CashIn
from dune_model.game.factions.emperor import Income
from dune_model.game.factions.harkonnen import Bonus, BonusDraw
from dune_model.game.phases.bidding import Bidding, BiddingOpens, Dealing, Delivery, NextLot, Payment
from dune_model.game.windows import Ability
from dune_model.spec import Summary, Symbol, evolve, value


class Stage(Symbol):
    """The bottom frame."""

    ENDED = auto()
    DEALING = auto()
    BETWEEN_LOTS = auto()
    BIDDING = auto()
    PAYMENT = auto()
    DELIVERY = auto()


@value
class Pending:
    stage: Stage = Stage.ENDED
    #: Whether the bottom frame is the only one.
    bare: bool = False
    #: What a Karama played on the last frame would be for.
    open_to: Use | None = None
    #: The abilities that are declared and not concluded, by the use that would cancel them.
    abilities: Uses = Uses.none()
    #: The Karamas that are spent, and whose effect is still to come.
    played: Uses = Uses.none()
    kull_targets: Factions = Factions.none()
    batches: Cards = Cards.none()
    #: Whether every frame sits where the rules can put it.
    lawful: bool = True


PENDING = Summary(Pending())


def above(below: Pending, lawful: bool) -> Pending:
    is_lawful = below.lawful and lawful and below.stage not in (Stage.ENDED, Stage.DEALING)
    return evolve(below, bare=False, open_to=None, lawful=is_lawful)


def declared(below: Pending, frame: Ability, lawful: bool) -> Pending:
    now = evolve(above(below, lawful and not below.played), abilities=below.abilities.plus(frame.use()))
    if frame.cancelled:
        return evolve(now, played=below.played.plus(frame.use()))
    return evolve(now, open_to=frame.use())


@PENDING.case
def _dealing(below: Pending, frame: BiddingOpens | Dealing) -> Pending:
    return Pending(Stage.DEALING, True)


@PENDING.case
def _next_lot(below: Pending, frame: NextLot) -> Pending:
    return Pending(Stage.BETWEEN_LOTS, True)


@PENDING.case
def _bidding(below: Pending, frame: Bidding) -> Pending:
    return Pending(Stage.BIDDING, True, Use.PURCHASE)


@PENDING.case
def _payment(below: Pending, frame: Payment) -> Pending:
    return Pending(Stage.PAYMENT, True, Use.PAYMENT)


@PENDING.case
def _delivery(below: Pending, frame: Delivery) -> Pending:
    return Pending(Stage.DELIVERY, True)


@PENDING.case
def _peek(below: Pending, frame: Peek) -> Pending:
    return declared(below, frame, below.stage is Stage.BIDDING and is_bare(below))


@PENDING.case
def _income(below: Pending, frame: Income) -> Pending:
    return declared(below, frame, below.stage is Stage.DELIVERY and is_bare(below))


@PENDING.case
def _bonus(below: Pending, frame: Bonus) -> Pending:
    return declared(below, frame, below.stage is Stage.BETWEEN_LOTS and is_bare(below))


@PENDING.case
def _bonus_draw(below: Pending, frame: BonusDraw) -> Pending:
    now = above(below, below.stage is Stage.BETWEEN_LOTS and is_bare(below))
    return evolve(now, abilities=below.abilities.plus(Use.CANCEL_BONUS))


def is_bare(below: Pending) -> bool:
    """A proof knows nothing of deep frames, so `bare` comes with all that it implies."""
    return below.bare and not (below.abilities | below.played) and not below.batches and not below.kull_targets


@PENDING.case
def _attempt(below: Pending, frame: KaramaAttempt) -> Pending:
    unopposed = frame.use is Use.CASH_IN and not frame.kull_due and not frame.conversion_due
    now = above(below, below.open_to is frame.use and (unopposed or not below.played))
    return evolve(now, kull_targets=below.kull_targets.plus(frame.by)) if frame.kull_due else now


@PENDING.case
def _kull_offer(below: Pending, frame: KullOffer) -> Pending:
    return evolve(above(below, not below.played), kull_targets=below.kull_targets.plus(frame.target))


@PENDING.case
def _kull_counter(below: Pending, frame: KullCounter) -> Pending:
    now = declared(below, frame, Use.CANCEL_KULL not in below.abilities)
    return evolve(now, kull_targets=below.kull_targets.plus(frame.target))


@PENDING.case
def _conversion(below: Pending, frame: Conversion) -> Pending:
    return declared(below, frame, True)


@PENDING.case
def _cash_in(below: Pending, frame: CashIn) -> Pending:
    if frame.played:
        return evolve(above(below, Use.CASH_IN not in below.played), played=below.played.plus(Use.CASH_IN))
    return evolve(above(below, True), open_to=Use.CASH_IN)


@PENDING.case
def _batch(below: Pending, frame: FreshDiscard | SemutaChoice) -> Pending:
    now = above(below, bool(frame.cards) and not frame.cards & below.batches)
    return evolve(now, batches=below.batches | frame.cards)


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
