"""Goals about Shipment and Movement."""

from dune_model.game.cards.baliset import Baliset
from dune_model.game.cards.kulon import Kulon
from dune_model.game.components import GUILD, RICHESE
from dune_model.game.events import SemutaPlayed
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.movement import Approach, Moved
from dune_model.game.phases.shipment import Shipped
from dune_model.game.records.traffic import Flight
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.invariants.goals.common import charged, kull_stands_on, sometimes
from dune_model.invariants.terms import was_cancelled
from dune_model.spec import Log


def semuta_is_played(log: Log) -> bool:
    return any(True for _ in log.of(SemutaPlayed))


@sometimes
def stronghold_takes_spice(log: Log) -> bool:
    return charged(log, Charge.EN_ROUTE)


@sometimes
def stronghold_move_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_STRONGHOLD_MOVE)


@sometimes
def range_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_RANGE)


@sometimes
def kull_stops_relocation(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.RELOCATE)


@sometimes
def kull_stops_guild_stop(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.STOP)


@sometimes
def kull_stops_karama_shipment(before: Game, log: Log) -> bool:
    return kull_stands_on(before, log, Use.SHIPMENT)


@sometimes
def rate_card_outlasts_blocked_guild(before: Game, log: Log) -> bool:
    has_rate_card = before.traffic.rate_card is not None
    return has_rate_card and GUILD in before.karama_blocked and any(True for _ in log.of(Shipped))


@sometimes
def semuta_takes_stopped_rate_card(before: Game, log: Log) -> bool:
    return semuta_is_played(log) and Use.STOP in before.denied


@sometimes
def semuta_takes_kulon(before: Game, log: Log) -> bool:
    return semuta_is_played(log) and before.stack.parent_is(Kulon)


@sometimes
def semuta_takes_baliset(before: Game, log: Log) -> bool:
    return semuta_is_played(log) and before.stack.parent_is(Baliset)


@sometimes
def declared_move_barred(before: Game, log: Log) -> bool:
    return before.stack.top_is(Approach) and not any(True for _ in log.of(Moved))


@sometimes
def second_group_flies(before: Game, log: Log) -> bool:
    return before.traffic.flight is Flight.SECOND_GROUP and any(True for _ in log.of(Moved))


@sometimes
def no_field_cancelled(log: Log) -> bool:
    return was_cancelled(log, Use.CANCEL_NO_FIELD)


@sometimes
def lent_no_field_lands(log: Log) -> bool:
    return any(one.shipment.no_field and one.shipment.by is not RICHESE for one in log.of(Shipped))


@sometimes
def homeworld_occupied(before: Game, after: Game) -> bool:
    return any(
        before.board.occupier[one] is None and after.board.occupier[one] is not None for one in after.board.worlds
    )


@sometimes
def occupier_shares_fee(log: Log) -> bool:
    return any(paid.charge is Charge.JUNCTION and paid.payee is not None for paid in log.of(Paid))
