"""One faction's shipment: declared, open to every answer, and then paid for and landed in one step."""

from enum import auto

from dune_model.game.cards.karama import attempt_karama, check_karama
from dune_model.game.components import BENE_GESSERIT, FREMEN, GUILD, NOBODY, RICHESE, Card, Faction, Factions
from dune_model.game.factions.bene_gesserit import offer_free_ride
from dune_model.game.factions.fremen import lose_half
from dune_model.game.factions.guild import StopOffer, pay_fee
from dune_model.game.fares import (
    CHEAP,
    crossing_is_halved,
    fare,
    fee_from_reserves,
    has_guild_fare,
    has_guild_route,
    has_rate_card,
    landing_places,
    promised_cargo,
)
from dune_model.game.forces import (
    NoFieldShown,
    deploy,
    kill,
    lift,
    open_to_shipment,
    put,
    settle_board,
)
from dune_model.game.geography import AROUND, HOMEWORLDS, IN_SECTOR, NOWHERE, REGION, Location, Locations
from dune_model.game.hands import held_karamas, playable_karamas
from dune_model.game.homeworlds import open_worlds
from dune_model.game.modules import Tech
from dune_model.game.payments import means
from dune_model.game.phases.entry import enter
from dune_model.game.phases.lulls import BeforeLanding, OwnTurn
from dune_model.game.phases.movement import Moving, described, elite_there, regular_there
from dune_model.game.phases.shipment_end import end_shipment, put_back_no_field
from dune_model.game.phases.storm import exposed
from dune_model.game.ranges import departures
from dune_model.game.records.traffic import Licence
from dune_model.game.refusals import Refusal
from dune_model.game.roster import FORCES_EACH, Elite, Forces, Group
from dune_model.game.rulings import StopRefund
from dune_model.game.state import Game
from dune_model.game.tech import trigger_tech
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import KaramaTarget, declare
from dune_model.spec import (
    Event,
    Frame,
    Span,
    Symbol,
    action,
    anytime,
    automatic,
    decline,
    evolve,
    frame,
    require,
    value,
)

#: KAR-2: without one of these, the shipper chooses again.
CHOOSES_AGAIN = Uses.of(Use.CANCEL_ROUTE, Use.CANCEL_FARE, Use.CANCEL_NO_FIELD)


class Route(Symbol):
    FROM_RESERVES = auto()
    ACROSS = auto()
    TO_RESERVES = auto()


@value
class Shipment:
    """A route that has no origin, or no destination, repeats the other."""

    by: Faction
    route: Route
    origin: Location
    to: Location
    group: Group
    #: A No-Field is part of it. Until a lent one lands, `group` is only the elite forces that are wished for.
    no_field: bool = False
    #: Those of the group that are known to come from the Emperor's other homeworld (HOM-4).
    shifted: Group = Group()

    def is_from_off_planet(self) -> bool:
        return self.route is Route.FROM_RESERVES and self.by is not FREMEN

    def is_lent(self) -> bool:
        """RIC-7."""
        return self.no_field and self.by is not RICHESE

    def count(self) -> int:
        """What is paid for."""
        return 1 if self.is_lent() else self.group.size() + int(self.no_field)


@value
class Shipped(Event):
    shipment: Shipment

    def __str__(self) -> str:
        its = self.shipment
        origin = "" if its.route is Route.FROM_RESERVES else f" from {its.origin}"
        cargo = described(its.group, its.no_field and not its.is_lent())
        return f"{its.by} ships {cargo}{origin} to {'reserves' if its.route is Route.TO_RESERVES else its.to}"


def fee_for(game: Game, its: Shipment) -> int:
    if its.route is Route.FROM_RESERVES:
        return fee_from_reserves(game, its.by, its.count(), Locations.of(its.to))
    is_cheap = its.route is Route.TO_RESERVES or its.to in CHEAP
    return fare(its.count(), is_cheap=is_cheap, is_halved=crossing_is_halved(game, its.by))


