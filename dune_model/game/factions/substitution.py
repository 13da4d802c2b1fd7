"""The Suboid exchange: surviving Suboids stand in for the Cyborgs that a winner lost (IXI-5)."""

from dune_model.game.components import IXIANS, NOBODY, Faction
from dune_model.game.forces import send_in
from dune_model.game.geography import Location
from dune_model.game.moments import AfterResult
from dune_model.game.roster import Elite, Group
from dune_model.game.state import Game
from dune_model.game.survivors import is_at_home, lose, survivors
from dune_model.game.tanks import Source, revive_forces
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Span, action, frame


def exchangeable(game: Game, lost: int) -> int:
    """A ghola may have brought some of the Cyborgs back already."""
    return min(min(lost, game.board.armies[IXIANS].tanks.elite), survivors(game, IXIANS).regular)


@frame(inside=AfterResult)
class SubstitutionOffer(Offer):
    at: Location
    lost: Elite

    def cyborgs(self, game: Game) -> Span:
        return Span(1, exchangeable(game, self.lost))

    @action(elite=cyborgs)
    def substitute(self, game: Game, by: Faction, elite: Elite) -> None:
        game.stack.replace(Substitution(NOBODY, IXIANS, False, self.at, elite))


@frame(inside=AfterResult)
class Substitution(Ability):
    at: Location
    count: Elite

    def use(self) -> Use:
        return Use.CANCEL_SUBSTITUTION

    def settle(self, game: Game) -> None:
        """The Cyborgs come first, so that the place is never empty."""
        count = exchangeable(game, self.count)
        if count > 0:
            revive_forces(game, IXIANS, Group(0, count), Source.EXCHANGE)
            if not is_at_home(game, IXIANS):
                send_in(game, IXIANS, self.at, Group(0, count))
            lose(game, IXIANS, self.at, Group(count))
