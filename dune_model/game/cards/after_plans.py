"""The choices that cards leave until the plans are shown: Portable Snooper, Stone Burner and Poison Tooth (BAT-3)."""

from dune_model.game.choices import DEFENSES, FOR_DEFENSE_SLOT, WEAPONS, Kind, Topic
from dune_model.game.components import NOBODY, Card, Faction, Factions
from dune_model.game.hands import unreserved
from dune_model.game.moments import AfterPlans
from dune_model.game.refusals import Refusal
from dune_model.game.sides import opponent
from dune_model.game.state import Game
from dune_model.game.weapons import BURNERS, MIRROR, NEED_A_CHOICE, wielded
from dune_model.game.windows import Window
from dune_model.spec import Event, Frame, action, evolve, frame, known, require, value

PORTABLE_SNOOPER = Card.RICHESE_PORTABLE_SNOOPER


@value
class SnooperAdded(Event):
    by: Faction

    def __str__(self) -> str:
        return f"{self.by} adds the Portable Snooper"


@value
class WeaponSet(Event):
    by: Faction
    weapon: Card
    yes: bool

    def __str__(self) -> str:
        if self.weapon in BURNERS:
            return f"{self.by}'s Stone Burner {'kills' if self.yes else 'spares'} the leaders"
        return f"{self.by} {'uses' if self.yes else 'holds back'} the Poison Tooth"


def covers_snooper(kind: Kind | None) -> bool:
    return kind is not None and PORTABLE_SNOOPER in FOR_DEFENSE_SLOT[kind]


def may_add_snooper(game: Game, side: Faction) -> bool:
    """DEF-5, on public facts alone."""
    battle = game.battle
    plan = battle.shown[side]
    if plan.leader is None and plan.hero is None:
        return False
    if plan.defense in DEFENSES | WEAPONS or (plan.weapon is not None and plan.defense is not None):
        return False
    if side is battle.voiced and not battle.must_play and covers_snooper(battle.voice):
        return False
    for promise in game.promises:
        query = promise.query
        if query.target is side and query.topic is Topic.WILL_PLAY and not promise.yes and covers_snooper(query.kind):
            return False
    return True


def might_add_snooper(game: Game) -> Factions:
    found = NOBODY
    if PORTABLE_SNOOPER in game.table.cards - game.out_of_game - game.battle.played:
        for side in game.battle.sides:
            if may_add_snooper(game, side):
                found = found.plus(side)
    return found


def weapon_of(game: Game, side: Faction) -> Card | None:
    return wielded(game.battle.shown[side], game.battle.shown[opponent(game, side)])


def with_a_choice(game: Game) -> Factions:
    found = NOBODY
    for side in game.battle.sides:
        if weapon_of(game, side) in NEED_A_CHOICE:
            found = found.plus(side)
    return found


@frame(inside=AfterPlans)
class Arming(Frame):
    """WPN-6, WPN-9."""

    left: Factions

    def waits_for(self, game: Game) -> Factions:
        """A copy chooses before its original, and a Stone Burner before a Tooth (WPN-8)."""
        for side in self.left:
            if game.battle.shown[side].weapon is MIRROR:
                return Factions.of(side)
        for side in self.left:
            if game.battle.shown[side].weapon in BURNERS:
                return Factions.of(side)
        return self.left

    @action
    def activate(self, game: Game, by: Faction, yes: bool) -> None:
        """Yes lets a Tooth loose, or has a Stone Burner kill."""
        if yes:
            game.battle.activated = game.battle.activated.plus(by)
        game.log.announce(WeaponSet(by, known(weapon_of(game, by)), yes))
        if self.left.minus(by):
            game.stack.replace(Arming(self.left.minus(by)))
        else:
            game.stack.finish()


@frame(inside=(AfterPlans, Arming))
class LateSnooper(Window):
    def might_react(self, game: Game) -> Factions:
        return might_add_snooper(game)

    @action
    def add_snooper(self, game: Game, by: Faction) -> None:
        """A card that lay in the defense slot to no effect moves to the empty weapon slot."""
        require(PORTABLE_SNOOPER in unreserved(game, by), Refusal.NOT_PLAYABLE)
        plan = game.battle.shown[by]
        weapon = plan.weapon if plan.defense is None else plan.defense
        game.battle.shown[by] = evolve(plan, weapon=weapon, defense=PORTABLE_SNOOPER)
        game.battle.played = game.battle.played.plus(PORTABLE_SNOOPER)
        game.log.announce(SnooperAdded(by))
        game.stack.finish()


def offer_late_choices(game: Game) -> None:
    if with_a_choice(game):
        game.stack.push(Arming(with_a_choice(game)))
    if might_add_snooper(game):
        game.stack.push(LateSnooper(NOBODY))
