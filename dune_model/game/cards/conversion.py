"""A Worthless card that Bene Gesserit play as Karama (BEN-10)."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.components import NOBODY, Faction
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability
from dune_model.spec import frame


def declare_conversion(game: Game) -> None:
    game.stack.push(Conversion(NOBODY, Faction.BENE_GESSERIT, False))


@frame(inside=KaramaAttempt)
class Conversion(Ability):
    def use(self) -> Use:
        return Use.CANCEL_CONVERSION

    def settle(self, game: Game) -> None:
        """The attempt beneath goes on."""

    def forfeit(self, game: Game) -> None:
        game.stack.top(KaramaAttempt).fail(game, loses_card=True)  # KULL-13
