"""Running IR on terms: both sides of each branch, with every write guarded by its path."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce
from typing import Any

import attrs

from dune_model.compiler import ir
from dune_model.compiler.layout import Layout, blank
from dune_model.compiler.smt import arrays
from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.courses import Course
from dune_model.compiler.smt.reads import moves_frames, reads_of
from dune_model.compiler.smt.terms import Term, Terms, is_small, members
from dune_model.compiler.smt.world import Slot, World, unknown
from dune_model.spec.control import LOG_CAPACITY
from dune_model.spec.errors import ModelError

MOST_ROUNDS = 1024
_FEW_KINDS, _LARGE = 4, 600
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
    #: What the containers guarantee: the term that it is about, the game or ledger that it lies in, and the fact.
    facts: list[tuple[Term, str, Term]] = attrs.Factory(list)
    #: If it is given, the run holds only where that course's facts do.
    course: Course | None = None
    _going: tuple[int, Term | None] = (0, None)

    def going(self, t: Terms) -> Term:
        """That nothing has stopped it so far."""
        counted, going = self._going[0], self._going[1] or t.true
        for when, _ in self.stops[counted:]:
            going = t.and_(going, t.not_(when))
        self._going = (len(self.stops), going)
        return going


class Executor:
    def __init__(self, layout: Layout, counter: Counter) -> None:
        self.layout, self.counter, self.terms = layout, counter, counter.terms
        self.remembered: dict[Hashable, Run] = {}
        self.lookups: dict[tuple[int, Term], Term] = {}
        self.summaries: dict[Hashable, list[Term]] = {}
        self.remainders: dict[Hashable, int] = {}
        t = self.terms
        self.operators: dict[str, Callable[..., Term]] = {
            "size": counter.size,
            "known": lambda a: t.narrow(a, 0, max(0, a.high)),
            **{name: getattr(t, f"{name}_") for name in ("not", "and", "or")},
        }

    def run(
        self,
        function: ir.Function,
        worlds: Sequence[World],
        args: Iterable[Term] = (),
        log: Sequence[Event] = (),
        course: Course | None = None,
    ) -> Run:
        """The worlds are changed in place. `log` is what a monitor reads."""
        t = self.terms
        if function.writes:
            run = Run(course=course)
            run.results = _Call(self, run, tuple(log), function, worlds, args, t.true).results
        else:
            run = self.once(function, worlds, tuple(args), tuple(log))
        # What is known of a term holds on every course, so it must say which one it came from.
        taken = course.facts if course else []
        for about, root, fact in run.facts:
            t.know(about, t.implies(t.and_(*taken, *(world.whole.get(root, t.true) for world in worlds)), fact))
        if worlds[-1].remainder:
            for root in sorted(function.writes):
                worlds[-1].whole[root] = t.and_(worlds[-1].whole.get(root, t.true), run.going(t), *taken)
        return run

    def once(
        self, function: ir.Function, worlds: Sequence[World], args: tuple[Term, ...], log: tuple[Event, ...]
    ) -> Run:
        """A function that changes nothing is run apart from the path that leads to it, and only once."""
        key = (function, args, seen_by(function, worlds), log)
        if (run := self.remembered.get(key)) is None:
            run = Run()
            run.results = tuple(map(self.brief, _Call(self, run, log, function, worlds, args, self.terms.true).results))
            self.remembered[key] = run
        return run

    def brief(self, term: Term, most: int = _LARGE) -> Term:
        """Most of a proof does not depend on how a large result comes about."""
        return term if self.counter.exact or is_small(term, most) else self.terms.named(term)

    def take_as_equal(self, function: ir.Function, first: World, second: World) -> None:
        """From now on, give the second world the first one's answer to a function that reads the stack."""
        assert all(reads_of(function).stacks)  # So it binds these worlds only.
        self.remembered[function, (), seen_by(function, [second]), ()] = self.once(function, [first], (), ())


def seen_by(function: ir.Function, worlds: Sequence[World]) -> Hashable:
    """All that a function which changes nothing can tell of these worlds."""
    reads, seen = reads_of(function), list[Hashable]()
    for world, names, reads_stack in zip(worlds, reads.cells, reads.stacks, strict=True):
        seen += map(world.cells.__getitem__, names)
        if reads_stack:
            seen.append(world.stack_version)
    return tuple(seen)


