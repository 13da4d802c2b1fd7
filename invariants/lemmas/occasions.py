"""The abilities that come once for each phase, battle or shipment."""

from dune_model.game.factions.atreides import Foretelling, Prescience, PrescienceOffer
from dune_model.game.factions.bene_gesserit import FreeRide, FreeRideOffer
from dune_model.game.factions.captives import Capture, CaptureOffer, Seizing
from dune_model.game.factions.emperor import PaidRevival
from dune_model.game.factions.fremen import StormLook, StormPeek
from dune_model.game.factions.spice_peek import SpiceLook, SpicePeek
from dune_model.game.factions.voice import Voice, VoiceOffer
from dune_model.game.phases import storm
from dune_model.game.phases.aftermath import Aftermath, Chore
from dune_model.game.phases.battle import Accusing, Planning, Preparing
from dune_model.game.phases.battle_result import Resolving
from dune_model.game.phases.charity import CharityIncome, SureCharity
from dune_model.game.phases.shipment import Landed
from dune_model.game.phases.turn import Opening, PhaseOpens
from dune_model.game.state import Game
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Advantage
from dune_model.invariants.exactly_once.abilities import ONCE_ONLY, SURE, AbilityLedger
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)
AFTER_PLANS = Uses.of(Use.CANCEL_ALLY_TRAITOR, Use.CANCEL_CAPTURE)


@value
class Occasions:
    #: The abilities that some frame may yet use, and those that have stood and await their look, answer or captive.
    ahead: Uses = Uses.none()
    awaited: Uses = Uses.none()
    twice: bool = False

    def add(self, ahead: Uses, awaited: Uses) -> "Occasions":
        twice = self.twice or bool((self.ahead | self.awaited) & (ahead | awaited))
        return Occasions(self.ahead | ahead, self.awaited | awaited, twice)


OCCASIONS = Summary(Occasions())


def _leads_to(uses: Uses, frames: object) -> None:
    @OCCASIONS.case
    def case(below: Occasions, frame: frames) -> Occasions:  # type: ignore[valid-type]
        return below.add(uses, Uses.none())


def _awaits(use: Use, frames: object) -> None:
    @OCCASIONS.case
    def case(below: Occasions, frame: frames) -> Occasions:  # type: ignore[valid-type]
        return below.add(Uses.none(), Uses.of(use))


_leads_to(ONCE_ONLY, Opening | PhaseOpens)
_leads_to(Uses.of(Use.CANCEL_STORM_PEEK), storm.Dialing | storm.TurningStormCard | storm.StormGathers)
_leads_to(Uses.of(Use.CANCEL_STORM_PEEK), storm.StormStrikes | storm.StormPasses | StormPeek)
_leads_to(Uses.of(Use.CANCEL_CHARITY), CharityIncome | SureCharity)
_leads_to(Uses.of(Use.CANCEL_PAID_REVIVAL), PaidRevival)
_leads_to(Uses.of(Use.CANCEL_SPICE_PEEK), SpicePeek)
_leads_to(Uses.of(Use.CANCEL_FREE_RIDER), Landed | FreeRideOffer | FreeRide)
_leads_to(Uses.of(Use.CANCEL_VOICE), VoiceOffer | Voice)
_leads_to(Uses.of(Use.CANCEL_PRESCIENCE), PrescienceOffer | Prescience)
_leads_to(AFTER_PLANS, Planning | Accusing)
_leads_to(Uses.of(Use.CANCEL_CAPTURE), Resolving | CaptureOffer | Capture)
_awaits(Use.CANCEL_STORM_PEEK, StormLook)
_awaits(Use.CANCEL_SPICE_PEEK, SpiceLook)
_awaits(Use.CANCEL_PRESCIENCE, Foretelling)
_awaits(Use.CANCEL_CAPTURE, Seizing)


@OCCASIONS.case
def _preparing(below: Occasions, frame: Preparing) -> Occasions:
    return below.add(frame.due & ONCE_ONLY | AFTER_PLANS, Uses.none())


@OCCASIONS.case
def _advantage(below: Occasions, frame: Advantage) -> Occasions:
    return below.add(Uses.of(frame.purpose) & ONCE_ONLY, Uses.none())


@OCCASIONS.case
def _aftermath(below: Occasions, frame: Aftermath) -> Occasions:
    return below.add(Uses.of(Use.CANCEL_CAPTURE), Uses.none()) if Chore.CAPTURE in frame.left else below


@lemma
def ability_ledger_is_right(game: Game, abilities: AbilityLedger) -> None:
    """An ability that has been used lies ahead of no frame, and its effect is due while a frame awaits it."""
    occasions = OCCASIONS.of(game.stack)
    claim(not occasions.twice, "two frames lead to one ability")
    claim(abilities.used <= ONCE_ONLY - occasions.ahead, "an ability has been used, and is still to come")
    claim(abilities.due & SURE <= occasions.awaited <= abilities.due, "an ability's effect is miscounted")
    if STAGE.of(game.stack) is Stage.REVIVING and not game.commerce.ally_helped:
        claim(Use.CANCEL_PAID_REVIVAL not in abilities.used | occasions.ahead, "the Emperor may help its ally again")
