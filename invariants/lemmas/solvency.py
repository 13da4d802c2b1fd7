"""Spice that is pledged, bid or promised is still there when it falls due."""

from dune_model.game.allowances import list_price
from dune_model.game.cards.after_plans import Arming, LateSnooper
from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.kull import KullCounter, KullOffer
from dune_model.game.components import CHOAM, EMPEROR, NOBODY, Faction, Factions
from dune_model.game.factions.choam_support import SupportOffer
from dune_model.game.factions.emperor import Gift, PaidRevival
from dune_model.game.factions.guild import Stop, StopOffer
from dune_model.game.phases.battle import Accusing, Planning
from dune_model.game.phases.battle_result import Committing, Resolving
from dune_model.game.phases.mentat_pause import MentatPause
from dune_model.game.phases.reserve_losses import LosingReserves
from dune_model.game.phases.shipment import InTransit
from dune_model.game.phases.worms import Summons
from dune_model.game.records.bidding import Origin
from dune_model.game.rulings import SelfTarget
from dune_model.game.state import Game, Phase
from dune_model.game.windows import Advantage
from dune_model.invariants.lemmas.agenda import AGENDA, Interruption, Matter, Step
from dune_model.invariants.lemmas.stages import STAGE, Stage, run_of
from dune_model.invariants.terms import SPECIFICATION, funds, is_fenced, kull_is_possible
from dune_model.spec import Family, Frame, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.PROGRESS)


@value
class Patronage:
    """What the Emperor has declared for its ally."""

    is_pending: bool = False
    gift_to: Faction | None = None
    #: What a revival will cost.
    price: int = 0
    #: Only interruptions have come since.
    lawful: bool = True

    def is_clear(self) -> bool:
        return self.lawful and not self.is_pending and self.gift_to is None and self.price == 0


PATRONAGE = Summary(Patronage())


@PATRONAGE.case
def _gift(below: Patronage, frame: Gift) -> Patronage:
    return Patronage(True, frame.ally, 0, below.is_clear())


@PATRONAGE.case
def _paid_revival(below: Patronage, frame: PaidRevival) -> Patronage:
    return Patronage(True, None, list_price(frame.ally, frame.group), below.is_clear())


@PATRONAGE.case
def _interruption(below: Patronage, frame: Interruption | Summons) -> Patronage:
    return below


@PATRONAGE.case
def _other_business(below: Patronage, frame: Frame) -> Patronage:
    return Patronage(lawful=below.is_clear())


@lemma
def patronage_is_settled_first(game: Game) -> None:
    """The Emperor sets spice aside for one declaration, and only interruptions come before that is settled."""
    patronage = PATRONAGE.of(game.stack)
    claim(patronage.lawful, "play has gone on over the Emperor's declaration")
    claim(patronage.is_pending or game.patronage == 0, "the Emperor has spice set aside for nothing")
    claim(patronage.price <= game.patronage, "the Emperor has set too little aside")
    claim(patronage.gift_to is None or patronage.gift_to is game.board.ally[EMPEROR], "a gift is for no ally")


@lemma
def spice_set_aside_is_there(game: Game) -> None:
    """Nobody has pledged or declared more spice than it holds (ALL-4, EMP-2)."""
    for faction in Faction:
        set_aside = game.pledged[faction] + (game.patronage if faction is EMPEROR else 0)
        claim(set_aside <= game.spice[faction], "spice that was set aside is gone")


@lemma
def bids_are_backed(game: Game) -> None:
    """A bid that is not yet paid is within its bidder's funds, unless a Karama may still pay for it (BID-6)."""
    agenda = AGENDA.of(game.stack)
    leader = game.auction.leader
    if leader is not None and (agenda.step is not Step.DELIVERY or Matter.INCOME in agenda.matters):
        is_open = agenda.step is not Step.DELIVERY and game.auction.origin is Origin.ROW
        claim(game.auction.bid <= funds(game, leader) or (is_open and not is_fenced(game, leader)), "a bid is unbacked")
    if agenda.step is Step.LATER_SEALS:
        for faction in game.auction.passed:
            claim(game.backroom.sealed_bids[faction] <= funds(game, faction), "a sealed bid is unbacked")


