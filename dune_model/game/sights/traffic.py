"""What a seat is shown of Shipment and Movement."""

from dune_model.game.cards.baliset import BalisetOffer
from dune_model.game.cards.sapho_shipping import BeforeFirstTurn
from dune_model.game.components import Faction
from dune_model.game.factions.mobile_stronghold import PlacingStronghold, RelocationOffer, StrongholdOffer
from dune_model.game.fares import Cargo, has_guild_fare, has_guild_route, has_rate_card, landing_places, promised_cargo
from dune_model.game.geography import AREA, NOWHERE
from dune_model.game.phases.lulls import AfterLastTurn
from dune_model.game.phases.movement import Moving
from dune_model.game.phases.shipment import Shipping
from dune_model.game.questions import Prompt, Question
from dune_model.game.ranges import range_of
from dune_model.game.state import Game
from dune_model.spec import value


@value
class Passage:
    cargo: Cargo = Cargo(NOWHERE, 0, 0)
    is_half_fare: bool = False
    may_cross: bool = False
    #: For its fastest group.
    borders: int = 0


def sight(game: Game, seat: Faction) -> Passage:
    stack = game.stack
    if stack.top_is(Shipping) and seat is game.traffic.mover:
        promised = promised_cargo(game, seat)
        cargo = Cargo(promised.places & landing_places(game, seat), promised.least, promised.most)
        return Passage(cargo, has_guild_fare(game, seat) or has_rate_card(game, seat), has_guild_route(game, seat))
    if stack.top_is(Moving) and seat is game.traffic.mover:
        return Passage(borders=range_of(game.board, game.traffic, game.denied, seat, has_elite=True))
    return Passage()


def prompt(game: Game, seat: Faction | None) -> Prompt:
    stack = game.stack
    if stack.top_is(PlacingStronghold):
        return Prompt(Question.PLACE_STRONGHOLD)
    if stack.top_is(StrongholdOffer):
        return Prompt(Question.MOVE_STRONGHOLD)
    if stack.top_is(RelocationOffer):
        return Prompt(Question.RELOCATE)
    if stack.top_is(AfterLastTurn):
        return Prompt(Question.SHOW_NO_FIELD)
    if stack.top_is(BalisetOffer):
        return Prompt(Question.BALISET, game.traffic.mover, places=AREA[stack.top(BalisetOffer).territory])
    return Prompt(Question.SHIPPING_ORDER) if stack.top_is(BeforeFirstTurn) else Prompt()
