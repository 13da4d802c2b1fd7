"""What Ambassadors and Terror tokens offer, and to whom, from their placing to their effect."""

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
    MORITANI,
    RICHESE,
    TLEILAXU,
    Faction,
    Factions,
)
from dune_model.game.factions.ambassador_looks import Exposing
from dune_model.game.factions.ambassadors import (
    AmbassadorPosted,
    AmbassadorsSpent,
    DrawingAmbassadors,
    Embassy,
    EmbassyOffer,
    Posting,
)
from dune_model.game.factions.benefits import Benefit
from dune_model.game.factions.missions import AmbassadorOffer, AmbassadorTriggered, Copying, Mission
from dune_model.game.factions.proposals import EcazsBenefit, EcazsProposal, Proposal, can_leave_ally, duke_can_be_had
from dune_model.game.factions.strikes import Strike, TerrorOffer, TerrorRevealed, Truce, TruceDeclared
from dune_model.game.factions.terror import Extorting, GrummanOffer, PlantingOffer
from dune_model.game.factions.terror_cards import Fallout, LosingCard, RobberDiscards, Robbery, SlipFailed, SlipOffer
from dune_model.game.factions.terror_forces import Stalking
from dune_model.game.forces import SentIn, full_strongholds
from dune_model.game.geography import AROUND, MOBILE_STRONGHOLD, STRONGHOLDS
from dune_model.game.hands import has_spare_room
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import World
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.collection import Collecting
from dune_model.game.phases.mentat_pause import Errand, Scheming
from dune_model.game.phases.turn import Closing
from dune_model.game.records.entry import Terror, Terrors
from dune_model.game.roster import DUKE_VIDAL
from dune_model.game.state import Game, Phase, in_storm_order
from dune_model.game.uses import Use
from dune_model.invariants.steps.board_terms import is_stormbound, opened
from dune_model.invariants.steps.terms import is_offered, monitor
from dune_model.invariants.terms import free_cards, limit_of, was_cancelled, was_settled
from dune_model.spec import Log, claim

#: AMB-5 to AMB-15: those whose effect is the beneficiary's to choose.
WITH_A_CHOICE = Factions.of(ECAZ, CHOAM, FREMEN, IXIANS, RICHESE, GUILD, TLEILAXU)


def can_post(game: Game) -> bool:
    """AMB-2. Ecaz has its own Ambassador and the five that it drew."""
    free = STRONGHOLDS - game.intrigue.embassies()
    if game.board.mobile_stronghold is None:
        free = free.minus(MOBILE_STRONGHOLD)
    has_token = len(game.intrigue.posted() | game.intrigue.set_aside) < 6
    return ECAZ in game.table.seated and has_token and any(not is_stormbound(game, place) for place in free)


def check_trigger(before: Game, after: Game, triggered: AmbassadorTriggered) -> None:
    """AMB-3 to AMB-5."""
    token = triggered.ambassador
    claim(after.stack.top_is(Mission), "a triggered Ambassador has no effect")
    mission = after.stack.top(Mission)
    claim(mission.ambassador is token and mission.beneficiary is triggered.beneficiary, "the wrong effect follows")
    claim(mission.entrant is before.stack.top(AmbassadorOffer).entrant, "an Ambassador met another faction")
    claim(token in (after.plots.ambassadors if token is ECAZ else after.intrigue.set_aside), "an Ambassador is lost")
    is_fifth = token is not ECAZ and len(after.intrigue.set_aside) == 5
    claim(opened(before, after) == int(is_fifth), "Ecaz draws again after the fifth Ambassador, and only then")


def check_glimpse(after: Game, by: Faction, entrant: Faction) -> None:
    claim(after.intrigue.informed is by and after.plots.glimpse.of is entrant, "the wrong faction looks, or is seen")


