"""Goals about the storm, spice, Collection and victory."""

from dune_model.game.cards.gamont import Trip
from dune_model.game.components import CHOAM, Card
from dune_model.game.events import SemutaPlayed
from dune_model.game.forces import NoFieldShown
from dune_model.game.geography import TERRITORY_CARDS
from dune_model.game.payments import Charge
from dune_model.game.phases.mentat_pause import GameWon
from dune_model.game.phases.spice_blow import TurnedUp
from dune_model.game.phases.storm import StormMoved
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.victory import Way
from dune_model.invariants.goals.common import charged, sometimes, worm_strikes
from dune_model.invariants.terms import tokens_of, was_cancelled
from dune_model.spec import Log


def shows_no_field(log: Log) -> bool:
    return any(True for _ in log.of(NoFieldShown))


def semuta_takes(before: Game, after: Game, log: Log, card: Card) -> bool:
    return any(card in before.discard & after.hands[played.by] for played in log.of(SemutaPlayed))


@sometimes
def storm_finds_a_no_field(log: Log) -> bool:
    return shows_no_field(log) and any(True for _ in log.of(StormMoved))


@sometimes
def cloak_saves_choam(before: Game, after: Game, log: Log) -> bool:
    return bool(before.weather.cloaked & tokens_of(after, CHOAM)) and any(True for _ in log.of(StormMoved))


@sometimes
def worm_finds_a_no_field(log: Log) -> bool:
    return shows_no_field(log) and worm_strikes(log)


@sometimes
def sandtrout_doubles_a_blow(before: Game, log: Log) -> bool:
    return before.blow.doubles_next and any(turned.card in TERRITORY_CARDS for turned in log.of(TurnedUp))


@sometimes
def semuta_takes_the_thumper(before: Game, after: Game, log: Log) -> bool:
    return semuta_takes(before, after, log, Card.IX_THUMPER)


@sometimes
def semuta_takes_the_trip_to_gamont(before: Game, after: Game, log: Log) -> bool:
    return semuta_takes(before, after, log, Card.TRIP_TO_GAMONT)


@sometimes
def gamont_finds_a_no_field(before: Game, log: Log) -> bool:
    return shows_no_field(log) and before.stack.top_is(Trip)


@sometimes
def shared_income_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_SHARED_INCOME)


@sometimes
def occupier_plunders_fremen(log: Log) -> bool:
    return charged(log, Charge.PLUNDER)


@sometimes
def giedi_prime_pays(log: Log) -> bool:
    return charged(log, Charge.GIEDI_PRIME)


@sometimes
def homeworlds_win(log: Log) -> bool:
    return any(won.victory.way is Way.HOMEWORLDS for won in log.of(GameWon))
