"""Each Ambassador is paid for once, and has at most one effect when it is triggered."""

from typing import Annotated

from dune_model.game.alliances import AllianceChanged
from dune_model.game.components import (
    ATREIDES,
    BENE_GESSERIT,
    CHOAM,
    ECAZ,
    EMPEROR,
    FREMEN,
    GUILD,
    HARKONNEN,
    IXIANS,
    RICHESE,
    TLEILAXU,
    WORTHLESS,
    Faction,
    Factions,
)
from dune_model.game.events import Discarded
from dune_model.game.factions.ambassador_cards import IxiansBenefit
from dune_model.game.factions.ambassador_forces import GroupRelocated, GuildsBenefit
from dune_model.game.factions.ambassador_looks import Glimpsed
from dune_model.game.factions.ambassadors import AmbassadorPosted, AmbassadorRecalled, Posting
from dune_model.game.factions.benefits import Benefit
from dune_model.game.factions.missions import AmbassadorCopied, AmbassadorOffer, AmbassadorTriggered
from dune_model.game.factions.proposals import EcazsBenefit, EcazsProposal
from dune_model.game.forces import NoFieldShown, SentIn
from dune_model.game.geography import IN_SECTOR
from dune_model.game.leaders import DukeMoved
from dune_model.game.modules import World
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.entry import MeetsAmbassador
from dune_model.game.state import Game, Phase
from dune_model.game.tanks import ForcesRevived, LeaderRevived, Source
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.spice import monitor, paid_by
from dune_model.invariants.matters import MATTER, Case
from dune_model.invariants.terms import fighters_of, has_free_slot, phase_ends, was_cancelled, was_settled
from dune_model.invariants.tokens import on_the_board
from dune_model.spec import Log, Range, claim, state, value


@state
class EmbassyLedger:
    #: What the next one costs. It is 0 until the ability stands.
    price: Annotated[int, Range(0, 7)] = 0

    @classmethod
    def at(cls, game: Game) -> "EmbassyLedger":
        return cls(next((frame.price for frame in game.stack.items if isinstance(frame, Posting)), 0))


@monitor
def ambassadors_posted_once(before: Game, after: Game, log: Log, ledger: EmbassyLedger) -> None:
    """Ambassadors cost 1, 2 and so on each Revival, and leave their posts only when triggered or hit (AMB-2)."""
    if was_settled(log, Use.CANCEL_AMBASSADORS) or was_cancelled(log, Use.CANCEL_AMBASSADORS):
        claim(ledger.price == 0 and before.phase is Phase.REVIVAL, "Ambassadors were sent twice, or out of season")
        ledger.price = int(was_settled(log, Use.CANCEL_AMBASSADORS))
    owed = 0
    expected = on_the_board(before)
    for posted in log.of(AmbassadorPosted):
        claim(ledger.price > 0 and posted.ambassador in before.plots.ambassadors, "an Ambassador was not to be posted")
        claim(posted.at not in IN_SECTOR[before.board.storm], "an Ambassador went into the storm")
        owed += ledger.price
        ledger.price += 1
        expected = expected.plus(posted.ambassador)
    claim(paid_by(log, ECAZ, Charge.EMBASSY) == owed, "an Ambassador was posted at the wrong price")
    for recalled in log.of(AmbassadorRecalled):
        claim(before.phase in (Phase.STORM, Phase.BATTLE), "an Ambassador went home without a storm or an explosion")
        expected = expected.minus(recalled.ambassador)
    for triggered in log.of(AmbassadorTriggered):
        expected = expected.minus(triggered.ambassador)
    claim(on_the_board(after) == expected, "an Ambassador came or went without cause")
    if phase_ends(before, after):
        ledger.price = 0


@value
class Errand:
    """An Ambassador's effect that is still to come."""

    ambassador: Faction | None = None
    beneficiary: Faction | None = None


def errand_in_hand(game: Game) -> Errand:
    matter = MATTER.of(game.stack)
    return Errand(matter.ambassador, matter.beneficiary) if matter.case in (Case.MISSION, Case.EXPOSURE) else Errand()


@state
class MissionLedger:
    due: Errand = Errand()

    @classmethod
    def at(cls, game: Game) -> "MissionLedger":
        return cls(errand_in_hand(game))


#: The effects that leave the beneficiary no choice.
CERTAIN = Factions.of(ATREIDES, EMPEROR, HARKONNEN)


def serve(ledger: MissionLedger, ambassador: Faction, by: Faction | None) -> None:
    claim(ledger.due == Errand(ambassador, by), "an Ambassador's effect came twice, or to a faction not owed it")
    ledger.due = Errand()


