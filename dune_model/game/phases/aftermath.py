"""What follows a battle's result (BAT-15)."""

from dune_model.game.choices import NO_PLAN, just
from dune_model.game.components import ATREIDES, HARKONNEN, NOBODY, Cards, Faction, Factions
from dune_model.game.dials import makes_up, troops_of
from dune_model.game.discards import discard
from dune_model.game.factions.captives import CaptureOffer
from dune_model.game.forces import kill, present
from dune_model.game.geography import NOWHERE, POLAR_SINK, Location, Locations
from dune_model.game.promises import forget_promises
from dune_model.game.roster import Elite, Forces, Group
from dune_model.game.state import KWISATZ_LOSSES, Game
from dune_model.game.uses import Uses
from dune_model.spec import Frame, Span, action, automatic, frame


@frame(inside=())
class NextBattle(Frame):
    """Its step is in battle.py."""


def count_atreides_losses(game: Game, tanks_before: int) -> None:
    """ATR-5."""
    if ATREIDES in game.battle.sides:
        lost = max(0, game.board.armies[ATREIDES].tanks.size() - tanks_before)
        game.kwisatz_losses = min(game.kwisatz_losses + lost, KWISATZ_LOSSES)


def on_table(game: Game, side: Faction) -> Cards:
    return game.battle.shown[side].cards() & game.battle.played


def give_up(game: Game, side: Faction, cards: Cards) -> None:
    discard(game, side, cards, shown=True)


def begin_aftermath(game: Game, struck: Factions) -> None:
    game.stack.replace(Aftermath(game.battle.winner is not None and not game.battle.callers))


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
        game.battle.played &= cards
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
