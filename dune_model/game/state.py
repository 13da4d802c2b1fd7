"""Everything on the table. Zones are separate containers, so a card can be lost or duplicated, and found."""

from enum import auto
from typing import Annotated

from dune_model.game.choices import NO_PLAN, Element, Kind, Plan, Promise
from dune_model.game.components import MOST_SEATS, MOST_SPICE, Card, Cards, Faction, Factions, Seat, Spice
from dune_model.game.geography import (
    NOWHERE,
    POLAR_SINK,
    Location,
    Locations,
    Sector,
    SpiceCard,
    SpiceCards,
    Territories,
    Territory,
)
from dune_model.game.roster import FORCES_EACH, LEADERS_EACH, Group, Leader, Leaders, Rank
from dune_model.game.rulings import Rulings
from dune_model.game.uses import Uses
from dune_model.spec import Array, Bag, BoundedList, Capacity, Fixed, Log, Range, Stack, Symbol, fresh, state, value

LAST_TURN = 10
MOST_ON_TOP = 8
MOST_DEATHS = 99
#: Both Truthtrance cards, one of them again through Semuta Drug, and one to spare.
MOST_PROMISES = 4
KWISATZ_LOSSES = 7
NOBODY = Factions.none()
Lots = Annotated[int, Range(0, MOST_SEATS)]
Turn = Annotated[int, Range(1, LAST_TURN)]
Dial = Annotated[int, Range(0, 20)]
StormCard = Annotated[int, Range(1, 6)]
Tokens = Annotated[Bag[Location, Locations], Range(0, FORCES_EACH)]


class Phase(Symbol):
    SETUP = auto()
    STORM = auto()
    SPICE_BLOW = auto()
    CHARITY = auto()
    BIDDING = auto()
    REVIVAL = auto()
    SHIPMENT = auto()
    BATTLE = auto()
    COLLECTION = auto()
    MENTAT_PAUSE = auto()


class Pile(Symbol):
    A = auto()
    B = auto()


@value
class Table:
    """What is chosen before play, and never changes."""

    seated: Factions
    #: The number of each faction's dot (MAP-3).
    seat: Fixed[Faction, Seat]
    advanced: bool
    cards: Cards
    most_lots: Lots
    #: A scenario pauses when this phase ends, in this turn or a later one. None plays the whole game.
    until: Phase | None
    until_turn: Turn


@state
class Deck:
    """Chance draws from the middle, so only cards whose place somebody could know have an order."""

    top: Annotated[BoundedList[Card], Capacity(MOST_ON_TOP)]  # the last one is drawn first
    middle: Cards


@state
class Army:
    regular: Tokens = fresh(lambda: Bag(Locations))
    elite: Tokens = fresh(lambda: Bag(Locations))
    reserves: Group = Group()
    tanks: Group = Group()


@state
class Board:
    """All of it is public."""

    storm: Sector = 0
    shield_wall_stands: bool = True
    armies: Array[Faction, Army] = fresh(lambda: Array({faction: Army() for faction in Faction}))
    #: Whole territories, in which Bene Gesserit's forces are advisors (BEN-5).
    advising: Locations = NOWHERE
    spice: Annotated[Bag[Location, Locations], Range(0, MOST_SPICE)] = fresh(lambda: Bag(Locations))
    ally: Array[Faction, Faction | None] = fresh(lambda: Array(dict.fromkeys(Faction)))
    #: Bribes, until the next Mentat Pause (BRI-2).
    escrow: Array[Faction, Spice] = fresh(lambda: Array(dict.fromkeys(Faction, 0)))
    #: The dead leaders that everybody has seen die.
    fallen: Leaders = Leaders.none()
    kwisatz_haderach_dead: bool = False
    #: Who has had an elite force back this turn (REV-2).
    elite_revived: Factions = NOBODY


@state
class Court:
    """One faction's leaders. What Harkonnen did with a captive is secret, so all of this is (INF-25)."""

    #: Those that it can field, captives included.
    pool: Leaders = Leaders.none()
    #: Its own, in the Tanks.
    dead: Leaders = Leaders.none()
    deaths: Array[Rank, Annotated[int, Range(0, MOST_DEATHS)]] = fresh(
        lambda: Array(dict.fromkeys(range(LEADERS_EACH), 0))
    )


@value
class Prediction:
    faction: Faction | None = None
    turn: Turn = 1


@state
class Weather:
    #: The two factions that last used the battle wheels (STO-2).
    dialers: Factions = NOBODY
    distance: Annotated[int, Range(0, 40)] = 0


@state
class Blow:
    """The spice cards. What is left in the deck follows from the discards, so it is no secret."""

    deck: SpiceCards = SpiceCards.all()
    discards: SpiceCards = SpiceCards.none()
    aside: SpiceCards = SpiceCards.none()
    #: Where the next worm on each pile strikes (SPI-8).
    latest: Array[Pile, Territory | None] = fresh(lambda: Array(dict.fromkeys(Pile)))
    worm_came: bool = False
    nexus_due: bool = False
    rides: Annotated[Bag[Territory, Territories], Range(0, 20)] = fresh(lambda: Bag(Territories))
    #: The alliances that each faction has offered in this Nexus.
    offers: Array[Faction, Factions] = fresh(lambda: Array(dict.fromkeys(Faction, NOBODY)))