def check_mission(before: Game, after: Game) -> None:
    """AMB-5 to AMB-15."""
    mission = before.stack.top(Mission)
    token = mission.ambassador
    by = mission.beneficiary
    entrant = mission.entrant
    has_traitor = token is HARKONNEN and bool(before.traitors[entrant])
    goes_on = token in WITH_A_CHOICE or token is BENE_GESSERIT or has_traitor
    claim(opened(before, after) == int(goes_on) - 1, "an Ambassador's choice is lost, or not owed")
    if token in WITH_A_CHOICE:
        claim(after.stack.top(Benefit).ambassador() is token, "an Ambassador offers the wrong benefit")
        claim(after.stack.top(Benefit).beneficiary is by, "an Ambassador's benefit goes to the wrong faction")
        claim(token is not ECAZ or after.stack.top(EcazsBenefit).entrant is entrant, "Ecaz courts the wrong faction")
    elif token is BENE_GESSERIT:
        copying = after.stack.top(Copying)
        claim(copying.holder is ECAZ and copying.beneficiary is by and copying.entrant is entrant, "the wrong copy")
    elif has_traitor:
        exposing = after.stack.top(Exposing)
        claim(exposing.beneficiary is by and exposing.entrant is entrant, "the wrong faction's traitor is shown")
    elif token is not EMPEROR:
        check_glimpse(after, by, entrant)
        claim(token is not ATREIDES or after.plots.glimpse.cards == before.hands[entrant], "the wrong hand is shown")


def check_ecazs_choice(before: Game, after: Game) -> None:
    """AMB-5, HWC-12."""
    benefit = before.stack.top(EcazsBenefit)
    is_free = DUKE_VIDAL not in before.board.fallen and not before.board.duke_is_captive
    is_at_hand = is_free and before.board.occupier[World.ECAZ] is None
    if after.stack.top_is(EcazsProposal):
        are_single = before.board.ally[ECAZ] is None and before.board.ally[benefit.entrant] is None
        claim(are_single and not benefit.was_refused, "Ecaz may not propose an alliance")
        claim(is_at_hand or not after.stack.top(EcazsProposal).lends_duke, "Ecaz offers a Duke that it cannot have")
    elif opened(before, after) < 0 and bool(benefit.waits_for(before)):
        claim(is_at_hand and before.board.duke is not benefit.beneficiary, "Duke Vidal was not to be had")
        claim(after.board.duke is benefit.beneficiary, "Duke Vidal did not come")


def check_proposal(before: Game, after: Game, log: Log) -> None:
    """AMB-5, MOR-3."""
    entrant = before.stack.top(Proposal).entrant
    if entrant in before.stack.top(Proposal).passed:
        if before.stack.top_is(Truce):
            claim(any(one.entrant is entrant for one in log.of(TerrorRevealed)), "a refused truce revealed no token")
        else:
            claim(after.stack.top_is(EcazsBenefit), "a refusal cost Ecaz its other choice")
            claim(after.stack.top(EcazsBenefit).beneficiary is ECAZ, "a refusal passed Ecaz's choice on")
    elif opened(before, after) < 0:
        claim(after.board.ally[entrant] is before.stack.top(Proposal).suitor, "an accepted alliance was not made")
        claim(can_leave_ally(before, entrant), "a faction left the ally that its promise needs")
        if before.stack.top_is(Truce):
            claim(before.stack.top(Truce).terror in after.plots.terrors, "a truce left its token on the board")
        elif before.stack.top(EcazsProposal).lends_duke and duke_can_be_had(before):
            claim(after.board.duke is entrant, "Duke Vidal was promised and not lent")


def check_strike(before: Game, after: Game) -> None:
    """TER-4 to TER-9."""
    strike = before.stack.top(Strike)
    victim = strike.entrant
    follows = opened(before, after) + 1
    if strike.terror is Terror.ASSASSINATION:
        claim(follows == int(bool(before.courts[victim].pool)), "an assassin strikes if a leader lives")
        claim(follows == 0 or after.stack.top(Stalking).entrant is victim, "an assassin stalks the wrong faction")
    elif strike.terror is Terror.ATOMICS:
        claim(AROUND[strike.at] <= after.board.irradiated, "Atomics left no Aftermath")
        claim(follows == 1 + int(before.board.ally[MORITANI] is not None), "Atomics shrink the hands of one side")
    elif strike.terror is Terror.EXTORTION:
        claim(after.intrigue.extortion_due, "Extortion brings nothing")
    elif strike.terror is Terror.ROBBERY:
        claim(follows == 1 and after.stack.top(Robbery).entrant is victim, "the entrant is not robbed")
    elif strike.terror is Terror.SABOTAGE:
        has_card = bool(free_cards(before, victim))
        claim(follows == 1 + int(has_card), "Sabotage takes a card, and lets Moritani give one")
        offer = after.stack.parent(SlipOffer) if has_card else after.stack.top(SlipOffer)
        claim(offer.holder is MORITANI and offer.entrant is victim, "Sabotage's gift is for the wrong faction")
    else:
        is_open = not is_stormbound(before, strike.at) and strike.at not in full_strongholds(before.board, MORITANI)
        claim(follows == int(is_open), "Moritani's Sneak Attack is lost, or not owed")


