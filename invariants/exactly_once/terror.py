"""Each Terror token is moved by one rule, and strikes once."""

from dune_model.game.alliances import AllianceChanged
from dune_model.game.cards.draws import DrawingCard, Drew
from dune_model.game.components import ECAZ, MORITANI, Faction
from dune_model.game.events import NothingToDraw
from dune_model.game.factions.strikes import TerrorOffer, TerrorRevealed, Truce
from dune_model.game.factions.terror import Extorting, ExtortionReturned, TerrorMoved
from dune_model.game.factions.terror_cards import CardLost, Robbery
from dune_model.game.factions.terror_forces import SneakOffer
from dune_model.game.forces import SentIn
from dune_model.game.leaders import LeaderKilled
from dune_model.game.modules import World
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.entry import MeetsTerror
from dune_model.game.records.entry import Terror
from dune_model.game.roster import STRENGTH
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.ambassadors import swaps_a_card
from dune_model.invariants.exactly_once.spice import monitor, paid_for, paid_to
from dune_model.invariants.matters import MATTER, Case
from dune_model.invariants.terms import free_cards, limit_of, phase_ends, tokens_of, was_cancelled, was_settled
from dune_model.spec import Log, claim, known, state


@state
class PlantingLedger:
    #: Moritani has had this phase's one placement.
    is_done: bool = False

    @classmethod
    def at(cls, game: Game) -> "PlantingLedger":
        """A save does not record it."""
        return cls()


def grumman_is_high(game: Game) -> bool:
    return World.GRUMMAN in game.board.worlds and game.board.armies[MORITANI].reserves.size() >= 8


def makes_a_truce(before: Game, log: Log) -> bool:
    return before.stack.top_is(Truce) and any(change.formed for change in log.of(AllianceChanged))


@monitor
def terror_planted_once(before: Game, after: Game, log: Log, ledger: PlantingLedger) -> None:
    """A token moves once in a Mentat Pause, once for high Grumman's 4 spice, or home for an alliance (TER-1)."""
    is_planting = was_settled(log, Use.CANCEL_TERROR)
    is_grummans = paid_for(log, Charge.GRUMMAN) > 0
    if is_planting or is_grummans or was_cancelled(log, Use.CANCEL_TERROR):
        claim(not ledger.is_done, "Moritani placed Terror twice in one phase")
        claim(before.phase is (Phase.COLLECTION if is_grummans else Phase.MENTAT_PAUSE), "Terror came out of season")
        ledger.is_done = True
    if is_grummans:
        claim(grumman_is_high(before) and paid_to(log, MORITANI, Charge.GRUMMAN) == 4, "Grumman paid wrongly")
    if makes_a_truce(before, log):
        claim(after.board.ally[MORITANI] is not ECAZ, "Moritani made a truce with Ecaz")
    moves = 0
    for moved in log.of(TerrorMoved):
        moves += 1
        to = moved.to
        if to is not None:
            claim((before.intrigue.terror[to] > 0) == is_grummans, "only Grumman stacks Terror tokens, and it must")
    claim(moves == int(is_planting or is_grummans or makes_a_truce(before, log)), "Terror moved without cause")
    shown = sum(1 for _ in log.of(TerrorRevealed))
    changed = sum(1 for terror in Terror if after.plots.lairs[terror] is not before.plots.lairs[terror])
    claim(changed == moves + shown, "a Terror token moved unannounced")
    if phase_ends(before, after):
        ledger.is_done = False


def is_striking(game: Game) -> bool:
    """Whether a revealed token's effect is still to come."""
    return MATTER.of(game.stack).case in (Case.STRIKE, Case.BLOW)


@state
class StrikeLedger:
    due: Terror | None = None
    entrant: Faction | None = None

    @classmethod
    def at(cls, game: Game) -> "StrikeLedger":
        matter = MATTER.of(game.stack)
        # A Sneak Attack no longer says who set it off.
        return cls(matter.terror, matter.entrant or MORITANI) if is_striking(game) else cls()


def strike(ledger: StrikeLedger, terror: Terror) -> Faction:
    """It gives the entrant."""
    claim(ledger.due is terror, "a Terror token struck twice, or without being revealed")
    entrant = known(ledger.entrant)
    ledger.due = None
    ledger.entrant = None
    return entrant


def check_offer(game: Game, offer: TerrorOffer) -> None:
    """TER-2, HWC-13."""
    entrant = offer.entrant
    claim(offer.at in tokens_of(game, entrant), "nobody met the token")
    claim(entrant not in (MORITANI, game.board.ally[MORITANI]), "Terror threatens Moritani's own side")
    occupier = game.board.occupier[World.GRUMMAN]
    claim(occupier is None or occupier not in (entrant, game.board.ally[entrant]), "Grumman's occupier met Terror")
    claim(offer.count >= 3 or grumman_is_high(game) or World.GRUMMAN not in game.board.worlds, "too few have entered")


def steals_a_card(before: Game, after: Game) -> bool:
    return before.stack.top_is(Robbery) and after.stack.top_is(DrawingCard)


