"""The steps of set-up, Charity, Bidding, Revival, the market, Collection and the Mentat Pause."""

from dune_model.game.cards.amal import AmalWindow
from dune_model.game.cards.gamont import GamontOffer
from dune_model.game.components import (
    BENE_GESSERIT,
    CHOAM,
    ECAZ,
    FREMEN,
    HARKONNEN,
    IXIANS,
    MORITANI,
    TLEILAXU,
    Card,
    Faction,
    Factions,
)
from dune_model.game.factions.ambassadors import DrawingAmbassadors, EmbassyOffer, may_post
from dune_model.game.factions.duke import AssigningDuke, moritanis_battles
from dune_model.game.factions.face_dancers import DancerSwapOffer
from dune_model.game.factions.inflation import InflationOffer
from dune_model.game.factions.ixian_deal import Sifting
from dune_model.game.factions.loyalty import Loyalty
from dune_model.game.factions.terror import Extorting, GrummanOffer, PlantingOffer, vacant_lairs
from dune_model.game.factions.traitor_draws import TraitorDraw
from dune_model.game.geography import AROUND, POLAR_SINK
from dune_model.game.leaders import duke_is_free
from dune_model.game.modules import PLACE_OF, World
from dune_model.game.payments import Charge
from dune_model.game.phases.charity import Claiming
from dune_model.game.phases.collection import Collecting, Gathering, SharedIncome, Splitting, Tribute
from dune_model.game.phases.hand_limits import LimitsFall, Shedding
from dune_model.game.phases.market import Market
from dune_model.game.phases.mentat_pause import Errand, Errands, MentatPause, Scheming, VictoryCheck
from dune_model.game.phases.setup import (
    Chore,
    Chores,
    DealingTraitors,
    PlacingAdvisor,
    PlacingForces,
    Predicting,
    SettingUp,
)
from dune_model.game.phases.turn import Closing, Opening, PhaseEnds, PhaseOpens
from dune_model.game.records.economy import Inflation
from dune_model.game.records.entry import Terrors
from dune_model.game.state import Game, Phase, in_storm_order
from dune_model.game.uses import Use
from dune_model.game.victory import Way, victory_on_the_board
from dune_model.invariants.exactly_once.market import kaitain_is_high
from dune_model.invariants.exactly_once.spice import paid_for, paid_to
from dune_model.invariants.steps import economy_auctions, economy_cards, economy_revival
from dune_model.invariants.steps.economy_terms import home_is_high, occupiers_of, was_concluded
from dune_model.invariants.steps.terms import choam_might_play, is_declared, is_offered
from dune_model.invariants.terms import SPECIFICATION, limit_of, phase_ends, tokens_of, was_cancelled
from dune_model.spec import Family, Log, claim, known

#: Importing these adds their claims to the specification.
CLAIMS = (economy_auctions, economy_cards, economy_revival)


def check_chores(before: Game, due: Chores) -> None:
    seated = before.table.seated
    advanced = before.table.advanced
    claim(Chore.TRAITORS in due and Chore.CARDS in due, "set-up deals no traitors, or no cards")
    claim((Chore.PREDICTION in due) == (BENE_GESSERIT in seated), "the prediction is not Bene Gesserit's")
    claim((Chore.ADVISOR in due) == (advanced and BENE_GESSERIT in seated), "the first advisor is not as printed")
    claim((Chore.LOYALTY in due) == (advanced and ECAZ in seated), "Loyalty is not as printed")
    claim((Chore.AMBASSADORS in due) == (ECAZ in seated), "the Ambassadors are not Ecaz's")
    claim((Chore.SECOND_CARD in due) == (IXIANS in seated and HARKONNEN in seated), "the second card is misdealt")


def is_placing(game: Game, owner: Faction) -> bool:
    return game.stack.top_is(PlacingForces) and game.stack.top(PlacingForces).owner is owner


def check_chore(after: Game, chore: Chore) -> None:
    if chore is Chore.PREDICTION:
        claim(after.stack.top_is(Predicting), "Bene Gesserit was not asked for its prediction")
    elif chore is Chore.LOYALTY:
        claim(after.stack.top_is(Loyalty), "no loyal leader was set aside")
    elif chore is Chore.FREMEN_FORCES:
        claim(is_placing(after, FREMEN), "Fremen were not asked where they start")
    elif chore is Chore.ECAZ_FORCES:
        claim(is_placing(after, ECAZ), "Ecaz was not asked where it starts")
    elif chore is Chore.MORITANI_FORCES:
        claim(is_placing(after, MORITANI), "Moritani was not asked where it starts")
    elif chore is Chore.ADVISOR:
        claim(after.stack.top_is(PlacingAdvisor), "Bene Gesserit was not asked where it starts")
    elif chore is Chore.AMBASSADORS:
        claim(after.stack.top_is(DrawingAmbassadors), "Ecaz drew no Ambassadors")
    elif chore is Chore.CARDS:
        claim(after.stack.top_is(Sifting) == (IXIANS in after.table.seated), "the first deal is not the Ixians'")


