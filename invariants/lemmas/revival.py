"""A faction's turn in Revival: its frames, its favours and its counts."""

from dune_model.game.cards.la_la_la import LaLaLa
from dune_model.game.components import EMPEROR, NOBODY, TLEILAXU, Faction, Factions
from dune_model.game.factions.early_revival import EarlyRevival, LeaderRequest, PriceNamed
from dune_model.game.factions.emperor import MOST_FORCES, PaidRevival, Resurrection
from dune_model.game.factions.tleilaxu import RevivalBar
from dune_model.game.phases.declared_revival import DeclaredRevival, RevivalWindow
from dune_model.game.phases.revival import Reviving
from dune_model.game.roster import DUKE_VIDAL, NATIVE, Leader, Leaders
from dune_model.game.state import Game
from dune_model.game.uses import Uses
from dune_model.game.windows import Advantage, Favour
from dune_model.invariants.exactly_once.revival import FAVOURS, REVIVER, RevivalLedger
from dune_model.invariants.lemmas.duties import BEGUN, Duty
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.matters import MATTER, Case
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, evolve, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)
BORN_TO = {faction: Leaders.of(*(one for one in Leader if NATIVE[one] is faction)) for faction in Faction}


@value
class Round:
    by: Faction | None = None
    #: The reviver, and those whose turn is to come.
    seats: Factions = NOBODY
    #: The favours that are on offer or open to a Karama.
    pending: Uses = Uses.none()
    lawful: bool = True

    def given(self, condition: bool) -> "Round":
        return evolve(self, lawful=self.lawful and self.by is not None and condition)


ROUND = Summary(Round())


@ROUND.case
def _reviving(below: Round, frame: Reviving) -> Round:
    return Round(frame.reviver, frame.left.plus(frame.reviver), Uses.none(), frame.reviver not in frame.left)


@ROUND.case
def _favour(below: Round, frame: Favour | Advantage) -> Round:
    if frame.purpose not in FAVOURS:
        return below
    return evolve(below.given(frame.purpose not in below.pending), pending=below.pending.plus(frame.purpose))


@ROUND.case
def _declared(below: Round, frame: DeclaredRevival) -> Round:
    return below.given(frame.by is below.by and not below.pending)


@ROUND.case
def _window(below: Round, frame: RevivalWindow) -> Round:
    return below.given(frame.reviver is below.by)


@ROUND.case
def _bar(below: Round, frame: RevivalBar) -> Round:
    return below.given(frame.victim is not TLEILAXU)


@ROUND.case
def _la_la_la(below: Round, frame: LaLaLa) -> Round:
    return below.given(True)


@ROUND.case
def _patronage(below: Round, frame: PaidRevival) -> Round:
    return below.given(below.by is EMPEROR and frame.group.size() <= MOST_FORCES)


@ROUND.case
def _bargain(below: Round, frame: LeaderRequest | PriceNamed | EarlyRevival) -> Round:
    return below.given(frame.leader is not DUKE_VIDAL)


@ROUND.case
def _resurrection(below: Round, frame: Resurrection) -> Round:
    return evolve(below, lawful=below.lawful and frame.group.size() <= MOST_FORCES)


@lemma
def revivals_are_the_revivers(game: Game) -> None:
    """A revival, a favour or an answer to one belongs to the turn of a seated faction, and stays within its size."""
    turn = ROUND.of(game.stack)
    claim(turn.lawful and turn.by is REVIVER.of(game.stack).by, "a revival is out of turn, or too large")
    claim((turn.by is not None) == (STAGE.of(game.stack) is Stage.REVIVING), "Revival has no reviver")
    claim(turn.seats <= game.table.seated, "an absent faction has a turn in Revival")
    claim(turn.by is None or turn.by in turn.seats, "the reviver has no turn")


@lemma
def revival_terms_end_with_the_last_turn(game: Game) -> None:
    """No count, bar or bonus outlasts the revivers' turns, and Tleilaxu never bar themselves."""
    commerce = game.commerce
    claim(TLEILAXU not in commerce.no_revival, "Tleilaxu have barred themselves")
    if REVIVER.of(game.stack).by is None:
        claim(not commerce.recruiting and not commerce.tleilax_was_low, "a term of Revival is left over")
        claim(not commerce.no_revival | commerce.no_free_revival | commerce.revived_leader, "a bar is left over")
        for faction in Faction:
            claim(commerce.revived[faction] == 0 and commerce.revived_free[faction] == 0, "a count is left over")


@lemma
def a_buyer_has_its_leader_revival(game: Game) -> None:
    """It keeps it for as long as it bargains with Tleilaxu (TLX-7)."""
    matter = MATTER.of(game.stack)
    if matter.case is Case.BARGAIN:
        spent = game.commerce.revived_leader | game.commerce.no_revival
        claim(matter.beneficiary not in spent.plus(TLEILAXU), "a faction bargains for a second leader")


@lemma
def deployed_forces_are_in_reserve(game: Game) -> None:
    """Revived forces stay in reserve until their owner has said where they go (HWC-5, HWC-9)."""
    matter = MATTER.of(game.stack)
    by = matter.beneficiary
    if matter.case is Case.DEPLOYMENT and by is not None:
        claim(by in (Faction.FREMEN, TLEILAXU), "a faction with no such homeworld deploys")
        claim(game.board.armies[by].reserves.holds(matter.group), "the forces to deploy have left the reserves")


@lemma
def the_dead_lie_with_their_own(game: Game) -> None:
    """A faction's dead leaders are its own."""
    for faction in Faction:
        claim(game.courts[faction].dead <= BORN_TO[faction], "a leader lies among another faction's dead")


@lemma
def revival_ledger_is_right(game: Game, revivals: RevivalLedger) -> None:
    """Until the phase closes, the ledger counts the revivals that the game does."""
    commerce = game.commerce
    claim(revivals.elites == game.board.elite_revived, "elite revivals are miscounted")
    if ROUND.of(game.stack).by is not None or Duty.BUSINESS not in BEGUN.of(game.stack):
        claim(revivals.leaders == commerce.revived_leader, "leader revivals are miscounted")
        for faction in Faction:
            claim(revivals.forces[faction] == commerce.revived[faction], "revivals are miscounted")
            claim(revivals.free[faction] == commerce.revived_free[faction], "free revivals are miscounted")


@lemma
def favours_stand_until_denied(game: Game, revivals: RevivalLedger) -> None:
    """The ledger holds just the favours that the reviver is not denied, and a pending one is still denied."""
    turn = ROUND.of(game.stack)
    claim(revivals.favours == (Uses.none() if turn.by is None else FAVOURS - game.denied), "a favour is miscounted")
    claim(turn.pending <= FAVOURS & game.denied, "a favour stands before it is granted")