@state
class Auction:
    opener: Faction | None = None
    leader: Faction | None = None
    bid: Spice = 0
    passed: Factions = NOBODY
    defaulted: Factions = NOBODY
    peeked: bool = False


@state
class Traffic:
    """The Shipment and Movement phase."""

    mover: Faction | None = None
    shipped: Factions = NOBODY
    done: Factions = NOBODY
    guild_waited: bool = False
    #: Whole territories that the mover shared with its ally as its turn began (ALL-3).
    shared: Locations = NOWHERE
    #: What a declared shipment will cost.
    fee: Spice = 0
    #: A Karama that lies on the table for the mover's shipment, and who played it (KAR-3).
    rate_card: Card | None = None
    rate_by: Faction | None = None


@state
class Battle:
    """What everybody knows of the battle in hand. Between battles it has no sides."""

    sides: Factions = NOBODY
    aggressor: Faction = Faction.ATREIDES
    defender: Faction = Faction.ATREIDES
    at: Location = POLAR_SINK
    field: Locations = NOWHERE
    forces: Array[Faction, Group] = fresh(lambda: Array(dict.fromkeys(Faction, Group())))
    voiced: Faction | None = None
    voice: Kind | None = None
    must_play: bool = False
    #: Who has answered Prescience, and about what.
    foretold: Faction | None = None
    element: Element | None = None
    seals_first: Faction | None = None
    sealed: Factions = NOBODY
    shown: Array[Faction, Plan] = fresh(lambda: Array(dict.fromkeys(Faction, NO_PLAN)))
    #: Revealed cards, which stay reserved until they are kept or discarded (BAT-16).
    played: Cards = Cards.none()
    #: The sides for which a traitor is called.
    callers: Factions = NOBODY
    is_resolved: bool = False
    winner: Faction | None = None
    #: Where each leader, and the Kwisatz Haderach, has fought in this phase (BAT-6).
    fought: Array[Leader, Territory | None] = fresh(lambda: Array(dict.fromkeys(Leader)))
    kwisatz_haderach_fought: Territory | None = None


@state
class Game:
    table: Table
    rulings: Rulings
    turn: Turn
    phase: Phase
    first_player: Faction
    spice: Array[Faction, Spice]
    hands: Array[Faction, Cards]
    deck: Deck
    discard: Cards
    stack: Annotated[Stack, Capacity(40)]
    #: Cards in each hand that a pending frame has a claim on (KAR-8).
    reserved: Array[Faction, Cards] = fresh(lambda: Array(dict.fromkeys(Faction, Cards.none())))
    row: Annotated[BoundedList[Card], Capacity(MOST_SEATS)] = fresh(BoundedList)
    lot: Card | None = None
    out_of_game: Cards = Cards.none()
    auction: Auction = fresh(Auction)
    kull_declared: bool = False
    karama_blocked: Factions = NOBODY
    barred_worthless: Cards = Cards.none()
    special_karama_used: Factions = NOBODY
    #: Abilities that are not in force for the matter in hand, by the use that cancels them.
    denied: Uses = Uses.none()
    promises: Annotated[BoundedList[Promise], Capacity(MOST_PROMISES)] = fresh(BoundedList)
    #: Spice that each faction has set aside for its ally's bids or shipment (ALL-4).
    pledged: Array[Faction, Spice] = fresh(lambda: Array(dict.fromkeys(Faction, 0)))
    #: What the Emperor is about to spend on its ally, unless a Karama stops it.
    patronage: Spice = 0
    dials: Array[Faction, Dial] = fresh(lambda: Array(dict.fromkeys(Faction, 0)))
    #: A card is drawn only when somebody looks at it. Until then every one is as likely.
    next_storm: StormCard | None = None
    next_spice: SpiceCard | None = None
    prediction: Prediction = Prediction()
    kwisatz_losses: Annotated[int, Range(0, KWISATZ_LOSSES)] = 0
    traitors: Array[Faction, Leaders] = fresh(lambda: Array(dict.fromkeys(Faction, Leaders.none())))
    traitor_deck: Leaders = Leaders.none()
    courts: Array[Faction, Court] = fresh(lambda: Array({faction: Court() for faction in Faction}))
    #: Sealed plans, and before that the element that Prescience has fixed.
    plans: Array[Faction, Plan] = fresh(lambda: Array(dict.fromkeys(Faction, NO_PLAN)))
    told: Plan = NO_PLAN
    foreseen: Plan = NO_PLAN
    calls_traitor: Array[Faction, bool] = fresh(lambda: Array(dict.fromkeys(Faction, False)))
    weather: Weather = fresh(Weather)
    blow: Blow = fresh(Blow)
    traffic: Traffic = fresh(Traffic)
    battle: Battle = fresh(Battle)
    board: Board = fresh(Board)
    winners: Factions = NOBODY
    paused: bool = False
    log: Log = fresh(Log)


def seated(game: Game) -> Factions:
    return game.table.seated


def is_over(game: Game) -> bool:
    return game.paused or bool(game.winners)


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


def in_storm_order(game: Game, among: Factions) -> Faction:
    """The earliest of `among`."""
    return first_from(game, game.table.seat[game.first_player], among)


def ahead_of_storm(game: Game) -> Faction:
    """STO-7. Dot n lies in sector 3n + 1."""
    return first_from(game, (game.board.storm + 2) // 3, game.table.seated)