@SPECIFICATION.monitor(Family.RULE)
def set_up_asks_everybody(before: Game, after: Game) -> None:
    """Each faction gets the choices that its sheet gives it before play (SET-2, SET-3, SET-4, SET-5, BEN-5)."""
    if before.phase is not Phase.SETUP:
        return
    seated = before.table.seated
    if before.stack.top_is(PhaseOpens):
        claim(after.stack.top_is(SettingUp), "set-up never began")
        check_chores(before, after.stack.top(SettingUp).due)
    elif before.stack.top_is(SettingUp) and before.stack.top(SettingUp).due:
        check_chore(after, before.stack.top(SettingUp).due.first())
    elif before.stack.top_is(Predicting):
        claim(after.prediction.faction in seated.minus(BENE_GESSERIT), "the prediction names no rival")
    elif before.stack.top_is(DealingTraitors) and not after.stack.top_is(DealingTraitors):
        claim(all(len(after.traitors[one]) == 4 for one in seated.minus(TLEILAXU)), "four traitors were not dealt")
    elif before.stack.top_is(PlacingAdvisor):
        for at in tokens_of(after, BENE_GESSERIT) - tokens_of(before, BENE_GESSERIT):
            has_company = any(bool(tokens_of(after, one) & AROUND[at]) for one in seated.minus(BENE_GESSERIT))
            is_advisor = has_company and at is not POLAR_SINK
            claim((at in after.board.advising) == is_advisor, "the first advisor shows the wrong side")


def check_opening(before: Game, after: Game) -> None:
    """HWC-10, SPC-7."""
    if before.stack.top_is(Opening) and not before.stack.top(Opening).limits_due:
        is_open = after.stack.top_is(AmalWindow) and not after.stack.top(AmalWindow).passed
        claim(is_open == (Card.IX_AMAL in before.table.cards), "Amal's moment does not follow the deck")
        return
    losers = before.board.larger_hands - occupiers_of(before, World.TUPILE)
    claim(after.stack.top_is(Shedding) == bool(losers), "a hand that has left Tupile was not looked at")
    if losers:
        claim(after.stack.top(Shedding).holder is in_storm_order(before, losers), "hands shrink out of order")


def check_shedding(before: Game, after: Game) -> None:
    holder = before.stack.top(Shedding).holder
    kept = min(len(before.hands[holder]), limit_of(before, holder) - 1)
    claim(after.board.larger_hands == before.board.larger_hands.minus(holder), "the wrong hand limit fell")
    claim(len(after.hands[holder]) == kept, "a hand was not cut to just its limit")


def check_charity(before: Game, after: Game, log: Log) -> None:
    """CHA-2: CHOAM's income, then Bene Gesserit's, then the claims. Inflation can cancel all three (CHO-2)."""
    opens = before.stack.top_is(PhaseOpens)
    if opens and before.commerce.inflation is Inflation.CANCEL:
        claim(after.stack.top_is(PhaseEnds), "Inflation did not cancel Charity")
    elif opens and CHOAM in before.table.seated:
        claim(is_declared(after, CHOAM, Use.CANCEL_CHARITY_INCOME), "CHOAM's income was not declared")
    elif opens or was_concluded(log, Use.CANCEL_CHARITY_INCOME):
        if before.table.advanced and BENE_GESSERIT in before.table.seated:
            claim(is_declared(after, BENE_GESSERIT, Use.CANCEL_CHARITY), "Bene Gesserit's charity was not declared")
        else:
            claim(after.stack.top_is(Claiming), "nobody was asked about charity")
    if was_cancelled(log, Use.CANCEL_CHARITY_INCOME):
        claim(Use.CANCEL_CHARITY_INCOME in after.denied, "CHOAM pays for charity without its income")


