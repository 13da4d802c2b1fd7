"""What Terror does to hands and purses: Robbery, Sabotage, and the smaller hands after Atomics."""

from dune_model.game.cards.draws import draw_card
from dune_model.game.components import MORITANI, Card, Cards, Faction, Factions
from dune_model.game.deck import drawable
from dune_model.game.discards import discard
from dune_model.game.hands import hand_limit, hand_over, has_room, has_spare_room, unreserved
from dune_model.game.payments import Charge, Paid, pay_privately
from dune_model.game.state import Game
from dune_model.game.windows import Offer, Undisturbed
from dune_model.spec import Event, Frame, action, automatic, chance, decline, frame, value


@value
class CardLost(Event):
    by: Faction
    card: Card

    def __str__(self) -> str:
        return f"{self.by} loses {self.card}"


@value
class SlipFailed(Event):
    taker: Faction

    def __str__(self) -> str:
        return f"{self.taker} has no room for Moritani's card"


@frame(inside=None)
class Robbery(Frame):
    """TER-7."""

    entrant: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(MORITANI)

    @decline
    def steal_spice(self, game: Game, by: Faction) -> None:
        loot = Paid(self.entrant, by, (game.spice[self.entrant] + 1) // 2, Charge.ROBBERY)
        pay_privately(game, Factions.of(by, self.entrant), loot)  # SEE-2
        game.pledged[self.entrant] = 0  # To trim a pledge would show its ally what is left.
        game.stack.finish()

    @action
    def steal_card(self, game: Game, by: Faction) -> None:
        game.stack.finish()
        if drawable(game) and not has_room(game, by):
            game.overdrawn = game.overdrawn.plus(by)
            game.stack.push(RobberDiscards())
        draw_card(game, by)


@frame(inside=None)
class RobberDiscards(Undisturbed):
    def waits_for(self, game: Game) -> Factions:
        return Factions.of(MORITANI)

    @action(card=unreserved)
    def shed_card(self, game: Game, by: Faction, card: Card) -> None:
        game.overdrawn = game.overdrawn.minus(by)
        game.stack.finish()
        discard(game, by, Cards.of(card), shown=False)


@frame(inside=None)
class LosingCard(Frame):
    """A discard at random. It belongs to the victim (SEMUTA-2)."""

    victim: Faction
    seen_by: Factions

    def held(self, game: Game) -> Cards:
        return unreserved(game, self.victim)

    @chance(card=held)
    def lose_card(self, game: Game, card: Card) -> None:
        game.overdrawn = game.overdrawn.minus(self.victim)
        game.log.tell(self.seen_by, CardLost(self.victim, card))
        game.stack.finish()
        discard(game, self.victim, Cards.of(card), shown=False)


def sabotage(game: Game, entrant: Faction) -> None:
    """TER-8."""
    game.stack.push(SlipOffer(MORITANI, entrant))
    if unreserved(game, entrant):
        game.stack.push(LosingCard(entrant, Factions.of(entrant, MORITANI)))  # SEE-33


@frame(inside=None)
class SlipOffer(Offer):
    entrant: Faction

    @action(card=unreserved)
    def slip_card(self, game: Game, by: Faction, card: Card) -> None:
        """Another gift may have filled the hand again. That shows only once Moritani has committed (SEE-34)."""
        if has_spare_room(game, self.entrant):
            hand_over(game, by, self.entrant, Cards.of(card))
        else:
            game.log.announce(SlipFailed(self.entrant))
        game.stack.finish()


@frame(inside=None)
class Fallout(Frame):
    """TER-5. One limit falls at a time, so that nobody is over it while a discard has its window."""

    victim: Faction

    @automatic
    def resume(self, game: Game) -> None:
        game.board.smaller_hands = game.board.smaller_hands.plus(self.victim)
        game.stack.finish()
        if len(game.hands[self.victim]) > hand_limit(game.board, self.victim):
            game.overdrawn = game.overdrawn.plus(self.victim)
            game.stack.push(LosingCard(self.victim, Factions.of(self.victim)))
