"""The steps of Revival, and of every other way back from the Tanks."""

from dune_model.game.allowances import (
    forces_left,
    forces_price,
    free_part,
    has_leader_revival,
    is_foreign,
    leader_price,
)
from dune_model.game.cohort import dead_leaders, fewest_deaths
from dune_model.game.components import (
    ATREIDES,
    BENE_GESSERIT,
    CHOAM,
    EMPEROR,
    FREMEN,
    IXIANS,
    TLEILAXU,
    Card,
    Faction,
    Factions,
)
from dune_model.game.factions.bene_gesserit import FlipOffer
from dune_model.game.factions.deployment import Deployment
from dune_model.game.factions.early_revival import EarlyRevival, LeaderRequest, PriceNamed
from dune_model.game.factions.emperor import PaidRevival, Resurrection
from dune_model.game.factions.tleilaxu import TanksIncome
from dune_model.game.forces import SentIn
from dune_model.game.geography import AROUND, HOMEWORLDS, POLAR_SINK, Location
from dune_model.game.homeworlds import foreigners, natives
from dune_model.game.modules import HOME_OF, Tech
from dune_model.game.phases.declared_revival import DeclaredRevival, RevivalWindow
from dune_model.game.phases.entry import MeetsAmbassador, MeetsTerror
from dune_model.game.phases.revival import Reviving
from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.roster import DUKE_VIDAL, NATIVE, Group, Leader
from dune_model.game.state import Game, Phase, in_storm_order
from dune_model.game.tanks import ForcesRevived, LeaderRevived, Source
from dune_model.game.uses import Use
from dune_model.game.windows import Advantage, Favour
from dune_model.invariants.exactly_once.abilities import used_power
from dune_model.invariants.exactly_once.charity import home_is_low
from dune_model.invariants.exactly_once.revival import FAVOURS, REVIVER, full_price, has_own_terms
from dune_model.invariants.steps.economy_terms import home_is_high
from dune_model.invariants.steps.terms import choam_might_play, is_declared, is_offered
from dune_model.invariants.terms import SPECIFICATION, cards_played, fighters_of, was_settled
from dune_model.spec import Family, Log, claim


def is_favour(favour: Favour, owner: Faction, use: Use) -> bool:
    return favour.holder is owner and favour.purpose is use


def may_grant(game: Game, owner: Faction, use: Use) -> bool:
    """A reviver has one ally, so at most two favours wait."""
    if game.stack.top_is(Favour) and is_favour(game.stack.top(Favour), owner, use):
        return True
    return game.stack.parent_is(Favour) and is_favour(game.stack.parent(Favour), owner, use)


def higher_limit_helps(game: Game, by: Faction) -> bool:
    """TLX-6."""
    if TLEILAXU not in game.table.seated.minus(by) or has_own_terms(game, by) or game.commerce.recruiting:
        return False
    is_limited = Use.CANCEL_RAISED_LIMIT in game.denied
    return is_limited and game.board.armies[by].tanks.size() > 3 + int(home_is_low(game, by))


def check_new_turn(after: Game, left: Factions) -> None:
    """REV-7, FRE-5, TLX-6, TLX-9."""
    if not left:
        return
    by = in_storm_order(after, left)
    ally = after.board.ally[by]
    claim(REVIVER.of(after.stack).by is by, "a faction lost its turn in Revival")
    claim(FAVOURS <= after.denied, "a reviver has a favour that nobody granted")
    is_owed = ally is FREMEN and after.board.armies[by].tanks.size() > 0
    claim(may_grant(after, FREMEN, Use.CANCEL_FREE_REVIVAL) == is_owed, "the Fremen's favour was misjudged")
    claim(may_grant(after, TLEILAXU, Use.CANCEL_HALF_PRICE) == (ally is TLEILAXU), "half price was misjudged")
    is_open = may_grant(after, TLEILAXU, Use.CANCEL_RAISED_LIMIT)
    claim(is_open == higher_limit_helps(after, by), "the higher limit was misjudged")


def is_relied_on(game: Game, by: Faction, use: Use) -> bool:
    if game.stack.top_is(RevivalWindow) and game.stack.parent_is(Advantage):
        return game.stack.parent(Advantage).owner is by and game.stack.parent(Advantage).purpose is use
    return is_declared(game, by, use)


