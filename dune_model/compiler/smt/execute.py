"""Running IR on terms: both sides of each branch, with every write guarded by its path."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial, reduce
from itertools import product

import attrs

from dune_model.compiler import ir
from dune_model.compiler.layout import Layout, blank
from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.terms import Term, members
from dune_model.compiler.smt.world import Slot, World, unknown
from dune_model.spec.control import LOG_CAPACITY
from dune_model.spec.errors import ModelError

MOST_ROUNDS = 1024
TOO_DEEP = ir.Outcome(False, "it reaches further down the stack than a proof can see")


@attrs.frozen(eq=False)
class Event:
    when: Term
    kind: int
    to: Term | None
    fields: tuple[Term, ...]


@attrs.define
class Run:
    """Values are meaningful only where no stop applies. Of the stops that do, the first counts."""

    results: tuple[Term, ...] = ()
    stops: list[tuple[Term, ir.Outcome]] = attrs.Factory(list)
    events: list[Event] = attrs.Factory(list)
    #: By the Show and the rounds of the loops around it: whether it ran, and its values.
    shown: dict[Hashable, tuple[Term, tuple[Term, ...]]] = attrs.Factory(dict)


class Executor:
    def __init__(self, layout: Layout, counter: Counter) -> None:
        self.layout, self.counter, self.terms = layout, counter, counter.terms
        self.remembered: dict[Hashable, Run] = {}
        self.summaries: dict[Hashable, list[Term]] = {}
        self.remainders: dict[Hashable, int] = {}

    def run(
        self, function: ir.Function, worlds: Sequence[World], args: Iterable[Term] = (), log: Sequence[Event] = ()
    ) -> Run:
        """The worlds are changed in place. `log` is what a monitor reads."""
        run = Run()
        run.results = _Call(self, run, tuple(log), function, worlds, args, self.terms.true).results
        return run


class _Call:
    def __init__(
        self,
        executor: Executor,
        run: Run,
        log: tuple[Event, ...],
        function: ir.Function,
        worlds: Sequence[World],
        args: Iterable[Term],
        live: Term,
    ) -> None:
        self.executor, self.t, self.run, self.log, self.live = executor, executor.terms, run, log, live
        self.worlds = dict(zip(function.worlds, worlds, strict=True))
        self.values: dict[ir.Var, Term] = dict(zip(function.parameters, args, strict=True))
        self.rounds: tuple[int, ...] = ()
        self.jumps: dict[str, list[Term]] = {"break": [], "continue": []}
        self.returns: list[tuple[Term, list[Term]]] = []
        self.block(function.body)
        self.results = tuple(
            self.t.choose((when, values[at]) for when, values in self.returns)
            if self.returns
            else self.t.const(0, sort)
            for at, sort in enumerate(function.results)
        )

    def expr(self, expr: ir.Expr) -> Term:
        t = self.t
        if isinstance(expr, ir.Var):
            # A variable that only dead code would have set is read only by dead code.
            return self.values.get(expr) or t.const(0, expr.sort)
        if isinstance(expr, ir.Const):
            return t.const(expr.value, expr.sort)
        if isinstance(expr, ir.Lookup):
            return t.lookup([t.const(one, expr.sort) for one in expr.table], self.expr(expr.index))
        args = [self.expr(arg) for arg in expr.args]
        match expr.operator:
            case "size":
                return self.executor.counter.size(args[0])
            case "single":
                return t.single(args[0], expr.sort)
            case "known":
                return t.narrow(args[0], 0, max(0, args[0].high))
            case "not" | "and" | "or":
                term: Term = getattr(t, f"{expr.operator}_")(*args)
            case _:
                term = getattr(t, expr.operator)(*args)
        return term

    def block(self, block: ir.Block) -> None:
        for statement in block:
            if self.live is self.t.false:
                return
            self.statement(statement)

    def set(self, var: ir.Var, term: Term) -> None:
        self.values[var] = self.t.ite(self.live, term, self.values[var]) if var.mutable and var in self.values else term

    def stop(self, when: Term, outcome: ir.Outcome) -> None:
        if (when := self.t.and_(self.live, when)) is not self.t.false:
            self.run.stops.append((when, outcome))

    def statement(self, statement: ir.Statement) -> None:
        t = self.t
        match statement:
            case ir.Let(var, value):
                self.set(var, self.expr(value))
            case ir.Load(var, world, cell, indexes):
                self.set(var, self._load(self.worlds[world].cells[cell.name], cell.shape, [*map(self.expr, indexes)]))
            case ir.Check(condition, outcome):
                self.stop(t.not_(self.expr(condition)), outcome)
            case ir.If(condition, then, otherwise):
                self._if(self.expr(condition), then, otherwise)
            case ir.Call():
                self._call(statement)
            case ir.Return(values):
                self.returns.append((self.live, [*map(self.expr, values)]))
                self.live = t.false
            case ir.Store(world, cell, indexes, value):
                self._store(self.worlds[world], cell, [*map(self.expr, indexes)], self.expr(value))
            case ir.ForRange(var, start, stop, body):
                first, last = self.expr(start), self.expr(stop)
                if last.high - first.low > MOST_ROUNDS:
                    raise ModelError(
                        f"a loop may run more than {MOST_ROUNDS} times, too many for Z3: bound it with min()"
                    )
                numbers = [t.const(at) for at in range(first.low, last.high)]
                self._loop([(n.low, t.and_(t.le(first, n), t.lt(n, last)), {var: n}, body) for n in numbers])
            case ir.ForMembers(var, among, body):
                chosen = self.expr(among)
                self._loop([(at, t.bit(chosen, at), {var: t.const(at)}, body) for at in members(chosen.may)])
            case ir.ForEvents(fields, kind, body):
                events = [(at, event) for at, event in enumerate(self.log) if event.kind == kind]
                self._loop([(at, one.when, dict(zip(fields, one.fields, strict=True)), body) for at, one in events])
            case ir.ForFrames():
                self._for_frames(statement, self.worlds[statement.world])
            case ir.Jump(to):
                self.jumps[to].append(self.live)
                self.live = t.false
            case ir.KindOf(var, world, below):
                found = self._below(self.worlds[world], below)
                self.set(var, t.choose((when, slot.kind if slot else t.const(0)) for when, slot in found))
            case ir.FieldsOf(variables, world, below, kind):
                rows = [
                    (when, s.fields[kind])
                    for when, s in self._below(self.worlds[world], below)
                    if s and kind in s.fields
                ]
                for at, (var, cell) in enumerate(zip(variables, self.executor.layout.frames[kind], strict=True)):
                    self.set(
                        var,
                        t.choose((when, row[at]) for when, row in rows) if rows else t.const(blank(cell), cell.sort),
                    )
            case ir.Push(world, kind, fields, when_full):
                self._push(self.worlds[world], kind, self._fitted(fields, self.executor.layout.frames[kind]), when_full)
            case ir.Pop(world):
                self._shift(self.worlds[world], -1)
            case ir.Emit(kind, fields, to, when_full):
                self._emit(kind, fields, to, when_full)
            case ir.Show(values):
                self.run.shown[statement, self.rounds] = (self.live, tuple(map(self.expr, values)))

    def _emit(self, kind: int, fields: tuple[ir.Expr, ...], to: ir.Expr | None, when_full: ir.Outcome) -> None:
        t, events = self.t, self.run.events
        if len(events) >= LOG_CAPACITY:
            count = reduce(t.add, (t.one_if(event.when) for event in events))
            self.stop(t.le(t.const(LOG_CAPACITY), count), when_full)
        values = self._fitted(fields, self.executor.layout.events[kind])
        events.append(Event(self.live, kind, self.expr(to) if to else None, values))

    def _fitted(self, fields: tuple[ir.Expr, ...], cells: list[ir.Cell]) -> tuple[Term, ...]:
        return tuple(
            self.t.narrow(self.expr(one), cell.low, cell.high) for one, cell in zip(fields, cells, strict=True)
        )

    def _load(self, values: tuple[Term, ...], shape: tuple[int, ...], indexes: list[Term]) -> Term:
        if not indexes:
            return values[0]
        stride = len(values) // shape[0]
        if (at := indexes[0].value) is not None and 0 <= at < shape[0]:
            return self._load(values[at * stride : (at + 1) * stride], shape[1:], indexes[1:])
        rows = [self._load(values[at : at + stride], shape[1:], indexes[1:]) for at in range(0, len(values), stride)]
        return self.t.lookup(rows, indexes[0])

    def _store(self, world: World, cell: ir.Cell, indexes: list[Term], value: Term) -> None:
        t, values = self.t, list(world.cells[cell.name])
        value = t.narrow(value, cell.low, cell.high)
        for at, place in enumerate(product(*map(range, cell.shape))):
            if all(map(Term.can_be, indexes, place)):
                values[at] = t.ite(t.and_(self.live, *map(t.is_, indexes, place)), value, values[at])
        world.cells[cell.name], world.version = tuple(values), object()

    def _if(self, condition: Term, then: ir.Block, otherwise: ir.Block) -> None:
        t, entry, ends, unbroken = self.t, self.live, [], True
        for holds, block in ((condition, then), (t.not_(condition), otherwise)):
            self.live = start = t.and_(entry, holds)
            self.block(block)
            ends.append(self.live)
            unbroken &= self.live is start
        self.live = entry if unbroken else t.or_(*ends)

    def _loop(self, rounds: list[tuple[int, Term, dict[ir.Var, Term], ir.Block]]) -> None:
        t, entry, outer, returns = self.t, self.live, (self.jumps, self.rounds), len(self.returns)
        broken: list[Term] = []
        for number, runs, variables, body in rounds:
            before, exits = self.live, len(self.returns) + len(broken)
            self.jumps, self.rounds = {"break": broken, "continue": []}, (*outer[1], number)
            self.values.update(variables)
            self.live = t.and_(before, runs)
            self.block(body)
            if len(self.returns) + len(broken) == exits:
                self.live = before
            else:
                self.live = t.or_(t.and_(before, t.not_(runs)), self.live, *self.jumps["continue"])
        self.jumps, self.rounds = outer
        self.live = entry if len(self.returns) == returns else t.or_(self.live, *broken)

    def _call(self, call: ir.Call) -> None:
        executor, function = self.executor, call.function
        worlds, args = [self.worlds[name] for name in call.worlds], tuple(map(self.expr, call.args))
        invoke: Callable[..., _Call] = partial(
            _Call, executor, log=self.log, function=function, worlds=worlds, args=args
        )
        if function.writes:
            results = invoke(run=self.run, live=self.live).results
        else:
            # A function that changes nothing is run apart from the path that leads to it, and only once.
            key = (function, args, tuple(world.version for world in worlds), self.log if function.reads_log else ())
            if (done := executor.remembered.get(key)) is None:
                done = Run()
                done.results = invoke(run=done, live=self.t.true).results
                executor.remembered[key] = done
            results = done.results
            for when, outcome in done.stops:
                self.stop(when, outcome)
        for var, result in zip(call.targets, results, strict=False):
            self.set(var, result)

    def _below(self, world: World, below: int) -> list[tuple[Term, Slot | None]]:
        for height, when in world.heights.items():
            if world.remainder and height < below:
                self.stop(self.t.and_(when, self.t.not_(self.t.is_(world.slots[0].kind, 0))), TOO_DEEP)
        return [
            (when, world.slots[height - below] if height >= below else None) for height, when in world.heights.items()
        ]

    def _push(self, world: World, kind: int, fields: tuple[Term, ...], when_full: ir.Outcome) -> None:
        t, slots = self.t, list(world.slots)
        for height, when in sorted(world.heights.items()):
            if not world.remainder and height >= self.executor.layout.depth:
                self.stop(when, when_full)
            if height == len(slots):
                slots.append(Slot(t.const(kind), {kind: fields}))
                continue
            # The slot holds a frame only where the stack is higher, so elsewhere it may be overwritten.
            kept = t.or_(*(higher for level, higher in world.heights.items() if level > height))
            old = slots[height]
            mixed = tuple(t.ite(kept, *pair) for pair in zip(old.fields.get(kind, fields), fields, strict=True))
            slots[height] = Slot(
                t.ite(kept, old.kind, t.const(kind)), ({} if kept is t.false else old.fields) | {kind: mixed}
            )
        world.slots = tuple(slots)
        self._shift(world, 1)

    def _shift(self, world: World, by: int) -> None:
        t, heights = self.t, dict[int, Term]()
        lowest = 1 if world.remainder else 0
        for height, when in world.heights.items():
            if world.remainder and height + by < lowest:
                self.stop(when, TOO_DEEP)
            moves = t.and_(when, self.live)
            stays = t.and_(when, t.not_(self.live))
            for level, case in ((max(lowest, height + by), moves), (height, stays)):
                if case is not t.false:
                    heights[level] = t.or_(heights.get(level, t.false), case)
        world.heights = heights if len(heights) > 1 else dict.fromkeys(heights or world.heights, t.true)
        world.version = world.stack_version = object()

    def _for_frames(self, loop: ir.ForFrames, world: World) -> None:
        t, executor, extras = self.t, self.executor, tuple(map(self.expr, loop.extras))
        if not loop.carried:
            self._loop(self._frame_rounds(loop, world))
            return
        key = (loop.key, extras, world.stack_version)
        if key not in executor.summaries:
            # The cases cannot fail or read the game, so the summary does not depend on the path to it.
            entry, self.live = self.live, t.true
            for at, (var, cell) in enumerate(loop.carried):
                start = t.const(loop.empty[at], cell.sort)
                if world.remainder:
                    number = executor.remainders.setdefault((loop.key, extras), len(executor.remainders))
                    deep = unknown(t, f"{world.remainder} summary {number} {cell.name}", cell)
                    start = t.ite(t.is_(world.slots[0].kind, 0), start, deep)
                self.values[var] = start
            self._loop(self._frame_rounds(loop, world))
            executor.summaries[key], self.live = [self.values[var] for var, _ in loop.carried], entry
        self.values.update(zip((var for var, _ in loop.carried), executor.summaries[key], strict=True))

    def _frame_rounds(self, loop: ir.ForFrames, world: World) -> list[tuple[int, Term, dict[ir.Var, Term], ir.Block]]:
        t, rounds = self.t, []
        for level, slot in enumerate(world.slots):
            higher = [when for height, when in world.heights.items() if height > level]
            there = t.true if len(higher) == len(world.heights) else t.or_(*higher)
            for kind, (variables, body) in loop.cases.items():
                if kind in slot.fields:
                    fields = dict(zip(variables, slot.fields[kind], strict=True))
                    rounds.append((level, t.and_(there, t.is_(slot.kind, kind)), fields, body))
        return rounds
