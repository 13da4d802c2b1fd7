"""What the whole frame stack has outstanding, for properties that must hold at any depth."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import (
    SEMUTA_DRUG,
    Cards,
    Faction,
)
from dune_model.game.factions.harkonnen import BonusDraw
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Ability
from dune_model.spec import Summary, value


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


@value
class Pending:
    #: The abilities that are declared and not concluded.
    abilities: Uses = Uses.none()


PENDING = Summary(Pending())


@PENDING.case
def _ability(below: Pending, frame: Ability) -> Pending:
    return Pending(below.abilities.plus(frame.use()))


@PENDING.case
def _bonus(below: Pending, frame: BonusDraw) -> Pending:
    return Pending(below.abilities.plus(Use.CANCEL_BONUS))