def can_be_stopped(game: Game, by: Faction, is_free: bool) -> bool:
    """TLX-10, WOR-5."""
    ready = game.table.seated.minus(by) - game.special_karama_used - game.karama_blocked
    by_karama = game.table.advanced and TLEILAXU in ready
    by_song = is_free and by not in game.commerce.no_free_revival.plus(CHOAM) and choam_might_play(game, Card.LA_LA_LA)
    return by not in game.commerce.no_revival and (by_karama or by_song)


def check_declaration(before: Game, after: Game, by: Faction, group: Group, leader: Leader | None) -> None:
    """REV-1, REV-4, ATR-6. No forces means a leader."""
    claim(by is before.stack.top(Reviving).reviver, "a faction revived out of turn")
    is_ghola = is_foreign(by, leader)
    if group.size() > 0:
        price = forces_price(before, by, group)
        claim(group.size() <= forces_left(before, by), "more forces were declared than may return")
    else:
        price = leader_price(before, by, leader)
        claim(is_ghola or has_leader_revival(before, by), "a second leader was declared")
        if leader is None:
            claim(by is ATREIDES and before.board.kwisatz_haderach_dead, "nothing dead was declared")
            claim(fewest_deaths(before, by) > 0, "the Kwisatz Haderach came back before its turn")
    claim(price <= before.spice[by], "a revival was declared that cannot be paid for")
    is_free = free_part(before, by, group).size() > 0
    claim(after.stack.top_is(RevivalWindow) == can_be_stopped(before, by, is_free), "a revival's window was misjudged")
    on_terms = not is_ghola and price > 0 and has_own_terms(before, by)
    claim(is_relied_on(after, by, Use.CANCEL_FOREIGN_GHOLA) == is_ghola, "a foreign ghola's window was misjudged")
    is_tleilaxus = on_terms and by is TLEILAXU
    claim(is_relied_on(after, by, Use.CANCEL_TLEILAXU_REVIVAL) == is_tleilaxus, "Tleilaxu's terms were misjudged")
    is_choams = on_terms and by is CHOAM and group.size() > 0
    claim(is_relied_on(after, by, Use.CANCEL_CHOAM_REVIVAL) == is_choams, "CHOAM's terms were misjudged")


def check_recruits(before: Game, after: Game) -> None:
    """SPC-8."""
    turn = before.stack.top(Reviving)
    left = after.stack.top(Reviving).left if after.stack.top_is(Reviving) else after.stack.parent(Reviving).left
    claim(not before.commerce.recruiting, "Recruits was played twice in a turn")
    for faction in before.table.seated.minus(turn.reviver):
        has_use = faction not in before.commerce.no_revival and before.board.armies[faction].tanks.size() > 0
        claim((faction in left) == (faction in turn.left or has_use), "Recruits gave the wrong factions another turn")


def check_help(before: Game, after: Game) -> None:
    """EMP-3."""
    paid = after.stack.top(PaidRevival)
    claim(paid.owner is EMPEROR and paid.ally is before.board.ally[EMPEROR], "the Emperor revives for a stranger")
    claim(not before.commerce.ally_helped and after.commerce.ally_helped, "the Emperor's help is not once a turn")
    claim(0 < paid.group.size() <= 3, "the Emperor revives none, or more than three")
    claim(after.patronage == full_price(paid.ally, paid.group) <= before.spice[EMPEROR], "no spice backs the help")