def answers_to(game: Game, its: Shipment) -> Uses:
    """The windows that it must pass. What Junction allows has none (HOM-8)."""
    licence = game.traffic.licence
    if its.route is Route.FROM_RESERVES:
        due = Uses.of(Use.CANCEL_NO_FIELD) if its.no_field else Uses.none()
        if its.by is FREMEN and its.to not in HOMEWORLDS:
            is_struck = its.to in IN_SECTOR[game.board.storm] & exposed(game.board)
            return due.plus(Use.CANCEL_STORM_SAFETY) if is_struck else due
    else:
        due = Uses.of(Use.CANCEL_ROUTE) if licence is None else Uses.none()
    is_at_karama_rate = has_rate_card(game, its.by) and its.route is Route.FROM_RESERVES
    is_at_junctions_rate = licence is Licence.HALF_PRICE and its.route is not Route.FROM_RESERVES
    if has_guild_fare(game, its.by) and not is_at_karama_rate and not is_at_junctions_rate:
        due = due.plus(Use.CANCEL_FARE)
    if GUILD in game.table.seated.minus(its.by):
        if its.is_from_off_planet():
            due = due.plus(Use.STOP)
        if not is_at_karama_rate:
            due = due.plus(Use.CANCEL_FEE)
    return due


def keeps_promises(game: Game, its: Shipment) -> bool:
    """TRU-2."""
    cargo = promised_cargo(game, its.by)
    if its.route is not Route.FROM_RESERVES:
        return cargo.least == 0
    return its.to in cargo.places and cargo.least <= its.count() <= cargo.most


def regular_in_reserve(game: Game, by: Faction) -> Span:
    return Span(0, game.board.armies[by].reserves.regular)


def elite_in_reserve(game: Game, by: Faction) -> Span:
    return Span(0, game.board.armies[by].reserves.elite)


@frame(inside=())
class Shipping(KaramaTarget, OwnTurn):
    mover: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.mover)

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        require(promised_cargo(game, by).least == 0, Refusal.BREAKS_A_PROMISE)
        game.traffic.shipped = game.traffic.shipped.plus(by)
        game.stack.replace(Moving(by, 1))
        end_shipment(game)

    @action(to=landing_places, regular=regular_in_reserve, elite=elite_in_reserve)
    def ship(self, game: Game, by: Faction, to: Location, regular: Forces, elite: Elite) -> None:
        """SHP-2, FRE-1, HOM-5."""
        self.declare(game, Shipment(by, Route.FROM_RESERVES, to, to, Group(regular, elite)))

    def guild_origins(self, game: Game, by: Faction) -> Locations:
        return departures(game.board, by) if has_guild_route(game, by) else NOWHERE

    def other_territories(self, game: Game, by: Faction, origin: Location) -> Locations:
        return (open_to_shipment(game.board, by) | open_worlds(game.board, by)) - AROUND[origin]

    @action(origin=guild_origins, to=other_territories, regular=regular_there, elite=elite_there)
    def ship_across(
        self, game: Game, by: Faction, origin: Location, to: Location, regular: Forces, elite: Elite
    ) -> None:
        self.declare(game, Shipment(by, Route.ACROSS, origin, to, Group(regular, elite)))

    @action(origin=guild_origins, regular=regular_there, elite=elite_there)
    def ship_back(self, game: Game, by: Faction, origin: Location, regular: Forces, elite: Elite) -> None:
        require(by is GUILD or game.traffic.licence is not None, Refusal.NO_SUCH_ABILITY)
        self.declare(game, Shipment(by, Route.TO_RESERVES, origin, origin, Group(regular, elite)))

    def declare(self, game: Game, shipment: Shipment) -> None:
        fee = fee_for(game, shipment)
        require(shipment.count() > 0, Refusal.NOTHING_CHOSEN)
        require(keeps_promises(game, shipment), Refusal.BREAKS_A_PROMISE)
        require(fee <= means(game, shipment.by), Refusal.CANNOT_FUND)
        due = answers_to(game, shipment)
        game.traffic.fee = fee
        game.traffic.shipped = game.traffic.shipped.plus(shipment.by)
        game.stack.replace(InTransit(shipment, due, due))

    @anytime(card=held_karamas)
    def ship_with_karama(self, game: Game, by: Faction, card: Card) -> None:
        """KAR-3. Any seat may play it for the mover."""
        check_karama(game, self, by, card, playable_karamas(game, by))
        attempt_karama(game, self, by, card)

    def use(self) -> Use:
        return Use.SHIPMENT

    def accepts_karama(self, game: Game, by: Faction) -> bool:
        has_fares = self.mover is not FREMEN or bool(game.board.worlds)
        return has_fares and game.traffic.rate_card is None

    def take_karama(self, game: Game, by: Faction) -> None:
        game.traffic.rate_by = by


def fill_lent_no_field(game: Game, its: Shipment) -> Group:
    """RIC-7."""
    reserves = game.board.armies[its.by].reserves
    count = min(game.no_field, reserves.size())
    elite = max(min(count, its.group.elite), count - reserves.regular)
    game.board.last_no_field = game.no_field
    game.log.announce(NoFieldShown(game.no_field))
    return Group(count - elite, elite)


