"""CHOAM Charity. With no CHOAM income yet, claims are the whole phase (CHA-2)."""

from dune_model.game.components import BENE_GESSERIT, NOBODY, Faction, Factions
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.turn import PhaseEnds
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Window
from dune_model.spec import action, frame, require

CHARITY = 2


def open_charity(game: Game) -> None:
    game.stack.replace(PhaseEnds())
    game.stack.push(Claiming(NOBODY))
    if game.table.advanced and BENE_GESSERIT in game.table.seated:
        game.stack.push(SureCharity(NOBODY, BENE_GESSERIT, False))


@frame(inside=PhaseEnds)
class Claiming(Window):
    """Everybody is asked, since paying or skipping a seat would show its spice (LEK-4)."""

    def might_react(self, game: Game) -> Factions:
        return game.table.seated

    @action
    def claim_charity(self, game: Game, by: Faction) -> None:
        """CHA-1."""
        require(game.spice[by] < CHARITY, Refusal.NOT_POOR)
        pay(game, BANK, by, CHARITY - game.spice[by], Charge.CHARITY)
        game.stack.replace(Claiming(self.passed.plus(by)))


@frame(inside=Claiming)
class SureCharity(Ability):
    """BEN-9."""

    def use(self) -> Use:
        return Use.CANCEL_CHARITY

    def settle(self, game: Game) -> None:
        pay(game, BANK, BENE_GESSERIT, CHARITY, Charge.CHARITY)
        claimed = game.stack.top(Claiming).passed.plus(BENE_GESSERIT)
        game.stack.replace(Claiming(claimed))
