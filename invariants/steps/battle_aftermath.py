"""Who is offered what after a battle, and what each of those steps changes (BAT-15)."""

from dune_model.game.choices import NO_PLAN
from dune_model.game.components import (
    ATREIDES,
    BENE_GESSERIT,
    CHOAM,
    ECAZ,
    HARKONNEN,
    IXIANS,
    MORITANI,
    TLEILAXU,
    Faction,
)
from dune_model.game.dials import makes_up, troops_of
from dune_model.game.events import PowerUsed
from dune_model.game.factions.auditor import AuditOffer, AuditPrice
from dune_model.game.factions.bene_gesserit import FlipOffer
from dune_model.game.factions.captives import Captive, CaptureOffer, Executed, Seized, Seizing
from dune_model.game.factions.face_dancers import (
    DANCERS,
    TLEILAX,
    DancerOffer,
    DancerRevealed,
    DancersReturned,
    Replacing,
    TookPlaces,
)
from dune_model.game.factions.moritani import Assassinated, AssassinationOffer, DividingSpoils, Retaining, SpoilsOffer
from dune_model.game.factions.substitution import Substitution, SubstitutionOffer
from dune_model.game.forces import ForcesLost, SentIn, Withdrew, full_strongholds, group_in
from dune_model.game.geography import AROUND, HOMEWORLDS, POLAR_SINK
from dune_model.game.homeworlds import is_high, occupying_side
from dune_model.game.modules import World
from dune_model.game.phases.aftermath import Aftermath, BattleEnds, Casualties, Chore, Keeping, NextBattle
from dune_model.game.phases.rewards import BattleIncome, ReinforcementOffer, TakingTech, TechTaken
from dune_model.game.roster import AUDITOR, DISCS_OF, DUKE_VIDAL, HERO_TRAITOR, LEADERS_OF, NATIVE, RANK, Group, Leader
from dune_model.game.state import MOST_DEATHS, Game
from dune_model.game.survivors import survivors
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.aftermath import support_income
from dune_model.invariants.steps.battle_terms import (
    check_kwisatz_losses,
    fit_to_lead,
    foe_of,
    lives,
    whose_dial,
    with_ally,
)
from dune_model.invariants.steps.terms import monitor
from dune_model.invariants.terms import fighters_of, tokens_of, was_settled
from dune_model.spec import Log, claim, known


def winners_card(game: Game, winner: Faction) -> Leader | None:
    """The traitor card that matches whoever led the winner (SLT-2)."""
    plan = game.battle.shown[winner]
    return HERO_TRAITOR if plan.hero is not None and game.table.ix_cards else plan.leader


def may_be_a_dancer(game: Game, winner: Faction) -> bool:
    """TLX-2, HWC-9, HOM-6."""
    card = winners_card(game, winner)
    if card is None or winner is TLEILAXU or TLEILAXU not in game.table.seated:
        return False
    is_safe = winner in occupying_side(game.board, World.TLEILAX) or game.battle.at in HOMEWORLDS.minus(TLEILAX)
    seen = game.reckoning.dancers_shown | game.reckoning.traitors_aside.minus(HERO_TRAITOR)
    return not is_safe and card is not DUKE_VIDAL and card not in seen


def may_assassinate(game: Game, winner: Faction) -> bool:
    """MOR-5."""
    leader = game.battle.shown[winner].leader
    if leader is None or foe_of(game, winner) is not MORITANI or not game.table.advanced or game.battle.callers:
        return False
    is_spared = winner in game.reckoning.struck or winner in game.reckoning.assassinated
    return not is_spared and bool(DISCS_OF[winner].minus(leader) - game.reckoning.traitors_called)


