"""The decision that the game waits for, as a view puts it."""

from enum import auto

from dune_model.game.alliances import Nexus
from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.kull import KullOffer
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.cards.truthtrance import Trance
from dune_model.game.cards.weather import StormWindow
from dune_model.game.choices import Element, Topic
from dune_model.game.components import Cards, Faction
from dune_model.game.discards import FreshDiscard
from dune_model.game.factions.atreides import ForesightOffer, Foretelling, PrescienceOffer
from dune_model.game.factions.bene_gesserit import Declaring, FlipOffer, FreeRideOffer, VoiceOffer
from dune_model.game.factions.fremen import StormLosses
from dune_model.game.factions.guild import StopOffer
from dune_model.game.factions.harkonnen import Captive, CaptureOffer, Swapping
from dune_model.game.geography import AREA, NOWHERE, Locations
from dune_model.game.phases.battle import Accusing, ChoosingBattle, Planning
from dune_model.game.phases.battle_result import Casualties, Keeping
from dune_model.game.phases.bidding import Bidding, Payment
from dune_model.game.phases.charity import Claiming
from dune_model.game.phases.movement import Moving
from dune_model.game.phases.revival import Reviving
from dune_model.game.phases.setup import ChoosingTraitors, PlacingAdvisor, PlacingFremen, Predicting
from dune_model.game.phases.shipment import Shipping
from dune_model.game.phases.shipping_order import GuildTiming
from dune_model.game.phases.storm import Dialing
from dune_model.game.phases.worms import RideOffer, SummonOffer, WormOffer
from dune_model.game.roster import Group
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Favour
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


def prompt(game: Game, seat: Faction | None) -> Prompt:
    stack = game.stack
    if stack.top_is(Ability):
        return Prompt(Question.CANCEL, stack.top(Ability).owner, stack.top(Ability).use())
    if stack.top_is(KullOffer):
        attempt = stack.parent(KaramaAttempt)
        return Prompt(Question.KULL, attempt.by, attempt.use)
    if stack.top_is(FreshDiscard):
        fresh = stack.top(FreshDiscard)
        return Prompt(Question.SEMUTA, fresh.by, cards=fresh.cards if fresh.shown or seat is fresh.by else Cards.none())
    if stack.top_is(SemutaChoice):
        choice = stack.top(SemutaChoice)
        return Prompt(Question.TAKE, choice.holder, cards=choice.cards if seat is choice.holder else Cards.none())
    return public_prompt(game)


def public_prompt(game: Game) -> Prompt:
    stack = game.stack
    if stack.top_is(Favour):
        return Prompt(Question.GRANT, use=stack.top(Favour).purpose)
    if stack.top_is(Trance):
        return Prompt(Question.ANSWER, stack.top(Trance).asker, topic=stack.top(Trance).query.topic)
    if stack.top_is(PlacingFremen):
        return Prompt(Question.PLACE_FORCES, count=stack.top(PlacingFremen).left)
    if stack.top_is(StormLosses):
        losses = stack.top(StormLosses)
        return Prompt(Question.STORM_LOSSES, places=Locations.of(losses.at), group=losses.group)
    if stack.top_is(RideOffer):
        return Prompt(Question.RIDE, places=AREA[stack.top(RideOffer).territory])
    if stack.top_is(Swapping):
        return Prompt(Question.GIVE_BACK, stack.top(Swapping).victim, count=stack.top(Swapping).count)
    if stack.top_is(Reviving):
        return Prompt(Question.REVIVE, count=stack.top(Reviving).revived)
    if stack.top_is(Declaring):
        return Prompt(Question.DECLARE_FIGHTERS, places=stack.top(Declaring).left)
    if stack.top_is(FreeRideOffer):
        return Prompt(Question.COME_ALONG, places=stack.top(FreeRideOffer).places(game))
    if stack.top_is(FlipOffer):
        return Prompt(Question.FLIP, places=Locations.of(stack.top(FlipOffer).at))
    if stack.top_is(Moving):
        return Prompt(Question.MOVE, count=stack.top(Moving).moves)
    if stack.top_is(Foretelling):
        return Prompt(Question.FORETELL, element=stack.top(Foretelling).element)
    return Prompt(plain_question(game))


def plain_question(game: Game) -> Question | None:
    stack = game.stack
    if stack.top_is(Bidding):
        return Question.BID
    if stack.top_is(Payment):
        return Question.PAY
    if stack.top_is(Shipping):
        return Question.SHIP
    if stack.top_is(GuildTiming):
        return Question.GO_NOW
    if stack.top_is(StopOffer):
        return Question.STOP
    if stack.top_is(Claiming):
        return Question.CHARITY
    if stack.top_is(Nexus):
        return Question.NEXUS
    if stack.top_is(Dialing):
        return Question.DIAL_STORM
    if stack.top_is(StormWindow):
        return Question.STORM_CARDS
    if stack.top_is(WormOffer):
        return Question.PLACE_WORM
    if stack.top_is(SummonOffer):
        return Question.SUMMON
    if stack.top_is(ChoosingBattle):
        return Question.FIGHT
    if stack.top_is(VoiceOffer):
        return Question.VOICE
    if stack.top_is(PrescienceOffer):
        return Question.PRESCIENCE
    if stack.top_is(ForesightOffer):
        return Question.FORESEE
    if stack.top_is(Planning):
        return Question.PLAN
    if stack.top_is(Accusing):
        return Question.TRAITOR
    if stack.top_is(Casualties):
        return Question.LOSSES
    if stack.top_is(Keeping):
        return Question.KEEP_CARDS
    if stack.top_is(CaptureOffer):
        return Question.CAPTURE
    if stack.top_is(Captive):
        return Question.CAPTIVE
    if stack.top_is(Predicting):
        return Question.PREDICT
    if stack.top_is(ChoosingTraitors):
        return Question.KEEP_TRAITOR
    if stack.top_is(PlacingAdvisor):
        return Question.PLACE_ADVISOR
    return None
