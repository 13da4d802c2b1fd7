"""What the rules leave open to a seat in the decision at hand, so that a client need not work it out."""

from dune_model.game.cards.truthtrance import Trance, can_keep
from dune_model.game.choices import Promise
from dune_model.game.components import Faction
from dune_model.game.dials import Troops, open_dials, troops_of
from dune_model.game.factions.atreides import Foretelling
from dune_model.game.fares import Cargo, has_guild_fare, has_rate_card, landing_places, promised_cargo
from dune_model.game.geography import NOWHERE
from dune_model.game.phases.battle import Planning
from dune_model.game.phases.battle_result import Casualties
from dune_model.game.phases.movement import Moving, range_of
from dune_model.game.phases.revival import Reviving, free_revivals
from dune_model.game.phases.shipment import Shipping
from dune_model.game.promises import is_planning
from dune_model.game.slots import Slots, has_kwisatz_haderach, open_slots
from dune_model.game.state import Game
from dune_model.spec import Span, value


@value
class Arsenal:
    """All that a plan can be made of."""

    troops: Troops = Troops()
    slots: Slots = Slots()
    dials: Span = Span(0, 0)
    has_kwisatz_haderach: bool = False


@value
class Passage:
    cargo: Cargo = Cargo(NOWHERE, 0, 0)
    is_half_fare: bool = False
    borders: int = 0


@value
class Allowance:
    free: int = 0
    may_revive_leader: bool = False
    may_help_ally: bool = False


@value
class Leeway:
    arsenal: Arsenal = Arsenal()
    passage: Passage = Passage()
    allowance: Allowance = Allowance()
    may_say_yes: bool = False
    may_say_no: bool = False


def leeway(game: Game, seat: Faction) -> Leeway:
    stack = game.stack
    if (stack.top_is(Planning) or stack.top_is(Foretelling)) and is_planning(game, seat):
        slots = open_slots(game, seat)
        return Leeway(Arsenal(troops_of(game, seat), slots, open_dials(game, seat), has_kwisatz_haderach(game, seat)))
    if stack.top_is(Casualties):
        return Leeway(Arsenal(troops_of(game, seat)))
    if stack.top_is(Shipping) and seat is game.traffic.mover:
        promised = promised_cargo(game, seat)
        cargo = Cargo(promised.places & landing_places(game, seat), promised.least, promised.most)
        return Leeway(passage=Passage(cargo, has_guild_fare(game, seat) or has_rate_card(game, seat)))
    if stack.top_is(Moving) and seat is game.traffic.mover:
        return Leeway(passage=Passage(borders=range_of(game, seat)))
    if stack.top_is(Reviving):
        turn = stack.top(Reviving)
        return Leeway(allowance=Allowance(free_revivals(game, seat), not turn.leader_revived, not turn.ally_helped))
    if stack.top_is(Trance) and stack.top(Trance).query.target is seat:
        query = stack.top(Trance).query
        return Leeway(
            may_say_yes=can_keep(game, Promise(query, True)), may_say_no=can_keep(game, Promise(query, False))
        )
    return Leeway()
