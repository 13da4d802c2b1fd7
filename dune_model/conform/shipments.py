"""What does this shipment cost, and who is paid?"""

from dune_model.conform import fields
from dune_model.conform.fields import field, write_group
from dune_model.conform.question import Question
from dune_model.conform.readings import FREMEN_FLY, HOP, KARAMA_ON_ANY_ROUTE, Readings
from dune_model.conform.records import Fields
from dune_model.conform.sitting import Sitting, clear_sector, seat
from dune_model.game.components import BASE_FACTIONS, EMPEROR, FREMEN, GUILD, Card, Faction
from dune_model.game.fares import FREMEN_COUNTRY
from dune_model.game.forces import deploy
from dune_model.game.geography import AROUND, Location, Locations
from dune_model.game.payments import BANK, Paid
from dune_model.game.phases.movement import Moving
from dune_model.game.phases.shipment import Shipping
from dune_model.game.roster import FORCES_EACH, Group
from dune_model.game.state import Phase
from dune_model.spec.codec import pick
from dune_model.spec.errors import InputError

_ACTIONS = {"from-reserves": "ship", "cross-planet": "ship-across", "to-reserves": "ship-back"}
#: Enough for the dearest shipment.
_PURSE = 2 * FORCES_EACH


def _end(given: Fields, key: str, *, is_reserves: bool) -> Location | None:
    if not is_reserves:
        return field(given, key, fields.location)
    field(given, key, lambda name: pick(f"{key} for this kind of shipment", name, ["reserves"]))
    return None


def _factions(by: Faction, ally: Faction | None, *, with_guild: bool) -> list[Faction]:
    side = [by] if ally is None else [by, ally]
    if GUILD in side and not with_guild:
        raise InputError("guild_in_game: it is false, but the Guild ships or is the ally")
    onlooker = next(one for one in BASE_FACTIONS.minus(GUILD) if one not in side)
    return [*side, onlooker, *[GUILD] * with_guild]


def answer(given: Fields, readings: Readings, *, advanced: bool) -> Fields:
    by = field(given, "faction", fields.faction)
    ally = None if given["ally"] is None else field(given, "ally", fields.faction)
    action = _ACTIONS[field(given, "kind", lambda name: pick("kind", name, _ACTIONS))]
    origin = _end(given, "origin", is_reserves=action == "ship")
    to = _end(given, "destination", is_reserves=action == "ship-back")
    count, karama = field(given, "count", fields.up_to(FORCES_EACH, 1)), field(given, "karama", fields.flag)
    if FREMEN_FLY in readings and by is FREMEN and ally is GUILD and not origin and to not in FREMEN_COUNTRY:
        by = EMPEROR
    if HOP in readings and origin and to in AROUND[origin]:
        origin = (Locations.all() - AROUND[origin]).first()
    game = seat(
        _factions(by, ally, with_guild=field(given, "guild_in_game", fields.flag)),
        Phase.SHIPMENT,
        advanced=advanced,
        storm=clear_sector(Locations.of(*filter(None, (origin, to)))),
        spice={by.id: _PURSE},
        hands={by.id: [Card.KARAMA_1.id]},
        alliances=[[by.id, ally.id]] if ally else [],
    )
    game.traffic.done = game.table.seated.minus(by)
    regular = min(count, game.board.armies[by].reserves.regular)
    group = Group(regular, count - regular)
    if origin:
        deploy(game.board, by, origin, group)
    sitting = Sitting(game)
    sitting.go_to(Shipping)
    # Where there is no fee to cut, our rules have no use for the card, and the same shipment goes without it.
    if karama and sitting.game.stack.top(Shipping).accepts_karama(sitting.game, by):
        sitting.play(by, "ship-with-karama", card=Card.KARAMA_1)
        sitting.go_to(Shipping)
    sitting.play(by, action, origin=origin, to=to, **write_group(group))
    sitting.go_to(Moving)
    paid = {payee: sum(one.amount for one in sitting.seen(Paid) if one.payee is payee) for payee in (GUILD, BANK)}
    if KARAMA_ON_ANY_ROUTE in readings and karama and origin:
        paid = {GUILD: 0, BANK: sum(paid.values())}
    return {"cost": _PURSE - sitting.game.spice[by], "to_guild": paid[GUILD], "to_bank": paid[BANK]}


QUESTION = Question(
    answer,
    ("faction", "ally", "guild_in_game", "kind", "origin", "destination", "count", "karama"),
    readings=(FREMEN_FLY, KARAMA_ON_ANY_ROUTE, HOP),
)
