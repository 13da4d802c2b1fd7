"""A change to the board that is declared stays lawful while it is answered, since no other comes in between."""

from enum import auto

from dune_model.game.components import BENE_GESSERIT, FREMEN
from dune_model.game.factions.ambassador_forces import FremensBenefit, GuildsBenefit
from dune_model.game.factions.bene_gesserit import Declaring, Flip, FlipOffer, FreeRide, FreeRideOffer, RiderLanded
from dune_model.game.factions.deployment import Deployment
from dune_model.game.factions.emperor import PaidRevival
from dune_model.game.factions.fremen import StormLosses
from dune_model.game.factions.missions import AmbassadorOffer, Copying, Mission
from dune_model.game.factions.mobile_stronghold import MOORINGS, Relocation, StrongholdMove, can_travel
from dune_model.game.factions.proposals import EcazsBenefit, Proposal
from dune_model.game.factions.strikes import Strike, TerrorOffer, TruceDeclared
from dune_model.game.factions.terror_forces import SneakOffer
from dune_model.game.forces import crowded_strongholds, full_strongholds, reach, under_storm
from dune_model.game.geography import HOMEWORLDS, NOWHERE, POLAR_SINK, SAND, Location, Locations
from dune_model.game.phases.declared_revival import DeclaredRevival
from dune_model.game.phases.entry import MeetsAmbassador, MeetsTerror
from dune_model.game.phases.movement import Approach, LongMarch, March
from dune_model.game.phases.worms import Ride, Summons
from dune_model.game.ranges import can_take_no_field, range_of
from dune_model.game.roster import Group
from dune_model.game.state import Game
from dune_model.invariants.lemmas.stages import ENTERING, STAGE, Stage, Stages
from dune_model.invariants.lemmas.traffic import TURN
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, Symbol, claim, evolve, value

lemma = SPECIFICATION.lemma(Family.RULE)
#: The frames that may come to change the board, and of which these lemmas ask nothing more.
Stirring = MeetsAmbassador | AmbassadorOffer | Mission | Copying | FremensBenefit | GuildsBenefit | EcazsBenefit
Stirring |= MeetsTerror | TerrorOffer | TruceDeclared | Proposal | Strike | SneakOffer
Stirring |= RiderLanded | DeclaredRevival | PaidRevival | Deployment
NO_FORCES = Group()


class Change(Symbol):
    MARCH = auto()
    RIDE = auto()
    FREE_RIDE_OFFERED = auto()
    FREE_RIDE = auto()
    FLIP = auto()
    VOYAGE = auto()


#: The stages in which each can be declared.
DECLARED_IN = dict.fromkeys(Change, Stages.of(Stage.MOVING)) | {
    Change.RIDE: Stages.of(Stage.SPICE_BLOW),
    Change.FLIP: ENTERING | Stages.of(Stage.BETWEEN_MOVERS, Stage.AFTERMATH),
    Change.VOYAGE: Stages.of(Stage.STORM, Stage.SHIPPING, Stage.MOVING),
}


@value
class Intent:
    """The change that is declared. Each kind uses the fields that it needs."""

    change: Change | None = None
    march: March = March(POLAR_SINK, POLAR_SINK, NO_FORCES)
    riders: int = 0
    lawful: bool = True

    def is_free(self) -> bool:
        return self.lawful and self.change is None

    def then(self, change: Change, to: Location, riders: int = 0) -> "Intent":
        return Intent(change, March(to, to, NO_FORCES), riders, lawful=self.is_free())


INTENT = Summary(Intent())


@INTENT.case
def _march(below: Intent, frame: LongMarch | Approach) -> Intent:
    return Intent(Change.MARCH, frame.march, lawful=below.is_free())


@INTENT.case
def _ride(below: Intent, frame: Ride) -> Intent:
    return below.then(Change.RIDE, frame.to)


@INTENT.case
def _free_ride_offer(below: Intent, frame: FreeRideOffer) -> Intent:
    return below.then(Change.FREE_RIDE_OFFERED, frame.landing, 1)


@INTENT.case
def _free_ride(below: Intent, frame: FreeRide) -> Intent:
    return below.then(Change.FREE_RIDE, frame.to, frame.count)


@INTENT.case
def _flip(below: Intent, frame: FlipOffer | Flip) -> Intent:
    return below.then(Change.FLIP, frame.at)


@INTENT.case
def _voyage(below: Intent, frame: StrongholdMove | Relocation) -> Intent:
    return below.then(Change.VOYAGE, frame.course.to)


@INTENT.case
def _storm_losses(below: Intent, frame: StormLosses) -> Intent:
    return evolve(below, lawful=below.lawful and (below.change is None or below.change is Change.FLIP))


@INTENT.case
def _stirring(below: Intent, frame: Stirring) -> Intent:
    return evolve(below, lawful=below.is_free())


#: The stages in which these frames can occur. None, for a worm that is summoned off the sand.
HAZARDS = Summary(Stages.all())


