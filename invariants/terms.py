"""The words that the properties share. They restate the rules, so a faulty helper cannot excuse itself."""

from dune_model.game.choices import just
from dune_model.game.components import (
    BENE_GESSERIT,
    EMPEROR,
    HAND_LIMIT,
    KARAMAS,
    KULL_WAHAD,
    POISONS,
    WORTHLESS,
    Cards,
    Faction,
)
from dune_model.game.events import Cancelled, Discarded, Settled
from dune_model.game.geography import AIRFIELDS, STRONGHOLDS, Locations
from dune_model.game.modules import World
from dune_model.game.payments import Charge, Paid
from dune_model.game.rulings import Overbid
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.spec import Log, Specification

SPECIFICATION = Specification()


def in_deck(game: Game) -> Cards:
    cards = game.deck.middle
    for card in game.deck.top:
        cards = cards.plus(card)
    for card in game.deck.bottom:
        cards = cards.plus(card)
    return cards


def in_row(game: Game) -> Cards:
    cards = Cards.none()
    for card in game.row:
        cards = cards.plus(card)
    return cards


def on_auction(game: Game) -> Cards:
    return just(game.lot)


def in_hands(game: Game) -> Cards:
    cards = Cards.none()
    for faction in Faction:
        cards |= game.hands[faction]
    return cards


def limit_of(game: Game, faction: Faction) -> int:
    return HAND_LIMIT[faction] + int(faction in game.board.larger_hands) - int(faction in game.board.smaller_hands)


def has_free_slot(game: Game, faction: Faction) -> bool:
    return len(game.hands[faction]) < limit_of(game, faction)


def free_cards(game: Game, faction: Faction) -> Cards:
    in_battle = game.plans[faction].cards() | game.battle.played if faction in game.battle.sides else Cards.none()
    return game.hands[faction] - game.reserved[faction] - in_battle


def can_play_karama(game: Game, faction: Faction) -> bool:
    converts = faction is Faction.BENE_GESSERIT and game.table.advanced
    cards = free_cards(game, faction) & (KARAMAS | WORTHLESS if converts else KARAMAS)
    return bool(cards) and faction not in game.karama_blocked


def kull_is_possible(game: Game) -> bool:
    return Faction.CHOAM in game.table.seated and KULL_WAHAD in game.table.cards


def is_fenced(game: Game, faction: Faction) -> bool:
    return faction is not Faction.CHOAM and kull_is_possible(game) and game.rulings.overbid is Overbid.FENCE


def allys_pledge(game: Game, faction: Faction) -> int:
    ally = game.board.ally[faction]
    return 0 if ally is None else game.pledged[ally]


def funds(game: Game, faction: Faction) -> int:
    """What can go to a bid or a fee."""
    set_aside = game.pledged[faction] + (game.patronage if faction is EMPEROR else 0)
    return game.spice[faction] - set_aside + allys_pledge(game, faction)


def tokens_of(game: Game, faction: Faction) -> Locations:
    places = game.board.armies[faction].regular.held() | game.board.armies[faction].elite.held()
    no_field = game.board.no_field
    return places.plus(no_field) if faction is Faction.RICHESE and no_field is not None else places


def fighters_of(game: Game, faction: Faction) -> Locations:
    return tokens_of(game, faction) - game.board.advising if faction is BENE_GESSERIT else tokens_of(game, faction)


def strongholds_held(game: Game, faction: Faction) -> Locations:
    held = fighters_of(game, faction) & STRONGHOLDS
    for other in game.table.seated.minus(faction):
        if other is not game.board.ally[faction]:
            held -= fighters_of(game, other)
    return held


def collection_rate(game: Game, faction: Faction) -> int:
    return 3 if strongholds_held(game, faction) & AIRFIELDS else 2


def poison_income(game: Game, cards: Cards) -> int:
    """What Ecaz is owed if these are discarded from a hand now (HWC-14)."""
    is_high = World.ECAZ in game.board.worlds and game.board.armies[Faction.ECAZ].reserves.size() >= 7
    return 3 * len(cards & POISONS) if is_high else 0


def phase_ends(before: Game, after: Game) -> bool:
    return after.phase is not before.phase


def was_cancelled(log: Log, use: Use) -> bool:
    return any(cancelled.use is use for cancelled in log.of(Cancelled))


def was_settled(log: Log, use: Use) -> bool:
    return any(settled.use is use for settled in log.of(Settled))


def cards_played(log: Log) -> Cards:
    """Those that this step discarded face up. A card that is sold is shown, and not played (DCK-3)."""
    shown = Cards.none()
    for discarded in log.of(Discarded):
        shown |= discarded.shown
    return Cards.none() if any(paid.charge is Charge.SALE for paid in log.of(Paid)) else shown
