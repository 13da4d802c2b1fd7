"""The Battle phase up to the traitor calls (BAT-3). The result is in battle_result.py."""

from dune_model.game.choices import NO_PLAN, HalfPoints, Plan
from dune_model.game.components import (
    ATREIDES,
    BENE_GESSERIT,
    EMPEROR,
    FREMEN,
    HARKONNEN,
    NOBODY,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.dials import can_dial, least_support, open_dials, troops_of
from dune_model.game.factions.atreides import ForesightOffer, PrescienceOffer
from dune_model.game.factions.voice import VoiceOffer
from dune_model.game.forces import group_in, occupants, occupied, occupied_by_any, side_of
from dune_model.game.geography import NOWHERE, POLAR_SINK, REGION, Location, Locations
from dune_model.game.phases.aftermath import NextBattle
from dune_model.game.phases.battle_result import Resolving
from dune_model.game.phases.turn import end_phase
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Forces, Leader, Leaders
from dune_model.game.sides import opponent_of_side, takes_part
from dune_model.game.slots import allows, available_leaders, has_kwisatz_haderach, open_slots, slots_for
from dune_model.game.state import Game, in_storm_order
from dune_model.game.uses import Use, Uses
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


def enemies(game: Game, by: Faction) -> Factions:
    return game.table.seated - side_of(game.board, by)


def contested(game: Game, by: Faction) -> Locations:
    """BAT-1: where its forces are connected to an enemy's."""
    theirs = occupied_by_any(game.board, enemies(game, by))
    found = NOWHERE
    for place in occupied(game.board, by).minus(POLAR_SINK):
        if REGION[place][game.board.storm] & theirs:
            found = found.plus(place)
    return found


@automatic
def find_battle(frame: NextBattle, game: Game) -> None:
    """BAT-2."""
    at_war = NOBODY
    for faction in game.table.seated:
        if contested(game, faction):
            at_war = at_war.plus(faction)
    if at_war:
        game.stack.replace(ChoosingBattle(in_storm_order(game, at_war)))
        return
    for leader in Leader:
        game.battle.fought[leader] = None
    game.battle.kwisatz_haderach_fought = None
    end_phase(game)


@frame(inside=())
class ChoosingBattle(Frame):
    aggressor: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.aggressor)

    def opponents(self, game: Game, by: Faction, at: Location) -> Factions:
        return occupants(game.board, enemies(game, by), REGION[at][game.board.storm])

    @action(at=contested, faction=opponents)
    def fight(self, game: Game, by: Faction, at: Location, faction: Faction) -> None:
        battle = game.battle
        battle.aggressor = by
        battle.defender = faction
        battle.sides = Factions.of(by, faction)
        battle.at = at
        battle.field = REGION[at][game.board.storm]
        battle.forces[by] = group_in(game.board, by, battle.field)
        battle.forces[faction] = group_in(game.board, faction, battle.field)
        game.weather.dialers = battle.sides
        game.log.announce(BattleBegan(by, faction, at))
        game.stack.replace(Preparing(abilities_in_battle(game)))


def abilities_in_battle(game: Game) -> Uses:
    battle = game.battle
    due = Uses.of(Use.FORESIGHT)
    if takes_part(game, BENE_GESSERIT):
        due = due.plus(Use.CANCEL_VOICE)
    if takes_part(game, ATREIDES):
        due = due.plus(Use.CANCEL_PRESCIENCE)
    if not game.table.advanced:
        return due
    if battle.forces[EMPEROR].elite > 0 and FREMEN not in battle.sides:
        due = due.plus(Use.CANCEL_SARDAUKAR)
    if battle.forces[FREMEN].elite > 0:
        due = due.plus(Use.CANCEL_FEDAYKIN)
    if FREMEN in battle.sides:
        due = due.plus(Use.CANCEL_FULL_STRENGTH)
    if ATREIDES in battle.sides:  # Whether it is awake is a secret, so the window always opens (INF-26).
        due = due.plus(Use.CANCEL_KWISATZ_HADERACH)
    return due


def is_leaderless(game: Game, by: Faction) -> bool:
    return slots_for(available_leaders(game, by), game.hands[by]).leaderless


@frame(inside=())
class Preparing(Frame):
    due: Uses

    @automatic
    def resume(self, game: Game) -> None:
        if not self.due:
            for side in game.battle.sides:
                if is_leaderless(game, side):  # BAT-5
                    game.log.announce(Leaderless(side))
            game.stack.replace(Planning())
            return
        use = self.due.first()
        game.stack.replace(Preparing(self.due.minus(use)))
        if use is Use.CANCEL_VOICE:
            game.stack.push(VoiceOffer(BENE_GESSERIT))
        elif use is Use.CANCEL_PRESCIENCE:
            game.stack.push(PrescienceOffer(ATREIDES))
        elif use is Use.FORESIGHT:
            game.stack.push(ForesightOffer(NOBODY, ATREIDES))
        elif use is Use.CANCEL_KWISATZ_HADERACH:
            declare(game, ATREIDES, use)
        else:
            declare(game, EMPEROR if use is Use.CANCEL_SARDAUKAR else FREMEN, use)


@frame(inside=())
class Planning(Frame):
    def waits_for(self, game: Game) -> Factions:
        left = game.battle.sides - game.battle.sealed
        first = game.battle.seals_first
        return Factions.of(first) if first is not None and first in left else left

    def supports(self, game: Game, by: Faction, half_points: HalfPoints) -> Span:
        troops = troops_of(game, by)
        most = 0 if troops.free else min(game.spice[by], min(troops.group.size(), half_points // 2))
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
        require(can_dial(troops_of(game, by), half_points, support), Refusal.DIAL_DOES_NOT_ADD_UP)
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
        for side in game.battle.sides:
            game.battle.shown[side] = game.plans[side]
            game.battle.played |= game.plans[side].cards()
            game.log.announce(PlanShown(side, game.plans[side]))
            game.plans[side] = NO_PLAN
        game.told = NO_PLAN
        game.foreseen = NO_PLAN
        game.stack.replace(Accusing(might_accuse(game)))


def suspect(game: Game, by: Faction) -> Leader | None:
    """The leader that faces this faction's side, unless the Kwisatz Haderach is with it (ATR-5)."""
    plan = game.battle.shown[opponent_of_side(game, by)]
    return None if plan.kwisatz_haderach else plan.leader


def might_accuse(game: Game) -> Factions:
    """BAT-9, HAR-3."""
    found = NOBODY
    for faction in game.battle.sides.plus(HARKONNEN) if takes_part(game, HARKONNEN) else game.battle.sides:
        if suspect(game, faction) is not None:
            found = found.plus(faction)
    return found


@frame(inside=())
class Accusing(Frame):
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
