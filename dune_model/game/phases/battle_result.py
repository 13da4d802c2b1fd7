"""Who wins a battle, and its aftermath (BAT-15)."""

from dune_model.game.choices import NO_PLAN, OF_KIND, WEAPONS, Kind, Plan, just
from dune_model.game.components import ATREIDES, HARKONNEN, Cards, Faction, Factions
from dune_model.game.dials import makes_up, troops_of
from dune_model.game.discards import discard
from dune_model.game.factions.harkonnen import CaptureOffer
from dune_model.game.forces import clear_spice, kill, present, side_of, wipe_out
from dune_model.game.geography import AROUND, NOWHERE, POLAR_SINK, TERRITORY, Location, Locations
from dune_model.game.leaders import free_captives_if_due, kill_leader, send_home
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.promises import forget_promises
from dune_model.game.roster import NATIVE, STRENGTH, Elite, Forces, Group, Leaders
from dune_model.game.state import KWISATZ_LOSSES, NOBODY, Game
from dune_model.game.uses import Use, Uses
from dune_model.spec import Event, Frame, Span, action, automatic, frame, value

KWISATZ_BONUS = 2


@value
class Outcome(Event):
    winner: Faction | None
    #: The sides whose leader dies.
    struck: Factions
    is_explosion: bool

    def __str__(self) -> str:
        return "lasgun and shield explode" if self.is_explosion else f"{self.winner or 'nobody'} wins the battle"


@frame(inside=())
class NextBattle(Frame):
    """Its step is in battle.py."""


def strikes(attack: Plan, target: Plan) -> bool:
    if attack.weapon in OF_KIND[Kind.PROJECTILE_WEAPON]:
        return target.defense not in OF_KIND[Kind.PROJECTILE_DEFENSE]
    if attack.weapon in OF_KIND[Kind.POISON_WEAPON]:
        return target.defense not in OF_KIND[Kind.POISON_DEFENSE]
    return attack.weapon in WEAPONS


def score(plan: Plan, against: Plan) -> int:
    """BAT-12, in half points."""
    if strikes(against, plan):
        return plan.half_points
    leader = plan.leader
    strength = 0 if leader is None else STRENGTH[leader]
    return plan.half_points + 2 * (strength + (KWISATZ_BONUS if plan.kwisatz_haderach else 0))


def outcome(game: Game) -> Outcome:
    """BAT-8."""
    battle = game.battle
    if battle.callers == battle.sides:
        return Outcome(None, battle.sides, False)
    if battle.callers:
        return Outcome(battle.callers.first(), battle.sides - battle.callers, False)
    if battle.played & OF_KIND[Kind.LASGUN] and battle.played & OF_KIND[Kind.PROJECTILE_DEFENSE]:
        return Outcome(None, battle.sides, True)
    attack = battle.shown[battle.aggressor]
    defence = battle.shown[battle.defender]
    struck = Factions.of(battle.defender) if strikes(attack, defence) else NOBODY
    if strikes(defence, attack):
        struck = struck.plus(battle.aggressor)
    holds = score(defence, attack) > score(attack, defence)
    return Outcome(battle.defender if holds else battle.aggressor, struck, False)


def count_atreides_losses(game: Game, tanks_before: int) -> None:
    """ATR-5."""
    if ATREIDES in game.battle.sides:
        lost = max(0, game.board.armies[ATREIDES].tanks.size() - tanks_before)
        game.kwisatz_losses = min(game.kwisatz_losses + lost, KWISATZ_LOSSES)


@frame(inside=())
class Resolving(Frame):
    @automatic
    def resolve(self, game: Game) -> None:
        battle = game.battle
        if Use.CANCEL_ALLY_TRAITOR in game.denied:
            battle.callers -= side_of(game.board, HARKONNEN)
        result = outcome(game)
        winner = result.winner
        battle.winner = winner
        battle.is_resolved = True
        game.log.announce(result)
        bounty = self.settle_side(game, battle.aggressor, result)
        bounty += self.settle_side(game, battle.defender, result)
        free_captives_if_due(game)
        if winner is not None and bounty > 0:  # BAT-13
            pay(game, BANK, winner, bounty, Charge.BOUNTY)
        tanks_before = game.board.armies[ATREIDES].tanks.size()
        if result.is_explosion:  # BAT-11
            clear_spice(game.board, AROUND[battle.at])
        losers = battle.sides if winner is None else battle.sides.minus(winner)  # BAT-14
        area = AROUND[battle.at] if result.is_explosion else battle.field
        wipe_out(game, game.table.seated if result.is_explosion else losers, area)
        count_atreides_losses(game, tanks_before)
        game.stack.replace(Aftermath(winner is not None and not battle.callers))

    def settle_side(self, game: Game, side: Faction, result: Outcome) -> int:
        """Its support and its leader. The bounty on that leader is returned."""
        battle = game.battle
        plan = battle.shown[side]
        if battle.callers != Factions.of(side):  # BAT-9: a lone caller spends nothing, and its leader stays fresh.
            if plan.support > 0:
                pay(game, side, BANK, plan.support, Charge.SUPPORT)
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
            return STRENGTH[leader]
        if NATIVE[leader] is not side:  # HAR-5
            send_home(game, Leaders.of(leader))
        return 0


