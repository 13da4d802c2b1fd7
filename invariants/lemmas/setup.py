"""Set-up: its frames, and the forces that their owners place."""

from dune_model.game.components import BENE_GESSERIT, ECAZ, FREMEN, MORITANI, Faction
from dune_model.game.factions.ambassadors import DrawingAmbassadors
from dune_model.game.factions.ixian_deal import FirstPick, Sharing, Sifting
from dune_model.game.factions.loyalty import Loyalty
from dune_model.game.factions.traitor_draws import TraitorDraw
from dune_model.game.geography import Locations
from dune_model.game.phases import setup
from dune_model.game.phases.setup import Chore, Chores
from dune_model.game.phases.turn import Closing, PhaseOpens
from dune_model.game.roster import STARTING_FORCES, STARTS_AT
from dune_model.game.state import Game, Phase
from dune_model.invariants.terms import SPECIFICATION, tokens_of
from dune_model.spec import Family, Frame, Summary, claim, evolve, value

lemma = SPECIFICATION.lemma(Family.RULE)

PLACERS = (FREMEN, ECAZ, BENE_GESSERIT, MORITANI)
CHORE_OF = dict.fromkeys(Faction, Chore.CARDS) | dict(
    zip(PLACERS, (Chore.FREMEN_FORCES, Chore.ECAZ_FORCES, Chore.ADVISOR, Chore.MORITANI_FORCES), strict=True)
)
HOMES = {faction: Locations.of(STARTS_AT[faction]) for faction in Faction}
HOMES |= {FREMEN: setup.FREMEN_HOMES, ECAZ: setup.ECAZ_HOMES, MORITANI: Locations.none()}
Choices = setup.SettingUp | setup.Predicting | setup.PlacingForces | setup.PlacingAdvisor | DrawingAmbassadors
Deals = Loyalty | setup.DealingTraitors | setup.ChoosingTraitors | TraitorDraw
Deals |= setup.DealingCards | Sifting | FirstPick | Sharing

ONLY_SETTING_UP = Summary(True)


@ONLY_SETTING_UP.case
def _its_own(below: bool, frame: PhaseOpens | Choices | Deals) -> bool:
    return below


@ONLY_SETTING_UP.case
def _closing(below: bool, frame: Closing) -> bool:
    return not frame.tokens_due and not frame.market_due


@ONLY_SETTING_UP.case
def _any_other(below: bool, frame: Frame) -> bool:
    return False


@lemma
def set_up_has_only_its_own_frames(game: Game) -> None:
    """No card or ability is played in it (SET-6)."""
    claim(game.phase is not Phase.SETUP or ONLY_SETTING_UP.of(game.stack), "set-up is interrupted")


@value
class Placing:
    #: Before set-up opens, all of them.
    chores: Chores = Chores.none()
    has_opened: bool = True
    placer: Faction | None = None
    left: int = 0
    lawful: bool = True


PLACING = Summary(Placing())


@PLACING.case
def _opening(below: Placing, frame: PhaseOpens) -> Placing:
    return Placing(Chores.all(), False)


@PLACING.case
def _setting_up(below: Placing, frame: setup.SettingUp) -> Placing:
    return Placing(frame.due)


@PLACING.case
def _forces(below: Placing, frame: setup.PlacingForces) -> Placing:
    return evolve(below, placer=frame.owner, left=frame.left, lawful=frame.owner is not BENE_GESSERIT)


@PLACING.case
def _advisor(below: Placing, frame: setup.PlacingAdvisor) -> Placing:
    return evolve(below, placer=BENE_GESSERIT, left=1)


def chooses_its_places(game: Game, faction: Faction) -> bool:
    return faction in game.table.seated and (faction is not BENE_GESSERIT or game.table.advanced)


def is_to_place(game: Game, faction: Faction) -> bool:
    placing = PLACING.of(game.stack)
    return placing.placer is faction or (chooses_its_places(game, faction) and CHORE_OF[faction] in placing.chores)


@lemma
def placers_have_their_forces(game: Game) -> None:
    """A faction is asked to place its starting forces once, and has them in reserve (SET-4)."""
    if game.phase is not Phase.SETUP:
        return
    placing = PLACING.of(game.stack)
    claim(placing.placer is None or placing.placer in PLACERS, "a faction chooses a place that is fixed")
    claim(placing.lawful, "the advisor is placed as a fighter")
    for faction in PLACERS:
        is_due = CHORE_OF[faction] in placing.chores
        reserves = game.board.armies[faction].reserves.regular
        if placing.placer is faction:
            claim(chooses_its_places(game, faction) and not is_due, "a faction places its forces twice, or unseated")
            claim(0 < placing.left and placing.left <= reserves, "there is nothing to place")
        elif is_due and (placing.has_opened or chooses_its_places(game, faction)):
            claim(chooses_its_places(game, faction) and reserves >= STARTING_FORCES[faction], "a chore has no forces")


@lemma
def forces_start_at_home(game: Game) -> None:
    """In set-up only the advisor and Moritani stand anywhere else, and they come after the Fremen (SET-4)."""
    if game.phase is not Phase.SETUP:
        return
    placing = PLACING.of(game.stack)
    comes_late = placing.placer is BENE_GESSERIT or placing.placer is MORITANI
    claim(not comes_late or Chore.FREMEN_FORCES not in placing.chores, "the Fremen have been passed over")
    for faction in Faction:
        if faction not in (BENE_GESSERIT, MORITANI) or is_to_place(game, FREMEN):
            claim(tokens_of(game, faction) <= HOMES[faction], "forces start away from home")
    advisor = tokens_of(game, BENE_GESSERIT)
    if is_to_place(game, BENE_GESSERIT):
        claim(not advisor, "the advisor is placed twice")
    elif advisor:
        claim(advisor == Locations.of(advisor.first()), "Bene Gesserit start in two places")
