"""The one mechanism for reactions, and the abilities that a Karama can cancel through it."""

from dune_model.game.components import Cards, Faction, Factions
from dune_model.game.events import Cancelled, Use
from dune_model.game.hands import playable_karamas
from dune_model.game.rulings import Asking
from dune_model.game.state import Game
from dune_model.spec import Frame, automatic, decline, evolve, value

NOBODY = Factions.none()


@value
class Window(Frame):
    """Seats may react, in any order. It closes once all that are asked have passed (LEK-2)."""

    passed: Factions

    def might_react(self, game: Game) -> Factions:
        """Who could have a choice, going by public facts alone."""
        raise NotImplementedError

    def can_react(self, game: Game, by: Faction) -> bool:
        """Whether a seat really has one."""
        raise NotImplementedError

    def asking(self, game: Game) -> Asking:
        raise NotImplementedError

    def conclude(self, game: Game) -> None:
        """What follows once the window is off the stack."""

    def waits_for(self, game: Game) -> Factions:
        asked = self.might_react(game) - self.passed
        if self.asking(game) is Asking.AUTO_PASS:
            for faction in asked:
                if not self.can_react(game, faction):
                    asked = asked.minus(faction)
        return asked

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.stack.replace(evolve(self, passed=self.passed.plus(by)))

    @automatic
    def close(self, game: Game) -> None:
        game.stack.finish()
        self.conclude(game)


@value
class KaramaTarget(Frame):
    """A frame that a Karama can be played on."""

    def use(self) -> Use:
        raise NotImplementedError

    def accepts_karama(self, game: Game, by: Faction) -> bool:
        """Asked when the attempt is made, and again before it commits (KULL-6)."""
        return True

    def take_karama(self, game: Game, by: Faction) -> None:
        """Note that the Karama went through. Its effect waits until the discard has had its window."""
        raise NotImplementedError


@value
class Ability(Window, KaramaTarget):
    """A declared ability. Every other faction may cancel it, and it settles once if none does (KAR-8)."""

    owner: Faction
    cancelled: bool

    def settle(self, game: Game) -> None:
        raise NotImplementedError

    def forfeit(self, game: Game) -> None:
        """What happens in place of `settle` when the ability is cancelled."""

    def rivals(self, game: Game) -> Factions:
        return game.table.seated.minus(self.owner)

    def answers(self, game: Game, by: Faction) -> Cards:
        return playable_karamas(game, by)

    def might_react(self, game: Game) -> Factions:
        return NOBODY if self.cancelled else self.rivals(game) - game.karama_blocked

    def can_react(self, game: Game, by: Faction) -> bool:
        return bool(self.answers(game, by))

    def asking(self, game: Game) -> Asking:
        return game.rulings.karama_window

    def take_karama(self, game: Game, by: Faction) -> None:
        game.stack.replace(evolve(self, cancelled=True, passed=NOBODY))

    def conclude(self, game: Game) -> None:
        if self.cancelled:
            game.log.announce(Cancelled(self.use()))
            self.forfeit(game)
        else:
            self.settle(game)
