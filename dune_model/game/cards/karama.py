"""Karama: every use goes through one attempt, which Kull Wahad can interrupt (KULL-1)."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.conversion import declare_conversion
from dune_model.game.cards.kull import KullOffer, kull_can_stop, stopped_card_is_lost
from dune_model.game.components import KARAMAS, NOBODY, Card, Cards, Faction
from dune_model.game.discards import discard
from dune_model.game.events import KaramaAttempted, KaramaSpent
from dune_model.game.hands import held_karamas
from dune_model.game.promises import can_part_with
from dune_model.game.refusals import Refusal
from dune_model.game.rulings import KullConversion
from dune_model.game.state import ATTEMPT_NUMBERS, Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, KaramaTarget, check_interruption
from dune_model.spec import action, automatic, evolve, require


def check_karama(game: Game, target: KaramaTarget, by: Faction, card: Card, playable: Cards) -> None:
    """KULL-3: an invalid attempt opens no window."""
    check_interruption(game)
    require(by not in game.karama_blocked, Refusal.KARAMA_BLOCKED)
    require(target.accepts_karama(game, by), Refusal.NO_SUCH_USE)
    require(card in playable, Refusal.NOT_PLAYABLE)
    require(can_part_with(game, by, Cards.of(card)), Refusal.BREAKS_A_PROMISE)


def attempt_karama(game: Game, target: KaramaTarget, by: Faction, card: Card) -> None:
    converted = card not in KARAMAS
    game.reserved[by] = game.reserved[by].plus(card)
    game.log.announce(KaramaAttempted(by, target.use()))
    game.attempts_made = (game.attempts_made + 1) % ATTEMPT_NUMBERS
    kull_due = kull_can_stop(game, by)
    game.stack.push(KaramaAttempt(by, card, target.use(), converted, kull_due, converted, game.attempts_made))


@action(card=held_karamas)
def cancel(frame: Ability, game: Game, by: Faction, card: Card) -> None:
    """KAR-2."""
    check_karama(game, frame, by, card, frame.answers(game, by))
    attempt_karama(game, frame, by, card)


@automatic
def resume(frame: KaramaAttempt, game: Game) -> None:
    by = frame.by
    if by in game.karama_blocked:
        frame.fail(game, loses_card=stopped_card_is_lost(game, frame))
    elif frame.card not in game.hands[by] or not game.stack.parent(KaramaTarget).accepts_karama(game, by):
        frame.fail(game, loses_card=False)  # KULL-6
    elif frame.kull_due and (not frame.conversion_due or game.rulings.kull_conversion is KullConversion.BEFORE):
        game.stack.replace(evolve(frame, kull_due=False))
        game.stack.push(KullOffer(NOBODY, by))
    elif frame.conversion_due:
        game.stack.replace(evolve(frame, conversion_due=False))
        declare_conversion(game)
    else:
        frame.end(game)
        game.log.announce(KaramaSpent(by, frame.card, frame.use))
        game.stack.top(KaramaTarget).take_karama(game, by)
        if frame.use is Use.SHIPMENT:  # The card waits on the table, since a stopped shipment returns it (GUI-6).
            game.hands[by] = game.hands[by].minus(frame.card)
            game.traffic.rate_card = frame.card
        else:
            discard(game, by, Cards.of(frame.card), shown=True)
