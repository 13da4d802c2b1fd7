"""A bot's shipments, moves and worm rides."""

from dune_model.game.bots.mind import MASTER, REGULAR, VETERAN, Mind
from dune_model.game.bots.orders import PASS, Do, Order
from dune_model.game.bots.sites import A_SPICE, might, site, storm_risk, targets
from dune_model.game.components import FREMEN, GUILD, Card
from dune_model.game.fares import CHEAP, fare
from dune_model.game.forces import group_in, open_to_shipment, present, side_of, under_storm
from dune_model.game.geography import (
    AROUND,
    HOMEWORLDS,
    IN_SECTOR,
    POLAR_SINK,
    STRONGHOLDS,
    Location,
    Locations,
    within_borders,
)
from dune_model.game.homeworlds import is_high, open_worlds
from dune_model.game.modules import World
from dune_model.game.phases.worms import ride_ends
from dune_model.game.ranges import departures, free_group, move_ends, move_origins
from dune_model.game.records.traffic import Traffic
from dune_model.game.roster import Group
from dune_model.game.sights.traffic import Passage
from dune_model.game.state import Board
from dune_model.game.uses import Uses
from dune_model.spec import evolve, value

_RINGS = [within_borders(STRONGHOLDS, borders) for borders in range(6)]
_TO_A_STRONGHOLD = {place: sum(place not in ring for ring in _RINGS) for place in Location}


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
    is_free = me.seat is FREMEN and to not in HOMEWORLDS
    return 0 if is_free else fare(count, is_cheap=to in CHEAP, is_halved=passage.is_half_fare)


def price_of_spice(me: Mind) -> int:
    """A master knows that spice behind its shield wins nothing."""
    return A_SPICE // 2 if me.level < MASTER else max(1, A_SPICE // 2 - me.spice // 5)


def best_shipment(me: Mind, board: Board, passage: Passage) -> Venture:
    cargo = passage.cargo
    least = max(1, cargo.least)
    most = min(cargo.most, board.armies[me.seat].reserves.size())
    open_places = cargo.places - under_storm(board)
    best = Venture()
    if open_places and least <= most and me.has_whim():
        to = me.any_place(
            1, open_places & STRONGHOLDS if open_places & STRONGHOLDS and me.chance(2, 40) else open_places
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


def best_from(me: Mind, board: Board, idle: Venture, ends: Locations, best: Venture, by_air: bool) -> Venture:
    """The best use of some of the forces in `idle`, if it beats `best`."""
    here = site(me, board, idle.origin)
    for to in ends & targets(board) - AROUND[idle.origin]:
        there = site(me, board, to)
        for count in range(1, idle.count + 1):
            cost = fare(count, is_cheap=to in CHEAP, is_halved=True) if by_air else 0
            gain = there.gain(count) + here.gain(-count) - price_of_spice(me) * cost
            if gain > best.gain and 2 * cost <= me.means:  # A Karama can double the fare.
                best = Venture(gain, idle.origin, to, count)
    if me.level >= VETERAN and not by_air and here.worth(here.mine) <= 0:
        return draw_nearer(me, board, idle, ends, best)
    return best


def best_march(me: Mind, board: Board, traffic: Traffic, denied: Uses) -> Venture:
    best = Venture()
    for origin in move_origins(board, me.seat):
        idle = Venture(0, origin, origin, free_group(board, traffic, me.seat, origin).size())
        best = best_from(me, board, idle, move_ends(board, traffic, denied, me.seat, origin), best, False)
    return best


def best_crossing(me: Mind, board: Board, traffic: Traffic) -> Venture:
    best = Venture()
    ends = open_to_shipment(board, me.seat) | open_worlds(board, me.seat)
    for origin in departures(board, me.seat):
        idle = Venture(0, origin, origin, free_group(board, traffic, me.seat, origin).size())
        best = best_from(me, board, idle, ends, best, True)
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


def go_home(me: Mind, board: Board, traffic: Traffic) -> Order:
    """With nothing better to ship, it fetches forces that have no use where they are."""
    if me.seat is GUILD or traffic.licence is not None:
        for origin in departures(board, me.seat):
            group = free_group(board, traffic, me.seat, origin)
            if site(me, board, origin).worth(group.size()) <= 0 and group.size() <= me.means:
                return Order(Do.SHIP_BACK, origin=origin, regular=group.regular, elite=group.elite)
    return PASS


def ship(me: Mind, board: Board, traffic: Traffic, passage: Passage) -> Order:
    cargo = passage.cargo
    best = best_shipment(me, board, passage)
    if best.count == 0 and cargo.least > 0:  # The cheapest way to keep its promise.
        cheapest = cargo.places - HOMEWORLDS if me.seat is FREMEN else cargo.places & CHEAP
        to = (cheapest if cheapest else cargo.places).first()
        best = Venture(1, to, to, cargo.least)
    may_cross = passage.may_cross and cargo.least == 0
    if may_cross and me.level >= VETERAN:
        across = best_crossing(me, board, traffic)
        if across.gain > best.gain:
            return send(Do.SHIP_ACROSS, across, free_group(board, traffic, me.seat, across.origin))
    if best.count == 0:
        return go_home(me, board, traffic) if may_cross and me.chance(5, 80) else PASS
    if me.karamas and not passage.is_half_fare and fee(me, passage, best.to, best.count) >= 6:
        return Order(Do.SHIP_WITH_KARAMA, card=me.karamas.first())
    return send(Do.SHIP, best, board.armies[me.seat].reserves)


def wander(me: Mind, board: Board, traffic: Traffic, denied: Uses) -> Venture:
    origins = move_origins(board, me.seat)
    if not origins or me.chance(1, 30):
        return Venture()
    origin = me.any_place(2, origins)
    ends = move_ends(board, traffic, denied, me.seat, origin)
    size = free_group(board, traffic, me.seat, origin).size()
    return Venture(1, origin, me.any_place(3, ends), 1 + me.roll(4, size)) if ends and size > 0 else Venture()


def move(me: Mind, board: Board, traffic: Traffic, denied: Uses, moves: int) -> Order:
    """Elite forces go first, so a Cyborg is always part of a move that needs one."""
    best = wander(me, board, traffic, denied) if me.has_whim() else best_march(me, board, traffic, denied)
    if best.count == 0:
        return PASS
    if Card.HAJR in me.cards and moves == 1:
        return Order(Do.PLAY_HAJR)
    return send(Do.MOVE, best, free_group(board, traffic, me.seat, best.origin))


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
    if not places & STRONGHOLDS and is_high(board, World.WALLACH_IX) and me.chance(1, 50):
        return Order(Do.COME_IN_PAIR)
    return Order(Do.COME_ALONG, to=(places & STRONGHOLDS).first() if places & STRONGHOLDS else POLAR_SINK)
