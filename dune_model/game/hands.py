"""What a faction holds, and what it may do with it."""

from dune_model.game.components import HAND_LIMIT, KARAMAS, WORTHLESS, Card, Cards, Faction, Factions
from dune_model.game.events import Received
from dune_model.game.state import Game


def has_room(game: Game, by: Faction) -> bool:
    """GEN-4."""
    return len(game.hands[by]) < HAND_LIMIT[by]


def unreserved(game: Game, by: Faction) -> Cards:
    """KAR-8, BAT-16."""
    free = game.hands[by] - game.reserved[by]
    return free - game.plans[by].cards() - game.battle.played if by in game.battle.sides else free


def receive(game: Game, by: Faction, card: Card) -> None:
    game.hands[by] = game.hands[by].plus(card)
    game.log.tell(Factions.of(by), Received(by, card))


def held_karamas(game: Game, by: Faction) -> Cards:
    """The cards in a hand that act as Karama: for Bene Gesserit, Worthless ones too (BEN-10)."""
    if by is Faction.BENE_GESSERIT and game.table.advanced:
        return game.hands[by] & (KARAMAS | WORTHLESS)
    return game.hands[by] & KARAMAS


def playable_karamas(game: Game, by: Faction) -> Cards:
    return Cards.none() if by in game.karama_blocked else held_karamas(game, by) & unreserved(game, by)
