"""What a seat is shown of Shipment and Movement."""

from dune_model.game.components import Faction
from dune_model.game.fares import Cargo, has_guild_fare, has_rate_card, landing_places, promised_cargo
from dune_model.game.geography import NOWHERE
from dune_model.game.phases.movement import Moving, range_of
from dune_model.game.phases.shipment import Shipping
from dune_model.game.questions import Prompt
from dune_model.game.state import Game
from dune_model.spec import value


@value
class Passage:
    cargo: Cargo = Cargo(NOWHERE, 0, 0)
    is_half_fare: bool = False
    borders: int = 0


def sight(game: Game, seat: Faction) -> Passage:
    stack = game.stack
    if stack.top_is(Shipping) and seat is game.traffic.mover:
        promised = promised_cargo(game, seat)
        cargo = Cargo(promised.places & landing_places(game, seat), promised.least, promised.most)
        return Passage(cargo, has_guild_fare(game, seat) or has_rate_card(game, seat))
    return Passage(borders=range_of(game, seat)) if stack.top_is(Moving) and seat is game.traffic.mover else Passage()


def prompt(game: Game, seat: Faction | None) -> Prompt:
    return Prompt()
