"""A card given at any time: by Distrans (RCC-1), or by Richese to its ally (RIC-8)."""

from dune_model.game.components import CACHE, NOBODY, RICHESE, Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.hands import hand_over, has_spare_room, unreserved
from dune_model.game.phases.lots import bid_is_under_way
from dune_model.game.promises import can_part_with
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game, Phase
from dune_model.game.windows import check_interruption
from dune_model.spec import Event, anytime, known, require, value

DISTRANS = Card.RICHESE_DISTRANS


@value
class NoRoom(Event):
    faction: Faction

    def __str__(self) -> str:
        return f"{self.faction} has no room for the card"


def is_known_to_be_full(game: Game, faction: Faction) -> bool:
    """Outside Bidding a hand's size is secret, so a refusal must not read it (LEK-3)."""
    return game.phase is Phase.BIDDING and not has_spare_room(game, faction)


def give(game: Game, giver: Faction, taker: Faction, card: Card) -> None:
    """SEE-34: the giver has committed by the time that it learns whether there is room."""
    if has_spare_room(game, taker):
        hand_over(game, giver, taker, Cards.of(card))
    else:
        game.log.announce(NoRoom(taker))


def cards_to_send(game: Game, by: Faction) -> Cards:
    free = unreserved(game, by)
    return free.minus(DISTRANS) if DISTRANS in free else Cards.none()


def addressees(game: Game, by: Faction) -> Factions:
    return game.table.seated.minus(by) if DISTRANS in game.table.cards else NOBODY


@anytime(card=cards_to_send, faction=addressees)
def play_distrans(game: Game, by: Faction, card: Card, faction: Faction) -> None:
    check_interruption(game)
    require(not bid_is_under_way(game), Refusal.WRONG_MOMENT)
    require(not is_known_to_be_full(game, faction), Refusal.HAND_FULL)
    require(can_part_with(game, by, Cards.of(card, DISTRANS)), Refusal.BREAKS_A_PROMISE)
    give(game, by, faction, card)
    discard(game, by, Cards.of(DISTRANS), shown=True)


def richeses_gifts(game: Game, by: Faction) -> Cards:
    return unreserved(game, by) & CACHE if by is RICHESE and game.board.ally[by] is not None else Cards.none()


@anytime(card=richeses_gifts)
def give_card(game: Game, by: Faction, card: Card) -> None:
    ally = known(game.board.ally[by])
    check_interruption(game)
    require(not is_known_to_be_full(game, ally), Refusal.HAND_FULL)
    require(can_part_with(game, by, Cards.of(card)), Refusal.BREAKS_A_PROMISE)
    give(game, by, ally, card)