def on_table(game: Game, side: Faction) -> Cards:
    return game.battle.shown[side].cards() & game.battle.played


def give_up(game: Game, side: Faction, cards: Cards) -> None:
    game.battle.played -= cards
    discard(game, side, cards, shown=True)


@frame(inside=())
class Aftermath(Frame):
    """Each discard is a batch of its own, so this frame resumes after every one (BAT-16)."""

    casualties_due: bool

    @automatic
    def resume(self, game: Game) -> None:
        battle = game.battle
        winner = battle.winner
        loser = (
            battle.aggressor if battle.aggressor is not winner and on_table(game, battle.aggressor) else battle.defender
        )
        if loser is not winner and on_table(game, loser):
            give_up(game, loser, on_table(game, loser))
        elif winner is None:
            game.stack.replace(BattleEnds())
        elif self.casualties_due and battle.shown[winner].half_points > 0:
            game.stack.replace(Aftermath(False))
            game.stack.push(Casualties(winner))
        elif battle.shown[winner].hero in battle.played and not battle.callers:  # SLT-3
            give_up(game, winner, just(battle.shown[winner].hero))
        elif on_table(game, winner):
            game.stack.push(Keeping(winner))
        else:
            game.stack.replace(BattleEnds())
            if winner is HARKONNEN and game.table.advanced:
                game.stack.push(CaptureOffer(HARKONNEN))


@frame(inside=Aftermath)
class Casualties(Frame):
    """ADV-2. They come from `at` first, and then from the other sectors of the battle."""

    winner: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.winner)

    def sectors(self, game: Game, by: Faction) -> Locations:
        return present(game.board, by) & game.battle.field

    def regular_forces(self, game: Game, by: Faction, elite: Elite) -> Span:
        """Those that make up the dial always form a run."""
        plan = game.battle.shown[by]
        low = 1
        high = 0
        for regular in range(game.battle.forces[by].regular + 1):
            if makes_up(troops_of(game, by), Group(regular, elite), plan.half_points, plan.support):
                low = regular if high < low else low
                high = regular
        return Span(low, high)

    def elite_forces(self, game: Game, by: Faction) -> Span:
        return Span(0, game.battle.forces[by].elite)

    @action(at=sectors, elite=elite_forces, regular=regular_forces)
    def take_losses(self, game: Game, by: Faction, at: Location, elite: Elite, regular: Forces) -> None:
        tanks_before = game.board.armies[ATREIDES].tanks.size()
        kill(game, by, at, game.battle.field, Group(regular, elite))
        count_atreides_losses(game, tanks_before)
        game.stack.finish()


@frame(inside=Aftermath)
class Keeping(Frame):
    winner: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.winner)

    def played(self, game: Game, by: Faction) -> Cards:
        return on_table(game, by)

    @action(cards=played)
    def discard_played(self, game: Game, by: Faction, cards: Cards) -> None:
        """It keeps the others."""
        game.battle.played = Cards.none()
        game.stack.finish()
        if cards:
            discard(game, by, cards, shown=True)


@frame(inside=())
class BattleEnds(Frame):
    @automatic
    def resume(self, game: Game) -> None:
        battle = game.battle
        for side in battle.sides:
            battle.forces[side] = Group()
            battle.shown[side] = NO_PLAN
        battle.sides = NOBODY
        battle.aggressor = ATREIDES
        battle.defender = ATREIDES
        battle.at = POLAR_SINK
        battle.field = NOWHERE
        battle.voiced = None
        battle.voice = None
        battle.must_play = False
        battle.foretold = None
        battle.element = None
        battle.seals_first = None
        battle.sealed = NOBODY
        battle.callers = NOBODY
        battle.is_resolved = False
        battle.winner = None
        game.denied = Uses.none()
        forget_promises(game)
        game.stack.replace(NextBattle())
