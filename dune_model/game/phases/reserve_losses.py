"""Which reserves die for Reinforcements, or in an explosion on their homeworld (SLT-4, HOM-6)."""

from dune_model.game.cards.reinforcements import leaves_the_dial, part_of, set_reinforcements_apart, spare_reserves
from dune_model.game.components import Faction, Factions
from dune_model.game.dials import troops_of
from dune_model.game.phases.battle_result import is_explosion, reserves_owed
from dune_model.game.roster import MOST_ELITE, Elite
from dune_model.game.sides import native_in_battle
from dune_model.game.state import Game
from dune_model.spec import Frame, Span, action, frame


def elite_to_give(game: Game, by: Faction) -> Span:
    """A native must keep what makes up its dial. The numbers that let it always form a run."""
    must_dial = by is native_in_battle(game) and not is_explosion(game)
    pool = game.battle.forces[by] if must_dial else spare_reserves(game, by)
    owed = reserves_owed(game, by)
    low = MOST_ELITE
    high = 0
    for elite in range(MOST_ELITE + 1):
        if part_of(pool, owed, elite).elite == elite:
            if not must_dial or leaves_the_dial(troops_of(game, by), game.battle.shown[by], elite):
                low = min(low, elite)
                high = elite
    return Span(low, high)


def give_up(game: Game, by: Faction, elite: int) -> None:
    game.battle.elite_given[by] = elite
    set_reinforcements_apart(game, by)


def ask_for_reserves(game: Game) -> None:
    """Only a faction that has a choice is asked, which everybody can see."""
    native = native_in_battle(game)
    for faction in game.battle.sides if native is None else game.battle.sides.plus(native):
        if reserves_owed(game, faction) > 0 and game.board.armies[faction].reserves.elite > 0:
            choices = elite_to_give(game, faction)
            if choices.low < choices.high:
                game.stack.push(LosingReserves(faction))
            else:
                give_up(game, faction, choices.high)
        else:
            set_reinforcements_apart(game, faction)


@frame(inside=None)
class LosingReserves(Frame):
    """They die with the result."""

    owner: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.owner)

    @action(elite=elite_to_give)
    def lose_reserves(self, game: Game, by: Faction, elite: Elite) -> None:
        give_up(game, by, elite)
        game.stack.finish()
