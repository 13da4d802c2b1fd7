"""What the revealed plans come to (BAT-8)."""

from dune_model.game.cards.reinforcements import HARASS, REINFORCEMENTS
from dune_model.game.choices import BATTLE_SPECIALS
from dune_model.game.components import CHOAM, ECAZ, HARKONNEN, HEROES, MORITANI, NOBODY, Cards, Faction, Factions
from dune_model.game.dials import makes_up, troops_of
from dune_model.game.forces import Withdrew
from dune_model.game.geography import AROUND, TERRITORY
from dune_model.game.homeworlds import is_high
from dune_model.game.leaders import LeaderKilled
from dune_model.game.modules import HIGH_BONUS, LOW_BONUS, WORLD_AT
from dune_model.game.phases.aftermath import Aftermath, Chore
from dune_model.game.phases.battle_result import Committing, ForcesCommitted, Outcome, Resolving
from dune_model.game.roster import DUKE_VIDAL, HERO_TRAITOR, LEADERS_OF, Group
from dune_model.game.rulings import MirrorRetention
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.weapons import (
    ARTILLERY,
    BURNERS,
    MIRROR,
    TEETH,
    both_wield,
    dies,
    disc,
    explodes,
    is_unarmed,
    score,
    wielded,
)
from dune_model.invariants.steps.battle_terms import (
    are_joined,
    check_kwisatz_losses,
    foe_of,
    is_native,
    whose_dial,
    with_ally,
)
from dune_model.invariants.steps.terms import monitor
from dune_model.spec import Log, claim, known


def let_loose(game: Game) -> Cards:
    found = Cards.none()
    for side in game.battle.activated:
        found = found.plus(known(wielded(game.battle.shown[side], game.battle.shown[foe_of(game, side)])))
    return found


def has_burner(game: Game) -> bool:
    return bool(both_wield(game.battle.shown[game.battle.aggressor], game.battle.shown[game.battle.defender]) & BURNERS)