def check_duke(before: Game, after: Game) -> None:
    """DUK-3, HWC-12."""
    holder = before.board.duke
    occupiers = occupiers_of(before, World.ECAZ)
    is_free = duke_is_free(before)
    if before.phase is Phase.MENTAT_PAUSE:
        stays = not is_free or holder in occupiers.plus(ECAZ)
        claim(after.board.duke is (holder if stays else None), "Duke Vidal's service did not end with the turn")
        return
    is_earned = is_free and not occupiers and holder is not MORITANI and len(moritanis_battles(before)) >= 2
    claim(is_declared(after, MORITANI, Use.CANCEL_DUKE) == is_earned, "Moritani's claim to Duke Vidal was misjudged")
    claim(after.stack.top_is(AssigningDuke) == (is_free and len(occupiers) == 2), "Duke Vidal was not assigned")
    if is_free and len(occupiers) == 1:
        claim(after.board.duke in occupiers, "Duke Vidal did not go to the occupier of Ecaz")


def market_is_due(game: Game) -> bool:
    """CHO-4, HWC-15."""
    return CHOAM in game.table.seated or (game.phase is Phase.BIDDING and kaitain_is_high(game))


def check_closing(before: Game, after: Game) -> None:
    closing = before.stack.top(Closing)
    if closing.tokens_due and before.phase is Phase.REVIVAL:  # AMB-2
        is_open = after.stack.top_is(EmbassyOffer) and is_offered(after, ECAZ)
        claim(is_open == may_post(before), "Ecaz's chance to send Ambassadors was misjudged")
    elif closing.tokens_due:
        check_duke(before, after)
    elif closing.market_due:
        is_open = after.stack.top_is(Market) and not after.stack.top(Market).trade_offered
        claim(is_open == market_is_due(before), "the market does not follow its owners")


def check_phase_end(before: Game, after: Game) -> None:
    """GEN-1, GEN-6, HOM-7."""
    if before.phase not in (Phase.SETUP, Phase.MENTAT_PAUSE) and market_is_due(before):
        claim(before.stack.top_is(Closing), "a phase ended without its market")
    ends_turn = before.phase is Phase.MENTAT_PAUSE
    claim(after.turn == before.turn + int(ends_turn), "turns are miscounted")
    is_last = before.phase is before.table.until and before.turn >= before.table.until_turn
    claim(after.paused == is_last, "a scenario did not pause where it says")
    if ends_turn:
        for world in after.board.worlds:
            occupier = after.board.occupier[world]
            if occupier is not None:
                claim(PLACE_OF[world] in tokens_of(after, occupier), "a homeworld stays occupied with no forces on it")


def check_mentat_pause(before: Game, after: Game, log: Log) -> None:
    """BRI-2, CHO-2, MEN-1."""
    seated = before.table.seated
    for faction in seated:
        is_paid = paid_to(log, faction, Charge.ESCROW) == before.board.escrow[faction]
        claim(is_paid and after.board.escrow[faction] == 0, "bribes were not collected once")
    side = before.commerce.inflation
    claim(side is None or after.commerce.inflation is not side, "Inflation did not turn")
    due = after.stack.top(Scheming).due if after.stack.top_is(Scheming) else Errands.none()
    owed = Errands.of(Errand.DANCER_SWAP) if TLEILAXU in seated else Errands.none()
    if CHOAM in seated:
        owed |= Errands.of(Errand.GAMONT, Errand.INFLATION, Errand.MARKET)
    if MORITANI in seated:
        owed |= Errands.of(Errand.EXTORTION, Errand.SPENT_TRAITOR, Errand.TERROR)
    claim(due == owed, "a faction has lost its part in the Mentat Pause")


def check_errand(before: Game, after: Game, errand: Errand) -> None:
    if errand is Errand.EXTORTION:  # TER-6
        claim(after.stack.top_is(Extorting) == before.intrigue.extortion_due, "Extortion was not settled when due")
        claim(not after.intrigue.extortion_due, "Extortion will be collected twice")
    elif errand is Errand.SPENT_TRAITOR:  # MOR-5
        spent = before.reckoning.traitors_spent
        claim(not (after.traitors[MORITANI] | after.reckoning.traitors_spent) & spent, "a spent traitor was kept")
        is_owed = bool(spent) and bool(before.traitor_deck)
        claim(after.stack.top_is(TraitorDraw) == is_owed, "a spent traitor was not replaced")
    elif errand is Errand.GAMONT:  # WOR-6
        is_open = after.stack.top_is(GamontOffer) and is_offered(after, CHOAM)
        claim(is_open == choam_might_play(before, Card.TRIP_TO_GAMONT), "Trip to Gamont's moment was misjudged")
    elif errand is Errand.INFLATION:  # CHO-2
        is_unused = before.commerce.inflation is None and not before.commerce.inflation_flipped
        is_open = after.stack.top_is(InflationOffer) and is_offered(after, CHOAM)
        claim(is_open == is_unused, "Inflation is not offered just until it is used")
    elif errand is Errand.TERROR:  # TER-1
        is_possible = bool(vacant_lairs(before)) and before.intrigue.revealed != Terrors.all()
        is_open = after.stack.top_is(PlantingOffer) and is_offered(after, MORITANI)
        claim(is_open == is_possible, "Moritani's chance to place Terror was misjudged")
    elif errand is Errand.DANCER_SWAP:  # TLX-3
        claim(after.stack.top_is(DancerSwapOffer) and is_offered(after, TLEILAXU), "no Face Dancer can be swapped")
    else:
        claim(after.stack.top_is(Market), "the Mentat Pause had no market")


