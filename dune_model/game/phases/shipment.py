"""One faction's shipment: declared, open to every answer, and then paid for and landed in one step."""

from enum import auto

from dune_model.game.cards.karama import attempt_karama, check_karama
from dune_model.game.components import BENE_GESSERIT, FREMEN, GUILD, NOBODY, Card, Cards, Faction, Factions
from dune_model.game.discards import discard
from dune_model.game.factions.bene_gesserit import offer_free_ride, offer_intrusion
from dune_model.game.factions.fremen import lose_half
from dune_model.game.factions.guild import StopOffer, pay_fee
from dune_model.game.fares import (
    fare,
    fee_from_reserves,
    has_guild_fare,
    has_rate_card,
    landing_places,
    promised_cargo,
)
from dune_model.game.forces import closed_to, deploy, kill, lift, put, settle_board, side_of
from dune_model.game.geography import AROUND, IN_SECTOR, NOWHERE, REGION, STRONGHOLDS, Location, Locations
from dune_model.game.hands import held_karamas, playable_karamas
from dune_model.game.payments import means
from dune_model.game.phases.movement import Moving, elite_there, origins, regular_there
from dune_model.game.phases.storm import exposed
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Elite, Forces, Group
from dune_model.game.rulings import StopRefund
from dune_model.game.state import Game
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

    def is_from_off_planet(self) -> bool:
        return self.route is Route.FROM_RESERVES and self.by is not FREMEN


@value
class Shipped(Event):
    shipment: Shipment

    def __str__(self) -> str:
        its = self.shipment
        origin = "" if its.route is Route.FROM_RESERVES else f" from {its.origin}"
        return f"{its.by} ships {its.group}{origin} to {'reserves' if its.route is Route.TO_RESERVES else its.to}"


def fee_for(game: Game, shipment: Shipment) -> int:
    count = shipment.group.size()
    if shipment.route is Route.FROM_RESERVES:
        return fee_from_reserves(game, shipment.by, count, to_stronghold=shipment.to in STRONGHOLDS)
    is_cheap = shipment.route is Route.TO_RESERVES or shipment.to in STRONGHOLDS
    return fare(count, is_cheap=is_cheap, is_halved=has_guild_fare(game, shipment.by))


def answers_to(game: Game, shipment: Shipment) -> Uses:
    """The windows that it must pass."""
    by = shipment.by
    due = Uses.none() if shipment.route is Route.FROM_RESERVES else Uses.of(Use.CANCEL_ROUTE)
    if by is FREMEN and shipment.route is Route.FROM_RESERVES:
        is_struck = shipment.to in IN_SECTOR[game.board.storm] & exposed(game.board)
        return Uses.of(Use.CANCEL_STORM_SAFETY) if is_struck else due
    is_at_karama_rate = has_rate_card(game, by) and shipment.route is Route.FROM_RESERVES
    if has_guild_fare(game, by) and not is_at_karama_rate:
        due = due.plus(Use.CANCEL_FARE)
    if GUILD in game.table.seated.minus(by):
        if shipment.is_from_off_planet():
            due = due.plus(Use.STOP)
        if not is_at_karama_rate:
            due = due.plus(Use.CANCEL_FEE)
    return due


