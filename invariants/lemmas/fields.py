"""Summaries that bring up what single frames say, however deep they lie."""

from dune_model.game.components import ATREIDES, HARKONNEN, NOBODY, Factions
from dune_model.game.factions.atreides import Foretelling
from dune_model.game.factions.captives import Captive, Seizing
from dune_model.game.factions.emperor import MOST_FORCES, PaidRevival, Resurrection
from dune_model.game.factions.harkonnen import Exchange
from dune_model.game.geography import POLAR_SINK
from dune_model.game.phases.aftermath import Aftermath, Casualties, Keeping
from dune_model.game.phases.battle import ChoosingBattle
from dune_model.game.phases.charity import Claiming
from dune_model.game.phases.movement import Moving
from dune_model.game.phases.revival import Reviving
from dune_model.game.phases.shipment import InTransit, Landed, Route, Shipment, Shipping
from dune_model.game.phases.shipping_order import GuildChose, GuildTiming
from dune_model.game.phases.spice_blow import Blowing, Blown
from dune_model.game.records.desert import Pile
from dune_model.game.roster import Group, Leaders
from dune_model.game.uses import Uses
from dune_model.spec import Summary, evolve, value

BLOW = Summary(Blowing(Pile.A))
REVIVING = Summary(Reviving(ATREIDES, NOBODY, 0, False, False))
MOVING = Summary(Moving(ATREIDES, 1))
TRANSIT = Summary(
    InTransit(Shipment(ATREIDES, Route.FROM_RESERVES, POLAR_SINK, POLAR_SINK, Group()), Uses.none(), Uses.none())
)


@BLOW.case
def _blow(below: Blowing, frame: Blowing | Blown) -> Blowing:
    return Blowing(frame.pile)


@REVIVING.case
def _reviving(below: Reviving, frame: Reviving) -> Reviving:
    return frame


@MOVING.case
def _shipping(below: Moving, frame: Shipping) -> Moving:
    return Moving(frame.mover, 1)


@MOVING.case
def _shipped(below: Moving, frame: InTransit | Landed) -> Moving:
    return Moving(frame.shipment.by, 1)


@MOVING.case
def _moving(below: Moving, frame: Moving) -> Moving:
    return frame


@TRANSIT.case
def _in_transit(below: InTransit, frame: InTransit) -> InTransit:
    return frame


@value
class Claimants:
    is_open: bool = False
    passed: Factions = NOBODY


CLAIMANTS = Summary(Claimants())


@CLAIMANTS.case
def _claiming(below: Claimants, frame: Claiming) -> Claimants:
    return Claimants(True, frame.passed)


@value
class Cast:
    """Whom the frames of a battle name."""

    aggressors: Factions = NOBODY
    tellers: Factions = NOBODY
    winners: Factions = NOBODY
    captives: Leaders = Leaders.none()
    distinct: bool = True
    losses_due: bool = False
    takes_losses: bool = False


CAST = Summary(Cast())


@CAST.case
def _choosing(below: Cast, frame: ChoosingBattle) -> Cast:
    return Cast(Factions.of(frame.aggressor))


@CAST.case
def _telling(below: Cast, frame: Foretelling) -> Cast:
    return evolve(below, tellers=below.tellers.plus(frame.teller))


@CAST.case
def _aftermath(below: Cast, frame: Aftermath) -> Cast:
    return Cast(losses_due=frame.casualties_due)


@CAST.case
def _casualties(below: Cast, frame: Casualties) -> Cast:
    return evolve(below, winners=below.winners.plus(frame.winner), takes_losses=True)


@CAST.case
def _keeping(below: Cast, frame: Keeping) -> Cast:
    return evolve(below, winners=below.winners.plus(frame.winner))


@CAST.case
def _captive(below: Cast, frame: Captive) -> Cast:
    is_new = frame.leader not in below.captives
    return evolve(below, captives=below.captives.plus(frame.leader), distinct=below.distinct and is_new)


#: Whether every intent is one that could be declared.
SENSIBLE = Summary(True)


@SENSIBLE.case
def _revival(below: bool, frame: PaidRevival | Resurrection) -> bool:
    return below and frame.group.size() <= MOST_FORCES


@SENSIBLE.case
def _victim(below: bool, frame: Exchange | Seizing) -> bool:
    return below and frame.victim is not HARKONNEN


#: Whether the Guild is choosing when to go.
TIMING = Summary(False)


@TIMING.case
def _timing(below: bool, frame: GuildTiming | GuildChose) -> bool:
    return True