def check_winners(before: Game, after: Game) -> None:
    """VIC-3: a prediction takes any win but one that comes by default."""
    victory = victory_on_the_board(before)
    is_foretold = before.prediction.faction in victory.winners and before.prediction.turn == before.turn
    is_taken = is_foretold and victory.way in (Way.STRONGHOLDS, Way.HOMEWORLDS, Way.MOST_STRONGHOLDS)
    claim(after.winners == (Factions.of(BENE_GESSERIT) if is_taken else victory.winners), "the wrong side won")


@SPECIFICATION.monitor(Family.RULE)
def phases_keep_their_moments(before: Game, after: Game, log: Log) -> None:
    """Whoever may act as a phase opens or closes, in Charity or in the Mentat Pause, is asked then (GEN-6, MEN-1)."""
    if before.stack.top_is(Opening) or before.stack.top_is(LimitsFall):
        check_opening(before, after)
    elif before.stack.top_is(Shedding):
        check_shedding(before, after)
    elif before.stack.top_is(Closing):
        check_closing(before, after)
    elif before.stack.top_is(MentatPause):
        check_mentat_pause(before, after, log)
    elif before.stack.top_is(Scheming):
        check_errand(before, after, before.stack.top(Scheming).due.first())
    elif before.stack.top_is(VictoryCheck):
        check_winners(before, after)
    elif before.phase is Phase.CHARITY:
        check_charity(before, after, log)
    if phase_ends(before, after):
        check_phase_end(before, after)


def check_split(before: Game, log: Log) -> None:
    pile = before.stack.top(Splitting)
    if paid_for(log, Charge.SPLIT) > 0:
        proposed = pile.proposed
        is_agreed = proposed is not None and pile.ally not in pile.passed
        share = known(proposed) if is_agreed else pile.gathered - pile.gathered // 2
        claim(paid_to(log, pile.ally, Charge.SPLIT) == share, "Ecaz's ally got neither the agreed share nor half")
        claim(paid_to(log, ECAZ, Charge.SPLIT) == pile.gathered - share, "Ecaz did not get the rest of a pile")
        claim(is_agreed or bool(pile.passed), "a pile was split before both had had their say")


@SPECIFICATION.monitor(Family.RULE)
def collectors_have_their_say(before: Game, after: Game, log: Log) -> None:
    """Shared spice is split as its owners choose, and high Grumman has its moment (ECA-6, HOM-7, HWC-13)."""
    if before.phase is not Phase.COLLECTION:
        return
    if before.stack.top_is(Collecting) and not before.stack.top(Collecting).left:
        is_open = after.stack.top_is(GrummanOffer) and is_offered(after, MORITANI)
        is_owed = home_is_high(before, MORITANI) and before.intrigue.terror.total() > 0
        claim(is_open == is_owed, "Grumman's moment was misjudged")
    elif before.stack.top_is(Gathering) and before.stack.top(Gathering).left:
        is_asked = after.stack.top_is(Splitting) and after.stack.top(Splitting).ally is before.board.ally[ECAZ]
        claim(is_asked, "Ecaz and its ally were not asked how to split a pile")
    elif before.stack.top_is(Splitting):
        check_split(before, log)
    if after.stack.top_is(SharedIncome):
        income = after.stack.top(SharedIncome)
        claim(income.owner is ECAZ and income.amount > 0, "a shared income is nothing, or not Ecaz's")
    if after.stack.top_is(Tribute):
        claim(after.stack.top(Tribute).amount > 0, "a faction that occupies nothing is asked about its spice")