@lemma
def income_comes_with_delivery(game: Game) -> None:
    """The Emperor's income can be cancelled only once the lot is sold."""
    agenda = AGENDA.of(game.stack)
    claim(Matter.INCOME not in agenda.matters or agenda.step is Step.DELIVERY, "an income comes before its sale")


@lemma
def a_fee_is_backed(game: Game) -> None:
    """It is owed only while a shipment is on its way, and its shipper has the spice."""
    mover = game.traffic.mover
    if STAGE.of(game.stack) is not Stage.IN_TRANSIT:
        claim(game.traffic.fee == 0, "a fee is owed for no shipment")
    elif mover is not None:
        claim(game.traffic.fee <= funds(game, mover), "a fee is unbacked")


@lemma
def support_is_backed(game: Game) -> None:
    """From a sealed plan to the result, its side has the spice for its support."""
    if STAGE.of(game.stack) in COMMITTED.minus(Stage.IN_TRANSIT):
        for side in game.battle.sides:
            support = game.plans[side].support + game.battle.shown[side].support
            claim(support <= funds(game, side), "support is unbacked")


FUNDERS = Summary(NOBODY)


@FUNDERS.case
def _support(below: Factions, frame: SupportOffer) -> Factions:
    return below.plus(frame.holder)


@lemma
def only_choam_funds_support(game: Game) -> None:
    """The offer to pay for an ally's support is made to no other faction (CHO-9)."""
    claim(FUNDERS.of(game.stack) <= game.table.seated & Factions.of(CHOAM), "another faction may fund support")


#: Whom Kull Wahad may yet block.
KULLS_TARGETS = Summary(NOBODY)


@KULLS_TARGETS.case
def _attempt(below: Factions, frame: KaramaAttempt) -> Factions:
    return below.plus(frame.by) if frame.kull_due else below


@KULLS_TARGETS.case
def _kull(below: Factions, frame: KullOffer | KullCounter) -> Factions:
    return below.plus(frame.target)


@lemma
def kull_blocks_only_choams_rivals(game: Game) -> None:
    """So the fence keeps every faction that can be blocked from overbidding (KULL-14)."""
    targets = game.karama_blocked | KULLS_TARGETS.of(game.stack)
    claim(not targets or kull_is_possible(game), "a faction is blocked in a game without Kull Wahad")
    claim(CHOAM not in targets or game.rulings.kull_self_target is SelfTarget.YES, "CHOAM blocks itself")


COMMITTED = run_of(Stage.PLANNING, Stage.RESOLVING).plus(Stage.IN_TRANSIT)
ShipmentFrame = InTransit | Advantage | StopOffer | Stop
PlanFrame = Planning | Accusing | Resolving | LateSnooper | Arming | LosingReserves | Committing
#: Whether every frame leaves alliances, pledges and the spice behind a fee or a plan alone.
IS_HARMLESS = Summary(True)


@IS_HARMLESS.case
def _harmless(below: bool, frame: Interruption | Summons | ShipmentFrame | PlanFrame) -> bool:
    return below


@IS_HARMLESS.case
def _any_other(below: bool, frame: Frame) -> bool:
    return False


@lemma
def nothing_comes_between_a_price_and_its_payment(game: Game) -> None:
    """While a fee or a plan's support is owed, no frame can rob a faction or change its ally."""
    claim(STAGE.of(game.stack) not in COMMITTED or IS_HARMLESS.of(game.stack), "a price is exposed to another rule")


@lemma
def support_is_settled_with_the_plans(game: Game) -> None:
    """No plan has support before it is sealed, and in battle only CHOAM pledges spice (CHO-9)."""
    is_planning = STAGE.of(game.stack) is Stage.PLANNING
    for faction in Faction:
        claim(is_planning or game.plans[faction].support == 0, "support is set aside too soon")
        claim(game.phase is not Phase.BATTLE or faction is CHOAM or game.pledged[faction] == 0, "a pledge is stray")


@lemma
def escrow_is_empty_once_collected(game: Game) -> None:
    """No bribe waits in the Mentat Pause after its first step (BRI-2, BRI-3)."""
    is_under_way = game.phase is Phase.MENTAT_PAUSE and STAGE.of(game.stack) in (Stage.MENTAT_PAUSE, Stage.CLOSING)
    if is_under_way and not game.stack.top_is(MentatPause):
        for faction in game.table.seated:
            claim(game.board.escrow[faction] == 0, "a bribe is left in escrow")
