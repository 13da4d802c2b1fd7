"""The Battle phase up to the traitor calls (BAT-3). The result is in battle_result.py."""

from dune_model.game.cards.after_plans import offer_late_choices
from dune_model.game.cards.before_plans import BattleCards, might_play_first
from dune_model.game.cards.reinforcements import REINFORCEMENTS, can_reinforce_at_home
from dune_model.game.cards.sapho import sapho_can_exist
from dune_model.game.choices import NO_PLAN, HalfPoints, Plan
from dune_model.game.components import (
    ATREIDES,
    ECAZ,
    HARKONNEN,
    NOBODY,
    RICHESE,
    TLEILAXU,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.dials import can_dial, least_support, open_dials, troops_of
from dune_model.game.forces import ecaz_pair, occupants, region_of, reveal_no_field, side_of
from dune_model.game.geography import HOMEWORLDS, REGION, Location
from dune_model.game.homeworlds import is_high, is_low
from dune_model.game.modules import World
from dune_model.game.moments import AfterPlans, BeforePlans
from dune_model.game.payments import means
from dune_model.game.phases.aftermath import NextBattle
from dune_model.game.phases.battle_order import BattleOrder, at_war, contested, earliest, enemies, foes_at
from dune_model.game.phases.battle_preparations import abilities_in_battle, next_ability, offer_ability
from dune_model.game.phases.battle_result import Resolving
from dune_model.game.phases.reserve_losses import ask_for_reserves
from dune_model.game.phases.turn import end_phase
from dune_model.game.refusals import Refusal
from dune_model.game.roster import HERO_TRAITOR, Forces, Leader, Leaders
from dune_model.game.sides import (
    combatants,
    count_forces,
    fight_as_one,
    has_no_field,
    native_in_battle,
    opponent,
    opponent_of_side,
    takes_part,
)
from dune_model.game.slots import allows, available_leaders, has_kwisatz_haderach, open_slots, slots_for
from dune_model.game.state import Game
from dune_model.game.uses import Use, Uses
from dune_model.game.weapons import poison_by_role
from dune_model.game.windows import declare
from dune_model.spec import Event, Frame, Span, action, automatic, frame, known, require, value


@value
class BattleBegan(Event):
    aggressor: Faction
    defender: Faction
    at: Location

    def __str__(self) -> str:
        return f"{self.aggressor} attacks {self.defender} in {self.at}"


@value
class Leaderless(Event):
    by: Faction

    def __str__(self) -> str:
        return f"{self.by} has no leader to play"


@value
class PlanShown(Event):
    by: Faction
    plan: Plan

    def __str__(self) -> str:
        return f"{self.by}: {self.plan}"


@value
class TraitorCalled(Event):
    by: Faction
    traitor: Leader

    def __str__(self) -> str:
        return f"{self.by} calls {self.traitor} as a traitor"


@automatic
def find_battle(frame: NextBattle, game: Game) -> None:
    if at_war(game):
        game.stack.replace(NextAggressor())
        if sapho_can_exist(game):
            game.stack.push(BattleOrder(NOBODY))
        return
    for leader in Leader:
        game.battle.fought[leader] = None
    game.battle.kwisatz_haderach_fought = None
    game.battle.goes_first = None
    game.battle.goes_last = None
    end_phase(game)


@frame(inside=())
class NextAggressor(Frame):
    @automatic
    def resume(self, game: Game) -> None:
        """BAT-2."""
        game.stack.replace(ChoosingBattle(earliest(game, at_war(game))))


@frame(inside=())
class ChoosingBattle(Frame):
    aggressor: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.aggressor)

    def opponents(self, game: Game, by: Faction, at: Location) -> Factions:
        return foes_at(game.board, enemies(game, by), at)

    @action(at=contested, faction=opponents)
    def fight(self, game: Game, by: Faction, at: Location, faction: Faction) -> None:
        pair = occupants(game.board, ecaz_pair(game.board), REGION[at][game.board.storm] - HOMEWORLDS)
        if len(pair) == 2 and pair & Factions.of(by, faction):
            game.stack.replace(ChoosingLead(at, faction if by in pair else by))
        else:
            begin_battle(game, at, by, faction)


