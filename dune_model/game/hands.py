"""What a faction holds, and what it may do with it."""

from dune_model.game.components import HAND_LIMIT, KARAMAS, NOBODY, WORTHLESS, Card, Cards, Faction, Factions
from dune_model.game.events import Handed, HandedCards, Received
from dune_model.game.records.bidding import Origin
from dune_model.game.state import Board, Game


def hand_limit(board: Board, by: Faction) -> int:
    """GEN-4."""
    return HAND_LIMIT[by] + int(by in board.larger_hands) - int(by in board.smaller_hands)


def has_room(game: Game, by: Faction) -> bool:
    return len(game.hands[by]) < hand_limit(game.board, by)


def slots_spoken_for(game: Game, by: Faction) -> int:
    """SEMUTA-9: a standing high bid, a rate card that may come back, and any other card on its way."""
    slots = int(by is game.auction.leader) + int(by is game.traffic.rate_by) + int(by in game.expecting)
    if by is Faction.RICHESE:  # Its Black Market card may come back too.
        slots += int(game.auction.origin is Origin.BLACK_MARKET) + int(game.auction.purchase_due)
    return slots


def has_spare_room(game: Game, by: Faction) -> bool:
    return len(game.hands[by]) + slots_spoken_for(game, by) < hand_limit(game.board, by)


def unreserved(game: Game, by: Faction) -> Cards:
    """KAR-8, BAT-16."""
    free = game.hands[by] - game.reserved[by]
    return free - game.plans[by].cards() - game.battle.played if by in game.battle.sides else free


def receive(game: Game, by: Faction, card: Card) -> None:
    game.hands[by] = game.hands[by].plus(card)
    game.log.tell(Factions.of(by), Received(by, card))


def hand_over(game: Game, giver: Faction, taker: Faction, cards: Cards) -> None:
    """SEE-10. It is no discard (DCK-2)."""
    game.hands[giver] -= cards
    game.hands[taker] |= cards
    game.commerce.finished = NOBODY
    game.log.announce(Handed(giver, taker, len(cards)))
    game.log.tell(Factions.of(giver, taker), HandedCards(giver, taker, cards))


def held_karamas(game: Game, by: Faction) -> Cards:
    """The cards in a hand that act as Karama: for Bene Gesserit, Worthless ones too (BEN-10)."""
    if by is Faction.BENE_GESSERIT and game.table.advanced:
        return game.hands[by] & (KARAMAS | WORTHLESS)
    return game.hands[by] & KARAMAS


def playable_karamas(game: Game, by: Faction) -> Cards:
    return Cards.none() if by in game.karama_blocked else held_karamas(game, by) & unreserved(game, by)