def check_choice(before: Game, after: Game, log: Log) -> None:
    turn = before.stack.top(Reviving)
    if REVIVER.of(after.stack).by is not turn.reviver:
        check_new_turn(after, turn.left)
        return
    asked = after.commerce.asked_for_leader - before.commerce.asked_for_leader
    if asked or after.stack.top_is(LeaderRequest):  # TLX-7
        claim(after.stack.top_is(LeaderRequest) and is_offered(after, TLEILAXU), "Tleilaxu never heard a request")
        claim(asked == Factions.of(turn.reviver), "a request for a leader was not counted")
        claim(after.stack.top(LeaderRequest).buyer is turn.reviver, "a leader was asked for in another's name")
    elif after.stack.top_is(PaidRevival) or after.commerce.ally_helped != before.commerce.ally_helped:
        check_help(before, after)
    elif after.stack.top_is(RevivalWindow):
        window = after.stack.top(RevivalWindow)
        check_declaration(before, after, window.reviver, window.group, window.leader)
    elif after.stack.top_is(DeclaredRevival) or after.stack.parent_is(DeclaredRevival):
        is_top = after.stack.top_is(DeclaredRevival)
        declared = after.stack.top(DeclaredRevival) if is_top else after.stack.parent(DeclaredRevival)
        check_declaration(before, after, declared.by, declared.group, declared.leader)
    elif Card.ECAZ_RECRUITS in cards_played(log):
        check_recruits(before, after)
    for forces in log.of(ForcesRevived):
        if forces.source is Source.ORDINARY:
            check_declaration(before, after, forces.by, forces.group, None)
    for one in log.of(LeaderRevived):
        if one.source is Source.ORDINARY:
            check_declaration(before, after, one.by, Group(), one.leader)


def has_returned(log: Log, by: Faction, source: Source) -> bool:
    if any(one.by is by and one.source is source for one in log.of(ForcesRevived)):
        return True
    return any(one.by is by and one.source is source for one in log.of(LeaderRevived))


def is_in_tanks(game: Game, by: Faction, group: Group) -> bool:
    """REV-2."""
    has_quota = by is IXIANS or group.elite <= int(by not in game.board.elite_revived)
    return has_quota and game.board.armies[by].tanks.holds(group)


def check_outcome(before: Game, after: Game, log: Log) -> None:
    """What was declared, and is still lawful and no dearer, happens."""
    if before.stack.top_is(DeclaredRevival):
        declared = before.stack.top(DeclaredRevival)
        price = declared.price_now(before)
        stands = declared.is_allowed(before) and price <= declared.price and price <= before.spice[declared.by]
        claim(has_returned(log, declared.by, Source.ORDINARY) == stands, "a declared revival was misjudged")
        is_limited = not stands and declared.by is CHOAM and CHOAM not in before.commerce.no_revival
        is_open = may_grant(after, TLEILAXU, Use.CANCEL_RAISED_LIMIT)
        claim(is_open == (is_limited and higher_limit_helps(before, CHOAM)), "CHOAM's higher limit was misjudged")
    elif before.stack.top_is(PriceNamed) and after.stack.top_is(EarlyRevival):
        buyer = before.stack.top(PriceNamed).holder
        claim(before.stack.top(PriceNamed).price <= before.spice[buyer], "a price was accepted that cannot be paid")
    elif was_settled(log, Use.CANCEL_EARLY_REVIVAL):
        deal = before.stack.top(EarlyRevival)
        stands = deal.leader in before.courts[deal.buyer].dead and deal.price <= before.spice[deal.buyer]
        claim(has_returned(log, deal.buyer, Source.EARLY) == stands, "an early revival was misjudged")
    elif was_settled(log, Use.CANCEL_PAID_REVIVAL):
        paid = before.stack.top(PaidRevival)
        stands = is_in_tanks(before, paid.ally, paid.group)
        claim(has_returned(log, paid.ally, Source.EMPEROR) == stands, "the Emperor's help was misjudged")
    elif used_power(log, Use.REVIVAL):  # EMP-5, TEC-2
        power = before.stack.top(Resurrection)
        is_dead = power.leader is None or power.leader in dead_leaders(before, EMPEROR)
        stands = is_dead and is_in_tanks(before, EMPEROR, power.group)
        claim(has_returned(log, EMPEROR, Source.KARAMA) == stands, "the Emperor's special Karama was misjudged")
        if stands and before.table.tech_tokens:
            claim(Tech.AXLOTL_TANKS in after.board.tech_due, "a free revival did not set off Axlotl Tanks")


