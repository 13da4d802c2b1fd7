"""A special Karama: an intent that is checked, waits beneath its attempt, and is then carried out (KAR-6)."""

from dune_model.game.cards.karama import attempt_karama, check_karama
from dune_model.game.components import KARAMAS, NOBODY, Card, Cards, Faction, Factions
from dune_model.game.events import PowerUsed
from dune_model.game.hands import playable_karamas
from dune_model.game.state import Game
from dune_model.game.windows import KaramaTarget, Window
from dune_model.spec import automatic, evolve, value


def has_special_karama(game: Game, by: Faction) -> bool:
    return game.table.advanced and by in game.table.seated - game.special_karama_used


def karamas_for(game: Game, by: Faction, owner: Faction) -> Cards:
    return game.hands[by] & KARAMAS if by is owner else Cards.none()


@value
class SpecialKarama(KaramaTarget):
    """It has no Karama window of its own (KAR-7)."""

    owner: Faction
    played: bool

    def is_valid(self, game: Game) -> bool:
        return True

    def carry_out(self, game: Game) -> None:
        raise NotImplementedError

    def accepts_karama(self, game: Game, by: Faction) -> bool:
        return by is self.owner and has_special_karama(game, by) and self.is_valid(game)

    def take_karama(self, game: Game, by: Faction) -> None:
        game.special_karama_used = game.special_karama_used.plus(by)
        game.stack.replace(evolve(self, played=True))

    @automatic
    def resume(self, game: Game) -> None:
        game.stack.finish()
        if self.played:
            game.log.announce(PowerUsed(self.owner, self.use()))
            self.carry_out(game)


def attempt_special(game: Game, intent: SpecialKarama, by: Faction, card: Card) -> None:
    check_karama(game, intent, by, card, playable_karamas(game, by))
    game.stack.push(intent)
    attempt_karama(game, intent, by, card)


@value
class Opportunity(Window):
    """The moment for a special Karama. Its owner is asked whatever it holds (LEK-2)."""

    owner: Faction

    def might_react(self, game: Game) -> Factions:
        return Factions.of(self.owner) - game.karama_blocked if has_special_karama(game, self.owner) else NOBODY
