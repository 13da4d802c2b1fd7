"""Kulon, Baliset and Trip to Gamont, from their declaration to their effect."""

from dune_model.game.cards.baliset import Baliset
from dune_model.game.cards.gamont import Trip
from dune_model.game.cards.kulon import Kulon
from dune_model.game.cards.worthless import PowerDeclared, WorthlessPower
from dune_model.game.components import Card, Cards
from dune_model.game.state import Game
from dune_model.invariants.exactly_once.endgame import GamontLedger
from dune_model.invariants.exactly_once.traffic import DetourLedger
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, evolve, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)
THE_THREE = Cards.of(Card.KULON, Card.BALISET, Card.TRIP_TO_GAMONT)


@value
class Detours:
    declared: Cards = Cards.none()
    paid: Cards = Cards.none()
    #: The card of the last power, if it is one of the three.
    last: Card | None = None
    lawful: bool = True

    def plus(self, card: Card, is_paid: bool) -> "Detours":
        return Detours(self.declared.plus(card), self.paid.plus(card) if is_paid else self.paid, card, self.lawful)


DETOURS = Summary(Detours())


@DETOURS.case
def _kulon(below: Detours, frame: Kulon) -> Detours:
    return below.plus(Card.KULON, frame.paid)


@DETOURS.case
def _baliset(below: Detours, frame: Baliset) -> Detours:
    return below.plus(Card.BALISET, frame.paid)


@DETOURS.case
def _trip(below: Detours, frame: Trip) -> Detours:
    return below.plus(Card.TRIP_TO_GAMONT, frame.paid)


@DETOURS.case
def _another(below: Detours, frame: WorthlessPower) -> Detours:
    return evolve(below, last=None)


@DETOURS.case
def _declared(below: Detours, frame: PowerDeclared) -> Detours:
    return evolve(below, lawful=below.lawful and below.last is (frame.card if frame.card in THE_THREE else None))


@lemma
def a_detour_is_declared_with_its_card(game: Game) -> None:
    """Kulon, Baliset and Trip to Gamont each pay for their own effect, and Kulon for one that is not yet in force."""
    detours = DETOURS.of(game.stack)
    claim(detours.lawful, "a Worthless card is played for another's power")
    claim(Card.KULON not in detours.declared or not game.traffic.has_kulon, "Kulon is declared twice")


@lemma
def detours_are_counted(game: Game, detours: DetourLedger) -> None:
    """Kulon or Baliset is due from its discard to its effect."""
    paid = DETOURS.of(game.stack).paid
    claim(detours.kulon_due == (Card.KULON in paid), "Kulon is miscounted")
    claim(detours.baliset_due == (Card.BALISET in paid), "Baliset is miscounted")


@lemma
def the_trip_is_counted(game: Game, gamont: GamontLedger) -> None:
    """Trip to Gamont is due from its discard to its effect."""
    claim(gamont.is_due == (Card.TRIP_TO_GAMONT in DETOURS.of(game.stack).paid), "Trip to Gamont is miscounted")
