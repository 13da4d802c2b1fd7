"""The choice that an Ambassador's effect leaves to its beneficiary."""

from dune_model.game.components import Faction, Factions
from dune_model.game.rulings import Asking
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.spec import value


@value
class Benefit(Window):
    """It may be passed up. Under `ambassador-skip=auto-pass` a faction that cannot use it is not asked (LEK-4)."""

    beneficiary: Faction

    def ambassador(self) -> Faction:
        raise NotImplementedError

    def might_react(self, game: Game) -> Factions:
        return Factions.of(self.beneficiary)

    def asking(self, game: Game) -> Asking:
        return game.rulings.ambassador_skip
