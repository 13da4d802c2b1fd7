"""Bots in the IR. They are handed a view and the shown fields, and no place from which more could be read."""

from functools import cache

from dune_model.compiler import ir, places
from dune_model.compiler.builder import Builder
from dune_model.compiler.entry import Entry
from dune_model.compiler.layout import GAME
from dune_model.compiler.program import lasting
from dune_model.compiler.unit import Unit
from dune_model.compiler.values import Place, Value, exprs
from dune_model.spec.bots import Bots
from dune_model.spec.errors import ModelError
from dune_model.spec.model import Model
from dune_model.spec.steps import Function
from dune_model.spec.types import INT, ScalarType, is_value


class _BotUnit(Unit):
    """Its functions share a C file with the rules', so their names must differ."""

    def begin(self, name: str, where: str = "") -> Builder:
        return super().begin(f"bot {name}", where)


class BotCode:
    """Compiled apart from the rules, so that no other checker pays for them."""

    def __init__(self, model: Model, bots: Bots) -> None:
        if not all(isinstance(kind, ScalarType) for kind in bots.order.fields.values()):
            raise ModelError(f"{bots.order} must be flat: give each argument a field of its own")
        if model.policy:
            model.policy.check_shown(model.rules)
        self.bots, self._unit = bots, _BotUnit(model)
        self.functions = self._unit.functions
        #: (game; seat, level, luck): the fields of an order.
        self.answer, self.interject = self._decision(bots.answer), self._decision(bots.interject)

    def _decision(self, function: Function) -> ir.Function:
        rules, entry = self.bots.rules, Entry(self._unit, function.__name__)
        game = entry.names[GAME]
        assert isinstance(game, Place)
        entry.names["seat"] = entry.out.parameter(self._unit.seat)
        given: dict[str, Value] = {"seat": entry.names["seat"]}
        given |= {name: entry.out.parameter(INT) for name in ("level", "luck")}
        if rules.view:
            given["view"] = entry.ask(rules.view)
        for name in rules.shown:
            place = places.field(game, name)
            given[name] = places.read(entry.out, place) if is_value(place.type) else place
        entry.names = given
        return entry.end(*exprs(entry.ask(function, self.bots.order)))


@cache
def compile_bots(model: Model, bots: Bots) -> BotCode:
    """Compile a model's bots, or raise ModelError with the file, line and repair."""
    with lasting():
        return BotCode(model, bots)
