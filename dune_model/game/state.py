"""Everything on the table. Zones are separate containers, so a card can be lost or duplicated, and found."""

from enum import auto
from typing import Annotated

from dune_model.game.components import MOST_SEATS, Card, Cards, Faction, Factions, Seat, Spice
from dune_model.game.rulings import Rulings
from dune_model.spec import Array, BoundedList, Capacity, Fixed, Log, Range, Stack, Symbol, state, value

LAST_TURN = 10
MOST_ON_TOP = 8
Lots = Annotated[int, Range(0, MOST_SEATS)]


class Phase(Symbol):
    STORM = auto()
    SPICE_BLOW = auto()
    CHARITY = auto()
    BIDDING = auto()
    REVIVAL = auto()
    SHIPMENT = auto()
    BATTLE = auto()
    COLLECTION = auto()
    MENTAT_PAUSE = auto()


@value
class Table:
    """What is chosen before play, and never changes."""

    seated: Factions
    seat: Fixed[Faction, Seat]
    advanced: bool
    cards: Cards
    most_lots: Lots


@state
class Deck:
    """Chance draws from the middle, so only cards whose place somebody could know have an order."""

    top: Annotated[BoundedList[Card], Capacity(MOST_ON_TOP)]  # the last one is drawn first
    middle: Cards


@state
class Auction:
    opener: Faction | None = None
    leader: Faction | None = None
    bid: Spice = 0
    passed: Factions = Factions.none()
    defaulted: Factions = Factions.none()
    peeked: bool = False


@state
class Game:
    table: Table
    rulings: Rulings
    turn: Annotated[int, Range(1, LAST_TURN)]
    phase: Phase
    first_player: Faction
    spice: Array[Faction, Spice]
    hands: Array[Faction, Cards]
    #: Cards in each hand that a pending frame has a claim on (KAR-8).
    reserved: Array[Faction, Cards]
    deck: Deck
    discard: Cards
    row: Annotated[BoundedList[Card], Capacity(MOST_SEATS)]
    lot: Card | None
    auction: Auction
    kull_declared: bool
    karama_blocked: Factions
    barred_worthless: Cards
    special_karama_used: Factions
    stack: Annotated[Stack, Capacity(40)]
    log: Log


def seated(game: Game) -> Factions:
    return game.table.seated


def is_over(game: Game) -> bool:
    """Play stops when Bidding ends, since it is the only phase that has rules."""
    return game.phase is not Phase.BIDDING


def first_from(game: Game, seat: int, among: Factions) -> Faction:
    """The first of `among` in seat order, starting at `seat` itself."""
    nearest = among.first()
    shortest = MOST_SEATS
    for faction in among:
        distance = (game.table.seat[faction] - seat) % MOST_SEATS
        if distance < shortest:
            nearest = faction
            shortest = distance
    return nearest


def next_after(game: Game, faction: Faction, among: Factions) -> Faction:
    return first_from(game, game.table.seat[faction] + 1, among)
