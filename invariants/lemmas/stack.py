"""What the whole frame stack has outstanding, for properties that must hold at any depth.

A stack is a bottom frame, then the main line of its phase, then whatever has interrupted that. A proof knows
nothing of deep frames but their summary, so `lawful` records all that each frame may expect of those beneath.
"""

from enum import auto

from dune_model.game.alliances import Nexus
from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.conversion import Conversion
from dune_model.game.cards.kull import KullCounter, KullOffer
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.cards.special import SpecialKarama
from dune_model.game.cards.truthtrance import Trance
from dune_model.game.cards.weather import StormWindow
from dune_model.game.components import (
    ATREIDES,
    BENE_GESSERIT,
    CHOAM,
    EMPEROR,
    FREMEN,
    GUILD,
    HARKONNEN,
    KARAMAS,
    WORTHLESS,
    Cards,
    Faction,
)
from dune_model.game.discards import FreshDiscard
from dune_model.game.factions.atreides import ForesightOffer, Foretelling, PrescienceOffer
from dune_model.game.factions.bene_gesserit import Declaring, FlipOffer, FreeRideOffer
from dune_model.game.factions.captives import Captive, CaptureOffer, Seizing
from dune_model.game.factions.fremen import StormLook, StormLosses
from dune_model.game.factions.guild import StopOffer
from dune_model.game.factions.harkonnen import BonusDraw, Swapping
from dune_model.game.factions.spice_peek import SpiceLook
from dune_model.game.factions.voice import VoiceOffer
from dune_model.game.phases import (
    aftermath,
    battle,
    battle_result,
    bidding,
    setup,
    shipment,
    shipping_order,
    storm,
    worms,
)
from dune_model.game.phases.charity import Claiming
from dune_model.game.phases.collection import Collecting
from dune_model.game.phases.mentat_pause import MentatPause
from dune_model.game.phases.movement import Moving, NextMover
from dune_model.game.phases.revival import Reviving
from dune_model.game.phases.spice_blow import Blowing, Blown
from dune_model.game.phases.turn import PhaseEnds, PhaseOpens
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Ability, Advantage, Favour
from dune_model.spec import SetOf, Summary, Symbol, evolve, value


class Stage(Symbol):
    """The bottom frame."""

    ENDED = auto()
    OPENING = auto()
    CLOSING = auto()
    SETUP = auto()
    STORM_DUE = auto()
    STORM_PASSES = auto()
    BLOWING = auto()
    BLOWN = auto()
    DEALING = auto()
    BETWEEN_LOTS = auto()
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