def check_truce(before: Game, after: Game, log: Log) -> None:
    """MOR-3, KAR-2."""
    entrant = before.stack.top(TruceDeclared).entrant
    if was_settled(log, Use.CANCEL_TRUCE):
        claim(after.stack.top_is(Truce), "a truce stood and was never put")
        claim(after.stack.top(Truce).suitor is MORITANI and after.stack.top(Truce).entrant is entrant, "a stray truce")
    elif was_cancelled(log, Use.CANCEL_TRUCE):
        claim(after.stack.top_is(TerrorOffer) and is_offered(after, MORITANI), "Moritani cannot choose again")
        claim(not after.stack.top(TerrorOffer).may_offer_truce, "a cancelled truce can be offered again")


def check_errand(before: Game, after: Game) -> None:
    """TER-1, TER-6."""
    errand = before.stack.top(Scheming).due.first()
    if errand is Errand.TERROR:
        has_room = bool(STRONGHOLDS.minus(MOBILE_STRONGHOLD) - before.intrigue.terror.held())
        may_plant = has_room and before.intrigue.revealed != Terrors.all()
        claim(after.stack.top_is(PlantingOffer) == may_plant, "Moritani's chance to place Terror is lost, or not owed")
    elif errand is Errand.EXTORTION:
        claim(after.stack.top_is(Extorting) == before.intrigue.extortion_due, "Extortion is put to nobody, or undue")


def check_extortion(before: Game, after: Game, log: Log) -> None:
    """TER-6."""
    asked = before.stack.top(Extorting).left
    rest = asked.minus(in_storm_order(before, asked))
    if opened(before, after) < 0 and not any(paid.charge is Charge.PROTECTION for paid in log.of(Paid)):
        claim(not rest, "a faction lost its chance to buy Extortion off")
        claim(Terror.EXTORTION in after.plots.terrors - after.intrigue.revealed, "unpaid Extortion did not return")


def check_placing(before: Game, after: Game, log: Log) -> None:
    """AMB-1, AMB-2, AMB-4, HWC-13."""
    stack = before.stack
    if stack.top_is(Closing) and stack.top(Closing).tokens_due and before.phase is Phase.REVIVAL:
        claim(after.stack.top_is(EmbassyOffer) == can_post(before), "Ecaz's chance to post is lost, or not owed")
    elif stack.top_is(Embassy) and was_settled(log, Use.CANCEL_AMBASSADORS):
        claim(after.stack.top_is(Posting) and is_offered(after, ECAZ), "Ecaz's Ambassadors stood and never left")
    elif stack.top_is(Posting):
        for posted in log.of(AmbassadorPosted):
            claim(posted.ambassador not in after.plots.ambassadors, "a posted Ambassador is still in the supply")
            claim(after.stack.top_is(Posting) == can_post(after), "Ecaz may post for as long as it can")
    elif stack.top_is(DrawingAmbassadors):
        claim(len(after.plots.ambassadors - before.plots.ambassadors) == 1, "Ecaz did not get the Ambassador it drew")
        claim(after.stack.top_is(DrawingAmbassadors) == (stack.top(DrawingAmbassadors).left > 1), "Ecaz draws five")
    elif stack.top_is(AmbassadorsSpent):
        spent = before.intrigue.set_aside
        claim(not after.intrigue.set_aside and spent.minus(BENE_GESSERIT) <= after.plots.undrawn, "none came back")
        claim(BENE_GESSERIT not in spent - after.intrigue.retired, "Bene Gesserit's Ambassador was not retired")
    elif stack.top_is(Collecting) and not stack.top(Collecting).left:
        may_use = is_high(before.board, World.GRUMMAN) and bool(before.intrigue.terror.held())
        claim(after.stack.top_is(GrummanOffer) == may_use, "Grumman's token is lost, or not owed")
    elif stack.top_is(Scheming):
        check_errand(before, after)
    elif stack.top_is(Extorting):
        check_extortion(before, after, log)


