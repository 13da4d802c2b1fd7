"""CHOAM's Worthless powers: declared, open to a Karama, discarded, and only then carried out (WOR-1)."""

from dune_model.game.components import CHOAM, NOBODY, WORTHLESS, Card, Cards, Faction
from dune_model.game.discards import discard
from dune_model.game.hands import unreserved
from dune_model.game.promises import can_part_with
from dune_model.game.refusals import Refusal
from dune_model.game.rulings import PreventedWorthless
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, check_interruption
from dune_model.spec import Frame, automatic, evolve, frame, require, value


def power_can_exist(game: Game, card: Card) -> bool:
    """On public facts, which alone may decide whether CHOAM is asked (LEK-2)."""
    return CHOAM in game.table.seated and card in game.table.cards - game.barred_worthless


def bar_worthless(game: Game, card: Card) -> None:
    """CHO-6. No two Worthless cards share a name, so `same-name` bars what `this-card` does."""
    bars_all = game.rulings.prevented_worthless is PreventedWorthless.ALL_WORTHLESS
    game.barred_worthless |= WORTHLESS.plus(card) if bars_all else Cards.of(card)


@value
class WorthlessPower(Frame):
    """What the card is to do. It waits beneath the declaration."""

    paid: bool

    def is_valid(self, game: Game) -> bool:
        return True

    def carry_out(self, game: Game) -> None:
        raise NotImplementedError

    def pay(self, game: Game) -> None:
        game.stack.replace(evolve(self, paid=True))

    @automatic
    def resume(self, game: Game) -> None:
        game.stack.finish()
        if self.paid:
            self.carry_out(game)


@frame(inside=WorthlessPower)
class PowerDeclared(Ability):
    """Like Kull Wahad, the card is not reserved, so its custody is checked again."""

    card: Card

    def use(self) -> Use:
        return Use.CANCEL_WORTHLESS

    def settle(self, game: Game) -> None:
        if self.card in unreserved(game, CHOAM) and game.stack.top(WorthlessPower).is_valid(game):
            game.stack.top(WorthlessPower).pay(game)
            discard(game, CHOAM, Cards.of(self.card), shown=True)

    def forfeit(self, game: Game) -> None:
        bar_worthless(game, self.card)


def check_power(game: Game, by: Faction, card: Card) -> None:
    check_interruption(game)
    require(by is CHOAM, Refusal.NO_SUCH_ABILITY)
    require(card in unreserved(game, by) - game.barred_worthless, Refusal.NOT_PLAYABLE)
    require(can_part_with(game, by, Cards.of(card)), Refusal.BREAKS_A_PROMISE)


def declare_power(game: Game, power: WorthlessPower, card: Card) -> None:
    game.stack.push(power)
    game.stack.push(PowerDeclared(NOBODY, CHOAM, False, card))