#: Nothing is ever put on these.
BARE = Stages.of(Stage.ENDED, Stage.OPENING, Stage.SETUP, Stage.DEALING, Stage.COLLECTING, Stage.MENTAT_PAUSE)
SPICE_BLOW, SHIPMENT = run_of(Stage.BLOWING, Stage.BLOWN), run_of(Stage.BETWEEN_MOVERS, Stage.MOVING)
IN_TRANSIT = Uses.of(Use.CANCEL_ROUTE, Use.CANCEL_FARE, Use.CANCEL_FEE, Use.CANCEL_STORM_SAFETY)
STRENGTHS = Uses.of(Use.CANCEL_SARDAUKAR, Use.CANCEL_FEDAYKIN, Use.CANCEL_FULL_STRENGTH, Use.CANCEL_KWISATZ_HADERACH)
BEFORE_PLANS = Uses.of(Use.CANCEL_VOICE, Use.CANCEL_PRESCIENCE)
AFTER_PLANS = Uses.of(Use.CANCEL_ALLY_TRAITOR, Use.CANCEL_CAPTURE)
FAVOURS = Uses.of(Use.CANCEL_ALLY_SAFETY, Use.CANCEL_FREE_REVIVAL)
ADVANTAGES = (
    IN_TRANSIT | STRENGTHS | FAVOURS | Uses.of(Use.CANCEL_WORM_SAFETY, Use.CANCEL_TIMING, Use.CANCEL_ALLY_TRAITOR)
)
#: Where each ability can be declared.
HOME = dict.fromkeys(Use, Stages.none()) | {
    **dict.fromkeys(IN_TRANSIT, Stages.of(Stage.IN_TRANSIT)),
    **dict.fromkeys(STRENGTHS | BEFORE_PLANS, Stages.of(Stage.PREPARING)),
    **dict.fromkeys((Use.CANCEL_WORM_SAFETY, Use.CANCEL_ALLY_SAFETY), Stages.of(Stage.BLOWING)),
    **dict.fromkeys((Use.CANCEL_FREE_REVIVAL, Use.CANCEL_PAID_REVIVAL), Stages.of(Stage.REVIVING)),
    **dict.fromkeys((Use.CANCEL_SPICE_PEEK, Use.CANCEL_TIMING), Stages.of(Stage.BETWEEN_MOVERS)),
    **dict.fromkeys((Use.CANCEL_FREE_RIDER, Use.CANCEL_RANGE), Stages.of(Stage.MOVING)),
    **dict.fromkeys((Use.CANCEL_STORM_PEEK, Use.CANCEL_CHARITY), Stages.of(Stage.CLOSING)),
    Use.CANCEL_STORM_SAFETY: Stages.of(Stage.STORM_DUE, Stage.IN_TRANSIT),
    Use.CANCEL_WORM_PLACEMENT: Stages.of(Stage.BLOWING),
    Use.CANCEL_RIDE: Stages.of(Stage.BLOWN),
    Use.CANCEL_PEEK: Stages.of(Stage.BIDDING),
    Use.CANCEL_INCOME: Stages.of(Stage.DELIVERY),
    Use.CANCEL_BONUS: Stages.of(Stage.BETWEEN_LOTS),
    Use.CANCEL_GIFT: Stages.all(),
    Use.CANCEL_FLIP: Stages.of(Stage.BLOWN, Stage.BETWEEN_MOVERS, Stage.LANDED, Stage.MOVING),
    Use.CANCEL_ALLY_TRAITOR: Stages.of(Stage.RESOLVING),
    Use.CANCEL_CAPTURE: Stages.of(Stage.BATTLE_ENDS),
}
#: The abilities that may still be ahead beneath each one.
BENEATH = dict.fromkeys(Use, Uses.none()) | {
    **{use: (BEFORE_PLANS | AFTER_PLANS).minus(use) for use in STRENGTHS | BEFORE_PLANS | AFTER_PLANS},
    Use.CANCEL_STORM_SAFETY: Uses.of(Use.CANCEL_STORM_PEEK),
    Use.CANCEL_FREE_REVIVAL: Uses.of(Use.CANCEL_PAID_REVIVAL),
    Use.CANCEL_FLIP: Uses.of(Use.CANCEL_FREE_RIDER),
    Use.CANCEL_GIFT: Uses.all().minus(Use.CANCEL_GIFT),
}
#: Whose each special Karama is.
POWER_OF: dict[Use, Faction | None] = dict.fromkeys(Use) | {
    Use.CASH_IN: CHOAM,
    Use.EXCHANGE: HARKONNEN,
    Use.SUMMON: FREMEN,
    Use.REVIVAL: EMPEROR,
    Use.STOP: GUILD,
    Use.FORESIGHT: ATREIDES,
    Use.RELOCATE: Faction.IXIANS,
    Use.BAR_REVIVAL: Faction.TLEILAXU,
    Use.CACHE_PURCHASE: Faction.RICHESE,
    Use.LEADER_GAP: Faction.ECAZ,
    Use.SPOILS: Faction.MORITANI,
}
AS_KARAMA, NO_USES = KARAMAS | WORTHLESS, Uses.none()


@value
class Pending:
    stage: Stage = Stage.ENDED
    #: What a Karama played on the last frame would be for.
    open_to: Use | None = None
    #: The abilities and special Karamas that are declared and not concluded.
    abilities: Uses = Uses.none()
    #: The Karamas that are spent, and whose effect is still to come.
    played: Uses = Uses.none()
    #: Whether one of them cancels an ability of the main line.
    line_cancelled: bool = False
    #: The abilities that may yet be concluded on this occasion, and those that stood and still owe a look or an answer.
    ahead: Uses = Uses.none()
    awaited: Uses = Uses.none()
    #: Whether a conversion is open, not counting one beneath a declared Kull, and whether one above that is cancelled.
    converting: bool = False
    counter_cancelled: bool = False
    batches: Cards = Cards.none()
    #: Whether the last frame allows no interruption.
    undisturbed: bool = False
    lawful: bool = True


PENDING = Summary(Pending())


# The bottom frame


def _begins(stage: Stage, frames: object, open_to: Use | None = None, ahead: Uses = NO_USES) -> None:
    bottom = Pending(stage, open_to, ahead=ahead)

    @PENDING.case
    def case(below: Pending, frame: frames) -> Pending:  # type: ignore[valid-type]
        return bottom


