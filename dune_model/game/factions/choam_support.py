"""CHOAM pays for its ally's support (CHO-9)."""

from dune_model.game.components import CHOAM, NOBODY, Faction
from dune_model.game.moments import BeforePlans
from dune_model.game.payments import spare_spice
from dune_model.game.roster import FORCES_EACH, Forces
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Span, action, frame


@frame(inside=BeforePlans)
class SupportOffer(Offer):
    """The spice is a pledge, which only the two allies know of. It lapses with the battle."""

    def amounts(self, game: Game, by: Faction) -> Span:
        return Span(1, min(spare_spice(game, by), FORCES_EACH))

    @action(spice=amounts)
    def fund_support(self, game: Game, by: Faction, spice: Forces) -> None:
        game.pledged[CHOAM] = spice
        game.stack.replace(AllySupport(NOBODY, CHOAM, False))


@frame(inside=BeforePlans)
class AllySupport(Ability):
    def use(self) -> Use:
        return Use.CANCEL_ALLY_SUPPORT

    def accepts_karama(self, game: Game, by: Faction) -> bool:
        """TRU-2: the ally cannot price itself out of a promise."""
        return by is not game.board.ally[CHOAM] or not any(promise.query.target is by for promise in game.promises)

    def settle(self, game: Game) -> None:
        """The pledge stands."""

    def forfeit(self, game: Game) -> None:
        game.pledged[CHOAM] = 0