@frame(inside=())
class InTransit(BeforeLanding):
    shipment: Shipment
    answers: Uses
    due: Uses

    def is_called_off(self, game: Game) -> bool:
        return bool(self.answers & game.denied & CHOOSES_AGAIN) or Use.STOP in game.denied

    @automatic
    def call_off(self, game: Game) -> None:
        require(self.is_called_off(game), Refusal.WRONG_MOMENT)
        by = self.shipment.by
        game.traffic.fee = 0
        if self.answers & game.denied & CHOOSES_AGAIN:
            game.traffic.shipped = game.traffic.shipped.minus(by)
            if by is RICHESE or Use.CANCEL_NO_FIELD in game.denied:
                put_back_no_field(game)
            game.stack.replace(Shipping(by))
        else:
            game.stack.replace(Moving(by, 1))
            is_refunded = has_rate_card(game, by) and game.rulings.guild_stop_refund is StopRefund.REFUND
            end_shipment(game, is_refunded=is_refunded)

    @automatic
    def open_window(self, game: Game) -> None:
        require(bool(self.due) and not self.is_called_off(game), Refusal.WRONG_MOMENT)
        if Use.CANCEL_NO_FIELD in self.due:
            game.stack.replace(evolve(self, due=self.due.minus(Use.CANCEL_NO_FIELD)))
            declare(game, RICHESE, Use.CANCEL_NO_FIELD)
        else:
            use = self.due.first()
            game.stack.replace(evolve(self, due=self.due.minus(use)))
            if use is Use.STOP:
                game.stack.push(StopOffer(NOBODY, GUILD))
            else:
                declare(game, FREMEN if use is Use.CANCEL_STORM_SAFETY else GUILD, use)

    def may_land(self, game: Game) -> bool:
        return not self.due and not self.is_called_off(game)

    @automatic
    def land_from_reserves(self, game: Game) -> None:
        its = self.shipment
        require(self.may_land(game) and its.route is Route.FROM_RESERVES, Refusal.WRONG_MOMENT)
        self.pay(game)
        its = evolve(its, group=fill_lent_no_field(game, its)) if its.is_lent() else its
        game.board.shifted = game.board.shifted.minus(its.shifted)
        deploy(game.board, its.by, its.to, its.group)
        arrive(game, its)
        if Use.CANCEL_STORM_SAFETY in game.denied:
            kill(game, FREMEN, its.to, NOWHERE, its.group)
        elif Use.CANCEL_STORM_SAFETY in self.answers and its.to not in HOMEWORLDS:
            lose_half(game, its.to, its.group)
        end_shipment(game)

    @automatic
    def land_from_the_board(self, game: Game) -> None:
        its = self.shipment
        board = game.board
        require(self.may_land(game) and its.route is not Route.FROM_RESERVES, Refusal.WRONG_MOMENT)
        self.pay(game)
        group = lift(board, its.by, its.origin, REGION[its.origin][board.storm], its.group)
        if its.route is Route.ACROSS:
            put(board, its.by, its.to, group)
        else:
            board.armies[its.by].reserves = board.armies[its.by].reserves.plus(group)
        arrive(game, its)
        end_shipment(game)

    def pay(self, game: Game) -> None:
        if game.traffic.fee > 0:
            pay_fee(game, self.shipment.by, to_guild=Use.CANCEL_FEE in self.answers - game.denied)
        game.traffic.fee = 0


def arrive(game: Game, its: Shipment) -> None:
    """The forces stand where they were sent."""
    has_token = its.no_field and not its.is_lent()
    if has_token:
        game.board.no_field = its.to
    settle_board(game.board)
    game.log.announce(Shipped(its))
    if its.is_from_off_planet() or its.route is Route.TO_RESERVES or Locations.of(its.origin, its.to) & HOMEWORLDS:
        trigger_tech(game, Tech.HEIGHLINERS, its.by)  # TEC-2, HOM-5
    game.stack.replace(Landed(its))
    entrants = min(its.group.size() + int(has_token), FORCES_EACH)
    if its.route is not Route.TO_RESERVES and its.to not in HOMEWORLDS and entrants > 0:  # MOV-4
        enter(game, its.by, its.to, entrants)


@frame(inside=())
class Landed(Frame):
    shipment: Shipment

    @automatic
    def resume(self, game: Game) -> None:
        its = self.shipment
        game.stack.replace(Moving(its.by, 1))
        if its.is_from_off_planet() and its.to not in HOMEWORLDS and its.by is not BENE_GESSERIT:
            offer_free_ride(game, its.to)
