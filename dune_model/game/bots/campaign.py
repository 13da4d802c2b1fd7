"""A bot's shipments, moves and worm rides."""

from dune_model.game.bots.mind import MASTER, REGULAR, VETERAN, Mind
from dune_model.game.bots.orders import PASS, Do, Order
from dune_model.game.bots.sites import A_SPICE, might, site, storm_risk, targets
from dune_model.game.components import FREMEN, GUILD, Card
from dune_model.game.fares import fare
from dune_model.game.forces import closed_to, group_in, present, reach, side_of
from dune_model.game.geography import (
    AROUND,
    IN_SECTOR,
    POLAR_SINK,
    REGION,
    STRONGHOLDS,
    Location,
    Locations,
    within_borders,
)
from dune_model.game.phases.worms import ride_ends
from dune_model.game.roster import Group
from dune_model.game.sights.traffic import Passage
from dune_model.game.state import Board
from dune_model.spec import evolve, value

_RINGS = [within_borders(STRONGHOLDS, borders) for borders in range(6)]
_TO_A_STRONGHOLD = {place: sum(place not in ring for ring in _RINGS) for place in Location}
#: Range that only a Guild shipment has.
_BY_AIR = 99


@value
class Venture:
    gain: int = 0
    origin: Location = POLAR_SINK
    to: Location = POLAR_SINK
    count: int = 0


def send(action: Do, venture: Venture, among: Group) -> Order:
    elite = min(venture.count, among.elite)
    return Order(action, origin=venture.origin, to=venture.to, regular=venture.count - elite, elite=elite)


def fee(me: Mind, passage: Passage, to: Location, count: int) -> int:
    return 0 if me.seat is FREMEN else fare(count, is_cheap=to in STRONGHOLDS, is_halved=passage.is_half_fare)


def price_of_spice(me: Mind) -> int:
    """A master knows that spice behind its shield wins nothing."""
    return A_SPICE // 2 if me.level < MASTER else max(1, A_SPICE // 2 - me.spice // 5)


def best_shipment(me: Mind, board: Board, passage: Passage) -> Venture:
    cargo = passage.cargo
    least = max(1, cargo.least)
    most = min(cargo.most, board.armies[me.seat].reserves.size())
    open_places = cargo.places - IN_SECTOR[board.storm]
    best = Venture()
    if open_places and least <= most and me.has_whim():
        to = me.any_place(
            1, open_places & targets(board) if open_places & STRONGHOLDS and me.chance(2, 40) else open_places
        )
        count = least + me.roll(3, min(5, most - least + 1))
        return Venture(1, to, to, count) if fee(me, passage, to, count) <= me.means else best
    for place in open_places & targets(board):
        there = site(me, board, place)
        for forces in range(least, most + 1):
            cost = fee(me, passage, place, forces)
            gain = there.gain(forces) - price_of_spice(me) * cost
            if cost <= me.means and gain > best.gain:
                best = Venture(gain, place, place, forces)
    return best


def best_march(me: Mind, board: Board, borders: int) -> Venture:
    best = Venture()
    for origin in present(board, me.seat) - IN_SECTOR[board.storm]:
        here = site(me, board, origin)
        size = group_in(board, me.seat, REGION[origin][board.storm]).size()
        ends = (
            Locations.all() - closed_to(board, me.seat)
            if borders == _BY_AIR
            else reach(board, me.seat, origin, borders)
        )
        for to in ends & targets(board) - AROUND[origin]:
            there = site(me, board, to)
            for count in range(1, size + 1):
                cost = fare(count, is_cheap=to in STRONGHOLDS, is_halved=True) if borders == _BY_AIR else 0
                gain = there.gain(count) + here.gain(-count) - price_of_spice(me) * cost
                if gain > best.gain and 2 * cost <= me.means:  # A Karama can double the fare.
                    best = Venture(gain, origin, to, count)
        if me.level >= VETERAN and borders != _BY_AIR and here.worth(here.mine) <= 0:
            best = draw_nearer(me, board, Venture(0, origin, origin, size), ends.minus(origin), best)
    return best