def follows_a_win(game: Game, chore: Chore, winner: Faction) -> bool:
    battle = game.battle
    loser = foe_of(game, winner)
    winners = battle.shown[winner].cards() & battle.played
    losers = battle.played - winners
    if chore is Chore.LOSERS_CARDS:  # MOR-6
        return bool(losers) and (game.board.ally[loser] is not MORITANI or losers <= battle.spent)
    if chore is Chore.CASUALTIES:
        return battle.shown[winner].half_points > 0
    if chore is Chore.ECAZ_SHARE:
        return battle.ecaz_added > 0 and ECAZ in with_ally(game, winner)
    if chore is Chore.COMPULSORY_CARDS:
        return bool(winners & battle.spent)
    if chore is Chore.SPOILS or chore is Chore.OPTIONAL_CARDS:
        return bool(winners) and (chore is Chore.OPTIONAL_CARDS or loser is MORITANI)
    if chore is Chore.RETENTION:
        return bool(losers)
    if chore is Chore.ASSASSINATION:
        return may_assassinate(game, winner)
    if chore is Chore.TECH_TOKEN:
        return bool(game.board.tech[loser])
    if chore is Chore.REINFORCEMENT:  # HWC-1
        return (
            winner is ATREIDES and is_high(game.board, World.CALADAN) and bool(tokens_of(game, winner) & battle.field)
        )
    if chore is Chore.CAPTURE:
        return winner is HARKONNEN and game.table.advanced
    return may_be_a_dancer(game, winner)


def has_cause(game: Game, chore: Chore) -> bool:
    if chore is Chore.INCOME:
        return support_income(game) > 0
    if chore is Chore.AUDIT:
        return game.battle.shown[CHOAM].leader is AUDITOR
    winner = game.battle.winner
    return bool(game.battle.played) if winner is None else follows_a_win(game, chore, winner)


def is_begun(before: Game, after: Game, log: Log, chore: Chore) -> bool:
    """By the faction that it falls to."""
    if chore is Chore.LOSERS_CARDS or chore is Chore.COMPULSORY_CARDS:
        return after.battle.played != before.battle.played
    if chore is Chore.INCOME:
        return after.stack.top_is(BattleIncome) and after.stack.top(BattleIncome).owner is CHOAM
    if chore is Chore.AUDIT:
        return after.stack.top_is(AuditOffer) and after.stack.top(AuditOffer).holder is CHOAM
    winner = known(before.battle.winner)
    loser = foe_of(before, winner)
    if chore is Chore.CASUALTIES:
        return after.stack.top_is(Casualties) and after.stack.top(Casualties) == Casualties(
            whose_dial(before, winner), False
        )
    if chore is Chore.ECAZ_SHARE:
        if len(tokens_of(before, ECAZ) & before.battle.field) > 1:
            return after.stack.top_is(Casualties) and after.stack.top(Casualties) == Casualties(ECAZ, True)
        return after.stack.top_is(Aftermath)
    if chore is Chore.SPOILS:
        return after.stack.top_is(SpoilsOffer) and after.stack.top(SpoilsOffer).owner is MORITANI
    if chore is Chore.OPTIONAL_CARDS:
        return after.stack.top_is(Keeping) and after.stack.top(Keeping).winner is winner
    if chore is Chore.RETENTION:
        return after.stack.top_is(Retaining) and after.stack.top(Retaining).loser is loser
    if chore is Chore.ASSASSINATION:
        return after.stack.top_is(AssassinationOffer) and after.stack.top(AssassinationOffer).holder is MORITANI
    if chore is Chore.TECH_TOKEN:
        if len(before.board.tech[loser]) > 1:
            return after.stack.top_is(TakingTech) and after.stack.top(TakingTech).winner is winner
        return any(taken.by is winner for taken in log.of(TechTaken))
    if chore is Chore.REINFORCEMENT:
        return after.stack.top_is(ReinforcementOffer) and after.stack.top(ReinforcementOffer).holder is ATREIDES
    if chore is Chore.CAPTURE:
        return after.stack.top_is(CaptureOffer) and after.stack.top(CaptureOffer).holder is HARKONNEN
    return after.stack.top_is(DancerOffer) and after.stack.top(DancerOffer).holder is TLEILAXU


def check_next_chore(before: Game, after: Game, log: Log) -> None:
    for chore in before.stack.top(Aftermath).left:
        if has_cause(before, chore):
            claim(is_begun(before, after, log, chore), "a step of the aftermath was skipped, or fell to another")
            return
    claim(after.stack.top_is(BattleEnds), "the aftermath has a step with no cause")