def check_forces(before: Game, after: Game, log: Log, revived: ForcesRevived) -> None:
    by = revived.by
    group = revived.group
    back = sum(one.group.size() for one in log.of(ForcesRevived) if one.by is by)
    claim(group.size() > 0, "a revival brought nobody back")
    claim(after.board.armies[by].tanks.size() == before.board.armies[by].tanks.size() - back, "others left the Tanks")
    has_had_elite = by in before.board.elite_revived or (group.elite > 0 and by is not IXIANS)
    claim((by in after.board.elite_revived) == has_had_elite, "the turn's elite force is miscounted")
    home = HOME_OF[by]
    if natives(after.board, home).size() > 0 and not foreigners(after.board, home):  # HOM-7
        claim(after.board.occupier[home] is None, "a homeworld stays occupied with only natives on it")
    if revived.source is Source.ORDINARY:
        claim(after.commerce.revived[by] == before.commerce.revived[by] + group.size(), "revivals are miscounted")
    if revived.source in (Source.ORDINARY, Source.EMPEROR):  # HWC-5, HWC-9
        has_free = after.commerce.revived_free[by] > before.commerce.revived_free[by]
        may_go = (by is FREMEN and group.elite > 0) or (by is TLEILAXU and has_free)
        is_owed = may_go and home_is_high(before, by) and by not in before.commerce.deployed
        is_open = after.stack.top_is(Deployment) and is_offered(after, by)
        claim(is_open == is_owed, "the way from the Tanks to the board was misjudged")


def check_leader(before: Game, after: Game, revived: LeaderRevived) -> None:
    by = revived.by
    leader = revived.leader
    if leader is None:
        claim(by is ATREIDES and before.board.kwisatz_haderach_dead, "the Kwisatz Haderach was not there to revive")
        claim(not after.board.kwisatz_haderach_dead, "the Kwisatz Haderach stayed dead")
    else:
        claim(leader in after.courts[by].pool - before.courts[by].pool, "a leader did not join its reviver")
        is_own = NATIVE[leader] is by or leader is DUKE_VIDAL
        claim(is_own or (by is TLEILAXU and revived.source is Source.ORDINARY), "a leader went to a stranger")
    counts = revived.source in (Source.ORDINARY, Source.EARLY) and not is_foreign(by, leader)
    have_had_one = before.commerce.revived_leader.plus(by) if counts else before.commerce.revived_leader
    claim(after.commerce.revived_leader == have_had_one, "the turn's leader is miscounted")


def check_arrival(after: Game, by: Faction, to: Location) -> None:
    """MOV-4: revived forces enter like any others. Intrusion comes first, then an Ambassador, then Terror."""
    is_rival = BENE_GESSERIT not in (by, after.board.ally[by]) and to not in HOMEWORLDS.plus(POLAR_SINK)
    if after.table.advanced and is_rival and fighters_of(after, BENE_GESSERIT) & AROUND[to]:
        claim(after.stack.top_is(FlipOffer), "revived forces intruded on Bene Gesserit unanswered")
    elif to in after.intrigue.embassies():
        claim(after.stack.top_is(MeetsAmbassador), "revived forces slipped past an Ambassador")
    elif after.intrigue.terror[to] > 0:
        claim(after.stack.top_is(MeetsTerror), "revived forces slipped past a Terror token")


@SPECIFICATION.monitor(Family.RULE)
def revivals_go_by_the_book(before: Game, after: Game, log: Log) -> None:
    """Each reviver gets its turn and its favours, and a revival is lawful, open to answers, and counted (REV-7)."""
    if before.phase is Phase.REVIVAL:
        if before.stack.top_is(PhaseOpens):
            check_new_turn(after, before.table.seated)
        elif before.stack.top_is(Reviving):
            check_choice(before, after, log)
        elif before.stack.top_is(Deployment):
            has_gone = any(True for _ in log.of(SentIn))
            claim(has_gone == (after.commerce.deployed != before.commerce.deployed), "revived forces never arrived")
            for sent in log.of(SentIn):
                check_arrival(after, sent.by, sent.to)
        else:
            check_outcome(before, after, log)
    for forces in log.of(ForcesRevived):
        if forces.source is not Source.EXCHANGE:
            check_forces(before, after, log, forces)
    for leader in log.of(LeaderRevived):
        check_leader(before, after, leader)
    if after.stack.top_is(TanksIncome):  # TLX-4
        claim(after.stack.top(TanksIncome).amount > 0, "Tleilaxu declared an income of nothing")
