"""The Emperor's two homeworlds: moving forces between them, and shipping from both (HOM-4)."""

from dune_model.game.components import EMPEROR, Faction
from dune_model.game.fares import landing_places
from dune_model.game.geography import NOWHERE, Location, Locations
from dune_model.game.homeworlds import natives, settle_homeworlds
from dune_model.game.modules import World, Worlds
from dune_model.game.phases.movement import Moving
from dune_model.game.phases.shipment import Route, Shipment, Shipping, elite_in_reserve, regular_in_reserve
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Elite, Forces, Group
from dune_model.game.state import Game
from dune_model.spec import Event, Span, action, require, value

BOTH = Worlds.of(World.KAITAIN, World.SALUSA_SECUNDUS)


@value
class Shifted(Event):
    world: World
    group: Group

    def __str__(self) -> str:
        return f"the Emperor moves {self.group} to {self.world}"


def own_worlds(game: Game, by: Faction) -> Worlds:
    """The Ornithopter card is for moves on Arrakis."""
    return BOTH if by is EMPEROR and BOTH <= game.board.worlds and game.traffic.flight is None else Worlds.none()


def regular_on_the_other(game: Game, world: World) -> Span:
    return Span(0, natives(game.board, BOTH.minus(world).first()).regular)


def elite_on_the_other(game: Game, world: World) -> Span:
    return Span(0, natives(game.board, BOTH.minus(world).first()).elite)


@action(world=own_worlds, regular=regular_on_the_other, elite=elite_on_the_other)
def shift_forces(frame: Moving, game: Game, by: Faction, world: World, regular: Forces, elite: Elite) -> None:
    """As its move, to `world` from the other."""
    require(regular + elite > 0, Refusal.NOTHING_CHOSEN)
    shifted = game.board.shifted
    if world is World.KAITAIN:
        game.board.shifted = Group(shifted.regular - regular, shifted.elite + elite)
    else:
        game.board.shifted = Group(shifted.regular + regular, shifted.elite - elite)
    settle_homeworlds(game.board)
    game.log.announce(Shifted(world, Group(regular, elite)))
    frame.use_move(game)


def landings(game: Game, by: Faction) -> Locations:
    return landing_places(game, by) if by is EMPEROR and game.board.shifted.size() > 0 else NOWHERE


def regular_from_salusa(game: Game, regular: Forces) -> Span:
    lacking = regular - natives(game.board, World.KAITAIN).regular
    return Span(max(0, lacking), min(regular, game.board.shifted.regular))


def elite_from_kaitain(game: Game, elite: Elite) -> Span:
    lacking = elite - natives(game.board, World.SALUSA_SECUNDUS).elite
    return Span(max(0, lacking), min(elite, game.board.shifted.elite))


@action(
    to=landings,
    regular=regular_in_reserve,
    elite=elite_in_reserve,
    from_salusa=regular_from_salusa,
    from_kaitain=elite_from_kaitain,
)
def ship_from_both(
    frame: Shipping,
    game: Game,
    by: Faction,
    to: Location,
    regular: Forces,
    elite: Elite,
    from_salusa: Forces,
    from_kaitain: Elite,
) -> None:
    """A plain shipment takes shifted forces last. This one says how many of its forces they are."""
    shifted = Group(from_salusa, from_kaitain)
    frame.declare(game, Shipment(by, Route.FROM_RESERVES, to, to, Group(regular, elite), shifted=shifted))