def check_casualties(before: Game, after: Game, lost: ForcesLost) -> None:
    """ADV-2, IXI-5."""
    winner = known(before.battle.winner)
    plan = before.battle.shown[winner]
    fits = makes_up(troops_of(before, winner), lost.group, plan.half_points, plan.support)
    claim(fits or before.stack.top(Casualties).is_share, "the winner's losses do not make up its dial")
    claim(lost.by is before.stack.top(Casualties).owner, "another faction bore the winner's losses")
    claim(survivors(after, lost.by).plus(lost.group) == survivors(before, lost.by), "the losses came from elsewhere")
    check_kwisatz_losses(before, after)
    may_exchange = lost.by is IXIANS and lost.group.elite > 0 and survivors(after, IXIANS).regular > 0
    claim(after.stack.top_is(SubstitutionOffer) == may_exchange, "the Suboid exchange was not offered just when due")


def check_captives(before: Game, after: Game, log: Log) -> None:
    """HAR-4, HAR-5, AUD-1."""
    if was_settled(log, Use.CANCEL_CAPTURE):
        exposed = fit_to_lead(before, foe_of(before, HARKONNEN)).minus(AUDITOR)
        claim(after.stack.top_is(Seizing) == bool(exposed), "a capture is drawn just when the loser has a leader left")
    for seized in log.of(Seized):
        loser = foe_of(before, HARKONNEN)
        claim(seized.leader in fit_to_lead(before, loser) & after.courts[HARKONNEN].pool, "the wrong leader was seized")
        is_asked = after.stack.top_is(Captive) and after.stack.top(Captive) == Captive(loser, seized.leader)
        claim(is_asked, "Harkonnen has no say over its captive")
        is_held = before.board.duke_is_captive or seized.leader is DUKE_VIDAL
        claim(after.board.duke_is_captive == is_held, "Duke Vidal is a captive just if he was seized")
    for killed in log.of(Executed):
        home = NATIVE[killed.leader]
        deaths = min(before.courts[home].deaths[RANK[killed.leader]] + 2, MOST_DEATHS)
        claim(after.courts[home].deaths[RANK[killed.leader]] == deaths, "a killed captive does not lie face down")
    if before.stack.top_is(Captive) and after.stack.top_is(Aftermath) and LEADERS_OF[HARKONNEN] <= after.board.fallen:
        claim(not after.courts[HARKONNEN].pool.minus(DUKE_VIDAL), "Harkonnen keeps a captive with no leader of its own")


def check_unmasking(before: Game, after: Game, leader: Leader) -> None:
    """TLX-2, SHP-3."""
    battle = before.battle
    winner = known(battle.winner)
    claim(leader is winners_card(before, winner) and leader in before.traitors[TLEILAXU], "that is no Face Dancer")
    claim(leader in after.reckoning.dancers_shown and not lives(after, leader), "a Face Dancer was shown to no effect")
    places = group_in(before.board, winner, battle.field).size()
    is_offered = after.stack.top_is(Replacing) and after.stack.top(Replacing) == Replacing(places, False)
    claim(is_offered, "Tleilaxu may not take the place of each of the winner's forces")
    staying = 0 if battle.at in full_strongholds(before.board, TLEILAXU) else places
    claim(group_in(after.board, winner, battle.field).size() == staying, "the winner leaves first just to make room")


def check_replacing(before: Game, after: Game, log: Log) -> None:
    """TLX-2, TLX-3, BEN-7."""
    battle = before.battle
    turn = before.stack.top(Replacing)
    if turn.left > 0:
        come = sum(sent.group.size() for sent in log.of(SentIn) if sent.by is TLEILAXU)
        come += sum(moved.count for moved in log.of(TookPlaces))
        come += sum(home.group.size() for home in log.of(Withdrew) if home.by is TLEILAXU)
        if after.stack.top_is(Replacing) and (come > 0 or after.stack.top(Replacing).left not in (0, turn.left)):
            claim(after.stack.top(Replacing) == Replacing(turn.left - come, True), "the places left were miscounted")
            gained = survivors(after, TLEILAXU).size() - survivors(before, TLEILAXU).size()
            claim(gained == come, "Tleilaxu's forces did not reach the winner's place")
        return
    is_third = len(before.reckoning.dancers_shown) >= DANCERS
    claim(any(True for _ in log.of(DancersReturned)) == is_third, "Face Dancers go back just with the third")
    claim(not is_third or not after.reckoning.dancers_shown, "Face Dancers that went back still lie face up")
    may_flip = before.table.advanced and battle.at not in HOMEWORLDS.plus(POLAR_SINK)
    may_flip = may_flip and before.board.ally[TLEILAXU] is not BENE_GESSERIT
    is_intrusion = turn.has_entered and may_flip and bool(fighters_of(after, BENE_GESSERIT) & AROUND[battle.at])
    is_offered = after.stack.top_is(FlipOffer) or after.stack.parent_is(FlipOffer)
    claim(is_offered == is_intrusion, "Bene Gesserit may turn advisors just if Tleilaxu intrude")


