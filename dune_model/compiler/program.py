"""A whole model in the IR. It mirrors spec/engine.py, which is the reference."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import attrs

from dune_model.compiler import ir, places
from dune_model.compiler.entry import Entry
from dune_model.compiler.layout import GAME, sort_of
from dune_model.compiler.observations import Observations
from dune_model.compiler.unit import Unit
from dune_model.compiler.values import as_data, exprs
from dune_model.spec.errors import ModelError
from dune_model.spec.model import Model
from dune_model.spec.properties import Form, counted_by
from dune_model.spec.records import record_type
from dune_model.spec.steps import Function, Gate, Kind, Span, Step, location
from dune_model.spec.types import BOOL, IntType, OptionalType, SetType, Type, bounds_of, symbol_of


@attrs.frozen(eq=False)
class StepCode:
    """Each function takes (game; by, arguments). `by` is ignored for a step of the table."""

    step: Step
    frame: int | None
    #: The checks that come before the step's own guards.
    gate: ir.Function
    body: ir.Function
    #: The body up to its last guard: enough to tell whether a move is refused.
    guards: ir.Function
    #: For each argument with options, a function of `by` and the arguments before it: a set, or a span's ends.
    options: tuple[ir.Function | None, ...]
    #: The same for each argument with a witness, which gives one value.
    witnesses: tuple[ir.Function | None, ...]


class Program:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._unit = unit = Unit(model)
        self.layout, self.functions = unit.layout, unit.functions
        rules, specification = model.rules, model.specification
        self.seated = self._question(rules.seated, unit.seats)
        self.is_over = self._question(rules.is_over, BOOL)
        self.waiting = self._waiting()
        self.steps = [self._step(step) for step in rules.steps]
        self.claims = {
            prop: self._claims(prop.function, monitor=prop.form is Form.MONITOR)
            for prop in model.properties
            if prop.function
        }
        self.goals = {name: self._question(goal, BOOL, transition=True) for name, goal in specification.goals.items()}
        self.censuses = {
            name: self._question(census, SetType(counted_by(census)), transition=True)
            for name, census in specification.censuses.items()
        }
        self.start = self._claims(specification.start, monitor=False) if specification.start else None
        self.observations = Observations(unit, model, model.policy) if model.policy else None

    def _question(self, function: Function, kind: Type, *, transition: bool = False) -> ir.Function:
        entry = Entry(self._unit, function.__name__, transition=transition)
        return entry.end(exprs(entry.ask(function, kind))[0])

    def _claims(self, function: Function, *, monitor: bool) -> ir.Function:
        entry = Entry(self._unit, function.__name__, transition=monitor)
        ledgers = entry.take_ledgers(function)
        if entry.ask(function, may_write=ledgers if monitor else None).type != OptionalType(None):
            raise ModelError(f"{location(function)}: a property returns nothing: state it with claim()")
        return entry.end()

    def _waiting(self) -> ir.Function:
        entry = Entry(self._unit, "waiting")
        out, top = entry.out, places.kind_at(entry.out, GAME, 1)
        for cls, kind in self.layout.kinds.items():
            if waits_for := getattr(cls, "waits_for", None):
                with out.when(places.is_among(top, [kind])):
                    entry.names["self"] = places.frame_at(out, GAME, 1, cls)
                    out.add(ir.Return(exprs(entry.ask(waits_for, self._unit.seats))))
        return entry.end(ir.Const(0, self.layout.seats))

    def _step(self, step: Step) -> StepCode:
        entry = Entry(self._unit, f"step {step.name}")
        entry.take_move(step)
        entry.take_frame(step)
        self._unit.call_by_name(entry.out, step.function, entry.names)
        body = entry.end()
        options = tuple(self._options(step, at) for at in range(len(step.parameters)))
        frame = self.layout.kinds[step.frame] if step.frame else None
        witnesses = tuple(self._witness(step, at) for at in range(len(step.parameters)))
        gate = self._gate(step, frame, options)
        return StepCode(step, frame, gate, body, _until_last_guard(body), options, witnesses)

    def _witness(self, step: Step, at: int) -> ir.Function | None:
        parameter = step.parameters[at]
        function = self.model.specification.witnesses.get((step.function, parameter.name))
        if function is None:
            return None
        entry = Entry(self._unit, f"witness {step.name}")
        entry.take_move(step, at)
        entry.take_frame(step)
        return entry.end(*exprs(entry.ask(function, parameter.type)))

    def _options(self, step: Step, at: int) -> ir.Function | None:
        parameter = step.parameters[at]
        if parameter.options is None:
            return None
        entry = Entry(self._unit, f"options {step.name}")
        entry.take_move(step, at)
        entry.take_frame(step)
        if isinstance(parameter.type, IntType):
            return entry.end(*exprs(entry.ask(parameter.options, record_type(Span))))
        options = entry.ask(parameter.options)
        kind = options.type
        if not isinstance(kind, SetType) or (
            parameter.type != kind and symbol_of(parameter.type) is not kind.cls.symbol
        ):
            raise ModelError(f"{location(parameter.options)}: the options for {parameter.name!r} must be a set of them")
        return entry.end(exprs(options)[0])

    def _gate(self, step: Step, frame: int | None, options: tuple[ir.Function | None, ...]) -> ir.Function:
        entry = Entry(self._unit, f"gate {step.name}")
        out, by = entry.out, entry.take_move(step)

        def ask(function: ir.Function, *args: ir.Expr) -> ir.Expr:
            out.add(ir.Call((answer := out.var(function.results[0]),), function, (GAME,), args))
            return answer

        top = places.kind_at(out, GAME, 1)
        out.guard(places.is_among(top, [frame]) if frame else ir.op("lt", ir.number(0), top), Gate.NOT_NOW.id)
        waiting = ask(self.waiting)
        if step.kind is Kind.ANYTIME:
            out.guard(ir.op("not", ir.is_empty(waiting)), Gate.NOT_YOUR_TURN.id)
            out.guard(ir.op("has", ask(self.seated), by), Gate.NOT_YOUR_TURN.id)
        else:
            out.guard(ir.is_empty(waiting) if step.by_table else ir.op("has", waiting, by), Gate.NOT_YOUR_TURN.id)
        args = [exprs(as_data(entry.names[parameter.name]))[0] for parameter in step.parameters]
        for at, (parameter, arg, function) in enumerate(zip(step.parameters, args, options, strict=True)):
            absent = [ir.op("eq", arg, ir.number(ir.NONE))] if isinstance(parameter.type, OptionalType) else []
            if bounds := bounds_of(parameter.type):
                out.guard(ir.any_of([ir.within(arg, bounds.low, bounds.high), *absent]), Gate.NOT_AN_OPTION.id)
            if function:
                offered = tuple(map(out.var, function.results))
                out.add(ir.Call(offered, function, (GAME,), (by, *args[:at])))
                if bounds:
                    fits = ir.op("and", ir.op("le", offered[0], arg), ir.op("le", arg, offered[1]))
                elif sort_of(parameter.type) > 0:
                    fits = ir.is_empty(ir.op("without", arg, offered[0]))
                else:
                    fits = ir.any_of([ir.op("has", offered[0], arg), *absent])
                out.guard(fits, Gate.NOT_AN_OPTION.id)
        return entry.end()


def _until_last_guard(body: ir.Function) -> ir.Function:
    *reads, call = body.body
    assert isinstance(call, ir.Call)
    last = max((at + 1 for at, one in enumerate(call.function.body) if _may_refuse([one])), default=0)
    guards = attrs.evolve(call.function, body=call.function.body[:last])
    return attrs.evolve(body, body=[*reads, attrs.evolve(call, function=guards, targets=())])


def _may_refuse(block: ir.Block) -> bool:
    for statement in block:
        match statement:
            case ir.Check(outcome=ir.Outcome(refusal=True)) | ir.Call(function=ir.Function(may_refuse=True)):
                return True
            case ir.If(_, then, otherwise) if _may_refuse(then + otherwise):
                return True
            case ir.ForRange(body=body) | ir.ForMembers(body=body) if _may_refuse(body):
                return True
    return False


@contextmanager
def lasting() -> Iterator[None]:
    """The IR is many small objects that all stay, and the collector would look through them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


@cache
def compile_model(model: Model) -> Program:
    """Compile a model, or raise ModelError with the file, line and repair."""
    with lasting():
        return Program(model)