#: The mutable variables of a call. A path that has one keeps its own, and they are merged where paths meet.
Locals = dict[ir.Var, Term]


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
        self.name = function.name
        self.worlds = dict(zip(function.worlds, worlds, strict=True))
        self.values: dict[ir.Var, Term] = dict(zip(function.parameters, args, strict=True))
        self.locals: Locals = {}
        self.rounds: tuple[int, ...] = ()
        self.jumps: dict[str, list[tuple[Term, Locals]]] = {"break": [], "continue": []}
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
        if type(expr) is ir.Var:
            # A variable that only dead code would have set is read only by dead code.
            return (self.locals if expr.mutable else self.values).get(expr) or t.const(0, expr.sort)
        if type(expr) is ir.Op:
            args = [self.expr(arg) for arg in expr.args]
            if expr.operator == "single":
                return t.single(args[0], expr.sort)
            term: Term = (self.executor.operators.get(expr.operator) or getattr(t, expr.operator))(*args)
            return term
        if isinstance(expr, ir.Const):
            return t.const(expr.value, expr.sort)
        assert isinstance(expr, ir.Lookup)
        index, lookups = self.expr(expr.index), self.executor.lookups
        if index.value is not None and 0 <= index.value < len(expr.table):
            return t.const(expr.table[index.value], expr.sort)
        if (id(expr), index) not in lookups:  # The program outlives the executor, so an id names one table.
            lookups[id(expr), index] = t.lookup([t.const(one, expr.sort) for one in expr.table], index)
        return lookups[id(expr), index]

    def block(self, block: ir.Block) -> None:
        for statement in block:
            if self.live is self.t.false:
                return
            _COMMON.get(type(statement), _Call.statement)(self, statement)

    def set(self, var: ir.Var, term: Term) -> None:
        (self.locals if var.mutable else self.values)[var] = term

    def bind(self, pairs: Iterable[tuple[ir.Var, Term]]) -> None:
        for var, term in pairs:
            self.set(var, term)

    def join(self, when: Term, other: Locals) -> None:
        """Another path meets this one, and is the one taken `when`."""
        mine = self.locals
        for var, term in other.items():
            if (own := mine.get(var)) is not term:
                mine[var] = term if own is None else self.t.ite(when, term, own)

    def stop(self, when: Term, outcome: ir.Outcome) -> None:
        if (when := self.t.and_(self.live, when)) is not self.t.false:
            self.run.stops.append((when, outcome))

    def _let(self, let: ir.Let) -> None:
        self.set(let.var, self.expr(let.value))

    def _check(self, check: ir.Check) -> None:
        self.stop(self.t.not_(self.expr(check.condition)), check.outcome)

    def _return(self, statement: ir.Return) -> None:
        self.returns.append((self.live, [*map(self.expr, statement.values)]))
        self.live = self.t.false

    def statement(self, statement: ir.Statement) -> None:
        t = self.t
        match statement:
            case ir.ForRange(var, start, stop, body):
                first, last = self.expr(start), self.expr(stop)
                end = t.highest(last)
                if end - first.low > MOST_ROUNDS:
                    raise ModelError(
                        f"a loop in {self.name} may run over {MOST_ROUNDS} times, too many for Z3: bound it with min()"
                    )
                numbers = [t.const(at) for at in range(first.low, end)]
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
                self.jumps[to].append((self.live, dict(self.locals)))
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
            case ir.Push() | ir.Pop() if not self._comes_to([statement]):
                pass
            case ir.Push(world, kind, fields, when_full):
                self._push(self.worlds[world], kind, self._fitted(fields, self.executor.layout.frames[kind]), when_full)
            case ir.Pop(world):
                self._shift(self.worlds[world], -1)
            case ir.Emit(kind, fields, to, when_full):
                self._emit(kind, fields, to, when_full)
            case ir.Show(values):
                self.run.shown[statement, self.rounds] = (self.live, tuple(map(self.expr, values)))

    def _comes_to(self, block: ir.Block) -> bool:
        """A run that keeps to one course either surely moves a frame, or surely does not."""
        if self.run.course and self.run.course.may_fork() and moves_frames(block):
            self.live = self.t.true if self.run.course.takes(self.live) else self.t.false
        return self.live is not self.t.false

    def _emit(self, kind: int, fields: tuple[ir.Expr, ...], to: ir.Expr | None, when_full: ir.Outcome) -> None:
        t, events = self.t, self.run.events
        if len(events) >= LOG_CAPACITY:
            count = reduce(t.add, (t.one_if(event.when) for event in events))
            self.stop(t.le(t.const(LOG_CAPACITY), count), when_full)
        values = self._fitted(fields, self.executor.layout.events[kind])
        if not self.executor.counter.exact:  # As in a store, a sum stays one.
            values = tuple(
                one if arrays.is_sum(one) else fit for one, fit in zip(map(self.expr, fields), values, strict=True)
            )
        events.append(Event(self.live, kind, self.expr(to) if to else None, values))

    def _fitted(self, fields: tuple[ir.Expr, ...], cells: list[ir.Cell]) -> tuple[Term, ...]:
        return tuple(
            self.t.narrow(self.expr(one), cell.low, cell.high) for one, cell in zip(fields, cells, strict=True)
        )

    def _load(self, load: ir.Load) -> None:
        values = self.worlds[load.world].cells[load.cell.name]
        self.set(load.var, arrays.load(self.t, load.cell, values, tuple(map(self.expr, load.indexes))))

    def _store(self, store: ir.Store) -> None:
        t, world, cell, value = self.t, self.worlds[store.world], store.cell, self.expr(store.value)
        is_proof, indexes = world.remainder is not None, tuple(map(self.expr, store.indexes))
        if is_proof and arrays.is_sum(meant := t.meanings.get(value, value)):
            value = meant  # A sum stays one, so that a proof can cancel its parts.
        else:
            value = t.narrow(value, cell.low, cell.high)
        world.cells[cell.name] = arrays.store(t, cell, world.cells[cell.name], indexes, self.live, value, lazy=is_proof)

    def _assume(self, assume: ir.Assume) -> None:
        """Off the path, and after a failed check, the terms describe no real state, and nothing is assumed."""
        t, world, cell = self.t, self.worlds[assume.load.world], assume.load.cell
        if world.remainder is None:
            return  # A search begins from real states.
        about, fact = self.expr(assume.load.var), self.expr(assume.condition)
        if isinstance(world.cells[cell.name], arrays.Unknowns):
            # Nothing has been written, so the path does not matter.
            indexes = zip(map(self.expr, assume.load.indexes), cell.shape, strict=True)
            inside = [t.and_(t.le(t.const(0), index), t.lt(index, t.const(size))) for index, size in indexes]
            t.know(about, t.implies(t.and_(*inside), fact))
        else:
            here = t.and_(self.run.going(t), self.live)
            self.run.facts.append((about, cell.name.partition(".")[0], t.implies(here, fact)))

    def _if(self, branch: ir.If) -> None:
        t, entry, condition = self.t, self.live, self.executor.brief(self.expr(branch.condition))
        if condition.value is not None:
            self.block(branch.then if condition.value else branch.otherwise)
            return
        before, ends, unbroken = self.locals, [], True
        for holds, block in ((condition, branch.then), (t.not_(condition), branch.otherwise)):
            self.live = start = t.and_(entry, holds)
            self.locals = dict(before)
            if self._comes_to(block):
                self.block(block)
            ends.append((self.live, self.locals))
            unbroken &= self.live is start
        (then_goes_on, then_locals), (goes_on, _) = ends
        if goes_on is t.false:
            self.locals = then_locals
        elif then_goes_on is not t.false:
            self.join(condition, then_locals)
        self.live = entry if unbroken else t.or_(then_goes_on, goes_on)

    def _loop(self, rounds: list[tuple[int, Term, dict[ir.Var, Term], ir.Block]]) -> None:
        t, entry, outer, returns = self.t, self.live, (self.jumps, self.rounds), len(self.returns)
        broken: list[tuple[Term, Locals]] = []
        if self.run.course:
            self.run.course.loops += 1
        for number, runs, variables, body in rounds:
            before, exits = self.live, len(self.returns) + len(broken)
            if (start := t.and_(before, runs)) is t.false:
                continue
            self.jumps, self.rounds = {"break": broken, "continue": []}, (*outer[1], number)
            self.live, skipped = start, self.locals
            self.locals = dict(skipped)
            self.bind(variables.items())
            self.block(body)
            ends = self._meet(self.jumps["continue"])
            if not ends:
                self.locals = skipped
            elif runs is not t.true:
                self.join(t.not_(runs), skipped)
            stays = len(self.returns) + len(broken) == exits
            self.live = before if stays else t.or_(t.and_(before, t.not_(runs)), *ends)
        self.jumps, self.rounds = outer
        if self.run.course:
            self.run.course.loops -= 1
        ends = self._meet(broken)
        self.live = entry if len(self.returns) == returns else t.or_(*ends)

    def _meet(self, jumps: list[tuple[Term, Locals]]) -> list[Term]:
        """Merge in the paths that jumped here, and return all that arrive."""
        arrive = [] if self.live is self.t.false else [self.live]
        for when, its in reversed(jumps):
            if arrive:
                self.join(when, its)
            else:
                self.locals = its
            arrive.append(when)
        return arrive

    def _call(self, call: ir.Call) -> None:
        t, function = self.t, call.function
        worlds, args = [self.worlds[name] for name in call.worlds], tuple(map(self.expr, call.args))
        if function.writes:
            results = _Call(self.executor, self.run, self.log, function, worlds, args, self.live).results
            results = tuple(self.executor.brief(result, _LARGE // 4) for result in results)
        else:
            done = self.executor.once(function, worlds, args, self.log if function.reads_log else ())
            results = done.results
            if done.facts:
                here = t.and_(self.run.going(t), self.live)
                self.run.facts += [(about, root, t.implies(here, fact)) for about, root, fact in done.facts]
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
        world.stack_version = object()

    def _for_frames(self, loop: ir.ForFrames, world: World) -> None:
        t, executor, extras = self.t, self.executor, tuple(map(self.expr, loop.extras))
        if not loop.carried:
            self._loop(self._frame_rounds(loop, world))
            return
        # The cases cannot fail or read the game, so the summary does not depend on the path to it.
        so_far = [t.const(empty, cell.sort) for empty, (_, cell) in zip(loop.empty, loop.carried, strict=True)]
        if world.remainder:
            number = executor.remainders.setdefault((loop.key, extras), len(executor.remainders))
            deep = [unknown(t, f"{world.remainder} summary {number} {cell.name}", cell) for _, cell in loop.carried]
            t.of_stack.update(deep)
            lowest = [0, *(kind for cls, kind in executor.layout.kinds.items() if cls.inside == ())]
            is_all = t.or_(*(t.is_(world.slots[0].kind, kind) for kind in lowest))
            so_far = [t.ite(is_all, *pair) for pair in zip(so_far, deep, strict=True)]
        for level, slot in enumerate(world.slots):
            there = self._reaches(world, level)
            if there is not t.false:
                key = (loop.key, extras, slot, *so_far)
                if key not in executor.summaries:
                    folded = self._fold(loop, slot, so_far)
                    is_large = world.remainder and len(slot.fields.keys() & loop.cases.keys()) > _FEW_KINDS
                    executor.summaries[key] = [*map(t.named, folded)] if is_large else folded
                    t.of_stack.update(executor.summaries[key] if is_large else ())
                so_far = [t.ite(there, *pair) for pair in zip(executor.summaries[key], so_far, strict=True)]
                if world.remainder and level + 1 < len(world.slots):  # Every case of the next frame starts from it.
                    named = {one: t.named(one) for one in so_far if not is_small(one, _LARGE // 6)}
                    t.of_stack.update(named.values())
                    so_far = [named.get(one, one) for one in so_far]
        self.bind(zip((var for var, _ in loop.carried), so_far, strict=True))

    def _fold(self, loop: ir.ForFrames, slot: Slot, so_far: list[Term]) -> list[Term]:
        """The summary with one more frame."""
        t, entry, carried, rows = self.t, (self.live, self.locals), [var for var, _ in loop.carried], []
        for kind, fields in slot.fields.items():
            if kind in loop.cases and (is_kind := t.is_(slot.kind, kind)) is not t.false:
                self.live, self.locals, (variables, body) = t.true, dict(entry[1]), loop.cases[kind]
                self.bind(zip((*carried, *variables), (*so_far, *fields), strict=True))
                self.block(body)
                rows.append((is_kind, [self.locals[var] for var in carried]))
        self.live, self.locals = entry
        folded = []
        for at, kept in enumerate(so_far):
            changed: dict[Term, list[Term]] = {}
            for when, values in rows:
                changed.setdefault(values[at], []).append(when)
            changed.pop(kept, None)
            for value, whens in changed.items():
                kept = t.ite(t.or_(*whens), value, kept)
            folded.append(kept)
        return folded

    def _reaches(self, world: World, level: int) -> Term:
        """That the stack has a frame in this slot, or the space beneath a short one."""
        higher = [when for height, when in world.heights.items() if height > level]
        return self.t.true if len(higher) == len(world.heights) else self.t.or_(*higher)

    def _frame_rounds(self, loop: ir.ForFrames, world: World) -> list[tuple[int, Term, dict[ir.Var, Term], ir.Block]]:
        t, rounds = self.t, []
        for level, slot in enumerate(world.slots):
            there = self._reaches(world, level)
            for kind, (variables, body) in loop.cases.items():
                if kind in slot.fields:
                    fields = dict(zip(variables, slot.fields[kind], strict=True))
                    rounds.append((level, t.and_(there, t.is_(slot.kind, kind)), fields, body))
        return rounds


#: Looking these up is much faster than matching them.
_COMMON: dict[type, Callable[[_Call, Any], None]] = {
    ir.Let: _Call._let,
    ir.Load: _Call._load,
    ir.Store: _Call._store,
    ir.Check: _Call._check,
    ir.Assume: _Call._assume,
    ir.If: _Call._if,
    ir.Call: _Call._call,
    ir.Return: _Call._return,
}