@frame(inside=())
class Shipping(KaramaTarget):
    mover: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.mover)

    def check_no_cargo_is_promised(self, game: Game) -> None:
        require(promised_cargo(game, self.mover).least == 0, Refusal.BREAKS_A_PROMISE)

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        self.check_no_cargo_is_promised(game)
        game.traffic.shipped = game.traffic.shipped.plus(by)
        game.stack.replace(Moving(by, 1))
        spend_rate_card(game)

    def regular_in_reserve(self, game: Game, by: Faction) -> Span:
        return Span(0, game.board.armies[by].reserves.regular)

    def elite_in_reserve(self, game: Game, by: Faction) -> Span:
        return Span(0, game.board.armies[by].reserves.elite)

    @action(to=landing_places, regular=regular_in_reserve, elite=elite_in_reserve)
    def ship(self, game: Game, by: Faction, to: Location, regular: Forces, elite: Elite) -> None:
        """SHP-2, FRE-1."""
        cargo = promised_cargo(game, by)
        require(regular + elite > 0, Refusal.NOTHING_CHOSEN)
        require(to in cargo.places and cargo.least <= regular + elite <= cargo.most, Refusal.BREAKS_A_PROMISE)
        self.declare(game, Shipment(by, Route.FROM_RESERVES, to, to, Group(regular, elite)))

    def guild_origins(self, game: Game, by: Faction) -> Locations:
        """GUI-2, GUI-4."""
        has_route = GUILD in side_of(game.board, by) and Use.CANCEL_ROUTE not in game.denied
        return origins(game, by) if has_route else NOWHERE

    def other_territories(self, game: Game, by: Faction, origin: Location) -> Locations:
        return Locations.all() - closed_to(game.board, by) - AROUND[origin]

    @action(origin=guild_origins, to=other_territories, regular=regular_there, elite=elite_there)
    def ship_across(
        self, game: Game, by: Faction, origin: Location, to: Location, regular: Forces, elite: Elite
    ) -> None:
        self.check_no_cargo_is_promised(game)
        self.declare(game, Shipment(by, Route.ACROSS, origin, to, Group(regular, elite)))

    @action(origin=guild_origins, regular=regular_there)
    def ship_back(self, game: Game, by: Faction, origin: Location, regular: Forces) -> None:
        require(by is GUILD, Refusal.NO_SUCH_ABILITY)
        self.check_no_cargo_is_promised(game)
        self.declare(game, Shipment(by, Route.TO_RESERVES, origin, origin, Group(regular)))

    def declare(self, game: Game, shipment: Shipment) -> None:
        fee = fee_for(game, shipment)
        require(shipment.group.size() > 0, Refusal.NOTHING_CHOSEN)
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
        return self.mover is not FREMEN and game.traffic.rate_card is None

    def take_karama(self, game: Game, by: Faction) -> None:
        game.traffic.rate_by = by


def spend_rate_card(game: Game, *, is_refunded: bool = False) -> None:
    card = game.traffic.rate_card
    owner = game.traffic.rate_by
    game.traffic.rate_card = None
    game.traffic.rate_by = None
    if card is not None and owner is not None:
        if is_refunded:
            game.hands[owner] = game.hands[owner].plus(card)
        else:
            discard(game, owner, Cards.of(card), shown=True)


@frame(inside=())
class InTransit(Frame):
    shipment: Shipment
    answers: Uses
    due: Uses

    @automatic
    def resume(self, game: Game) -> None:
        by = self.shipment.by
        if self.answers & game.denied & Uses.of(Use.CANCEL_ROUTE, Use.CANCEL_FARE):  # KAR-2: it chooses again.
            game.traffic.fee = 0
            game.traffic.shipped = game.traffic.shipped.minus(by)
            game.stack.replace(Shipping(by))
        elif Use.STOP in game.denied:
            game.traffic.fee = 0
            game.stack.replace(Moving(by, 1))
            spend_rate_card(game, is_refunded=game.rulings.guild_stop_refund is StopRefund.REFUND)
        elif self.due:
            use = self.due.first()
            game.stack.replace(evolve(self, due=self.due.minus(use)))
            if use is Use.STOP:
                game.stack.push(StopOffer(NOBODY, GUILD))
            else:
                declare(game, FREMEN if use is Use.CANCEL_STORM_SAFETY else GUILD, use)
        else:
            if game.traffic.fee > 0:
                pay_fee(game, by, to_guild=Use.CANCEL_FEE in self.answers - game.denied)
            game.traffic.fee = 0
            self.land(game)
            spend_rate_card(game)

    def land(self, game: Game) -> None:
        board = game.board
        its = self.shipment
        if its.route is Route.FROM_RESERVES:
            deploy(board, its.by, its.to, its.group)
        else:
            group = lift(board, its.by, its.origin, REGION[its.origin][board.storm], its.group)
            if its.route is Route.ACROSS:
                put(board, its.by, its.to, group)
            else:
                board.armies[its.by].reserves = board.armies[its.by].reserves.plus(group)
            settle_board(board)
        game.log.announce(Shipped(its))
        game.stack.replace(Landed(its))
        if its.route is not Route.TO_RESERVES:  # MOV-4
            offer_intrusion(game, its.by, its.to)
        if Use.CANCEL_STORM_SAFETY in game.denied:
            kill(game, FREMEN, its.to, NOWHERE, its.group)
        elif Use.CANCEL_STORM_SAFETY in self.answers:
            lose_half(game, its.to, its.group)


@frame(inside=())
class Landed(Frame):
    shipment: Shipment

    @automatic
    def resume(self, game: Game) -> None:
        game.stack.replace(Moving(self.shipment.by, 1))
        if self.shipment.is_from_off_planet() and self.shipment.by is not BENE_GESSERIT:
            offer_free_ride(game, self.shipment.to)