_begins(Stage.OPENING, PhaseOpens, ahead=Uses.all())
_begins(Stage.CLOSING, PhaseEnds)
_begins(Stage.SETUP, setup.Predicting | setup.DealingTraitors | setup.ChoosingTraitors)
_begins(Stage.SETUP, setup.PlacingFremen | setup.PlacingAdvisor | setup.DealingCards)
_STORM_PEEK = Uses.of(Use.CANCEL_STORM_PEEK)
_begins(Stage.STORM_DUE, storm.Dialing | storm.TurningStormCard, ahead=_STORM_PEEK)
_begins(Stage.STORM_DUE, storm.StormGathers | storm.StormStrikes, ahead=_STORM_PEEK)
_begins(Stage.STORM_PASSES, storm.StormPasses, ahead=_STORM_PEEK)
_begins(Stage.BLOWING, Blowing)
_begins(Stage.BLOWN, Blown)
_begins(Stage.DEALING, bidding.BiddingOpens | bidding.Dealing)
_begins(Stage.BETWEEN_LOTS, bidding.NextLot)
_begins(Stage.BIDDING, bidding.Bidding, Use.PURCHASE)
_begins(Stage.PAYMENT, bidding.Payment, Use.PAYMENT)
_begins(Stage.DELIVERY, bidding.Delivery)
_begins(Stage.BETWEEN_MOVERS, NextMover | shipping_order.GuildTiming | shipping_order.GuildChose)
_begins(Stage.SHIPPING, shipment.Shipping, Use.SHIPMENT)
_begins(Stage.LANDED, shipment.Landed, ahead=Uses.of(Use.CANCEL_FREE_RIDER))
_begins(Stage.MOVING, Moving)
_begins(Stage.BETWEEN_BATTLES, aftermath.NextBattle | battle.ChoosingBattle)
_begins(Stage.PLANNING, battle.Planning, ahead=AFTER_PLANS)
_begins(Stage.ACCUSING, battle.Accusing, ahead=AFTER_PLANS)
_begins(Stage.RESOLVING, battle_result.Resolving, ahead=Uses.of(Use.CANCEL_CAPTURE))
_begins(Stage.AFTERMATH, aftermath.Aftermath, ahead=Uses.of(Use.CANCEL_CAPTURE))
_begins(Stage.BATTLE_ENDS, aftermath.BattleEnds)
_begins(Stage.COLLECTING, Collecting)
_begins(Stage.MENTAT_PAUSE, MentatPause)


@PENDING.case
def _reviving(below: Pending, frame: Reviving) -> Pending:
    may_help = EMPEROR in frame.left or (frame.reviver is EMPEROR and not frame.ally_helped)
    ahead = Uses.of(Use.CANCEL_PAID_REVIVAL) if may_help else Uses.none()
    return Pending(Stage.REVIVING, ahead=ahead, lawful=frame.reviver not in frame.left)


@PENDING.case
def _in_transit(below: Pending, frame: shipment.InTransit) -> Pending:
    return Pending(Stage.IN_TRANSIT, lawful=frame.due <= IN_TRANSIT.plus(Use.STOP))


@PENDING.case
def _preparing(below: Pending, frame: battle.Preparing) -> Pending:
    lawful = frame.due <= STRENGTHS | BEFORE_PLANS.plus(Use.FORESIGHT)
    return Pending(Stage.PREPARING, ahead=frame.due & BEFORE_PLANS | AFTER_PLANS, lawful=lawful)


# Interruptions


def above(below: Pending, lawful: bool) -> Pending:
    has_room = below.stage not in BARE and not below.undisturbed
    return evolve(below, open_to=None, undisturbed=False, lawful=below.lawful and lawful and has_room)


def opened(now: Pending, use: Use, is_played: bool) -> Pending:
    now = evolve(now, abilities=now.abilities.plus(use))
    if is_played:
        return evolve(now, played=now.played.plus(use), lawful=now.lawful and use not in now.played)
    return evolve(now, open_to=use)


def may_convert(below: Pending) -> bool:
    is_first = Use.CANCEL_KULL in below.abilities or Use.CANCEL_CONVERSION not in below.played
    return is_first and not below.converting and not below.counter_cancelled


@PENDING.case
def _attempt(below: Pending, frame: KaramaAttempt) -> Pending:
    fits = below.open_to is frame.use and frame.card in AS_KARAMA
    return above(below, fits and (not frame.conversion_due or may_convert(below)))


@PENDING.case
def _kull_offer(below: Pending, frame: KullOffer) -> Pending:
    return above(below, True)


@PENDING.case
def _kull_counter(below: Pending, frame: KullCounter) -> Pending:
    is_first = Use.CANCEL_KULL not in below.abilities | below.played and not below.counter_cancelled
    return evolve(opened(above(below, is_first), Use.CANCEL_KULL, frame.cancelled), converting=False)


@PENDING.case
def _conversion(below: Pending, frame: Conversion) -> Pending:
    """There can be two: one for a Karama that counters Kull Wahad, and one beneath that."""
    now = evolve(above(below, frame.owner is BENE_GESSERIT and may_convert(below)), converting=True)
    if frame.cancelled and Use.CANCEL_KULL in below.abilities:
        return evolve(now, counter_cancelled=True)
    if frame.cancelled:
        return evolve(now, played=now.played.plus(Use.CANCEL_CONVERSION))
    return evolve(now, open_to=Use.CANCEL_CONVERSION)