@frame(inside=())
class ChoosingLead(Frame):
    """ECA-3, HWC-12."""

    at: Location
    foe: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.foe if is_low(game.board, World.ECAZ) else ECAZ)

    def pair(self, game: Game) -> Factions:
        return ecaz_pair(game.board)

    @action(faction=pair)
    def choose_lead(self, game: Game, by: Faction, faction: Faction) -> None:
        game.battle.beside = game.board.ally[faction]
        aggressor = earliest(game, Factions.of(faction, self.foe))
        begin_battle(game, self.at, aggressor, self.foe if aggressor is faction else faction)
        declare(game, ECAZ, Use.CANCEL_OCCUPY)


def begin_battle(game: Game, at: Location, aggressor: Faction, defender: Faction) -> None:
    battle = game.battle
    battle.aggressor = aggressor
    battle.defender = defender
    battle.sides = Factions.of(aggressor, defender)
    battle.at = at
    battle.field = region_of(game.board, at)
    count_forces(game)
    # HWC-4 is read once, or a Ghola could undo a sealed plan.
    battle.sardaukar_are_free = is_high(game.board, World.SALUSA_SECUNDUS)
    if game.board.occupier[World.SALUSA_SECUNDUS] is not None:
        game.denied = game.denied.plus(Use.CANCEL_SARDAUKAR)
    game.weather.dialers = battle.sides
    game.dossier.audited = Cards.none()  # AUDIT-8
    game.log.announce(BattleBegan(aggressor, defender, at))
    game.stack.replace(Preparing(abilities_in_battle(game)))
    if might_play_first(game):
        game.stack.push(BattleCards(NOBODY))


def adds_up(game: Game, by: Faction, plan: Plan) -> bool:
    troops = troops_of(game, by)
    if by is native_in_battle(game) and REINFORCEMENTS in plan.cards():
        return can_reinforce_at_home(troops, plan)
    return can_dial(troops, plan.half_points, plan.support)


def is_leaderless(game: Game, by: Faction) -> bool:
    return slots_for(available_leaders(game, by), game.hands[by]).leaderless


@frame(inside=())
class Preparing(BeforePlans):
    due: Uses

    @automatic
    def resume(self, game: Game) -> None:
        if not self.due:
            for side in game.battle.sides:
                if is_leaderless(game, side):  # BAT-5
                    game.log.announce(Leaderless(side))
            game.stack.replace(Planning())
            return
        use = next_ability(self.due)
        game.stack.replace(Preparing(self.due.minus(use)))
        offer_ability(game, use)


