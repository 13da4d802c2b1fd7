"""Who wins a battle, and what that costs at once."""

from dune_model.game.cards.after_plans import weapon_of
from dune_model.game.cards.reinforcements import (
    HARASS,
    REINFORCEMENT_BONUS,
    REINFORCEMENTS,
    RESERVES_SPENT,
    part_of,
    spend_reinforcements,
    withdraw_undialed,
)
from dune_model.game.choices import BATTLE_SPECIALS, just
from dune_model.game.components import ATREIDES, CHOAM, ECAZ, HARKONNEN, HEROES, NOBODY, Cards, Faction, Factions
from dune_model.game.dials import regulars_that_fit, troops_of
from dune_model.game.factions.ambassadors import recall_ambassadors
from dune_model.game.forces import clear_spice, kill_natives, side_of, wipe_out
from dune_model.game.geography import AROUND, TERRITORY
from dune_model.game.homeworlds import is_high, natives, settle_homeworlds
from dune_model.game.leaders import after_fighting, free_captives_if_due, kill_leader
from dune_model.game.modules import HIGH_BONUS, LOW_BONUS, WORLD_AT
from dune_model.game.payments import BANK, Charge, Paid, pay, pay_privately
from dune_model.game.phases.aftermath import begin_aftermath, count_atreides_losses
from dune_model.game.roster import Elite, Forces, Group
from dune_model.game.rulings import MirrorRetention
from dune_model.game.sides import combatants, dialer, fight_as_one, native_in_battle, opponent, with_partner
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
)
from dune_model.spec import Event, Frame, Span, action, automatic, frame, known, value


@value
class Outcome(Event):
    winner: Faction | None
    #: The sides whose leader dies.
    struck: Factions
    is_explosion: bool

    def __str__(self) -> str:
        return "lasgun and shield explode" if self.is_explosion else f"{self.winner or 'nobody'} wins the battle"


@value
class ForcesCommitted(Event):
    by: Faction
    group: Group

    def __str__(self) -> str:
        return f"{self.by} makes up its dial with {self.group}"


def weapons_in_battle(game: Game) -> Cards:
    return both_wield(game.battle.shown[game.battle.aggressor], game.battle.shown[game.battle.defender])


def is_explosion(game: Game) -> bool:
    battle = game.battle
    return not battle.callers and explodes(battle.shown[battle.aggressor], battle.shown[battle.defender])


def activated_weapons(game: Game) -> Cards:
    found = Cards.none()
    for side in game.battle.activated:
        found |= just(weapon_of(game, side))
    return found


def home_bonus(game: Game) -> int:
    """HOM-6."""
    world = known(WORLD_AT[game.battle.at])
    return HIGH_BONUS[world] if is_high(game.board, world) else LOW_BONUS[world]


def reserves_owed(game: Game, by: Faction) -> int:
    """For Reinforcements, and to an explosion on its homeworld (SLT-4, HOM-6)."""
    owed = RESERVES_SPENT if REINFORCEMENTS in game.battle.shown[by].cards() else 0
    return owed + home_bonus(game) if by is native_in_battle(game) and is_explosion(game) else owed


def undialed_tokens(game: Game, side: Faction) -> int:
    """WPN-9."""
    battle = game.battle
    left = battle.forces[dialer(game, side)].size() - battle.declared[side].size()
    if fight_as_one(game) and ECAZ in with_partner(game, side):
        left += battle.forces[ECAZ].size() - battle.ecaz_added
    return left


def total(game: Game, side: Faction) -> int:
    """What is compared, in half points (BAT-12)."""
    battle = game.battle
    if weapons_in_battle(game) & BURNERS:
        return 2 * undialed_tokens(game, side)
    plan = battle.shown[side]
    against = battle.shown[opponent(game, side)]
    bonus = REINFORCEMENT_BONUS if REINFORCEMENTS in plan.cards() else 0
    if side is native_in_battle(game):
        bonus += home_bonus(game)
    if ECAZ in with_partner(game, side):  # ECA-3
        bonus += battle.ecaz_added
    if side is ECAZ and battle.adds_leader_gap and is_unarmed(plan):  # ECA-9
        gap = disc(plan, against) - disc(against, plan)
        bonus += max(gap, -gap)
    return score(plan, against, activated_weapons(game)) + 2 * bonus


