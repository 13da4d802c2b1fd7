"""Harkonnen: bonus cards, and the hand exchange."""

from dune_model.game.cards.special import SpecialKarama, attempt_special, karamas_for
from dune_model.game.components import HARKONNEN, NOBODY, SEMUTA_DRUG, Card, Cards, Count, Faction, Factions
from dune_model.game.deck import Drawing
from dune_model.game.hands import has_room, receive, unreserved
from dune_model.game.homeworlds import occupying_side
from dune_model.game.modules import World
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Undisturbed
from dune_model.spec import Span, action, anytime, chance, evolve, frame, known, require


def declare_bonus(game: Game, buyer: Faction) -> None:
    """HAR-2."""
    if game.board.occupier[World.GIEDI_PRIME] is not None:
        divert_bonus(game, buyer)
        return
    if buyer is HARKONNEN and has_room(game, buyer):
        game.expecting = game.expecting.plus(HARKONNEN)
        game.stack.push(Bonus(NOBODY, HARKONNEN, False))


def divert_bonus(game: Game, buyer: Faction) -> None:
    """HWC-7. No Karama stops it (HOM-8)."""
    takers = NOBODY
    for faction in occupying_side(game.board, World.GIEDI_PRIME):
        if buyer is HARKONNEN and has_room(game, faction):
            takers = takers.plus(faction)
    if len(takers) > 1:
        game.stack.push(DivertedBonus())
    elif takers:
        game.stack.push(BonusDraw(takers.first()))


@frame(inside=None)
class Bonus(Ability):
    def use(self) -> Use:
        return Use.CANCEL_BONUS

    def settle(self, game: Game) -> None:
        """The draw comes after every chance to cancel it (LEK-6)."""
        game.expecting = game.expecting.minus(HARKONNEN)
        game.stack.push(BonusDraw(HARKONNEN))

    def forfeit(self, game: Game) -> None:
        game.expecting = game.expecting.minus(HARKONNEN)


@frame(inside=None)
class DivertedBonus(Undisturbed):
    """The occupier of Giedi Prime and its ally both have room."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(known(game.board.occupier[World.GIEDI_PRIME]))

    def takers(self, game: Game) -> Factions:
        return occupying_side(game.board, World.GIEDI_PRIME)

    @action(faction=takers)
    def assign_bonus(self, game: Game, by: Faction, faction: Faction) -> None:
        game.stack.replace(BonusDraw(faction))


@frame(inside=None)
class BonusDraw(Drawing):
    to: Faction

    def place(self, game: Game, card: Card) -> None:
        receive(game, self.to, card)
        game.stack.finish()


def takeable(game: Game, victim: Faction) -> Cards:
    """A pending Karama can be taken (KULL-9). A Semuta Drug that has been played cannot."""
    return game.hands[victim] - (game.reserved[victim] & Cards.of(SEMUTA_DRUG))


@frame(inside=None)
class Exchange(SpecialKarama):
    """HAR-6. Nothing is drawn until the Karama is spent (KULL-4)."""

    victim: Faction
    count: Count

    def use(self) -> Use:
        return Use.EXCHANGE

    def carry_out(self, game: Game) -> None:
        count = min(self.count, len(takeable(game, self.victim)))
        if count > 0:
            game.stack.push(Swapping(self.victim, count, 0))


@frame(inside=None)
class Swapping(Undisturbed):
    """Harkonnen may be over its hand limit until it gives back."""

    victim: Faction
    count: Count
    taken: Count

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(HARKONNEN) if self.taken == self.count else NOBODY

    def hidden_cards(self, game: Game) -> Cards:
        return takeable(game, self.victim)

    @chance(card=hidden_cards)
    def take_blind(self, game: Game, card: Card) -> None:
        game.hands[self.victim] = game.hands[self.victim].minus(card)
        receive(game, HARKONNEN, card)
        game.stack.replace(evolve(self, taken=self.taken + 1))

    @action(cards=unreserved)
    def give_back(self, game: Game, by: Faction, cards: Cards) -> None:
        require(len(cards) == self.count, Refusal.WRONG_NUMBER)
        game.hands[by] -= cards
        game.hands[self.victim] |= cards
        game.stack.finish()


def harkonnens_karamas(game: Game, by: Faction) -> Cards:
    return karamas_for(game, by, HARKONNEN) if game.phase is Phase.BIDDING else Cards.none()


def victims(game: Game) -> Factions:
    return game.table.seated.minus(HARKONNEN)


def hand_size(game: Game, faction: Faction) -> Span:
    return Span(1, len(game.hands[faction]))


@anytime(card=harkonnens_karamas, faction=victims, count=hand_size)
def exchange_cards(game: Game, by: Faction, card: Card, faction: Faction, count: Count) -> None:
    attempt_special(game, Exchange(HARKONNEN, False, faction, count), by, card)
