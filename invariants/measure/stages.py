"""How much of its phase the bottom frame has before it, until a seat is next free to choose."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.components import NOBODY, Factions
from dune_model.game.factions.richese_lots import Announcing, OnOffer
from dune_model.game.geography import NOWHERE, Locations
from dune_model.game.phases import aftermath, setup
from dune_model.game.phases.aftermath import Aftermath, BattleEnds, NextBattle
from dune_model.game.phases.battle import Accusing, NextAggressor, Planning, Preparing
from dune_model.game.phases.battle_result import Resolving
from dune_model.game.phases.bidding import BiddingOpens, Dealing, Delivery, NextLot
from dune_model.game.phases.collection import Collecting
from dune_model.game.phases.lots import BlackMarket, CacheLotDue, Declaration, FilterDue, RowDue
from dune_model.game.phases.mentat_pause import Errands, MentatPause, Scheming, VictoryCheck
from dune_model.game.phases.movement import Moving, NextMover
from dune_model.game.phases.setup import SettingUp
from dune_model.game.phases.shipment import InTransit, Landed
from dune_model.game.phases.shipping_order import GuildChose
from dune_model.game.phases.silent_auction import Sealing
from dune_model.game.phases.spice_blow import Blowing, Blown
from dune_model.game.phases.storm import Dialing, StormGathers, StormPasses, StormStrikes, TurningStormCard
from dune_model.game.phases.turn import Closing, Opening, PhaseEnds, PhaseOpens
from dune_model.game.records.desert import Pile
from dune_model.game.rules import RULES
from dune_model.game.state import Game
from dune_model.game.uses import Use, Uses
from dune_model.spec import Frame, Summary, value

#: Each leads only to later ones. A frame that always waits for a seat needs no place here.
IN_ORDER: tuple[type[Frame], ...] = (
    *(Opening, PhaseOpens, SettingUp),
    *(Dialing, TurningStormCard, StormGathers, StormStrikes, StormPasses, Blowing),
    *(BiddingOpens, BlackMarket, OnOffer, Sealing, Delivery, Declaration, Announcing, RowDue, FilterDue, Dealing),
    *(CacheLotDue, NextLot),
    *(GuildChose, InTransit, Landed, Moving, NextMover),
    *(Preparing, Planning, Accusing, Resolving, Aftermath, BattleEnds, NextBattle, NextAggressor),
    *(Collecting, MentatPause, Scheming, VictoryCheck, PhaseEnds, Closing),
)
#: The gaps are for the frames that have several places.
GAP = 4
RANK = {kind: GAP * (len(IN_ORDER) - at) for at, kind in enumerate(IN_ORDER)}
BLOWING, DELIVERY, NEXT_LOT = RANK[Blowing], RANK[Delivery], RANK[NextLot]
A_SEATS_TURN = 1

STAGES_LEFT = Summary(0)


@STAGES_LEFT.case
def _blowing(below: int, frame: Blowing) -> int:
    return BLOWING if frame.pile is Pile.A else BLOWING - 2


@STAGES_LEFT.case
def _blown(below: int, frame: Blown) -> int:
    return BLOWING - 1 if frame.pile is Pile.A else BLOWING - 3


@STAGES_LEFT.case
def _buying(below: int, frame: KaramaAttempt) -> int:
    """The one response that takes the bottom frame on."""
    return max(below, DELIVERY + 1) if frame.use in (Use.PURCHASE, Use.PAYMENT) else below


def _ranks(kind: type[Frame], rank: int) -> None:
    @STAGES_LEFT.case
    def case(below: int, frame: kind) -> int:  # type: ignore[valid-type]
        return rank


for _kind, _rank in RANK.items():
    _ranks(_kind, _rank)
for _kind in RULES.frames:
    if _kind.inside == ():
        _ranks(_kind, A_SEATS_TURN)


def stages_left(game: Game) -> int:
    """A row that has Richese's lot still to come ends twice (BID-3)."""
    rank = STAGES_LEFT.of(game.stack)
    return rank + GAP + 1 if rank == NEXT_LOT and game.auction.cache_lot_is_last else rank


@value
class Rounds:
    """What a bottom frame counts down while it keeps its place."""

    count: int = 0
    first_chores: setup.Chores = setup.Chores.none()
    places: Locations = NOWHERE
    uses: Uses = Uses.none()
    chores: aftermath.Chores = aftermath.Chores.none()
    factions: Factions = NOBODY
    errands: Errands = Errands.none()

    def are_within(self, other: "Rounds") -> bool:
        return (
            self.count <= other.count
            and self.first_chores <= other.first_chores
            and self.places <= other.places
            and self.uses <= other.uses
            and self.chores <= other.chores
            and self.factions <= other.factions
            and self.errands <= other.errands
        )


ROUNDS_LEFT = Summary(Rounds())


@ROUNDS_LEFT.case
def _opening(below: Rounds, frame: Opening) -> Rounds:
    return Rounds(int(frame.limits_due))


@ROUNDS_LEFT.case
def _setting_up(below: Rounds, frame: SettingUp) -> Rounds:
    return Rounds(first_chores=frame.due)


@ROUNDS_LEFT.case
def _passing(below: Rounds, frame: StormPasses) -> Rounds:
    return Rounds(places=frame.left)


@ROUNDS_LEFT.case
def _dealing(below: Rounds, frame: Dealing) -> Rounds:
    return Rounds(frame.left)


@ROUNDS_LEFT.case
def _declaring(below: Rounds, frame: InTransit | Preparing) -> Rounds:
    return Rounds(uses=frame.due)


@ROUNDS_LEFT.case
def _aftermath(below: Rounds, frame: Aftermath) -> Rounds:
    return Rounds(chores=frame.left)


@ROUNDS_LEFT.case
def _collecting(below: Rounds, frame: Collecting) -> Rounds:
    return Rounds(factions=frame.left)


@ROUNDS_LEFT.case
def _scheming(below: Rounds, frame: Scheming) -> Rounds:
    return Rounds(errands=frame.due)


@ROUNDS_LEFT.case
def _closing(below: Rounds, frame: Closing) -> Rounds:
    return Rounds(int(frame.tokens_due) + int(frame.market_due))