@HAZARDS.case
def _summons(below: Stages, frame: Summons) -> Stages:
    return below & Stages.of(Stage.SPICE_BLOW) if frame.territory in SAND else Stages.none()


@HAZARDS.case
def _losses(below: Stages, frame: StormLosses) -> Stages:
    return below & Stages.of(Stage.STORM, Stage.LANDED)


@HAZARDS.case
def _entering(below: Stages, frame: Stirring) -> Stages:
    return below & ENTERING


@lemma
def one_change_at_a_time(game: Game) -> None:
    """While a change to the board is open to answers, only a summoned worm or the storm's losses make another."""
    intent = INTENT.of(game.stack)
    change = intent.change
    stage = STAGE.of(game.stack)
    claim(intent.lawful, "a change to the board is begun in the middle of another")
    claim(change is None or stage in DECLARED_IN[change], "a change to the board is declared out of its time")
    claim(stage in HAZARDS.of(game.stack), "the board is stirred out of its time")


@lemma
def a_march_stays_in_range(game: Game) -> None:
    """A declared move can still be made, but for a Baliset that answers it (MOV-2, WOR-2)."""
    intent = INTENT.of(game.stack)
    if intent.change is Change.MARCH:
        its = intent.march
        by = TURN.of(game.stack).mover
        board = game.board
        borders = range_of(board, game.traffic, game.denied, by, has_elite=its.group.elite > 0)
        claim(its.to in reach(board, by, its.origin, borders).minus(its.origin), "a move is out of range")


@lemma
def a_marching_no_field_can_go(game: Game) -> None:
    """A No-Field that a declared move takes along is the mover's, and lies where the move starts (RIC-5)."""
    intent = INTENT.of(game.stack)
    if intent.change is Change.MARCH and intent.march.no_field:
        origin = Locations.of(intent.march.origin)
        claim(can_take_no_field(game.board, TURN.of(game.stack).mover, origin), "a No-Field cannot move")


@lemma
def a_march_stays_on_arrakis(game: Game) -> None:
    """Only a shipment reaches a homeworld (HOM-5)."""
    intent = INTENT.of(game.stack)
    claim(intent.change is not Change.MARCH or intent.march.to not in HOMEWORLDS, "a move leaves Arrakis")


@lemma
def riders_have_room(game: Game) -> None:
    """Where a worm ride or a free rider is to arrive stays open to it."""
    intent = INTENT.of(game.stack)
    board = game.board
    to = intent.march.to
    if intent.change is Change.RIDE:
        claim(to not in full_strongholds(board, FREMEN) | HOMEWORLDS, "a ride has no room")
    elif intent.change is Change.FREE_RIDE_OFFERED or intent.change is Change.FREE_RIDE:
        claim(to not in under_storm(board) | HOMEWORLDS, "a free rider has no room")
        claim(intent.change is Change.FREE_RIDE_OFFERED or to not in board.irradiated, "a free rider has no room")
        claim(board.armies[BENE_GESSERIT].reserves.regular >= intent.riders, "a free rider is not in reserve")


#: The advisors that may still be declared fighters.
UNDECLARED = Summary(NOWHERE)


@UNDECLARED.case
def _declaring(below: Locations, frame: Declaring) -> Locations:
    return below | frame.left


@lemma
def stances_change_where_advisors_may_be(game: Game) -> None:
    """No change of stance is on offer on a homeworld or in the Polar Sink (BEN-8)."""
    intent = INTENT.of(game.stack)
    unfit = HOMEWORLDS.plus(POLAR_SINK)
    left = UNDECLARED.of(game.stack)
    claim(not left or STAGE.of(game.stack) is Stage.BETWEEN_MOVERS, "fighters are declared out of their time")
    claim(not left & unfit, "advisors may be declared where there can be none")
    claim(intent.change is not Change.FLIP or intent.march.to not in unfit, "Bene Gesserit may flip where they cannot")


@lemma
def advisors_have_room_to_fight(game: Game) -> None:
    """Advisors are never offered to become fighters in a full stronghold (BEN-8)."""
    intent = INTENT.of(game.stack)
    crowded = crowded_strongholds(game.board, BENE_GESSERIT)
    claim(not UNDECLARED.of(game.stack) & crowded, "advisors may be declared where they cannot fight")
    if intent.change is Change.FLIP:
        claim(intent.march.to not in crowded & game.board.advising, "Bene Gesserit may flip in a full stronghold")


@lemma
def a_voyage_stays_possible(game: Game) -> None:
    """The mobile stronghold can travel, to a mooring that is clear of the storm (IXI-7)."""
    intent = INTENT.of(game.stack)
    if intent.change is Change.VOYAGE:
        claim(can_travel(game.board), "the stronghold cannot travel")
        claim(intent.march.to in MOORINGS - under_storm(game.board), "the stronghold has no mooring")
