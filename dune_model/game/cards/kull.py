"""Kull Wahad: CHOAM stops a faction from playing Karama for the phase (KUL-1)."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.worthless import bar_worthless
from dune_model.game.components import CHOAM, KULL_WAHAD, NOBODY, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.events import KullDeclared, KullStood
from dune_model.game.hands import playable_karamas, unreserved
from dune_model.game.promises import can_part_with
from dune_model.game.refusals import Refusal
from dune_model.game.rulings import (
    Asking,
    KullConversion,
    KullCounterRuling,
    KullCustody,
    SelfTarget,
)
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Window
from dune_model.spec import action, frame, require


def kull_can_exist(game: Game) -> bool:
    return CHOAM in game.table.seated and KULL_WAHAD in game.table.cards


def kull_can_stop(game: Game, by: Faction) -> bool:
    return kull_can_exist(game) and (by is not CHOAM or game.rulings.kull_self_target is SelfTarget.YES)


def can_spend_kull(game: Game, by: Faction) -> bool:
    """TRU-2: it may have promised to play a Worthless card in its battle."""
    return KULL_WAHAD in unreserved(game, by) and can_part_with(game, by, Cards.of(KULL_WAHAD))


def stopped_card_is_lost(game: Game, attempt: KaramaAttempt) -> bool:
    if attempt.converted:
        return game.rulings.kull_conversion is KullConversion.AFTER_DISCARD
    return game.rulings.kull_custody is KullCustody.DISCARD


@frame(inside=KaramaAttempt)
class KullOffer(Window):
    """CHOAM is asked about every attempt, whatever it holds (KULL-5)."""

    target: Faction

    def might_react(self, game: Game) -> Factions:
        return Factions.of(CHOAM)

    def can_react(self, game: Game, by: Faction) -> bool:
        return not game.kull_declared and KULL_WAHAD not in game.barred_worthless and can_spend_kull(game, by)

    def asking(self, game: Game) -> Asking:
        return game.rulings.kull_window

    @action
    def declare_kull(self, game: Game, by: Faction) -> None:
        require(self.can_react(game, by), Refusal.NOT_PLAYABLE)
        # The card is not reserved: CHOAM may still cash it in (KULL-9).
        game.kull_declared = True
        game.log.announce(KullDeclared())
        game.stack.replace(KullCounter(NOBODY, CHOAM, False, self.target))


@frame(inside=KaramaAttempt)
class KullCounter(Ability):
    """A Karama may answer before the block begins (CHO-5)."""

    target: Faction

    def use(self) -> Use:
        return Use.CANCEL_KULL

    def rivals(self, game: Game) -> Factions:
        others = game.table.seated.minus(CHOAM)
        if game.rulings.kull_counter is KullCounterRuling.THIRD_PARTIES_ONLY:
            return others.minus(self.target)
        return NOBODY if game.rulings.kull_counter is KullCounterRuling.NONE else others

    def answers(self, game: Game, by: Faction) -> Cards:
        """KULL-7: the interrupted card is reserved, and answers only under `same-karama`."""
        cards = playable_karamas(game, by)
        if by is self.target and game.rulings.kull_counter is KullCounterRuling.SAME_KARAMA:
            return cards.plus(game.stack.parent(KaramaAttempt).card)
        return cards

    def settle(self, game: Game) -> None:
        game.kull_declared = False
        if can_spend_kull(game, CHOAM):  # KULL-9
            game.karama_blocked = game.karama_blocked.plus(self.target)
            game.log.announce(KullStood(self.target))
            discard(game, CHOAM, Cards.of(KULL_WAHAD), shown=True)

    def forfeit(self, game: Game) -> None:
        game.kull_declared = False
        bar_worthless(game, KULL_WAHAD)
