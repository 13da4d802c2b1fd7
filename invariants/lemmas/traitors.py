"""The traitor cards that a frame is about to move are where it expects them, and none is drawn unowed."""

from dune_model.game.components import ECAZ, MORITANI, NOBODY, TLEILAXU, Factions
from dune_model.game.factions.face_dancers import DANCERS, DancerSwap, DancerSwapOffer, Replacing
from dune_model.game.factions.loyalty import Loyalty
from dune_model.game.factions.traitor_draws import TraitorDraw
from dune_model.game.phases import aftermath
from dune_model.game.phases.mentat_pause import Errand, Scheming, VictoryCheck
from dune_model.game.phases.setup import TRAITORS_DEALT, ChoosingTraitors, Chore, Chores, DealingTraitors, SettingUp
from dune_model.game.roster import LEADERS_OF, Leaders
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.traitor_cards import TraitorLedger
from dune_model.invariants.lemmas.aftermath import TASK
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.CONSERVATION)


@value
class Draws:
    is_open: bool = False
    twice: bool = False


DRAWS = Summary(Draws())


@DRAWS.case
def _draw(below: Draws, frame: TraitorDraw | Loyalty | DealingTraitors) -> Draws:
    return Draws(True, below.twice or below.is_open)


@lemma
def traitors_are_drawn_at_once(game: Game) -> None:
    """Nothing comes between the draws of traitor cards, and the deck has enough for them."""
    stack = game.stack
    draws = DRAWS.of(stack)
    is_on_top = stack.top_is(TraitorDraw) or stack.top_is(Loyalty) or stack.top_is(DealingTraitors)
    claim(not draws.twice and draws.is_open == is_on_top, "a draw is put off")
    if stack.top_is(TraitorDraw):
        claim(stack.top(TraitorDraw).due <= len(game.traitor_deck), "the traitor deck is too small")


@value
class Deal:
    """The traitor cards of set-up (SET-3)."""

    chores: Chores = Chores.none()
    is_under_way: bool = False
    #: Who is still dealt to, or is to choose.
    takers: Factions = NOBODY


DEAL = Summary(Deal())


@DEAL.case
def _setting_up(below: Deal, frame: SettingUp) -> Deal:
    return Deal(frame.due)


@DEAL.case
def _dealing(below: Deal, frame: DealingTraitors) -> Deal:
    return Deal(below.chores, True, frame.left.plus(frame.to))


@DEAL.case
def _choosing(below: Deal, frame: ChoosingTraitors) -> Deal:
    return Deal(below.chores, True, frame.left)


def is_to_come(game: Game, chore: Chore) -> bool:
    """In set-up, if the table calls for it at all."""
    return STAGE.of(game.stack) is Stage.OPENING or chore in DEAL.of(game.stack).chores


def has_loyalty(game: Game) -> bool:
    return game.table.advanced and ECAZ in game.table.seated


def loyalty_is_due(game: Game) -> bool:
    return has_loyalty(game) and (is_to_come(game, Chore.LOYALTY) or game.stack.top_is(Loyalty))


@lemma
def the_loyal_leader_is_drawn_first(game: Game) -> None:
    """Until Ecaz's loyal leader is set aside, no other traitor card leaves the deck (ECA-7)."""
    stack = game.stack
    deal = DEAL.of(stack)
    if stack.top_is(Loyalty):
        claim(has_loyalty(game) and Chore.LOYALTY not in deal.chores, "a second loyal leader is drawn")
        claim(game.phase is Phase.SETUP and stack.parent_is(SettingUp), "a loyal leader is drawn after set-up")
    if game.phase is not Phase.SETUP:
        return
    aside = game.reckoning.traitors_aside
    if loyalty_is_due(game):
        claim(not aside and LEADERS_OF[ECAZ] <= game.traitor_deck, "a card of Ecaz's has left the traitor deck")
        claim(not deal.is_under_way and not stack.top_is(TraitorDraw), "traitors are dealt too soon")
    else:
        claim(len(aside) == int(has_loyalty(game)) and aside <= LEADERS_OF[ECAZ], "the wrong cards are set aside")


