"""The cards that a combatant plays as its battle opens: Juice of Sapho and Residual Poison (BAT-3)."""

from dune_model.game.cards.sapho import check_sapho, sapho_can_exist, spend_sapho
from dune_model.game.components import NOBODY, Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.hands import unreserved
from dune_model.game.leaders import kill_leader
from dune_model.game.moments import BeforePlans
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Leader, Leaders
from dune_model.game.sides import opponent
from dune_model.game.slots import available_leaders
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.spec import Event, Frame, action, automatic, chance, frame, require, value

RESIDUAL_POISON = Card.RICHESE_RESIDUAL_POISON


@value
class AggressorChanged(Event):
    by: Faction

    def __str__(self) -> str:
        return f"{self.by} becomes the aggressor"


@value
class PoisonWasted(Event):
    victim: Faction

    def __str__(self) -> str:
        return f"{self.victim} has no leader to poison"


def might_play_first(game: Game) -> Factions:
    if RESIDUAL_POISON in game.table.cards - game.out_of_game:
        return game.battle.sides
    return Factions.of(game.battle.defender) if sapho_can_exist(game) else NOBODY


@frame(inside=BeforePlans)
class BattleCards(Window):
    """It opens afresh after each card, which the other side may have taken with Semuta Drug."""

    def might_react(self, game: Game) -> Factions:
        return might_play_first(game)

    @action
    def attack_with_sapho(self, game: Game, by: Faction) -> None:
        """RCC-2."""
        require(by is game.battle.defender, Refusal.ALREADY_DONE)
        check_sapho(game, by)
        game.battle.defender = game.battle.aggressor
        game.battle.aggressor = by
        game.log.announce(AggressorChanged(by))
        game.stack.replace(BattleCards(NOBODY))
        spend_sapho(game, by)

    @action
    def play_residual_poison(self, game: Game, by: Faction) -> None:
        """RCC-5."""
        require(RESIDUAL_POISON in unreserved(game, by), Refusal.NOT_PLAYABLE)
        game.stack.replace(BattleCards(NOBODY))
        game.stack.push(Poisoned(opponent(game, by)))
        discard(game, by, Cards.of(RESIDUAL_POISON), shown=True)


@frame(inside=BattleCards)
class Poisoned(Frame):
    """The draw waits for the discard's window (SEM-3)."""

    victim: Faction

    @automatic
    def resume(self, game: Game) -> None:
        if available_leaders(game, self.victim):
            game.stack.replace(PoisonDraw(self.victim))
        else:
            game.log.announce(PoisonWasted(self.victim))
            game.stack.finish()


@frame(inside=BattleCards)
class PoisonDraw(Frame):
    victim: Faction

    def exposed(self, game: Game) -> Leaders:
        return available_leaders(game, self.victim)

    @chance(leader=exposed)
    def poison_leader(self, game: Game, leader: Leader) -> None:
        kill_leader(game, self.victim, leader)
        game.stack.finish()