def strength(game: Game, side: Faction) -> int:
    """In half points (BAT-12, WPN-9, SLT-4, HOM-6, ECA-3, ECA-9)."""
    battle = game.battle
    has_ecaz = are_joined(game) and ECAZ in with_ally(game, side)
    if has_burner(game):
        undialed = battle.forces[whose_dial(game, side)].size() - battle.declared[side].size()
        return 2 * (undialed + (battle.forces[ECAZ].size() // 2 if has_ecaz else 0))
    plan = battle.shown[side]
    against = battle.shown[foe_of(game, side)]
    points = (2 if REINFORCEMENTS in plan.cards() else 0) + (battle.ecaz_added if has_ecaz else 0)
    if is_native(game, side):
        world = known(WORLD_AT[battle.at])
        points += HIGH_BONUS[world] if is_high(game.board, world) else LOW_BONUS[world]
    if side is ECAZ and battle.adds_leader_gap and is_unarmed(plan):
        points += max(disc(plan, against), disc(against, plan)) - min(disc(plan, against), disc(against, plan))
    return score(plan, against, let_loose(game)) + 2 * points


def check_verdict(game: Game, result: Outcome) -> None:
    """BAT-8, BAT-9, BAT-10, BAT-11, BAT-12."""
    battle = game.battle
    is_blast = not battle.callers and explodes(battle.shown[battle.aggressor], battle.shown[battle.defender])
    claim(result.is_explosion == is_blast, "an explosion was missed, or had no cause")
    if is_blast or battle.callers == battle.sides:
        claim(result.winner is None and result.struck == battle.sides, "a side came through a battle that none can win")
    elif battle.callers:
        claim(
            result.winner in battle.callers and result.struck == battle.sides - battle.callers, "a traitor was ignored"
        )
    else:
        claim(not has_burner(game) or battle.has_declared == battle.sides, "a Stone Burner counted an unknown dial")
        prevails = strength(game, battle.aggressor) >= strength(game, battle.defender)
        claim(result.winner is (battle.aggressor if prevails else battle.defender), "the weaker side won")
        for side in battle.sides:
            is_hit = dies(battle.shown[side], battle.shown[foe_of(game, side)], let_loose(game))
            claim((side in result.struck) == is_hit, "the weapons struck the wrong leader")


def used_up(game: Game, side: Faction) -> Cards:
    """SLT-3."""
    gone = HEROES | ARTILLERY | BATTLE_SPECIALS | (TEETH if side in game.battle.activated else Cards.none())
    if game.rulings.mirror_retention is MirrorRetention.DISCARD:
        gone = gone.plus(MIRROR)
    return game.battle.shown[side].cards() & gone


def check_leader(before: Game, after: Game, log: Log, side: Faction, result: Outcome) -> None:
    """BAT-6, BAT-9, HAR-5, DUK-1."""
    battle = before.battle
    leader = battle.shown[side].leader
    if leader is None:
        return
    if battle.callers == Factions.of(side):
        claim(after.battle.fought[leader] is battle.fought[leader], "a leader that won by treachery is tied down")
    else:
        claim(after.battle.fought[leader] is TERRITORY[battle.at], "a leader is free to fight elsewhere")
    is_killed = any(death.leader is leader for death in log.of(LeaderKilled))
    claim(is_killed == (side in result.struck), "a leader dies just when it is struck")
    is_on_loan = leader is DUKE_VIDAL or (side is HARKONNEN and leader not in LEADERS_OF[HARKONNEN])
    claim(not is_on_loan or leader not in after.courts[side].pool, "a captive or the Duke stays for a second battle")


def check_withdrawal(before: Game, log: Log, side: Faction, result: Outcome) -> None:
    """SLT-5."""
    battle = before.battle
    undialed = 0
    if HARASS in battle.shown[side].cards() and not result.is_explosion and foe_of(before, side) not in battle.callers:
        is_own_dial = whose_dial(before, side) is side
        claim(not is_own_dial or side in battle.has_declared, "forces withdrew from an unknown dial")
        undialed = battle.forces[side].size() - (battle.declared[side].size() if is_own_dial else battle.ecaz_added)
    fled = sum(one.group.size() for one in log.of(Withdrew) if one.by is side)
    claim(fled == undialed, "Harass & Withdraw takes back just the forces that were not dialed")


def check_result(before: Game, after: Game, log: Log, result: Outcome) -> None:
    battle = before.battle
    check_verdict(before, result)
    is_noted = after.battle.is_resolved and after.battle.winner is result.winner
    claim(is_noted and after.reckoning.struck == result.struck, "the result that was announced is not the one noted")
    spent = Cards.none()
    has_kwisatz = False
    for side in battle.sides:
        check_leader(before, after, log, side, result)
        check_withdrawal(before, log, side, result)
        if battle.callers != Factions.of(side):  # BAT-9
            spent |= used_up(before, side)
            has_kwisatz = has_kwisatz or battle.shown[side].kwisatz_haderach
    claim(after.battle.spent == spent, "the wrong cards are used up")
    fought = TERRITORY[battle.at] if has_kwisatz else battle.kwisatz_haderach_fought
    claim(after.battle.kwisatz_haderach_fought is fought, "the Kwisatz Haderach is tied to the wrong territory")
    is_dead = before.board.kwisatz_haderach_dead or (has_kwisatz and result.is_explosion)  # ATR-6
    claim(after.board.kwisatz_haderach_dead == is_dead, "the Kwisatz Haderach dies just in an explosion")
    check_kwisatz_losses(before, after)
    spice = 0 if result.is_explosion else before.board.spice.count(AROUND[battle.at])
    claim(after.board.spice.count(AROUND[battle.at]) == spice, "spice is destroyed just by an explosion")
    for ambassador in before.intrigue.posted():  # AMB-4
        is_hit = result.is_explosion and before.intrigue.posts[ambassador] in AROUND[battle.at]
        claim((after.intrigue.posts[ambassador] is None) == is_hit, "an Ambassador goes home just from an explosion")
    if LEADERS_OF[HARKONNEN] <= after.board.fallen:
        claim(not after.courts[HARKONNEN].pool.minus(DUKE_VIDAL), "captives outstayed Harkonnen's last leader")
    called = before.reckoning.traitors_called
    if before.table.advanced and MORITANI in battle.callers:  # MOR-5
        traitor = battle.shown[foe_of(before, MORITANI)].leader
        called = called.plus(HERO_TRAITOR if traitor is None else traitor)
    claim(after.reckoning.traitors_called == called, "the traitors that Moritani has called were misrecorded")
    ally = before.board.ally[CHOAM]
    if ally is not None and ally in battle.sides and not battle.callers:  # CHO-7
        support = battle.shown[ally].support
        own = max(0, support - before.pledged[CHOAM])
        claim((support - after.battle.choam_paid) // 2 == own // 2, "CHOAM earns on what it paid itself")
    claim(after.stack.top_is(Aftermath), "a battle has no aftermath")
    left = after.stack.top(Aftermath).left
    for chore in Chore:  # BAT-15
        has_cause = result.winner is not None or chore in (Chore.LOSERS_CARDS, Chore.INCOME, Chore.AUDIT)
        is_waived = bool(battle.callers) and chore in (Chore.CASUALTIES, Chore.ECAZ_SHARE)
        claim((chore in left) == (has_cause and not is_waived), "the aftermath does not fit the result")


def ways_to_dial(game: Game, side: Faction) -> int:
    troops = troops_of(game, side)
    plan = game.battle.shown[side]
    ways = 0
    for elite in range(troops.group.elite + 1):
        for regular in range(troops.group.regular + 1):
            ways += int(makes_up(troops, Group(regular, elite), plan.half_points, plan.support))
    return ways


def check_commitment(before: Game, after: Game, made: ForcesCommitted) -> None:
    """ADV-2."""
    plan = before.battle.shown[made.by]
    troops = troops_of(before, made.by)
    fits = troops.group.holds(made.group) and makes_up(troops, made.group, plan.half_points, plan.support)
    claim(fits, "the committed forces do not make up the dial")
    claim(made.by in after.battle.has_declared and after.battle.declared[made.by] == made.group, "they were not noted")
    claim(has_burner(before) or HARASS in plan.cards(), "forces were committed with no card to ask for it")
    claim(before.stack.top_is(Committing) or ways_to_dial(before, made.by) == 1, "a side had no say in its forces")


@monitor
def results_follow_from_plans(before: Game, after: Game, log: Log) -> None:
    """The right side wins, and leaders, cards, spice and withdrawn forces fare as the plans say (BAT-8, SLT-3)."""
    if not before.stack.top_is(Resolving) and not before.stack.top_is(Committing):
        return
    for made in log.of(ForcesCommitted):
        check_commitment(before, after, made)
    if before.stack.top_is(Resolving):
        stopped = with_ally(before, HARKONNEN) if Use.CANCEL_ALLY_TRAITOR in before.denied else NOBODY  # HAR-3
        claim(after.battle.callers == before.battle.callers - stopped, "a call stands unless a Karama stopped it")
        if after.stack.top_is(Committing):
            claim(ways_to_dial(before, after.stack.top(Committing).side) > 1, "a side is asked, and has no choice")
    for result in log.of(Outcome):
        check_result(before, after, log, result)