@PENDING.case
def _special(below: Pending, frame: SpecialKarama) -> Pending:
    return opened(above(below, frame.owner is POWER_OF[frame.use()]), frame.use(), frame.played)


@PENDING.case
def _swapping(below: Pending, frame: Swapping) -> Pending:
    now = above(below, frame.victim is not HARKONNEN and frame.taken <= frame.count)
    return evolve(now, abilities=now.abilities.plus(Use.EXCHANGE), undisturbed=True)


@PENDING.case
def _trance(below: Pending, frame: Trance) -> Pending:
    return evolve(above(below, True), undisturbed=True)


@PENDING.case
def _batch(below: Pending, frame: FreshDiscard | SemutaChoice) -> Pending:
    now = above(below, bool(frame.cards) and not frame.cards & below.batches)
    return evolve(now, batches=below.batches | frame.cards)


# The main line


def in_line(below: Pending, stages: Stages) -> Pending:
    is_calm = not (below.abilities | below.played | below.awaited) and not below.batches and not below.line_cancelled
    return above(below, is_calm and not below.converting and not below.counter_cancelled and below.stage in stages)


def offered(below: Pending, use: Use) -> Pending:
    now = in_line(below, HOME[use])
    return evolve(now, ahead=now.ahead.plus(use), lawful=now.lawful and now.ahead <= BENEATH[use])


def declared(below: Pending, use: Use, is_cancelled: bool) -> Pending:
    return evolve(opened(offered(below, use), use, is_cancelled), line_cancelled=is_cancelled)


@PENDING.case
def _advantage(below: Pending, frame: Advantage) -> Pending:
    now = declared(below, frame.purpose, frame.cancelled)
    return evolve(now, lawful=now.lawful and frame.purpose in ADVANTAGES)


@PENDING.case
def _ability(below: Pending, frame: Ability) -> Pending:
    return declared(below, frame.use(), frame.cancelled)


@PENDING.case
def _favour(below: Pending, frame: Favour) -> Pending:
    now = offered(below, frame.purpose)
    return evolve(now, lawful=now.lawful and frame.purpose in FAVOURS)


@PENDING.case
def _bonus_draw(below: Pending, frame: BonusDraw) -> Pending:
    return evolve(in_line(below, HOME[Use.CANCEL_BONUS]), abilities=Uses.of(Use.CANCEL_BONUS))


def _offers(use: Use, frames: object) -> None:
    @PENDING.case
    def case(below: Pending, frame: frames) -> Pending:  # type: ignore[valid-type]
        return offered(below, use)


def _follows(use: Use, frames: object) -> None:
    @PENDING.case
    def case(below: Pending, frame: frames) -> Pending:  # type: ignore[valid-type]
        return evolve(in_line(below, HOME[use]), awaited=Uses.of(use))


def _sits_on(stages: Stages, frames: object, *, is_alone: bool = False) -> None:
    @PENDING.case
    def case(below: Pending, frame: frames) -> Pending:  # type: ignore[valid-type]
        now = in_line(below, stages)
        return evolve(now, lawful=now.lawful and not (is_alone and now.ahead))


_offers(Use.CANCEL_WORM_PLACEMENT, worms.WormOffer)
_offers(Use.CANCEL_RIDE, worms.RideOffer)
_offers(Use.CANCEL_FLIP, FlipOffer)
_offers(Use.CANCEL_FREE_RIDER, FreeRideOffer)
_offers(Use.CANCEL_VOICE, VoiceOffer)
_offers(Use.CANCEL_PRESCIENCE, PrescienceOffer)
_offers(Use.CANCEL_CAPTURE, CaptureOffer)
_follows(Use.CANCEL_STORM_PEEK, StormLook)
_follows(Use.CANCEL_SPICE_PEEK, SpiceLook)
_follows(Use.CANCEL_PRESCIENCE, Foretelling)
_follows(Use.CANCEL_CAPTURE, Seizing)
_sits_on(Stages.of(Stage.STORM_DUE), StormWindow)
_sits_on(Stages.of(Stage.STORM_PASSES, Stage.LANDED), StormLosses)
_sits_on(Stages.of(Stage.BLOWING), worms.Worm, is_alone=True)
_sits_on(Stages.of(Stage.BLOWN), worms.SummonOffer | Nexus)
_sits_on(Stages.of(Stage.CLOSING), Claiming, is_alone=True)
_sits_on(Stages.of(Stage.BETWEEN_MOVERS), Declaring, is_alone=True)
_sits_on(Stages.of(Stage.IN_TRANSIT), StopOffer)
_sits_on(Stages.of(Stage.PREPARING), ForesightOffer)
_sits_on(Stages.of(Stage.AFTERMATH), aftermath.Casualties | aftermath.Keeping)
_sits_on(Stages.of(Stage.BATTLE_ENDS), Captive)
