"""How far its phase has come, going by the bottom frame."""

from enum import auto

from dune_model.game.factions.richese_lots import Announcing, ChoosingMethod, OnOffer, Picking
from dune_model.game.phases import aftermath, battle, bidding, lots, mentat_pause, shipment, shipping_order, storm, turn
from dune_model.game.phases.battle_result import Resolving
from dune_model.game.phases.collection import Collecting
from dune_model.game.phases.movement import Moving, NextMover
from dune_model.game.phases.revival import Reviving
from dune_model.game.phases.setup import SettingUp
from dune_model.game.phases.silent_auction import Sealing
from dune_model.game.phases.spice_blow import Blowing, Blown
from dune_model.game.state import Phase
from dune_model.spec import SetOf, Summary, Symbol


class Stage(Symbol):
    ENDED = auto()
    OPENING = auto()
    CLOSING = auto()
    SETUP = auto()
    STORM = auto()
    SPICE_BLOW = auto()
    BEFORE_THE_ROW = auto()
    DEALING = auto()
    BETWEEN_LOTS = auto()
    #: One of Richese's lots is up, and nobody is bidding for it.
    ON_OFFER = auto()
    BIDDING = auto()
    PAYMENT = auto()
    DELIVERY = auto()
    REVIVING = auto()
    BETWEEN_MOVERS = auto()
    SHIPPING = auto()
    IN_TRANSIT = auto()
    LANDED = auto()
    MOVING = auto()
    BETWEEN_BATTLES = auto()
    PREPARING = auto()
    PLANNING = auto()
    ACCUSING = auto()
    RESOLVING = auto()
    AFTERMATH = auto()
    BATTLE_ENDS = auto()
    COLLECTING = auto()
    MENTAT_PAUSE = auto()


class Stages(SetOf[Stage]):
    pass


def run_of(first: Stage, last: Stage) -> Stages:
    return Stages.of(*list(Stage)[first.index : last.index + 1])


BETWEEN_PHASES = run_of(Stage.ENDED, Stage.CLOSING)
ON_AUCTION, MOVERS_TURN = run_of(Stage.ON_OFFER, Stage.DELIVERY), run_of(Stage.SHIPPING, Stage.MOVING)
FIGHTING = run_of(Stage.PREPARING, Stage.BATTLE_ENDS)
#: What follows a sale finds these beneath it.
BETWEEN_AUCTIONS = Stages.of(Stage.BEFORE_THE_ROW, Stage.BETWEEN_LOTS)
#: When forces can enter a territory, and so set off a token.
ENTERING = Stages.of(Stage.SPICE_BLOW, Stage.REVIVING, Stage.LANDED, Stage.MOVING)
_OWN_STAGES = {
    Phase.SETUP: Stages.of(Stage.SETUP),
    Phase.STORM: Stages.of(Stage.STORM),
    Phase.SPICE_BLOW: Stages.of(Stage.SPICE_BLOW),
    Phase.CHARITY: Stages.none(),
    Phase.BIDDING: run_of(Stage.BEFORE_THE_ROW, Stage.DELIVERY),
    Phase.REVIVAL: Stages.of(Stage.REVIVING),
    Phase.SHIPMENT: run_of(Stage.BETWEEN_MOVERS, Stage.MOVING),
    Phase.BATTLE: run_of(Stage.BETWEEN_BATTLES, Stage.BATTLE_ENDS),
    Phase.COLLECTION: Stages.of(Stage.COLLECTING),
    Phase.MENTAT_PAUSE: Stages.of(Stage.MENTAT_PAUSE),
}
STAGES_OF = {phase: _OWN_STAGES[phase] | BETWEEN_PHASES for phase in Phase}

STAGE = Summary(Stage.ENDED)


def _begins(stage: Stage, frames: object) -> None:
    @STAGE.case
    def case(below: Stage, frame: frames) -> Stage:  # type: ignore[valid-type]
        return stage


_begins(Stage.OPENING, turn.Opening | turn.PhaseOpens)
_begins(Stage.CLOSING, turn.PhaseEnds | turn.Closing)
_begins(Stage.SETUP, SettingUp)
_begins(Stage.STORM, storm.Dialing | storm.TurningStormCard)
_begins(Stage.STORM, storm.StormGathers | storm.StormStrikes | storm.StormPasses)
_begins(Stage.SPICE_BLOW, Blowing | Blown)
_begins(Stage.BEFORE_THE_ROW, bidding.BiddingOpens | lots.BlackMarket | lots.Declaration | Announcing)
_begins(Stage.BEFORE_THE_ROW, lots.CacheLotDue | Picking | lots.RowDue | lots.FilterDue)
_begins(Stage.DEALING, bidding.Dealing)
_begins(Stage.BETWEEN_LOTS, bidding.NextLot)
_begins(Stage.ON_OFFER, OnOffer | ChoosingMethod | lots.Unwanted)
_begins(Stage.BIDDING, bidding.Bidding | Sealing)
_begins(Stage.PAYMENT, bidding.Payment)
_begins(Stage.DELIVERY, bidding.Delivery)
_begins(Stage.REVIVING, Reviving)
_begins(Stage.BETWEEN_MOVERS, NextMover | shipping_order.GuildTiming | shipping_order.GuildChose)
_begins(Stage.SHIPPING, shipment.Shipping)
_begins(Stage.IN_TRANSIT, shipment.InTransit)
_begins(Stage.LANDED, shipment.Landed)
_begins(Stage.MOVING, Moving)
_begins(Stage.BETWEEN_BATTLES, aftermath.NextBattle | battle.NextAggressor)
_begins(Stage.BETWEEN_BATTLES, battle.ChoosingBattle | battle.ChoosingLead)
_begins(Stage.PREPARING, battle.Preparing)
_begins(Stage.PLANNING, battle.Planning)
_begins(Stage.ACCUSING, battle.Accusing)
_begins(Stage.RESOLVING, Resolving)
_begins(Stage.AFTERMATH, aftermath.Aftermath)
_begins(Stage.BATTLE_ENDS, aftermath.BattleEnds)
_begins(Stage.COLLECTING, Collecting)
_begins(Stage.MENTAT_PAUSE, mentat_pause.MentatPause | mentat_pause.Scheming | mentat_pause.VictoryCheck)
