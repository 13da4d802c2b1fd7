"""Ambassadors, from the draw to the effect."""

from dune_model.game.components import BENE_GESSERIT, ECAZ, Factions
from dune_model.game.factions.ambassadors import AmbassadorsSpent
from dune_model.game.records.entry import AMBASSADORS_DRAWN
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.ambassadors import EmbassyLedger, MissionLedger, errand_in_hand
from dune_model.invariants.lemmas.duties import BEGUN, Duty
from dune_model.invariants.matters import MATTER, Case
from dune_model.invariants.terms import SPECIFICATION
from dune_model.invariants.tokens import on_the_board
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@lemma
def set_up_draws_five_ambassadors(game: Game) -> None:
    """None is drawn before that chore, and five are after it (AMB-1)."""
    matter = MATTER.of(game.stack)
    is_drawing = matter.case is Case.DRAWING_AMBASSADORS
    claim(not is_drawing or ECAZ in game.table.seated, "Ambassadors are drawn with no Ecaz")
    if game.phase is Phase.SETUP and ECAZ in game.table.seated:
        claim(not on_the_board(game) and not game.intrigue.set_aside, "an Ambassador has served in set-up")
        drawn = game.plots.ambassadors.minus(ECAZ)
        if Duty.FIRST_AMBASSADORS in BEGUN.of(game.stack):
            claim(len(drawn) + (matter.count if is_drawing else 0) == AMBASSADORS_DRAWN, "the first draw is miscounted")
        else:
            claim(not drawn and not is_drawing, "an Ambassador is drawn early")


@value
class Redraws:
    is_due: bool = False
    twice: bool = False


REDRAWS = Summary(Redraws())


@REDRAWS.case
def _spent(below: Redraws, frame: AmbassadorsSpent) -> Redraws:
    return Redraws(True, below.twice or below.is_due)


@lemma
def five_are_spent_before_a_new_draw(game: Game) -> None:
    """A new draw waits on the stack once, and only while all five are set aside (AMB-4)."""
    redraws = REDRAWS.of(game.stack)
    claim(not redraws.twice, "Ambassadors are to be drawn twice")
    if redraws.is_due:
        claim(len(game.intrigue.set_aside) == AMBASSADORS_DRAWN, "Ambassadors are drawn before five have served")
        claim(game.phase in (Phase.SPICE_BLOW, Phase.REVIVAL, Phase.SHIPMENT), "a new draw has outlived its phase")


@lemma
def postings_count_their_ambassadors(game: Game) -> None:
    """The price has risen only for Ambassadors that now stand on the board (AMB-2)."""
    matter = MATTER.of(game.stack)
    if matter.case is Case.POSTING:
        claim(matter.count <= len(on_the_board(game) | game.intrigue.set_aside) + 1, "the price has run ahead")


@lemma
def ambassadors_meet_rivals(game: Game) -> None:
    """One that is met is at its post, the entrant is no friend, and the beneficiary is Ecaz or its ally (AMB-3)."""
    matter = MATTER.of(game.stack)
    ambassador = matter.ambassador
    ally = game.board.ally[ECAZ]
    side = Factions.of(ECAZ) if ally is None else Factions.of(ECAZ, ally)
    if matter.case in (Case.MEETING, Case.MISSION, Case.EXPOSURE):
        claim(ECAZ in game.table.seated and matter.entrant is not ECAZ, "an Ambassador serves no Ecaz, or meets it")
    if matter.case is Case.MEETING and ambassador is not None:
        claim(game.intrigue.posts[ambassador] is not None, "an Ambassador is met away from its post")
        claim(matter.entrant not in side.plus(ambassador), "an Ambassador is met by a friend")
    if matter.case in (Case.MISSION, Case.EXPOSURE):
        claim(matter.beneficiary in side, "an Ambassador serves a stranger")
        claim(ambassador is not BENE_GESSERIT or ambassador in game.intrigue.set_aside, "an Ambassador copies itself")


@lemma
def an_exposed_entrant_has_a_traitor(game: Game) -> None:
    """Chance picks among traitor cards only if there is one (AMB-11)."""
    matter = MATTER.of(game.stack)
    entrant = matter.entrant
    if matter.case is Case.EXPOSURE and entrant is not None:
        claim(bool(game.traitors[entrant]), "there is no traitor to expose")


@lemma
def embassy_ledger_is_right(game: Game, embassy: EmbassyLedger) -> None:
    """The ledger has a price only once the turn's Ambassadors stand, and it is the one on offer."""
    matter = MATTER.of(game.stack)
    if matter.case is Case.POSTING:
        claim(embassy.price == matter.count, "an Ambassador's price is miscounted")
    elif matter.case is Case.EMBASSY or Duty.EMBASSY not in BEGUN.of(game.stack):
        claim(embassy.price == 0, "Ambassadors have a price before they stand")


@lemma
def mission_ledger_is_right(game: Game, missions: MissionLedger) -> None:
    """The effect that is due is the one on the stack."""
    claim(missions.due == errand_in_hand(game), "an Ambassador's effect is miscounted")
