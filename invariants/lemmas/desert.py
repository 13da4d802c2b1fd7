"""The storm, the spice blow and worms."""

from dune_model.game.cards.harvester import HarvesterWindow
from dune_model.game.cards.thumper import ThumperWindow, Thumping
from dune_model.game.components import Faction
from dune_model.game.factions.mobile_stronghold import PlacingStronghold, StrongholdMove, StrongholdOffer
from dune_model.game.modules import Techs
from dune_model.game.phases.spice_blow import Blowing, Blown
from dune_model.game.phases.storm import DealingTech, StormPasses
from dune_model.game.phases.worms import Ride, RideOffer
from dune_model.game.records.desert import Pile
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.traffic import VoyageLedger
from dune_model.invariants.exactly_once.turn import NatureLedger
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, evolve, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)

STORM_IS_PASSING = Summary(False)


@STORM_IS_PASSING.case
def _passing(below: bool, frame: StormPasses) -> bool:
    return True


@lemma
def the_storm_is_counted(game: Game, nature: NatureLedger) -> None:
    """It counts as moved from its sweep until the phase ends."""
    has_moved = STORM_IS_PASSING.of(game.stack) or STAGE.of(game.stack) is Stage.CLOSING
    claim(nature.storm_moved == (game.phase is Phase.STORM and has_moved), "the storm is miscounted")


@value
class Voyages:
    is_offered: bool = False
    is_placing: bool = False


VOYAGES = Summary(Voyages())


@VOYAGES.case
def _voyage(below: Voyages, frame: StrongholdOffer | StrongholdMove) -> Voyages:
    return evolve(below, is_offered=True)


@VOYAGES.case
def _placing(below: Voyages, frame: PlacingStronghold) -> Voyages:
    return evolve(below, is_placing=True)


@lemma
def the_voyage_is_counted(game: Game, voyage: VoyageLedger) -> None:
    """The stronghold is placed once, and its move is offered once as each later storm begins (IXI-6, IXI-7)."""
    voyages = VOYAGES.of(game.stack)
    stage = STAGE.of(game.stack)
    claim(not voyages.is_offered or (game.turn > 1 and not voyage.declared), "a voyage is offered out of turn")
    claim(stage is not Stage.OPENING or not voyage.declared, "a voyage is counted before the storm")
    is_unplaced = game.board.mobile_stronghold is None
    claim(is_unplaced or not voyages.is_placing, "the stronghold is placed twice")


@value
class TechDeal:
    to: Faction | None = None


TECH_DEAL = Summary(TechDeal())


@TECH_DEAL.case
def _dealing_tech(below: TechDeal, frame: DealingTech) -> TechDeal:
    return TechDeal(frame.to)


@lemma
def tech_is_dealt_until_none_is_lacking(game: Game) -> None:
    """Until the first storm is over no token is held twice, and its deal goes on while it can (TEC-1)."""
    to = TECH_DEAL.of(game.stack).to
    is_first_storm = game.turn == 1 and game.phase is Phase.STORM
    is_closing = is_first_storm and STAGE.of(game.stack) is Stage.CLOSING
    claim(to is None or is_closing, "a tech token is dealt out of its time")
    if is_first_storm or game.phase is Phase.SETUP:
        held = Techs.none()
        for faction in Faction:
            tokens = game.board.tech[faction]
            claim(not tokens & held and (faction in game.table.seated or not tokens), "a tech token has no one owner")
            held |= tokens
        if to is not None:
            claim(to in game.table.seated and not game.board.tech[to], "a tech token is dealt to one that has one")
            claim(held != Techs.all(), "no tech token is left to deal")
        elif is_closing and game.table.tech_tokens and held != Techs.all():
            claim(all(bool(game.board.tech[one]) for one in game.table.seated), "a tech token is left undealt")


@value
class Blows:
    pile: Pile | None = None
    is_blown: bool = False
    may_thump: bool = False
    is_thumping: bool = False
    is_riding: bool = False
    may_harvest: bool = False
    #: What a Harvester would double.
    fresh: int = 0


BLOWS = Summary(Blows())


@BLOWS.case
def _blowing(below: Blows, frame: Blowing) -> Blows:
    return Blows(frame.pile)


@BLOWS.case
def _blown(below: Blows, frame: Blown) -> Blows:
    return Blows(frame.pile, is_blown=True)


@BLOWS.case
def _may_thump(below: Blows, frame: ThumperWindow) -> Blows:
    return evolve(below, may_thump=True)


@BLOWS.case
def _thumping(below: Blows, frame: Thumping) -> Blows:
    return evolve(below, is_thumping=True)


@BLOWS.case
def _riding(below: Blows, frame: RideOffer | Ride) -> Blows:
    return evolve(below, is_riding=True)


@BLOWS.case
def _harvesting(below: Blows, frame: HarvesterWindow) -> Blows:
    return evolve(below, may_harvest=True, fresh=frame.amount)


@lemma
def no_worm_is_left_over(game: Game) -> None:
    """Worms, their rides and their Nexus last no longer than the spice blow."""
    blow = game.blow
    claim(blow.is_under_way == (STAGE.of(game.stack) is Stage.SPICE_BLOW), "the spice blow has no frame")
    claim(blow.is_under_way or not (blow.aside or blow.nexus_due), "a worm is left over")
    claim(blow.is_under_way or (blow.rides.total() == 0 and not blow.rides.held()), "a ride is left over")


@lemma
def worms_come_in_order(game: Game) -> None:
    """A Thumper comes first, a Nexus waits for the blow, and Sandtrout's doubling ends with it (SPI-7, SPI-9)."""
    blow = game.blow
    blows = BLOWS.of(game.stack)
    is_turning = blows.pile is not None and not blows.is_blown
    claim(blows.pile is not Pile.B or game.table.advanced, "there is a second blow in the Basic game")
    claim(is_turning or not blow.doubles_next, "Sandtrout doubles nothing")
    claim(game.turn > 1 or not blow.sandtrout_waits, "Sandtrout works in the first turn")
    claim(not blow.worm_came or blows.is_blown or (is_turning and blow.nexus_due), "a worm has no Nexus")
    if blows.may_thump or blows.is_thumping:
        claim(blows.pile is Pile.A and is_turning and not blow.doubles_next, "a Thumper comes late")


@lemma
def blows_are_counted(game: Game, nature: NatureLedger) -> None:
    """The ledger has the blows so far, Sandtrout, a Thumper, what a Harvester may add, and a worm for each ride."""
    blow = game.blow
    blows = BLOWS.of(game.stack)
    so_far = int(blows.is_blown) + int(blows.pile is Pile.B)
    if game.phase is Phase.SPICE_BLOW and STAGE.of(game.stack) is Stage.CLOSING:
        so_far = 2 if game.table.advanced else 1
    claim(nature.blows == so_far, "a spice blow is miscounted")
    claim(nature.trout == blow.sandtrout_waits and nature.doubles == blow.doubles_next, "Sandtrout is miscounted")
    claim(nature.thumper_due == blows.is_thumping, "a Thumper is miscounted")
    claim(not blows.may_harvest or nature.fresh == blows.fresh, "a Harvester's spice is miscounted")
    claim(nature.worms >= blow.rides.total() + int(blows.is_riding), "a ride is miscounted")