def draw_nearer(me: Mind, board: Board, idle: Venture, ends: Locations, best: Venture) -> Venture:
    """Forces with nothing to do head for a stronghold, and out of the storm's way."""
    taken = STRONGHOLDS
    for other in me.rivals | side_of(board, me.seat).minus(me.seat):
        for place in present(board, other).minus(POLAR_SINK):
            taken |= AROUND[place]
    now = 40 * _TO_A_STRONGHOLD[idle.origin] + storm_risk(board, idle.origin)
    for to in ends - taken:
        gain = idle.count * (now - 40 * _TO_A_STRONGHOLD[to] - storm_risk(board, to)) // 16
        if gain > best.gain:
            best = evolve(idle, gain=gain, to=to)
    return best


def ship(me: Mind, board: Board, passage: Passage, may_cross: bool) -> Order:
    cargo = passage.cargo
    best = best_shipment(me, board, passage)
    if best.count == 0 and cargo.least > 0:  # The cheapest way to keep its promise.
        to = (cargo.places & STRONGHOLDS if cargo.places & STRONGHOLDS else cargo.places).first()
        best = Venture(1, to, to, cargo.least)
    if may_cross and me.level >= VETERAN and cargo.least == 0 and GUILD in side_of(board, me.seat):
        across = best_march(me, board, _BY_AIR)
        if across.gain > best.gain:
            return send(Do.SHIP_ACROSS, across, group_in(board, me.seat, REGION[across.origin][board.storm]))
    if best.count == 0:
        return PASS
    if me.karamas and not passage.is_half_fare and fee(me, passage, best.to, best.count) >= 6:
        return Order(Do.SHIP_WITH_KARAMA, card=me.karamas.first())
    return send(Do.SHIP, best, board.armies[me.seat].reserves)


def wander(me: Mind, board: Board, borders: int) -> Venture:
    origins = present(board, me.seat) - IN_SECTOR[board.storm]
    if not origins or me.chance(1, 30):
        return Venture()
    origin = me.any_place(2, origins)
    ends = reach(board, me.seat, origin, borders).minus(origin)
    size = group_in(board, me.seat, REGION[origin][board.storm]).size()
    return Venture(1, origin, me.any_place(3, ends), 1 + me.roll(4, size)) if ends else Venture()


def move(me: Mind, board: Board, borders: int, moves: int) -> Order:
    best = wander(me, board, borders) if me.has_whim() else best_march(me, board, borders)
    if best.count == 0:
        return PASS
    if Card.HAJR in me.cards and moves == 1:
        return Order(Do.PLAY_HAJR)
    return send(Do.MOVE, best, group_in(board, me.seat, REGION[best.origin][board.storm]))


def ride(me: Mind, board: Board, area: Locations) -> Order:
    riders = group_in(board, me.seat, area - IN_SECTOR[board.storm])
    if me.has_whim():
        return send(Do.RIDE, Venture(to=me.any_place(1, ride_ends(board)), count=riders.size()), riders)
    best = Venture()
    for to in ride_ends(board) & targets(board) - area:
        gain = site(me, board, to).gain(riders.size())
        if gain > best.gain:
            best = Venture(gain, to, to, riders.size())
    return send(Do.RIDE, best, riders) if best.count > 0 else PASS


def would_win_at(me: Mind, board: Board, at: Location) -> bool:
    """Whether Bene Gesserit do better there as fighters than as advisors."""
    if me.level < REGULAR:
        return me.chance(1, 50)
    mine = group_in(board, me.seat, AROUND[at]).size()
    return all(might(board, rival, AROUND[at]) <= mine for rival in me.rivals)


def declare_fighters(me: Mind, board: Board, advisors: Locations) -> Order:
    for at in advisors:
        if would_win_at(me, board, at):
            return Order(Do.DECLARE_FIGHTERS, at=at)
    return PASS


def flip(me: Mind, board: Board, at: Location) -> Order:
    return Order(Do.FLIP) if (at in board.advising) == would_win_at(me, board, at) else PASS


def come_along(me: Mind, board: Board, places: Locations) -> Order:
    if me.is_bound or (me.level >= VETERAN and board.armies[me.seat].reserves.regular <= 4):
        return PASS
    return Order(Do.COME_ALONG, to=(places & STRONGHOLDS).first() if places & STRONGHOLDS else POLAR_SINK)