def swaps_a_card(before: Game, log: Log) -> bool:
    return before.stack.top_is(IxiansBenefit) and any(not batch.shown for batch in log.of(Discarded))


def check_trigger(game: Game, trigger: AmbassadorTriggered) -> None:
    """AMB-3, ECA-8."""
    ally = game.board.ally[ECAZ]
    claim(game.intrigue.posts[trigger.ambassador] is not None, "an Ambassador was triggered off the board")
    claim(trigger.entrant not in (ECAZ, ally, trigger.ambassador), "a friend triggered an Ambassador")
    claim(trigger.beneficiary in (ECAZ, ally), "an Ambassador served a stranger")


def count_payments(before: Game, after: Game, log: Log, ledger: MissionLedger) -> None:
    for paid in log.of(Paid):
        payer = paid.payer
        payee = paid.payee
        if paid.charge is Charge.AMBASSADOR_GRANT:
            serve(ledger, EMPEROR, payee)
            claim(paid.amount == 5, "the Emperor's Ambassador did not bring 5")
        elif paid.charge is Charge.AMBASSADOR_CARD and payer is not None:
            serve(ledger, RICHESE, payer)
            claim(paid.amount == 3 and has_free_slot(before, payer), "a card was bought without 3 spice, or room")
        elif paid.charge is Charge.AMBASSADOR_SALE and payee is not None:
            serve(ledger, CHOAM, payee)
            sold = before.hands[payee] - after.hands[payee]
            claim(sold <= after.discard, "a card that was sold is not discarded")
            claim(paid.amount == 3 * len(sold), "CHOAM's Ambassador did not pay 3 a card")
            is_high = World.TUPILE in before.board.worlds and before.board.armies[CHOAM].reserves.size() >= 11
            claim(not (payee is CHOAM and is_high and sold & WORTHLESS), "high Tupile sold a Worthless card")


def count_forces(before: Game, log: Log, ledger: MissionLedger) -> None:
    for relocated in log.of(GroupRelocated):
        serve(ledger, FREMEN, relocated.by)
    for sent in log.of(SentIn):
        if before.stack.top_is(GuildsBenefit) and not any(True for _ in log.of(NoFieldShown)):
            serve(ledger, GUILD, sent.by)
            claim(sent.group.size() <= 4, "the Guild's Ambassador shipped more than 4")
    for revived in log.of(ForcesRevived):
        if revived.source is Source.AMBASSADOR:
            serve(ledger, TLEILAXU, revived.by)
            claim(revived.group.size() <= 4, "the Tleilaxu's Ambassador revived more than 4")
    for ghola in log.of(LeaderRevived):
        if ghola.source is Source.AMBASSADOR:
            serve(ledger, TLEILAXU, ghola.by)


@monitor
def ambassador_serves_once(before: Game, after: Game, log: Log, ledger: MissionLedger) -> None:
    """A triggered Ambassador has its own effect, at most once, for Ecaz or its ally (AMB-3 to AMB-15)."""
    if after.stack.top_is(AmbassadorOffer) and before.stack.top_is(MeetsAmbassador):
        offer = after.stack.top(AmbassadorOffer)
        claim(after.intrigue.posts[offer.ambassador] in fighters_of(after, offer.entrant), "nobody met the Ambassador")
    for trigger in log.of(AmbassadorTriggered):
        check_trigger(before, trigger)
        claim(ledger.due.ambassador is None, "an Ambassador was triggered in the middle of another")
        ledger.due = Errand(trigger.ambassador, trigger.beneficiary)
    for copied in log.of(AmbassadorCopied):
        claim(ledger.due.ambassador is BENE_GESSERIT, "an Ambassador was copied without Bene Gesserit's")
        claim(copied.ambassador in before.plots.undrawn, "a drawn Ambassador was copied")
        ledger.due = Errand(copied.ambassador, ledger.due.beneficiary)
    for look in log.of(Glimpsed):
        serve(ledger, HARKONNEN if ledger.due.ambassador is HARKONNEN else ATREIDES, look.by)
    count_payments(before, after, log, ledger)
    count_forces(before, log, ledger)
    if swaps_a_card(before, log):
        serve(ledger, IXIANS, before.stack.top(Benefit).beneficiary)
    if before.stack.top_is(EcazsBenefit) and any(True for _ in log.of(DukeMoved)):
        serve(ledger, ECAZ, after.board.duke)
    if before.stack.top_is(EcazsProposal) and any(True for _ in log.of(AllianceChanged)):
        serve(ledger, ECAZ, ECAZ)
    if ledger.due.ambassador is not None and errand_in_hand(after).ambassador is None:
        claim(ledger.due.ambassador not in CERTAIN, "an Ambassador never had its effect")
        ledger.due = Errand()