def check_benefit_taken(before: Game, after: Game, log: Log) -> None:
    """A benefit that is not passed up does something (AMB-8, AMB-10, AMB-12 to AMB-15)."""
    by = before.stack.top(Benefit).beneficiary
    token = before.stack.top(Benefit).ambassador()
    if opened(before, after) < 0 and bool(before.stack.top(Benefit).waits_for(before)):
        claim(token not in (IXIANS, RICHESE), "an Ambassador's card was never drawn")
        claim(token is not CHOAM or len(after.hands[by]) < len(before.hands[by]), "CHOAM's Ambassador sold nothing")
        claim(token is not GUILD or any(True for _ in log.of(SentIn)), "the Guild's Ambassador shipped nobody")
        if token is TLEILAXU:
            has_forces = after.board.armies[by].tanks.size() < before.board.armies[by].tanks.size()
            has_leader = after.courts[by].pool != before.courts[by].pool
            is_reborn = before.board.kwisatz_haderach_dead and not after.board.kwisatz_haderach_dead
            claim(has_forces or has_leader or is_reborn, "the Tleilaxu's Ambassador revived nobody")


@monitor
def tokens_run_their_course(before: Game, after: Game, log: Log) -> None:
    """Ambassadors and Terror tokens are placed, answered and carried out by those entitled to (ECA-1, MOR-2)."""
    if ECAZ not in before.table.seated and MORITANI not in before.table.seated:
        return
    stack = before.stack
    check_placing(before, after, log)
    for triggered in log.of(AmbassadorTriggered):
        check_trigger(before, after, triggered)
    if stack.top_is(Mission):
        check_mission(before, after)
    elif stack.top_is(Exposing):
        check_glimpse(after, stack.top(Exposing).beneficiary, stack.top(Exposing).entrant)
    elif stack.top_is(EcazsBenefit):
        check_ecazs_choice(before, after)
    elif stack.top_is(Benefit):
        check_benefit_taken(before, after, log)
    elif stack.top_is(Proposal):
        check_proposal(before, after, log)
    elif stack.top_is(TerrorOffer) and after.stack.top_is(TruceDeclared):
        claim(stack.top(TerrorOffer).may_offer_truce, "Moritani may not offer this truce")
        claim(can_leave_ally(before, MORITANI), "Moritani would leave the ally that its promise needs")
    elif stack.top_is(TruceDeclared):
        check_truce(before, after, log)
    elif stack.top_is(Strike):
        check_strike(before, after)
    elif stack.top_is(Stalking):
        victim = stack.top(Stalking).entrant
        claim(bool(before.courts[victim].pool - after.courts[victim].pool), "an assassin killed none of the entrant's")
    elif stack.top_is(Fallout):
        victim = stack.top(Fallout).victim
        is_over = len(before.hands[victim]) > limit_of(after, victim)
        claim(victim in after.board.smaller_hands, "Atomics did not lower a hand limit")
        claim(opened(before, after) == int(is_over) - 1, "a hand loses a card to Atomics if it is over its limit")
    elif stack.top_is(SlipOffer) and opened(before, after) < 0:
        entrant = stack.top(SlipOffer).entrant
        given = before.hands[MORITANI] - after.hands[MORITANI]
        claim(after.hands[entrant] == before.hands[entrant] | given, "Sabotage's gift went the wrong way")
    elif stack.top_is(LosingCard):
        victim = stack.top(LosingCard).victim
        claim(len(before.hands[victim] - after.hands[victim]) == 1, "Terror's victim did not lose one card")
        claim(victim not in after.overdrawn, "a hand may stay over its limit")
    elif stack.top_is(RobberDiscards):
        claim(MORITANI not in after.overdrawn, "a robber may stay over its limit")
    for paid in log.of(Paid):
        payer = paid.payer
        if paid.charge is Charge.ROBBERY and payer is not None:
            claim(after.pledged[payer] == 0, "a pledge outlasted Robbery")
    for failed in log.of(SlipFailed):
        claim(not has_spare_room(before, failed.taker), "Moritani's card was turned away from a hand with room")
