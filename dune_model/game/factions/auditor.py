"""The Auditor's look at the hand of CHOAM's opponent."""

from typing import Annotated

from dune_model.game.components import CHOAM, NOBODY, Card, Cards, Faction, Factions
from dune_model.game.moments import AfterResult
from dune_model.game.payments import Charge, Paid, pay_privately, spare_spice
from dune_model.game.refusals import Refusal
from dune_model.game.rulings import Asking
from dune_model.game.sides import opponent
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer, Window
from dune_model.spec import Event, Frame, Range, Span, action, chance, frame, require, value

MOST_AUDITED = 2
Quote = Annotated[int, Range(0, MOST_AUDITED)]
Position = Annotated[int, Range(0, 9)]


@value
class Audited(Event):
    cards: Cards

    def __str__(self) -> str:
        return f"the Auditor sees {', '.join(map(str, self.cards)) or 'nothing'}"


def audit_pool(game: Game) -> Cards:
    """AUD-3. It is the hand as it is now, so a card that came by Semuta Drug is in it."""
    target = opponent(game, CHOAM)
    return game.hands[target] - game.battle.shown[target].cards()


def audit_count(game: Game) -> int:
    """AUD-2, AUD-3."""
    return min(1 if CHOAM in game.reckoning.struck else MOST_AUDITED, len(audit_pool(game)))


@frame(inside=AfterResult)
class AuditOffer(Offer):
    @action
    def audit(self, game: Game, by: Faction) -> None:
        game.stack.replace(AuditDeclared(NOBODY, CHOAM, False))


@frame(inside=AfterResult)
class AuditDeclared(Ability):
    def use(self) -> Use:
        return Use.CANCEL_AUDIT

    def settle(self, game: Game) -> None:
        game.stack.push(AuditPrice(NOBODY))


@frame(inside=AfterResult)
class AuditPrice(Window):
    """AUD-4. The price follows the hand. CHOAM learns it from the payment or from the cards, and not before."""

    def might_react(self, game: Game) -> Factions:
        return Factions.of(opponent(game, CHOAM))

    def can_react(self, game: Game, by: Faction) -> bool:
        return 0 < audit_count(game) <= spare_spice(game, by)

    def asking(self, game: Game) -> Asking:
        return game.rulings.audit_skip

    def conclude(self, game: Game) -> None:
        game.stack.push(Inspection())

    @action
    def pay_off_audit(self, game: Game, by: Faction, count: Quote) -> None:
        require(count == audit_count(game), Refusal.WRONG_NUMBER)
        require(count <= spare_spice(game, by), Refusal.CANNOT_FUND)
        pay_privately(game, game.battle.sides, Paid(by, CHOAM, count, Charge.AUDIT))  # SEE-8
        game.stack.finish()


def card_at(cards: Cards, position: int) -> Card:
    left = cards
    for _ in range(position):
        rest = left.minus(left.first())
        left = rest if rest else left
    return left.first()


def sample(game: Game, first_pick: int, second_pick: int) -> Cards:
    seen = Cards.none()
    for drawn in range(audit_count(game)):
        seen = seen.plus(card_at(audit_pool(game) - seen, first_pick if drawn == 0 else second_pick))
    return seen


@frame(inside=AfterResult)
class Inspection(Frame):
    """One draw of two positions, even from an empty pool: a step for each card would show their number (SEE-8)."""

    def first_positions(self, game: Game) -> Span:
        return Span(0, max(0, len(audit_pool(game)) - 1))

    def second_positions(self, game: Game) -> Span:
        return Span(0, len(audit_pool(game)) - 2 if audit_count(game) == MOST_AUDITED else 0)

    @chance(first_pick=first_positions, second_pick=second_positions)
    def inspect(self, game: Game, first_pick: Position, second_pick: Position) -> None:
        game.dossier.audited = sample(game, first_pick, second_pick)
        game.log.tell(Factions.of(CHOAM), Audited(game.dossier.audited))
        game.stack.finish()