def count_loot(before: Game, log: Log, ledger: StrikeLedger) -> None:
    for paid in log.of(Paid):
        if paid.charge is Charge.ASSASSINATION:
            victim = strike(ledger, Terror.ASSASSINATION)
            dead = sum(1 for death in log.of(LeaderKilled) if death.leader in before.courts[victim].pool)
            bounty = sum(STRENGTH[death.leader] for death in log.of(LeaderKilled))
            claim(dead == 1 and paid.amount == bounty and paid.payee is MORITANI, "an assassin's bounty is wrong")
        elif paid.charge is Charge.ROBBERY:
            victim = strike(ledger, Terror.ROBBERY)
            half = before.spice[victim] - before.spice[victim] // 2
            claim(paid == Paid(victim, MORITANI, half, Charge.ROBBERY), "Robbery did not take half, rounded up")


@monitor
def terror_strikes_once(before: Game, after: Game, log: Log, ledger: StrikeLedger) -> None:
    """A revealed token has its own effect once, on the entrant (TER-2 to TER-9)."""
    if after.stack.top_is(TerrorOffer) and before.stack.top_is(MeetsTerror):
        check_offer(after, after.stack.top(TerrorOffer))
    for shown in log.of(TerrorRevealed):
        claim(before.plots.lairs[shown.terror] is shown.at, "a token was revealed where it did not lie")
        claim(ledger.due is None, "a token was revealed in the middle of another")
        ledger.due = shown.terror
        ledger.entrant = shown.entrant
    count_loot(before, log, ledger)
    if steals_a_card(before, after):
        strike(ledger, Terror.ROBBERY)
    if after.intrigue.extortion_due and not before.intrigue.extortion_due:
        strike(ledger, Terror.EXTORTION)
    if after.board.irradiated != before.board.irradiated:
        strike(ledger, Terror.ATOMICS)
        for faction in after.table.seated:
            claim(not tokens_of(after, faction) & after.board.irradiated, "forces survived Atomics")
    for lost in log.of(CardLost):
        if len(before.hands[lost.by]) <= limit_of(before, lost.by):
            claim(strike(ledger, Terror.SABOTAGE) is lost.by, "Sabotage struck another faction")
    for sent in log.of(SentIn):
        if before.stack.top_is(SneakOffer) and sent.by is MORITANI:
            strike(ledger, Terror.SNEAK_ATTACK)
            claim(sent.group.size() <= 5, "more than 5 sneaked in")
    due = ledger.due
    if due is not None and not is_striking(after):
        entrant = strike(ledger, due)
        is_idle = (due is Terror.ASSASSINATION and not after.courts[entrant].pool) or (
            due is Terror.SABOTAGE and not free_cards(after, entrant)
        )
        claim(is_idle or due is Terror.SNEAK_ATTACK, "a revealed token never struck")


@state
class ExtortionLedger:
    is_open: bool = False

    @classmethod
    def at(cls, game: Game) -> "ExtortionLedger":
        return cls(any(isinstance(frame, Extorting) for frame in game.stack.items))


@monitor
def extortion_paid_once(before: Game, after: Game, log: Log, ledger: ExtortionLedger) -> None:
    """Its 5 spice come in the Mentat Pause. Then one faction pays 3, or the token goes back (TER-6)."""
    is_collected = before.intrigue.extortion_due and not after.intrigue.extortion_due
    claim(paid_to(log, MORITANI, Charge.EXTORTION) == 5 * int(is_collected), "Extortion did not bring 5, once")
    claim(not is_collected or before.phase is Phase.MENTAT_PAUSE, "Extortion was collected early")
    ledger.is_open = ledger.is_open or is_collected
    protection = paid_for(log, Charge.PROTECTION)
    is_returned = any(True for _ in log.of(ExtortionReturned))
    if protection > 0 or is_returned:
        claim(ledger.is_open, "Extortion was settled twice")
        claim(paid_to(log, MORITANI, Charge.PROTECTION) == (0 if is_returned else 3), "protection did not cost 3")
        ledger.is_open = False
    back = before.intrigue.revealed - after.intrigue.revealed
    claim(len(back) == int(is_returned) and not back.minus(Terror.EXTORTION), "a revealed token came back")
    if before.phase is Phase.MENTAT_PAUSE and phase_ends(before, after):
        claim(not ledger.is_open and not after.intrigue.extortion_due, "Extortion was never settled")


@state
class DrawLedger:
    is_due: bool = False

    @classmethod
    def at(cls, game: Game) -> "DrawLedger":
        is_drawing = any(isinstance(frame, DrawingCard) for frame in game.stack.items)
        return cls(is_drawing and game.phase not in (Phase.SETUP, Phase.BIDDING))


@monitor
def tokens_draw_once(before: Game, after: Game, log: Log, ledger: DrawLedger) -> None:
    """Outside Bidding a card is drawn only for Robbery, or for the Ixians' or Richese's Ambassador, and once."""
    if before.phase not in (Phase.SETUP, Phase.BIDDING):
        draws = sum(1 for _ in log.of(Drew)) + sum(1 for _ in log.of(NothingToDraw))
        claim(draws <= int(ledger.is_due), "a card was drawn that no token owed")
        ledger.is_due = ledger.is_due and draws == 0
        if steals_a_card(before, after) or swaps_a_card(before, log) or paid_for(log, Charge.AMBASSADOR_CARD) > 0:
            claim(not ledger.is_due, "a token's card never came")
            ledger.is_due = True
        claim(not (ledger.is_due and phase_ends(before, after)), "a token's card never came")