def check_effects(before: Game, after: Game, log: Log) -> None:
    """IXI-5, MOR-5, MOR-7, AUD-4, TEC-3."""
    if was_settled(log, Use.CANCEL_SUBSTITUTION):
        stood = survivors(before, IXIANS)
        count = min(min(before.stack.top(Substitution).count, before.board.armies[IXIANS].tanks.elite), stood.regular)
        claim(survivors(after, IXIANS) == Group(stood.regular - count, stood.elite + count), "the exchange miscarried")
    if was_settled(log, Use.CANCEL_AUDIT):
        claim(after.stack.top_is(AuditPrice), "an audit could not be paid off")
    for shown in log.of(Assassinated):
        claim(shown.leader not in before.reckoning.traitors_called, "a card that was called assassinates as well")
        claim(not lives(after, shown.leader), "a leader outlived its assassination")
        claim(shown.leader in after.reckoning.traitors_spent, "an assassin's card can serve again")
        struck_at = before.reckoning.assassinated.plus(known(before.battle.winner))
        claim(after.reckoning.assassinated == struck_at, "Moritani could assassinate again against that faction")
    for power in log.of(PowerUsed):
        if power.use is Use.SPOILS:
            winner = known(before.battle.winner)
            cards = before.battle.shown[winner].cards() & before.battle.played
            kept = cards - before.stack.top(DividingSpoils).cards
            is_settled = not cards & after.battle.played and cards & after.hands[winner] == kept
            claim(is_settled, "the winner's cards did not go as Moritani said")
    for taken in log.of(TechTaken):
        claim(taken.tech not in after.board.tech[foe_of(before, taken.by)], "the loser still has its tech token")
    for revealed in log.of(DancerRevealed):
        check_unmasking(before, after, revealed.leader)


def check_cleared(game: Game) -> None:
    """Nothing of one battle may shape the next."""
    battle = game.battle
    claim(game.stack.top_is(NextBattle), "the next battle is never looked for")
    claim(not (game.denied or game.reckoning.struck) and len(game.promises) == 0, "a Karama or a promise lingers")
    claim(not (battle.sides or battle.field) and battle.beside is None, "the sides outlived their battle")
    claim(battle.voiced is None and battle.voice is None and not battle.must_play, "the Voice outlived its battle")
    claim(battle.foretold is None and battle.element is None, "Prescience outlived its battle")
    claim(battle.seals_first is None and not battle.adds_leader_gap, "a special Karama outlived its battle")
    claim(not (battle.sealed or battle.is_revealed or battle.activated or battle.has_declared), "a choice lingers")
    claim(not (battle.played or battle.as_poison or battle.spent), "cards still count as played")
    claim(battle.ecaz_added == 0 and battle.choam_paid == 0 and not battle.sardaukar_are_free, "help lingers")
    claim(not (battle.callers or battle.is_resolved) and battle.winner is None, "a result outlived its battle")
    for faction in game.table.seated:
        is_blank = battle.forces[faction] == Group() and battle.declared[faction] == Group()
        claim(is_blank and battle.shown[faction] == NO_PLAN and battle.elite_given[faction] == 0, "a plan lingers")


@monitor
def aftermath_gives_each_its_due(before: Game, after: Game, log: Log) -> None:
    """Each step of the aftermath that has a cause is begun, takes its effect, and leaves nothing behind (BAT-15)."""
    if not before.battle.is_resolved:
        return
    if before.stack.top_is(Aftermath):
        check_next_chore(before, after, log)
    elif before.stack.top_is(BattleEnds):
        check_cleared(after)
    elif before.stack.top_is(Casualties):
        for lost in log.of(ForcesLost):
            check_casualties(before, after, lost)
    elif before.stack.top_is(Replacing):
        check_replacing(before, after, log)
    else:
        check_captives(before, after, log)
        check_effects(before, after, log)
