"""Where a faction may ship, what that costs, and which shipments its promises leave it."""

from dune_model.game.choices import Promise, Topic
from dune_model.game.components import FREMEN, GUILD, Faction
from dune_model.game.forces import full_strongholds, open_to_shipment, side_of
from dune_model.game.geography import AREA, HOMEWORLDS, STRONGHOLDS, Locations, area_of, within_borders
from dune_model.game.homeworlds import open_worlds
from dune_model.game.payments import means
from dune_model.game.records.traffic import Licence
from dune_model.game.roster import FORCES_EACH
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.spec import evolve, value

#: FRE-1.
FREMEN_COUNTRY = within_borders(area_of("the-great-flat"), 2)
#: SHP-2, HOM-5.
CHEAP = STRONGHOLDS | HOMEWORLDS


def landing_places(game: Game, by: Faction) -> Locations:
    """SHP-3 and HOM-5, for a shipment from reserves. Advanced Fremen may brave the storm (FRE-8)."""
    board = game.board
    if by is FREMEN and game.table.advanced:
        return FREMEN_COUNTRY - full_strongholds(board, by) - board.irradiated | open_worlds(board, by)
    on_arrakis = open_to_shipment(board, by)
    return (on_arrakis & FREMEN_COUNTRY if by is FREMEN else on_arrakis) | open_worlds(board, by)


def has_guild_route(game: Game, by: Faction) -> bool:
    """GUI-2, GUI-4, HWC-6."""
    return game.traffic.licence is not None or (
        GUILD in side_of(game.board, by) and Use.CANCEL_ROUTE not in game.denied
    )


def has_guild_fare(game: Game, by: Faction) -> bool:
    """GUI-3, GUI-4."""
    is_cancelled = by is game.traffic.mover and Use.CANCEL_FARE in game.denied
    return GUILD in side_of(game.board, by) and not is_cancelled


def has_rate_card(game: Game, by: Faction) -> bool:
    return by is game.traffic.mover and game.traffic.rate_card is not None


def fare(count: int, *, is_cheap: bool, is_halved: bool) -> int:
    """SHP-2. Strongholds and homeworlds are cheap, and so is the Guild's way back."""
    full = count if is_cheap else 2 * count
    return (full + 1) // 2 if is_halved else full


def fee_from_reserves(game: Game, by: Faction, count: int, places: Locations) -> int:
    """To the cheapest of these places. Fremen pay only to leave Arrakis."""
    if by is FREMEN and places - HOMEWORLDS:
        return 0
    return fare(count, is_cheap=bool(places & CHEAP), is_halved=has_guild_fare(game, by) or has_rate_card(game, by))


def crossing_is_halved(game: Game, by: Faction) -> bool:
    return has_guild_fare(game, by) or game.traffic.licence is Licence.HALF_PRICE


@value
class Cargo:
    """The shipments from reserves that are open. Any other shipment, and none, count as zero forces."""

    places: Locations = Locations.all()
    least: int = 0
    most: int = FORCES_EACH


def cargo_after(cargo: Cargo, promise: Promise) -> Cargo:
    query = promise.query
    territory = query.territory
    if query.topic is Topic.WILL_SHIP_TO and territory is not None:
        area = AREA[territory]
        if promise.yes:
            return Cargo(cargo.places & area, max(cargo.least, 1), cargo.most)
        return evolve(cargo, places=cargo.places - area)
    if promise.yes:
        return evolve(cargo, least=max(cargo.least, query.number))
    return evolve(cargo, most=min(cargo.most, query.number - 1))


def can_ship(game: Game, by: Faction, cargo: Cargo, less_spice: int = 0, less_forces: int = 0) -> bool:
    """The fewest forces to the cheapest place decide it. Nobody has to spend a Karama to keep a promise."""
    if cargo.least == 0:
        return True
    places = cargo.places & landing_places(game, by)
    if not places or cargo.least > min(cargo.most, game.board.armies[by].reserves.size() - less_forces):
        return False
    return fee_from_reserves(game, by, cargo.least, places) <= means(game, by) - less_spice


def is_about_shipping(promise: Promise) -> bool:
    return promise.query.topic in (Topic.WILL_SHIP_TO, Topic.WILL_SHIP)


def promised_cargo(game: Game, by: Faction) -> Cargo:
    """TRU-2. A promise lapses only for as long as it cannot be kept (KULL-15)."""
    cargo = Cargo()
    if by not in game.traffic.shipped:
        for promise in game.promises:
            if promise.query.target is by and is_about_shipping(promise):
                if can_ship(game, by, cargo_after(cargo, promise)):
                    cargo = cargo_after(cargo, promise)
    return cargo
