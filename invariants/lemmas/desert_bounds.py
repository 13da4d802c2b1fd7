"""Why the storm, the worms and the turn stay within their bounds."""

from dune_model.game.cards.thumper import ThumperWindow, Thumping
from dune_model.game.components import FREMEN, MOST_SEATS
from dune_model.game.factions.fremen import StormLosses
from dune_model.game.geography import HOMEWORLDS, TERRITORY_CARDS, WORMS
from dune_model.game.phases.mentat_pause import Scheming
from dune_model.game.phases.spice_blow import Blowing
from dune_model.game.phases.storm import StormPasses
from dune_model.game.phases.worms import Summons, Worm, WormOffer, WormPlacement
from dune_model.game.roster import MOST_ELITE
from dune_model.game.state import LAST_TURN, Game, Phase
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, evolve, value

lemma = SPECIFICATION.lemma(Family.CONSERVATION)
ALL_WORMS = len(WORMS)
#: Before one blow: each worm on both sides of a reshuffle, a Thumper's and a summoned one.
MOST_RIDES = 2 * ALL_WORMS + 2


@lemma
def two_to_six_are_seated(game: Game) -> None:
    """The table stays as it was chosen (MAP-3)."""
    claim(2 <= len(game.table.seated) and len(game.table.seated) <= MOST_SEATS, "too few or too many are seated")


@lemma
def two_factions_dial_the_storm(game: Game) -> None:
    """No more than two use the wheels (STO-1, STO-2)."""
    claim(len(game.weather.dialers) <= 2, "too many factions dial the storm")


@lemma
def no_turn_follows_the_last(game: Game) -> None:
    """Its victory check always finds a winner (VIC-4)."""
    is_closing = game.phase is Phase.MENTAT_PAUSE and STAGE.of(game.stack) is Stage.CLOSING
    claim(not is_closing or game.turn < LAST_TURN, "the last turn ends with no winner")


CHOICES_ARE_OPEN = Summary(True)


@CHOICES_ARE_OPEN.case
def _losses(below: bool, frame: StormLosses) -> bool:
    return below and frame.group.elite <= MOST_ELITE and frame.at not in HOMEWORLDS


@CHOICES_ARE_OPEN.case
def _passing(below: bool, frame: StormPasses) -> bool:
    return not frame.left & HOMEWORLDS


@CHOICES_ARE_OPEN.case
def _scheming(below: bool, frame: Scheming) -> bool:
    return bool(frame.due)


@lemma
def losses_and_errands_can_be_named(game: Game) -> None:
    """The storm strikes no homeworld and no more Fedaykin than there are, and a Mentat Pause has an errand."""
    claim(CHOICES_ARE_OPEN.of(game.stack), "a frame has nothing to choose from")


@lemma
def only_worms_are_set_aside(game: Game) -> None:
    """So the deck or its discards always hold a territory card (SPI-5, SPI-8)."""
    claim(not game.blow.aside & TERRITORY_CARDS, "a territory card is set aside")


@value
class Worms:
    is_turning: bool = False
    #: Those that have a frame, and have yet to strike.
    coming: int = 0
    summoned: int = 0


COMING_WORMS = Summary(Worms())


@COMING_WORMS.case
def _turning(below: Worms, frame: Blowing) -> Worms:
    return Worms(is_turning=True)


@COMING_WORMS.case
def _coming(below: Worms, frame: ThumperWindow | Thumping | WormOffer | WormPlacement | Worm) -> Worms:
    return evolve(below, coming=1)


@COMING_WORMS.case
def _summoned(below: Worms, frame: Summons) -> Worms:
    return evolve(below, summoned=max(0, below.summoned) + 1) if frame.played else below


@lemma
def rides_are_few(game: Game) -> None:
    """Before one blow the deck is reshuffled at most once, which bounds the worms that Fremen can wait to ride."""
    blow = game.blow
    worms = COMING_WORMS.of(game.stack)
    to_come = worms.coming + max(0, worms.summoned) + int(FREMEN not in game.special_karama_used)
    if worms.is_turning:
        to_come += len(blow.deck & WORMS) + (0 if blow.deck & TERRITORY_CARDS else ALL_WORMS)
    claim(worms.coming >= 0, "worms are miscounted")
    claim(blow.rides.total() + to_come <= MOST_RIDES, "too many worms may be ridden")
