"""What frames may expect of the others. A proof knows nothing of deep frames but these summaries."""

from dune_model.game.cards.after_plans import LateSnooper
from dune_model.game.cards.before_plans import BattleCards
from dune_model.game.cards.draws import DrawingCard
from dune_model.game.components import ECAZ, KARAMAS, MORITANI, NOBODY, WORTHLESS, Factions
from dune_model.game.factions.atreides import Foretelling, Prescience, PrescienceOffer
from dune_model.game.factions.bene_gesserit import FreeRide, FreeRideOffer, RiderLanded
from dune_model.game.factions.benefits import Benefit
from dune_model.game.factions.deployment import Deployment
from dune_model.game.factions.emperor import PaidRevival
from dune_model.game.factions.harkonnen import BonusDraw, DivertedBonus, Exchange, Swapping
from dune_model.game.factions.ixian_lots import Replacement, ReplacementOffer
from dune_model.game.factions.missions import AmbassadorOffer, Copying, Mission
from dune_model.game.factions.mobile_stronghold import RelocationOffer
from dune_model.game.factions.proposals import EcazsBenefit, EcazsProposal
from dune_model.game.factions.strikes import Strike, TerrorOffer, Truce, TruceDeclared
from dune_model.game.factions.terror_cards import Fallout, LosingCard, RobberDiscards, Robbery, SlipOffer
from dune_model.game.factions.terror_forces import SneakOffer
from dune_model.game.phases.declared_revival import DeclaredRevival
from dune_model.game.phases.entry import MeetsAmbassador, MeetsTerror
from dune_model.game.phases.hand_limits import LimitsFall
from dune_model.game.phases.worms import Ride, RideOffer
from dune_model.game.state import Phase
from dune_model.invariants.lemmas.stages import BETWEEN_AUCTIONS, ENTERING, STAGES_OF, Stage, Stages
from dune_model.spec import Summary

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
_occurs_in(Stages.of(Stage.OPENING), LimitsFall)
_occurs_in(BETWEEN_AUCTIONS, BonusDraw | DivertedBonus | ReplacementOffer | Replacement)
_occurs_in(BETWEEN_AUCTIONS | ENTERING, DrawingCard)
_occurs_in(Stages.of(Stage.SPICE_BLOW), RideOffer | Ride)
_occurs_in(Stages.of(Stage.REVIVING), DeclaredRevival | PaidRevival | Deployment)
_occurs_in(Stages.of(Stage.MOVING), FreeRideOffer | FreeRide | RiderLanded)
_occurs_in(ENTERING, MeetsAmbassador | AmbassadorOffer | Mission | Copying | Benefit | EcazsProposal)
_occurs_in(ENTERING, MeetsTerror | TerrorOffer | TruceDeclared | Truce | Strike)
_occurs_in(ENTERING, Robbery | RobberDiscards | LosingCard | SlipOffer | Fallout | SneakOffer)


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
