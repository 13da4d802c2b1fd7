"""Terror tokens, from the planting to the blow."""

from dune_model.game.components import ECAZ, MORITANI, NOBODY, Factions
from dune_model.game.factions.terror import LAIRS, Extorting
from dune_model.game.forces import full_strongholds, under_storm
from dune_model.game.records.entry import Terror
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.terror import (
    ExtortionLedger,
    PlantingLedger,
    StrikeLedger,
    grumman_is_high,
    is_striking,
)
from dune_model.invariants.lemmas.duties import BEGUN, Duty
from dune_model.invariants.matters import MATTER, Case
from dune_model.invariants.terms import SPECIFICATION, free_cards, limit_of
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@lemma
def terror_is_where_frames_expect(game: Game) -> None:
    """A token that is to be planted is in play and its lair is vacant, and one that is to be revealed lies there."""
    matter = MATTER.of(game.stack)
    terror = matter.terror
    at = matter.at
    if matter.case is not Case.NONE and at is not None:
        claim(at in LAIRS, "Terror is outside the strongholds")
    if matter.case is Case.PLANTING and terror is not None:
        claim(game.plots.lairs[terror] is matter.origin, "a token is planted from where it does not lie")
        claim(matter.origin is not None or terror in game.plots.terrors, "a spent token is planted")
        claim(at not in game.intrigue.terror.held(), "a token is planted on another")
    if matter.case is Case.THREAT and terror is not None:
        claim(game.plots.lairs[terror] is at, "a truce is offered over a token that is not there")


@lemma
def terror_meets_rivals(game: Game) -> None:
    """It never threatens Moritani, and offers Ecaz no truce (TER-2, MOR-3)."""
    matter = MATTER.of(game.stack)
    if matter.case in (Case.THREAT, Case.STRIKE, Case.BLOW):
        claim(MORITANI in game.table.seated and matter.entrant is not MORITANI, "Terror has no owner, or strikes it")
        claim(matter.suitor is None or matter.entrant is not ECAZ, "Ecaz is offered a truce")


@lemma
def lasting_terror_is_revealed(game: Game) -> None:
    """Extortion and Atomics leave their marks once, and only after they are revealed (TER-5, TER-6)."""
    matter = MATTER.of(game.stack)
    revealed = game.intrigue.revealed
    striking = matter.terror if matter.case is Case.STRIKE else None
    is_extorting = matter.case is Case.EXTORTING or striking is Terror.EXTORTION
    claim(striking is None or striking in revealed, "a token strikes face down")
    claim(not (is_extorting and game.intrigue.extortion_due), "Extortion is due twice")
    claim(Terror.EXTORTION in revealed or not (is_extorting or game.intrigue.extortion_due), "Extortion is face down")
    if game.board.irradiated:
        claim(Terror.ATOMICS in revealed and striking is not Terror.ATOMICS, "Atomics has struck, and may again")


@lemma
def a_blow_has_its_victim(game: Game) -> None:
    """Chance picks a leader or a card only where there is one, and Fallout takes one only from a hand too large."""
    matter = MATTER.of(game.stack)
    victim = matter.entrant
    if victim is None:
        return
    if matter.case is Case.BLOW and matter.terror is Terror.ASSASSINATION:
        claim(bool(game.courts[victim].pool), "there is no leader to assassinate")
    if matter.case is Case.BLOW and matter.terror is Terror.SABOTAGE:
        claim(bool(free_cards(game, victim)) and victim not in game.overdrawn, "Sabotage has no card to take")
    if matter.case is Case.FALLOUT:
        claim(len(game.hands[victim]) > limit_of(game, victim), "Fallout takes a card from a hand that fits")


@lemma
def a_sneak_attack_has_room(game: Game) -> None:
    """Its stronghold stays open while Moritani decides (TER-9)."""
    matter = MATTER.of(game.stack)
    if matter.case is Case.BLOW and matter.terror is Terror.SNEAK_ATTACK:
        claim(matter.at not in under_storm(game.board), "forces would sneak into the storm")
        full = full_strongholds(game.board, MORITANI)
        for lair in LAIRS:  # One by one, since a proof then need not follow every territory.
            claim(matter.at is not lair or lair not in full, "forces would sneak into a full stronghold")


@lemma
def grumman_stays_high(game: Game) -> None:
    """Its offer is open only while it is high (HWC-13)."""
    claim(MATTER.of(game.stack).case is not Case.GRUMMAN or grumman_is_high(game), "low Grumman moves a token")


@value
class Debtors:
    left: Factions = NOBODY
    lawful: bool = True


DEBTORS = Summary(Debtors())


@DEBTORS.case
def _extorting(below: Debtors, frame: Extorting) -> Debtors:
    return Debtors(below.left | frame.left, below.lawful and bool(frame.left))


@lemma
def extortion_asks_a_rival(game: Game) -> None:
    """Somebody at the table other than Moritani has yet to answer it (TER-6)."""
    debtors = DEBTORS.of(game.stack)
    claim(debtors.lawful and debtors.left <= game.table.seated.minus(MORITANI), "Extortion asks nobody, or Moritani")


@lemma
def planting_ledger_is_right(game: Game, planting: PlantingLedger) -> None:
    """The phase's placement is done only once its offer has come and gone."""
    if planting.is_done and game.stack:
        claim(Duty.TERROR in BEGUN.of(game.stack), "a placement is done before its time")
        claim(MATTER.of(game.stack).case not in (Case.PLANTING, Case.GRUMMAN), "a placement is done and on offer")


@lemma
def strike_ledger_is_right(game: Game, strikes: StrikeLedger) -> None:
    """The token that is due is the one on the stack, and so is its entrant."""
    matter = MATTER.of(game.stack)
    if is_striking(game):
        claim(strikes.due is not None and strikes.due is matter.terror, "the wrong token is due")
        claim(strikes.entrant is not None and matter.entrant in (None, strikes.entrant), "the wrong faction is struck")
    else:
        claim(strikes.due is None, "a token is due with no frame")


@lemma
def extortion_ledger_is_right(game: Game, extortion: ExtortionLedger) -> None:
    """It is open while its question is on the stack, and nothing is due once the Mentat Pause has come to it."""
    claim(extortion.is_open == (MATTER.of(game.stack).case is Case.EXTORTING), "Extortion is miscounted")
    if game.phase is Phase.MENTAT_PAUSE and Duty.EXTORTION in BEGUN.of(game.stack):
        claim(not game.intrigue.extortion_due, "the Mentat Pause has passed over Extortion")