@lemma
def face_dancers_are_dealt_last(game: Game) -> None:
    """In set-up Tleilaxu gets three cards, for which the deal leaves enough (TLX-1)."""
    if game.phase is not Phase.SETUP:
        return
    stack = game.stack
    deal = DEAL.of(stack)
    held = game.traitors[TLEILAXU]
    claim(TLEILAXU not in deal.takers, "Tleilaxu is dealt traitors")
    if TLEILAXU not in game.table.seated:
        claim(not held and not stack.top_is(TraitorDraw), "Face Dancers are dealt to nobody")
    elif is_to_come(game, Chore.FACE_DANCERS):
        claim(not held and not stack.top_is(TraitorDraw), "Face Dancers are dealt too soon")
        needed = DANCERS + int(loyalty_is_due(game))
        if is_to_come(game, Chore.TRAITORS):
            needed += TRAITORS_DEALT * (len(game.table.seated) - 1)
        if stack.top_is(DealingTraitors):
            needed += TRAITORS_DEALT * len(stack.top(DealingTraitors).left) + stack.top(DealingTraitors).due
        claim(needed <= len(game.traitor_deck), "the deal leaves too few cards")
    elif stack.top_is(TraitorDraw):
        draw = stack.top(TraitorDraw)
        claim(draw.to is TLEILAXU and len(held) + draw.due == DANCERS, "the wrong Face Dancers are dealt")
    else:
        claim(len(held) == DANCERS, "Face Dancers are missing")


@value
class Swaps:
    is_open: bool = False
    lawful: bool = True
    leaders: Leaders = Leaders.none()


SWAPS = Summary(Swaps())


@SWAPS.case
def _offered(below: Swaps, frame: DancerSwapOffer) -> Swaps:
    return Swaps(True, below == Swaps() and frame.holder is TLEILAXU)


@SWAPS.case
def _declared(below: Swaps, frame: DancerSwap) -> Swaps:
    return Swaps(True, below == Swaps(), Leaders.of(frame.leader))


@lemma
def a_swapped_dancer_is_held(game: Game) -> None:
    """Tleilaxu swaps one card at a time, in the Mentat Pause, and holds it until then (TLX-3)."""
    swaps = SWAPS.of(game.stack)
    claim(swaps.lawful and swaps.leaders <= game.traitors[TLEILAXU], "a Face Dancer is swapped twice, or by another")
    claim(not swaps.is_open or STAGE.of(game.stack) is Stage.MENTAT_PAUSE, "a Face Dancer is swapped out of turn")


#: Whether the Mentat Pause is past the errand that replaces a spent traitor.
SPENT_ARE_REPLACED = Summary(False)


@SPENT_ARE_REPLACED.case
def _scheming(below: bool, frame: Scheming) -> bool:
    return Errand.SPENT_TRAITOR not in frame.due


@SPENT_ARE_REPLACED.case
def _schemed(below: bool, frame: VictoryCheck) -> bool:
    return True


@lemma
def a_spent_traitor_is_held(game: Game) -> None:
    """Moritani holds the card that it has assassinated with until the Mentat Pause replaces it (MOR-5)."""
    spent = game.reckoning.traitors_spent
    claim(spent <= game.traitors[MORITANI], "a spent traitor card is gone")
    if spent:
        claim(MORITANI in game.table.seated and game.phase is not Phase.SETUP, "a traitor card is spent by nobody")
        has_closed = game.phase is Phase.MENTAT_PAUSE and STAGE.of(game.stack) is Stage.CLOSING
        claim(not has_closed and not SPENT_ARE_REPLACED.of(game.stack), "a spent traitor card was never replaced")


@lemma
def moritani_assassinates_once_against_each(game: Game) -> None:
    """So it never has more spent traitor cards than rivals (MOR-5)."""
    reckoning = game.reckoning
    claim(reckoning.assassinated <= game.table.seated.minus(MORITANI), "Moritani has struck at no rival")
    claim(len(reckoning.traitors_spent) <= len(reckoning.assassinated), "too many traitor cards are spent")


PLACES = Summary(Replacing(0, False))


@PLACES.case
def _replacing(below: Replacing, frame: Replacing) -> Replacing:
    return frame


@lemma
def the_third_dancer_brings_new_ones(game: Game) -> None:
    """Three lie face up only while Tleilaxu takes the winner's place (TLX-3)."""
    task = TASK.of(game.stack)
    is_replacing = task.chore is aftermath.Chore.FACE_DANCER and task.has_stood
    claim(len(game.reckoning.dancers_shown) < DANCERS + int(is_replacing), "too many Face Dancers lie face up")


@lemma
def traitor_ledger_is_right(game: Game, traitors: TraitorLedger) -> None:
    """Cards are owed just while they are drawn, and Tleilaxu is offered no more places than the winner had."""
    if game.stack.top_is(TraitorDraw) and game.phase is not Phase.SETUP:
        due = game.stack.top(TraitorDraw).due
        claim(due == min(traitors.draws_due, len(game.traitor_deck)), "the traitor cards that are owed are miscounted")
    else:
        claim(traitors.draws_due == 0, "a traitor card is owed, and not drawn")
    claim(PLACES.of(game.stack).left <= traitors.places, "the winner's places are miscounted")
