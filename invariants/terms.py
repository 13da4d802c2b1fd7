"""The words that the properties share. They restate the rules, so a faulty helper cannot excuse itself."""

from dune_model.game.components import HAND_LIMIT, KARAMAS, KULL_WAHAD, WORTHLESS, Cards, Faction
from dune_model.game.rulings import Overbid
from dune_model.game.state import Game
from dune_model.spec import Specification

SPECIFICATION = Specification()


def in_deck(game: Game) -> Cards:
    cards = game.deck.middle
    for card in game.deck.top:
        cards = cards.plus(card)
    return cards


def in_row(game: Game) -> Cards:
    cards = Cards.none()
    for card in game.row:
        cards = cards.plus(card)
    return cards


def on_auction(game: Game) -> Cards:
    lot = game.lot
    return Cards.none() if lot is None else Cards.of(lot)


def in_hands(game: Game) -> Cards:
    cards = Cards.none()
    for faction in Faction:
        cards |= game.hands[faction]
    return cards


def has_free_slot(game: Game, faction: Faction) -> bool:
    return len(game.hands[faction]) < HAND_LIMIT[faction]


def free_cards(game: Game, faction: Faction) -> Cards:
    return game.hands[faction] - game.reserved[faction]


def can_play_karama(game: Game, faction: Faction) -> bool:
    converts = faction is Faction.BENE_GESSERIT and game.table.advanced
    cards = free_cards(game, faction) & (KARAMAS | WORTHLESS if converts else KARAMAS)
    return bool(cards) and faction not in game.karama_blocked


def kull_is_possible(game: Game) -> bool:
    return Faction.CHOAM in game.table.seated and KULL_WAHAD in game.table.cards


def is_fenced(game: Game, faction: Faction) -> bool:
    return game.rulings.overbid is Overbid.FENCE and faction is not Faction.CHOAM and kull_is_possible(game)
