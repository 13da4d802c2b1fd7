"""What frames may expect of the others. A proof knows nothing of deep frames but these summaries."""

from dune_model.game.cards.after_plans import LateSnooper
from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.before_plans import BattleCards
from dune_model.game.cards.kull import KullCounter
from dune_model.game.cards.nullentropy_box import Rummaging
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.cards.truthtrance import Trance
from dune_model.game.components import ECAZ, KARAMAS, MORITANI, NOBODY, WORTHLESS, Factions
from dune_model.game.discards import FreshDiscard
from dune_model.game.factions.atreides import Foretelling, Prescience, PrescienceOffer
from dune_model.game.factions.harkonnen import Exchange, Swapping
from dune_model.game.factions.missions import AmbassadorOffer, Copying, Mission
from dune_model.game.factions.mobile_stronghold import RelocationOffer
from dune_model.game.factions.proposals import EcazsBenefit, EcazsProposal
from dune_model.game.factions.strikes import TerrorOffer, Truce, TruceDeclared
from dune_model.game.phases.battle import Preparing
from dune_model.game.phases.market import TradeOffer
from dune_model.game.phases.shipment import InTransit
from dune_model.game.state import Phase
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Advantage, Favour, KaramaTarget
from dune_model.invariants.lemmas.stages import STAGES_OF, Stage, Stages
from dune_model.spec import Frame, Summary, value

AS_KARAMA = KARAMAS | WORTHLESS

#: The stages in which all of the frames can occur.
HOME = Summary(Stages.all())


def _occurs_in(stages: Stages, frames: object) -> None:
    @HOME.case
    def case(below: Stages, frame: frames) -> Stages:  # type: ignore[valid-type]
        return below & stages


_occurs_in(STAGES_OF[Phase.BIDDING], Exchange | Swapping)
_occurs_in(Stages.of(Stage.PREPARING), BattleCards | PrescienceOffer | Prescience | Foretelling)
_occurs_in(Stages.of(Stage.MOVING), RelocationOffer)
_occurs_in(Stages.of(Stage.ACCUSING), LateSnooper)


@value
class Cover:
    #: The last frame counts on cards that it has not reserved, so nothing may be put on it.
    must_stay_on_top: bool = False
    lawful: bool = True


COVER = Summary(Cover())


@COVER.case
def _uncovered(below: Cover, frame: FreshDiscard | SemutaChoice | Trance | Rummaging | TradeOffer | Swapping) -> Cover:
    return Cover(True, below.lawful and not below.must_stay_on_top)


@COVER.case
def _any_other(below: Cover, frame: Frame) -> Cover:
    return Cover(False, below.lawful and not below.must_stay_on_top)


@value
class Attempts:
    #: What a Karama that is played on the last target is for.
    open_to: Use | None = None
    lawful: bool = True


ATTEMPTS = Summary(Attempts())


@ATTEMPTS.case
def _attempt(below: Attempts, frame: KaramaAttempt) -> Attempts:
    return Attempts(None, below.lawful and below.open_to is frame.use and frame.card in AS_KARAMA)


@ATTEMPTS.case
def _target(below: Attempts, frame: KaramaTarget) -> Attempts:
    return Attempts(frame.use(), below.lawful)


#: The uses that are, or will be, declared as a plain advantage.
ADVANTAGES = Summary(Uses.none())


@ADVANTAGES.case
def _advantage(below: Uses, frame: Advantage | Favour) -> Uses:
    return below.plus(frame.purpose)


@ADVANTAGES.case
def _due(below: Uses, frame: InTransit | Preparing) -> Uses:
    return below | frame.due


@value
class Kulls:
    declared: bool = False
    twice: bool = False


KULLS = Summary(Kulls())


@KULLS.case
def _kull(below: Kulls, frame: KullCounter) -> Kulls:
    return Kulls(True, below.declared or below.twice)


#: Whether no token's owner counts as the entrant that set it off.
ENTRANTS_ARE_RIVALS = Summary(True)


@ENTRANTS_ARE_RIVALS.case
def _ambassador(below: bool, frame: AmbassadorOffer | Mission | Copying | EcazsBenefit) -> bool:
    return below and frame.entrant is not ECAZ


@ENTRANTS_ARE_RIVALS.case
def _terror(below: bool, frame: TerrorOffer | TruceDeclared) -> bool:
    return below and frame.entrant is not MORITANI


@ENTRANTS_ARE_RIVALS.case
def _proposal(below: bool, frame: EcazsProposal) -> bool:
    return below and frame.suitor is ECAZ and frame.entrant is not ECAZ


@ENTRANTS_ARE_RIVALS.case
def _truce(below: bool, frame: Truce) -> bool:
    return below and frame.suitor is MORITANI and frame.entrant is not MORITANI


#: Who is answering Prescience.
TELLERS = Summary(NOBODY)


@TELLERS.case
def _telling(below: Factions, frame: Foretelling) -> Factions:
    return below.plus(frame.teller)
