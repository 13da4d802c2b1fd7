"""A small game with every kind of argument, which its set-up can make long, or break in one way."""

import sys
from enum import auto
from typing import Annotated

from dune_model.spec import (
    Array,
    Capacity,
    Family,
    Frame,
    Log,
    Model,
    Range,
    Rules,
    SetOf,
    Span,
    Specification,
    Stack,
    Symbol,
    action,
    anytime,
    automatic,
    chance,
    claim,
    decline,
    frame,
    require,
    state,
    value,
)
from dune_model.spec.bots import Bots

Day = Annotated[int, Range(0, 999)]
Small = Annotated[int, Range(0, 99)]
Tip = Annotated[int, Range(2, 3)]


class Seat(Symbol):
    NORTH = auto()
    SOUTH = auto()


class Seats(SetOf[Seat]):
    pass


Ware = Symbol("Ware", [f"WARE_{number}" for number in range(70)])


class Wares(SetOf[Ware]):
    pass


class Flaw(Symbol):
    SOUTH_IS_STUCK = auto()
    OPTIONS_FAIL = auto()
    OVERPAYS = auto()
    LOSES_A_WARE = auto()
    CIRCLES = auto()
    NEVER_ARRIVES = auto()


class Refusal(Symbol):
    NO = auto()


WARES = Wares.of(*list(Ware)[61:67])  # They straddle two words.


@state
class Road:
    day: Day
    last_day: Day


@state
class Game:
    road: Road
    #: It shows on the last day.
    flaw: Flaw | None
    is_locked: bool
    purse: Array[Seat, Small]
    wares: Wares
    sold: Wares
    stack: Annotated[Stack, Capacity(1)]
    log: Log


def has(game: Game, flaw: Flaw) -> bool:
    return game.flaw is flaw and game.road.day == game.road.last_day


@frame(inside=())
class Market(Frame):
    left: Seats

    def waits_for(self, game: Game) -> Seats:
        return self.left

    def goods(self, game: Game) -> Wares:
        return game.wares

    def gifts(self, game: Game, lots: Wares) -> Wares:
        return Wares.of(lots.first()) if has(game, Flaw.OPTIONS_FAIL) else lots

    def prices(self, lots: Wares) -> Span:
        return Span(1, 3 * len(lots))

    def done(self, game: Game, by: Seat) -> None:
        require(by is Seat.NORTH or not has(game, Flaw.SOUTH_IS_STUCK), Refusal.NO)
        game.stack.replace(Market(self.left.minus(by)))

    @decline
    def rest(self, game: Game, by: Seat) -> None:
        require(not game.is_locked, Refusal.NO)
        self.done(game, by)

    @action(lots=goods, gift=gifts, price=prices)
    def sell(self, game: Game, by: Seat, lots: Wares, gift: Ware | None, price: Small, tip: Tip | None) -> None:
        require(not game.is_locked, Refusal.NO)
        self.done(game, by)
        game.wares -= lots
        game.sold |= lots
        game.purse[by] = 99 if has(game, Flaw.OVERPAYS) else price

    @action
    def unlock(self, game: Game, by: Seat, first: Small, second: Small) -> None:
        """One value in 10,000, which no draw is likely to hit."""
        require(game.is_locked and first == 7 and second == 61, Refusal.NO)
        self.done(game, by)

    @automatic
    def close(self, game: Game) -> None:
        if not has(game, Flaw.CIRCLES):
            game.stack.replace(Night())


@frame(inside=())
class Night(Frame):
    @chance
    def roll(self, game: Game, pips: Annotated[int, Range(1, 6)]) -> None:
        require(pips != 3, Refusal.NO)
        game.wares = WARES.minus(WARES.first()) if has(game, Flaw.LOSES_A_WARE) else WARES
        game.sold = Wares.none()
        game.stack.replace(Market(Seats.all()))
        if game.road.day < game.road.last_day:
            game.road.day += 1
        elif not has(game, Flaw.NEVER_ARRIVES):
            game.stack.finish()


@anytime
def give_alms(game: Game, by: Seat) -> None:
    game.purse[by] = 0


def seated(game: Game) -> Seats:
    return Seats.all()


def is_over(game: Game) -> bool:
    return not game.stack


def view(game: Game, seat: Seat | None) -> int:
    return 0 if seat is None else game.purse[seat]


SPECIFICATION = Specification()


@SPECIFICATION.always(Family.CONSERVATION)
def wares_are_kept(game: Game) -> None:
    claim(game.wares | game.sold == WARES, "a ware is lost")


@SPECIFICATION.monitor(Family.EXACTLY_ONCE)
def prices_are_fair(before: Game, after: Game) -> None:
    for seat in Seat:
        claim(after.purse[seat] <= max(before.purse[seat], 3 * len(before.wares)), "a seat was overpaid")


def start(setup, rulings):
    flaw = Flaw[setup["flaw"]] if "flaw" in setup else None
    road, stack = Road(0, setup.get("days", 3)), Stack([Market(Seats.all())])
    return Game(
        road, flaw, setup.get("locked", False), Array(dict.fromkeys(Seat, 0)), WARES, Wares.none(), stack, Log()
    )


RULES = Rules(Game, Seats, [sys.modules[__name__]], seated=seated, is_over=is_over, view=view, shown=("road",))
MODEL = Model("caravan", RULES, SPECIFICATION, start)


class Do(Symbol):
    REST = auto()
    UNLOCK = auto()
    GIVE_ALMS = auto()


@value
class Order:
    action: Do | None = None
    first: int = 0
    second: int = 0


KEY = (7, 61)


def answer(road: Road, level: int) -> Order:
    """The three worse levels each go wrong on the second day."""
    if road.day != 1 or level == 3:
        return Order(Do.REST)
    if level == 0:
        return Order(Do.UNLOCK, 1, 2)
    return Order() if level == 1 else Order(Do.UNLOCK, KEY[level])


def interject(view: int, luck: int) -> Order:
    return Order(Do.GIVE_ALMS) if luck % 2 == view % 2 else Order()


BOTS = Bots(RULES, ("rash", "mute", "crashing", "sound"), answer, interject)