@frame(inside=())
class Planning(Frame):
    def waits_for(self, game: Game) -> Factions:
        left = game.battle.sides - game.battle.sealed
        first = game.battle.seals_first
        return Factions.of(first) if first is not None and first in left else left

    def supports(self, game: Game, by: Faction, half_points: HalfPoints) -> Span:
        troops = troops_of(game, by)
        most = min(means(game, by), min(troops.supportable(troops.group).size(), half_points // 2))
        return Span(least_support(troops, half_points), most)

    def leaders(self, game: Game, by: Faction) -> Leaders:
        return open_slots(game, by).leaders

    def heroes(self, game: Game, by: Faction, leader: Leader | None) -> Cards:
        return open_slots(game, by).heroes if leader is None else Cards.none()

    def weapons(self, game: Game, by: Faction) -> Cards:
        return open_slots(game, by).weapons

    def defenses(self, game: Game, by: Faction) -> Cards:
        return open_slots(game, by).defenses

    @action(half_points=open_dials, support=supports, leader=leaders, hero=heroes, weapon=weapons, defense=defenses)
    def seal_plan(
        self,
        game: Game,
        by: Faction,
        half_points: HalfPoints,
        support: Forces,
        leader: Leader | None,
        hero: Card | None,
        weapon: Card | None,
        defense: Card | None,
        kwisatz_haderach: bool,
    ) -> None:
        """BAT-4, BAT-7."""
        plan = Plan(half_points, support, leader, hero, weapon, defense, kwisatz_haderach)
        require(adds_up(game, by, plan), Refusal.DIAL_DOES_NOT_ADD_UP)
        if kwisatz_haderach:
            has_escort = leader is not None or hero is not None
            require(has_escort and has_kwisatz_haderach(game, by), Refusal.NO_SUCH_ABILITY)
        require(allows(open_slots(game, by), plan), Refusal.NOT_A_LEGAL_PLAN)
        game.plans[by] = plan
        game.battle.sealed = game.battle.sealed.plus(by)
        if by is game.battle.seals_first:
            game.foreseen = plan
            game.log.tell(Factions.of(ATREIDES), PlanShown(by, plan))

    @automatic
    def show_plans(self, game: Game) -> None:
        battle = game.battle
        for side in battle.sides:
            battle.shown[side] = game.plans[side]
            battle.played |= game.plans[side].cards()
            game.log.announce(PlanShown(side, game.plans[side]))
            game.plans[side] = NO_PLAN
        game.told = NO_PLAN
        game.foreseen = NO_PLAN
        if RICHESE in combatants(game) and has_no_field(game, RICHESE):
            reveal_no_field(game)
        count_forces(game)
        battle.is_revealed = True
        if fight_as_one(game):
            battle.ecaz_added = (battle.forces[ECAZ].size() + 1) // 2
        for side in battle.sides:
            battle.as_poison |= poison_by_role(battle.shown[side], battle.shown[opponent(game, side)])
        game.stack.replace(Accusing(might_accuse(game)))
        offer_late_choices(game)


def suspect(game: Game, by: Faction) -> Leader | None:
    """The leader that faces this faction's side, unless the Kwisatz Haderach is with it (ATR-5, SLT-2)."""
    plan = game.battle.shown[opponent_of_side(game, by)]
    if plan.kwisatz_haderach:
        return None
    return HERO_TRAITOR if plan.hero is not None and game.table.ix_cards else plan.leader


def might_accuse(game: Game) -> Factions:
    """BAT-9, HAR-3, HOM-6. Tleilaxu's cards are Face Dancers (TLX-1)."""
    native = native_in_battle(game)
    found = NOBODY
    for faction in game.battle.sides.plus(HARKONNEN) if takes_part(game, HARKONNEN) else game.battle.sides:
        if suspect(game, faction) is not None and faction is not TLEILAXU and (native is None or faction is native):
            found = found.plus(faction)
    return found


@frame(inside=())
class Accusing(AfterPlans):
    """The calls are sealed, so a call and a pass are one action (BAT-10)."""

    left: Factions

    def waits_for(self, game: Game) -> Factions:
        return self.left

    @action
    def decide_traitor(self, game: Game, by: Faction, call: bool) -> None:
        require(not call or suspect(game, by) in game.traitors[by], Refusal.NOT_YOUR_TRAITOR)
        game.calls_traitor[by] = call
        game.stack.replace(Accusing(self.left.minus(by)))

    @automatic
    def show_calls(self, game: Game) -> None:
        battle = game.battle
        game.stack.replace(Resolving())
        for faction in might_accuse(game):
            if game.calls_traitor[faction]:
                game.calls_traitor[faction] = False
                game.log.announce(TraitorCalled(faction, known(suspect(game, faction))))
                battle.callers |= side_of(game.board, faction) & battle.sides
                if faction is HARKONNEN and faction not in battle.sides:
                    declare(game, HARKONNEN, Use.CANCEL_ALLY_TRAITOR)
        ask_for_reserves(game)
