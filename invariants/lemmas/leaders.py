"""The leaders that a frame is about to move are where it expects them."""

from dune_model.game.components import ECAZ, HARKONNEN, NOBODY, Faction, Factions
from dune_model.game.factions.captives import Captive, Seizing
from dune_model.game.factions.duke import AssigningDuke, DukeClaim
from dune_model.game.homeworlds import occupying_side
from dune_model.game.leaders import duke_is_free
from dune_model.game.modules import World
from dune_model.game.phases.turn import DUKES_PATRONS, Closing
from dune_model.game.roster import LEADERS_OF, Leaders
from dune_model.game.state import Game, Phase
from dune_model.invariants.lemmas.battle_frames import IN_BATTLE
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.CONSERVATION)


@lemma
def planned_leaders_are_at_court(game: Game) -> None:
    """Until the result, the leader of a plan is in its side's pool."""
    for side in Faction:
        planned = game.plans[side].leader
        claim(planned is None or planned in game.courts[side].pool, "a planned leader is gone")
        shown = game.battle.shown[side].leader
        claim(shown is None or game.battle.is_resolved or shown in game.courts[side].pool, "a shown leader is gone")


@value
class Captures:
    victims: Factions = NOBODY
    leaders: Leaders = Leaders.none()


CAPTURES = Summary(Captures())


@CAPTURES.case
def _seizing(below: Captures, frame: Seizing) -> Captures:
    return Captures(Factions.of(frame.victim))


@CAPTURES.case
def _captive(below: Captures, frame: Captive) -> Captures:
    return Captures(Factions.of(frame.victim), Leaders.of(frame.leader))


@lemma
def a_captive_is_held(game: Game) -> None:
    """While Harkonnen decides its fate, the leader that it has seized from another is in its pool (HAR-4)."""
    captures = CAPTURES.of(game.stack)
    loyal = LEADERS_OF[HARKONNEN] - game.board.gholas
    claim(captures == Captures() or STAGE.of(game.stack) is Stage.AFTERMATH, "a capture follows no battle")
    claim(HARKONNEN not in captures.victims, "Harkonnen captures from itself")
    claim(captures.leaders <= game.courts[HARKONNEN].pool - loyal, "a captive is gone")


@value
class Claims:
    """On Duke Vidal, as a phase closes."""

    may_come: bool = False
    is_made: bool = False


DUKE = Summary(Claims())


@DUKE.case
def _closing(below: Claims, frame: Closing) -> Claims:
    return Claims(frame.tokens_due, False)


@DUKE.case
def _claimed(below: Claims, frame: DukeClaim | AssigningDuke) -> Claims:
    return Claims(below.may_come, True)


@lemma
def a_claimed_duke_is_free(game: Game) -> None:
    """He is claimed as Shipment closes, in a game that has him, and nothing can kill or capture him meanwhile."""
    claims = DUKE.of(game.stack)
    if claims.may_come or claims.is_made:
        claim(bool(game.table.seated & DUKES_PATRONS), "the Duke has no patron")
        claim(STAGE.of(game.stack) is Stage.CLOSING, "the Duke is claimed in the middle of a phase")
    if claims.is_made:
        claim(game.phase is Phase.SHIPMENT and duke_is_free(game), "the Duke cannot be had")
        claim(Stage.CLOSING in IN_BATTLE.of(game.stack), "a claim on the Duke is interrupted")


@lemma
def a_borrowed_duke_leaves_with_the_turn(game: Game) -> None:
    """Nothing comes between his dismissal and the end of the turn (DUK-3)."""
    if game.phase is Phase.MENTAT_PAUSE and STAGE.of(game.stack) is Stage.CLOSING:
        claim(game.stack.top_is(Closing) and not game.stack.top(Closing).market_due, "the turn's end is put off")
        holder = game.board.duke
        may_keep = game.board.duke_is_captive or holder in occupying_side(game.board, World.ECAZ).plus(ECAZ)
        claim(holder is None or may_keep or game.stack.top(Closing).tokens_due, "a borrower has kept the Duke")