def outcome(game: Game) -> Outcome:
    """BAT-8."""
    battle = game.battle
    if battle.callers == battle.sides:
        return Outcome(None, battle.sides, False)
    if battle.callers:
        return Outcome(battle.callers.first(), battle.sides - battle.callers, False)
    if is_explosion(game):
        return Outcome(None, battle.sides, True)
    struck = NOBODY
    for side in battle.sides:
        if dies(battle.shown[side], battle.shown[opponent(game, side)], activated_weapons(game)):
            struck = struck.plus(side)
    holds = total(game, battle.defender) > total(game, battle.aggressor)
    return Outcome(battle.defender if holds else battle.aggressor, struck, False)


def withdraws(game: Game, side: Faction) -> bool:
    """SLT-5."""
    battle = game.battle
    is_cancelled = opponent(game, side) in battle.callers or is_explosion(game)
    return HARASS in battle.shown[side].cards() and not is_cancelled


def must_commit(game: Game, side: Faction) -> bool:
    """Whether the result depends on which tokens make up its dial."""
    if withdraws(game, side) and dialer(game, side) is side:
        return True
    return bool(weapons_in_battle(game) & BURNERS) and not game.battle.callers and not is_explosion(game)


def commit(game: Game, side: Faction, group: Group) -> None:
    game.battle.declared[side] = group
    game.battle.has_declared = game.battle.has_declared.plus(side)
    game.log.announce(ForcesCommitted(side, group))


def ask_to_commit(game: Game, side: Faction) -> None:
    """It is asked only if several sets fit, which everybody can see."""
    troops = troops_of(game, side)
    ways = 0
    only = Group()
    for elite in range(troops.group.elite + 1):
        fitting = regulars_that_fit(troops, game.battle.shown[side], elite)
        if fitting.low <= fitting.high:
            ways += fitting.high - fitting.low + 1
            only = Group(fitting.low, elite)
    if ways > 1:
        game.stack.push(Committing(side))
    else:
        commit(game, side, only)


def compulsory_discards(game: Game, side: Faction) -> Cards:
    """SLT-3."""
    cards = game.battle.shown[side].cards()
    spent = cards & (HEROES | ARTILLERY | BATTLE_SPECIALS)
    if side in game.battle.activated:
        spent |= cards & TEETH
    if MIRROR in cards and game.rulings.mirror_retention is MirrorRetention.DISCARD:
        spent = spent.plus(MIRROR)
    return spent


