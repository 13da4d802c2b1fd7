"""The words in which a view puts a decision."""

from enum import auto

from dune_model.game.choices import Element, Topic
from dune_model.game.components import NOBODY, Cards, Faction, Factions
from dune_model.game.geography import NOWHERE, Locations
from dune_model.game.names import more
from dune_model.game.roster import Group, Leaders
from dune_model.game.uses import Use
from dune_model.spec import Symbol, value


class Question(Symbol):
    PREDICT = auto()
    KEEP_TRAITOR = auto()
    PLACE_FORCES = auto()
    PLACE_ADVISOR = auto()
    DIAL_STORM = auto()
    STORM_CARDS = auto()
    STORM_LOSSES = auto()
    PLACE_WORM = auto()
    SUMMON = auto()
    NEXUS = auto()
    RIDE = auto()
    CHARITY = auto()
    BID = auto()
    PAY = auto()
    GIVE_BACK = auto()
    REVIVE = auto()
    DECLARE_FIGHTERS = auto()
    GO_NOW = auto()
    SHIP = auto()
    STOP = auto()
    COME_ALONG = auto()
    FLIP = auto()
    MOVE = auto()
    FIGHT = auto()
    VOICE = auto()
    PRESCIENCE = auto()
    FORETELL = auto()
    FORESEE = auto()
    PLAN = auto()
    TRAITOR = auto()
    LOSSES = auto()
    KEEP_CARDS = auto()
    CAPTURE = auto()
    CAPTIVE = auto()
    GRANT = auto()
    ANSWER = auto()
    CANCEL = auto()
    KULL = auto()
    SEMUTA = auto()
    TAKE = auto()
    vars().update(more("Question", vars()))


@value
class Prompt:
    question: Question | None = None
    #: Whose ability, attempt or discard it is about.
    about: Faction | None = None
    use: Use | None = None
    #: The cards in question that this viewer may see.
    cards: Cards = Cards.none()
    places: Locations = NOWHERE
    group: Group = Group()
    #: Forces left to place or already revived, cards to give back, or moves left.
    count: int = 0
    element: Element | None = None
    topic: Topic | None = None
    factions: Factions = NOBODY
    leaders: Leaders = Leaders.none()
    price: int = 0
