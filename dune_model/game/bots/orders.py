"""What a bot hands back: an action, and its arguments by name."""

from enum import auto
from pkgutil import resolve_name

from dune_model.game.choices import Element, Kind
from dune_model.game.components import Card, Cards, Faction
from dune_model.game.geography import Location, Territory
from dune_model.game.names import lines, more
from dune_model.game.roster import Leader
from dune_model.spec import Symbol, value


class Do(Symbol):
    PASS = auto()
    PREDICT = auto()
    KEEP_TRAITOR = auto()
    PLACE_FORCES = auto()
    PLACE_ADVISOR = auto()
    DIAL_STORM = auto()
    CONTROL_WEATHER = auto()
    USE_ATOMICS = auto()
    LOSE_TO_STORM = auto()
    PLACE_WORM = auto()
    SUMMON_WORM = auto()
    OFFER_ALLIANCE = auto()
    LEAVE_ALLIANCE = auto()
    RIDE = auto()
    GRANT = auto()
    CLAIM_CHARITY = auto()
    BID = auto()
    BUY_WITH_KARAMA = auto()
    PAY_SPICE = auto()
    PAY_WITH_KARAMA = auto()
    DEFAULT = auto()
    EXCHANGE_CARDS = auto()
    GIVE_BACK = auto()
    REVIVE = auto()
    REVIVE_LEADER = auto()
    REVIVE_FOR_ALLY = auto()
    RESURRECT_FORCES = auto()
    RESURRECT_LEADER = auto()
    DECLARE_FIGHTERS = auto()
    GO_NOW = auto()
    SHIP = auto()
    SHIP_ACROSS = auto()
    SHIP_WITH_KARAMA = auto()
    STOP_SHIPMENT = auto()
    COME_ALONG = auto()
    FLIP = auto()
    MOVE = auto()
    PLAY_HAJR = auto()
    FIGHT = auto()
    USE_VOICE = auto()
    USE_PRESCIENCE = auto()
    FORESEE_PLAN = auto()
    TELL_LEADER = auto()
    TELL_CARD = auto()
    TELL_DIAL = auto()
    SEAL_PLAN = auto()
    DECIDE_TRAITOR = auto()
    TAKE_LOSSES = auto()
    DISCARD_PLAYED = auto()
    CAPTURE = auto()
    KEEP_CAPTIVE = auto()
    KILL_CAPTIVE = auto()
    CANCEL = auto()
    DECLARE_KULL = auto()
    PLAY_SEMUTA = auto()
    TAKE = auto()
    GHOLA_FORCES = auto()
    GHOLA_LEADER = auto()
    ASK_WILL_PLAY = auto()
    ASK_WILL_DIAL = auto()
    ASK_WILL_SHIP = auto()
    ASK_TRAITOR = auto()
    ANSWER = auto()
    PLEDGE = auto()
    GIVE_SPICE = auto()
    BRIBE = auto()
    vars().update(more("Do", vars()))


@value
class Order:
    action: Do | None = None
    faction: Faction | None = None
    card: Card | None = None
    cards: Cards = Cards.none()
    leader: Leader | None = None
    suspect: Leader | None = None
    hero: Card | None = None
    weapon: Card | None = None
    defense: Card | None = None
    kind: Kind | None = None
    element: Element | None = None
    origin: Location | None = None
    to: Location | None = None
    at: Location | None = None
    territory: Territory | None = None
    regular: int = 0
    elite: int = 0
    amount: int = 0
    spice: int = 0
    count: int = 0
    least: int = 0
    turn: int = 0
    dial: int = 0
    distance: int = 0
    half_points: int = 0
    support: int = 0
    kwisatz_haderach: bool = False
    must_play: bool = False
    spares_ally: bool = False
    call: bool = False
    yes: bool = False
    for _name, _type in lines("Order"):
        if _name not in __annotations__:
            if _type in ("int", "bool"):
                __annotations__[_name], vars()[_name] = (int, 0) if _type == "int" else (bool, False)
            else:
                _kind = resolve_name(_type)
                _is_set = hasattr(_kind, "none")
                __annotations__[_name], vars()[_name] = (_kind, _kind.none()) if _is_set else (_kind | None, None)


PASS, NOTHING = Order(Do.PASS), Order()