def pay_support(game: Game, side: Faction) -> None:
    """CHOAM's pledge is spent first (CHO-9). Who paid which part stays between the allies (INF-7)."""
    support = game.battle.shown[side].support
    if side is not game.board.ally[CHOAM]:
        if support > 0:
            pay(game, side, BANK, support, Charge.SUPPORT)
        return
    share = min(support, game.pledged[CHOAM])
    if not game.battle.callers:
        game.battle.choam_paid = 2 * (support // 2 - (support - share) // 2)
    if share > 0:
        pay_privately(game, Factions.of(side, CHOAM), Paid(CHOAM, BANK, share, Charge.SUPPORT))
    if support > share:
        pay_privately(game, Factions.of(side, CHOAM), Paid(side, BANK, support - share, Charge.SUPPORT))


def harass(game: Game, side: Faction) -> None:
    if withdraws(game, side):
        withdraw_undialed(game, side)


def reinforce(game: Game, side: Faction, result: Outcome) -> None:
    """In an explosion, a native's three are part of its toll."""
    is_blasted = side is native_in_battle(game) and result.is_explosion
    if REINFORCEMENTS in game.battle.shown[side].cards() and not is_blasted:
        spend_reinforcements(game, side)


def take_forces(game: Game, result: Outcome) -> None:
    """BAT-11, BAT-14, ECA-4. A native's die last, so that a beaten invader is never alone on its world (HOM-7)."""
    battle = game.battle
    winner = result.winner
    losers = combatants(game) if winner is None else combatants(game) - with_partner(game, winner)
    native = native_in_battle(game)
    toll = reserves_owed(game, native) if native is not None else 0
    harass(game, battle.aggressor)
    harass(game, battle.defender)
    if result.is_explosion:
        clear_spice(game.board, AROUND[battle.at])
        recall_ambassadors(game, AROUND[battle.at])
    area = AROUND[battle.at] if result.is_explosion else battle.field
    wipe_out(game, game.table.seated if result.is_explosion else losers, area)
    reinforce(game, battle.aggressor, result)
    reinforce(game, battle.defender, result)
    if native is not None and (native in losers or result.is_explosion):
        world = known(WORLD_AT[battle.at])
        blasted = part_of(natives(game.board, world), toll, battle.elite_given[native])
        dead = blasted if result.is_explosion else battle.forces[native]
        if dead.size() > 0:
            kill_natives(game, world, dead)
    settle_homeworlds(game.board)  # Each loss has done so already, but a proof then need look no further back.


@frame(inside=())
class Resolving(Frame):
    @automatic
    def resolve(self, game: Game) -> None:
        battle = game.battle
        if Use.CANCEL_ALLY_TRAITOR in game.denied:
            game.denied = game.denied.minus(Use.CANCEL_ALLY_TRAITOR)
            battle.callers -= side_of(game.board, HARKONNEN)
            return
        uncommitted = NOBODY
        for side in battle.sides - battle.has_declared:
            if must_commit(game, side):
                uncommitted = uncommitted.plus(side)
        if uncommitted:
            ask_to_commit(game, battle.aggressor if battle.aggressor in uncommitted else battle.defender)
            return
        result = outcome(game)
        winner = result.winner
        battle.winner = winner
        battle.is_resolved = True
        game.log.announce(result)
        bounty = self.settle_side(game, battle.aggressor, result)
        bounty += self.settle_side(game, battle.defender, result)
        game.pledged[CHOAM] = 0
        free_captives_if_due(game)
        is_shelled = not battle.callers and bool(weapons_in_battle(game) & ARTILLERY)  # WPN-7
        if winner is not None and bounty > 0 and not is_shelled:  # BAT-13
            pay(game, BANK, winner, bounty, Charge.BOUNTY)
        tanks_before = game.board.armies[ATREIDES].tanks.size()
        take_forces(game, result)
        count_atreides_losses(game, tanks_before)
        begin_aftermath(game, result.struck)

    def settle_side(self, game: Game, side: Faction, result: Outcome) -> int:
        """Its support and its leader. The bounty on that leader is returned."""
        battle = game.battle
        plan = battle.shown[side]
        if battle.callers != Factions.of(side):  # BAT-9: a lone caller spends nothing, and its leader stays fresh.
            pay_support(game, side)
            battle.spent |= compulsory_discards(game, side)
            if plan.kwisatz_haderach:
                battle.kwisatz_haderach_fought = TERRITORY[battle.at]
                game.board.kwisatz_haderach_dead = result.is_explosion  # ATR-6
        leader = plan.leader
        if leader is None:
            return 0
        if battle.callers != Factions.of(side):
            battle.fought[leader] = TERRITORY[battle.at]
        if side in result.struck:
            kill_leader(game, side, leader)
            return disc(plan, battle.shown[opponent(game, side)])
        after_fighting(game, side, leader)
        return 0


@frame(inside=Resolving)
class Committing(Frame):
    """Which tokens make up the dial, where a Stone Burner or Harass & Withdraw must know (ADV-2)."""

    side: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.side)

    def elite_forces(self, game: Game, by: Faction) -> Span:
        return Span(0, troops_of(game, by).group.elite)

    def regular_forces(self, game: Game, by: Faction, elite: Elite) -> Span:
        return regulars_that_fit(troops_of(game, by), game.battle.shown[by], elite)

    @action(elite=elite_forces, regular=regular_forces)
    def commit_forces(self, game: Game, by: Faction, elite: Elite, regular: Forces) -> None:
        commit(game, by, Group(regular, elite))
        game.stack.finish()
