"""What a seat or a spectator is shown. It never includes a frame (KULL-17)."""

from enum import auto

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.kull import KullOffer
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import Card, Cards, Faction, Factions, Spice
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import Use
from dune_model.game.phases.bidding import Bidding, Payment
from dune_model.game.state import Game, Phase
from dune_model.game.windows import Ability
from dune_model.spec import Fixed, Symbol, value


class Question(Symbol):
    BID = auto()
    PAY = auto()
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


@value
class View:
    turn: int
    phase: Phase
    spice: Spice | None
    hand: Cards
    reserved: Cards
    hand_sizes: Fixed[Faction, int]  # zero outside Bidding
    deck_size: int
    discard_size: int
    row_size: int
    lot: Card | None
    leader: Faction | None
    bid: int
    passed: Factions
    karama_blocked: Factions
    barred_worthless: Cards
    special_karama_used: Factions
    prompt: Prompt


def view(game: Game, seat: Faction | None) -> View:
    counts_are_public = game.phase is Phase.BIDDING
    return View(
        turn=game.turn,
        phase=game.phase,
        spice=None if seat is None else game.spice[seat],
        hand=Cards.none() if seat is None else game.hands[seat],
        reserved=Cards.none() if seat is None else game.reserved[seat],
        hand_sizes=Fixed({faction: len(game.hands[faction]) if counts_are_public else 0 for faction in Faction}),
        deck_size=len(game.deck.top) + len(game.deck.middle),
        discard_size=len(game.discard),
        row_size=len(game.row),
        lot=game.lot if seat is Faction.ATREIDES and game.auction.peeked else None,
        leader=game.auction.leader,
        bid=game.auction.bid,
        passed=game.auction.passed,
        karama_blocked=game.karama_blocked,
        barred_worthless=game.barred_worthless,
        special_karama_used=game.special_karama_used,
        prompt=prompt(game, seat),
    )


def prompt(game: Game, seat: Faction | None) -> Prompt:
    stack = game.stack
    if stack.top_is(Bidding):
        return Prompt(Question.BID)
    if stack.top_is(Payment):
        return Prompt(Question.PAY)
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
    return Prompt()
