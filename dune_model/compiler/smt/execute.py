"""Running IR on terms: both sides of each branch, merged where they meet."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce
from typing import Any

import attrs

from dune_model.compiler import bags, ir
from dune_model.compiler.smt import arrays
from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.reads import reads_of
from dune_model.compiler.smt.stacks import Fields, Stack, Stacks
from dune_model.compiler.smt.summaries import Summaries
from dune_model.compiler.smt.terms import Term, is_small, members
from dune_model.compiler.smt.world import World
from dune_model.spec.control import LOG_CAPACITY
from dune_model.spec.errors import ModelError

MOST_ROUNDS, STACK = 1024, "the stack"
#: A condition or result with more parts than this is given a name. A set is only looked at through a few members.
_LARGE, _LARGE_SET, _LONG_LOOP = 150, 1200, 24


@attrs.frozen(eq=False)
class Event:
    when: Term
    kind: int
    to: Term | None
    fields: tuple[Term, ...]


@attrs.frozen
class Choice:
    when: Term
    #: The number of branches around it.
    depth: int
    #: The cells that depend on it, with STACK among them. None, if all that follows may.
    cells: frozenset[str] | None


@attrs.define
class Run:
    """Values are meaningful only where no stop applies. Of the stops that do, the first counts."""

    results: tuple[Term, ...] = ()
    stops: list[tuple[Term, ir.Outcome]] = attrs.Factory(list)
    events: list[Event] = attrs.Factory(list)
    #: By the Show and the rounds of the loops around it: whether it ran, and its values.
    shown: dict[Hashable, tuple[Term, tuple[Term, ...]]] = attrs.Factory(dict)
    #: The world that it changes.
    world: World = attrs.Factory(lambda: World({}, None))
    #: The conditions of the branches that it is in.
    taken: dict[Term, None] = attrs.Factory(dict)
    #: The conditions that decide what it changes. Those in a loop that goes on either way are left out.
    forks: list[Choice] = attrs.Factory(list)
    loops: int = 0


class Executor:
    def __init__(self, stacks: Stacks, counter: Counter, functions: Iterable[ir.Function]) -> None:
        self.layout, self.stacks, self.counter, self.terms = stacks.layout, stacks, counter, counter.terms
        self.summaries = Summaries(stacks, functions)
        self.remembered: dict[Hashable, Run] = {}
        self.lookups: dict[tuple[int, Term], Term] = {}
        self._implied: dict[Term, frozenset[Term]] = {}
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
        given: Iterable[Term] = (),
    ) -> Run:
        """The last world is changed in place. `log` is what a monitor reads. It is right only where `given` holds."""
        if not function.writes:
            return self.once(function, worlds, tuple(args), log)
        run = Run(world=worlds[-1], taken=dict.fromkeys(given))
        run.results = _Call(self, run, log, function, worlds, args, self.terms.true).results
        return run

    def once(self, function: ir.Function, worlds: Sequence[World], args: Fields, log: Sequence[Event]) -> Run:
        """A function that changes nothing is run apart from the path that leads to it, and only once."""
        kinds = reads_of(function).events
        log = tuple([event for event in log if event.kind in kinds]) if kinds else ()
        key = (function, args, seen_by(function, worlds), log)
        if (run := self.remembered.get(key)) is None:
            run = Run()
            run.results = tuple(map(self.brief, _Call(self, run, log, function, worlds, args, self.terms.true).results))
            if function.module == bags.__name__ and not self.counter.exact:  # Each count that it reads is dear.
                run.results = tuple(one if one.weight <= _LARGE else self.terms.named(one) for one in run.results)
                self.terms.tallies.update(run.results)
            self.remembered[key] = run
        return run

    def implied_by(self, path: Term) -> frozenset[Term]:
        if path not in self._implied:
            meant = self.terms.meant(path)
            parts = path.args if path.op == "and" else () if meant is path else (meant,)
            self._implied[path] = frozenset([path]).union(*map(self.implied_by, parts))
        return self._implied[path]

    def brief(self, term: Term) -> Term:
        """Most of a proof does not depend on how a large result comes about."""
        most = _LARGE_SET if term.sort > 0 else _LARGE
        return term if term.weight <= most or self.counter.exact or is_small(term, most) else self.terms.named(term)


def seen_by(function: ir.Function, worlds: Sequence[World]) -> Hashable:
    """All that a function which changes nothing can tell of these worlds."""
    reads, seen = reads_of(function), list[Hashable]()
    for world, names, reads_stack in zip(worlds, reads.cells, reads.stacks, strict=True):
        seen += map(world.cells.__getitem__, names)
        if reads_stack:
            seen.append(world.stack)
    return tuple(seen)


#: What differs from path to path: a call's mutable variables, and the cells and stack of the world that it changes.
Path = tuple[dict[ir.Var, Term], dict[str, arrays.Values], Stack]


class _Call:
    def __init__(
        self,
        executor: Executor,
        run: Run,
        log: Sequence[Event],
        function: ir.Function,
        worlds: Sequence[World],
        args: Iterable[Term],
        called: Term,
    ) -> None:
        self.executor, self.t, self.run, self.log, self.name = executor, executor.terms, run, log, function.name
        #: That the call is made, and that it then gets here.
        self.called, self.live = called, self.t.true
        self.worlds = dict(zip(function.worlds, worlds, strict=True))
        self.values: dict[ir.Var, Term] = dict(zip(function.parameters, args, strict=True))
        self.locals: dict[ir.Var, Term] = {}
        self.rounds: tuple[int, ...] = ()
        self.jumps: dict[str, list[tuple[Term, Path]]] = {"break": [], "continue": []}
        self.returns: list[tuple[Term, list[Term], Path]] = []
        self.block(function.body)
        if function.writes:
            self._meet([(when, path) for when, _, path in self.returns])
        self.results = tuple(
            self.t.choose((when, values[at]) for when, values, _ in self.returns)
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

    def here(self) -> Path:
        return dict(self.locals), self.run.world.cells, self.run.world.stack

    def go_to(self, path: Path) -> None:
        self.locals, self.run.world.cells, self.run.world.stack = path

    def join(self, when: Term, other: Path) -> None:
        """Another path meets this one, and is the one taken `when`."""
        t, mine, world, (variables, cells, stack) = self.t, self.locals, self.run.world, other
        for var, term in variables.items():
            if (own := mine.get(var)) is not term:
                mine[var] = term if own is None else t.ite(when, term, own)
        if cells is not (own_cells := world.cells):
            world.cells = own_cells | {
                name: arrays.either(t, self.executor.layout.cells[name], when, values, own_cells[name])
                for name, values in cells.items()
                if values is not own_cells[name]
            }
        if stack is not world.stack:
            world.stack = self.executor.stacks.either(when, stack, world.stack)

    def stop(self, when: Term, outcome: ir.Outcome) -> None:
        if when is not self.t.false and (when := self.t.and_(self.called, self.live, when)) is not self.t.false:
            self.run.stops.append((when, outcome))

    def _let(self, let: ir.Let) -> None:
        self.set(let.var, self.expr(let.value))

    def _check(self, check: ir.Check) -> None:
        holds = self.expr(check.condition)
        # Most checks of bounds stand in a branch that has just tested the same.
        if check.outcome.refusal or holds.value is not None or holds not in self.executor.implied_by(self.live):
            self.stop(self.t.not_(holds), check.outcome)

    def _return(self, statement: ir.Return) -> None:
        self.returns.append((self.live, [*map(self.expr, statement.values)], ({}, *self.here()[1:])))
        self.live = self.t.false

    def statement(self, statement: ir.Statement) -> None:
        t, stacks = self.t, self.executor.stacks
        match statement:
            case ir.ForRange(var, start, stop, body):
                first, last = self.expr(start), self.expr(stop)
                if last.high - first.low > MOST_ROUNDS:
                    raise ModelError(
                        f"a loop in {self.name} may run over {MOST_ROUNDS} times, too many for Z3: bound it with min()"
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
                self._summarise(statement)
            case ir.Jump(to):
                self.jumps[to].append((self.live, self.here()))
                self.live = t.false
            case ir.KindOf(var, world, below):
                self.set(var, stacks.top(stacks.pop(self.worlds[world].stack, below - 1)))
            case ir.FieldsOf(variables, world, below, kind):
                found = stacks.fields(stacks.pop(self.worlds[world].stack, below - 1), kind)
                self.bind(zip(variables, found, strict=True))
            case ir.Push(world, kind, values, when_full):
                changed = self._changed(world)
                if not changed.is_unknown:
                    self.stop(t.le(t.const(stacks.layout.depth), stacks.height(changed.stack)), when_full)
                changed.stack = stacks.push(changed.stack, kind, self._fitted(values, stacks.layout.frames[kind]))
            case ir.Pop(world):
                self._changed(world).stack = stacks.pop(self.worlds[world].stack)
            case ir.Emit(kind, fields, to, when_full):
                self._emit(kind, fields, to, when_full)
            case ir.Show(values):
                self.run.shown[statement, self.rounds] = (self.live, tuple(map(self.expr, values)))

    def _changed(self, world: str) -> World:
        assert self.worlds[world] is self.run.world
        return self.run.world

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
        events.append(Event(t.and_(self.called, self.live), kind, self.expr(to) if to else None, values))

    def _fitted(self, fields: tuple[ir.Expr, ...], cells: list[ir.Cell]) -> tuple[Term, ...]:
        return tuple(
            self.t.narrow(self.expr(one), cell.low, cell.high) for one, cell in zip(fields, cells, strict=True)
        )

    def _load(self, load: ir.Load) -> None:
        values = self.worlds[load.world].cells[load.cell.name]
        self.set(load.var, arrays.load(self.t, load.cell, values, tuple(map(self.expr, load.indexes))))

    def _store(self, store: ir.Store) -> None:
        t, world, cell, value = self.t, self._changed(store.world), store.cell, self.expr(store.value)
        meant = value.args[0] if value.op == "name" else value
        # A sum stays one, so that a proof can cancel its parts.
        value = meant if world.is_unknown and arrays.is_sum(meant) else t.narrow(value, cell.low, cell.high)
        indexes = tuple(map(self.expr, store.indexes))
        values = arrays.store(t, cell, world.cells[cell.name], indexes, value, lazy=world.is_unknown)
        world.cells = world.cells | {cell.name: values}

    def _if(self, branch: ir.If) -> None:
        t, entry, taken = self.t, self.live, self.run.taken
        condition = self.executor.brief(self.expr(branch.condition))
        if condition.value is not None or condition in taken or t.not_(condition) in taken:
            self.block(branch.then if condition.value or condition in taken else branch.otherwise)
            return
        before, ends, unbroken, returns = self.here(), [], True, len(self.returns)
        forks = len(self.run.forks)
        for holds, block in ((condition, branch.then), (t.not_(condition), branch.otherwise)):
            self.live = start = t.and_(entry, holds)
            taken[holds] = None
            self.block(block)
            del taken[holds]
            ends.append((self.live, (self.locals, self.run.world.cells, self.run.world.stack)))
            unbroken &= self.live is start
            self.go_to(before)
        (then_goes_on, then), (goes_on, otherwise) = ends
        if len(self.returns) > returns:
            self._note_fork(condition, forks, None)
        elif not self.run.loops and self.run.world.is_unknown:
            cells = (
                () if then[1] is otherwise[1] else [name for name, its in then[1].items() if its != otherwise[1][name]]
            )
            self._note_fork(condition, forks, frozenset([*cells, *[STACK] * (then[2] != otherwise[2])]))
        self.go_to(then if goes_on is t.false else otherwise)
        if goes_on is not t.false and then_goes_on is not t.false:
            self.join(condition, then)
        self.live = entry if unbroken else t.or_(then_goes_on, goes_on)

    def _note_fork(self, condition: Term, at: int, cells: frozenset[str] | None) -> None:
        if self.run.world.is_unknown and cells != frozenset():
            self.run.forks.insert(at, Choice(condition, len(self.run.taken), cells))

    def _loop(self, rounds: list[tuple[int, Term, dict[ir.Var, Term], ir.Block]]) -> None:
        t, entry, outer, returns = self.t, self.live, (self.jumps, self.rounds), len(self.returns)
        broken: list[tuple[Term, Path]] = []
        cells = self.run.world.cells
        taken = self.run.taken
        self.run.loops += 1
        for number, runs, variables, body in rounds:
            if taken and runs.value is None:
                runs = t.true if runs in taken else t.false if t.not_(runs) in taken else runs
            before, exits, forks = self.live, len(self.returns) + len(broken), len(self.run.forks)
            if (start := t.and_(before, runs)) is t.false:
                continue
            self.jumps, self.rounds = {"break": broken, "continue": []}, (*outer[1], number)
            self.live, skipped = start, self.here()
            self.bind(variables.items())
            self.block(body)
            ends = self._meet(self.jumps["continue"])
            if not ends:
                self.go_to(skipped)
            elif runs is not t.true:
                self.join(t.not_(runs), skipped)
            stays = len(self.returns) + len(broken) == exits
            if not stays and runs.value is None:
                self._note_fork(runs, forks, None)
            self.live = before if stays else t.or_(t.and_(before, t.not_(runs)), *ends)
        self.jumps, self.rounds = outer
        self.run.loops -= 1
        ends = self._meet(broken)
        self.live = entry if len(self.returns) == returns else t.or_(*ends)
        if len(rounds) > _LONG_LOOP and self.run.world.is_unknown:
            self._name_totals(cells)

    def _name_totals(self, before: dict[str, arrays.Values]) -> None:
        """What a loop over the board adds up would otherwise be written out wherever it is used."""
        world, brief = self.run.world, self.executor.brief
        world.cells = world.cells | {
            name: tuple(brief(one) if one.sort == ir.NUMBER else one for one in values)
            for name, values in world.cells.items()
            if values is not before[name] and isinstance(values, tuple)
        }

    def _meet(self, jumps: list[tuple[Term, Path]]) -> list[Term]:
        """Merge in the paths that jumped here, and return all that arrive."""
        arrive = [] if self.live is self.t.false else [self.live]
        for when, path in reversed(jumps):
            if arrive:
                self.join(when, path)
            else:
                self.go_to(path)
            arrive.append(when)
        return arrive

    def _call(self, call: ir.Call) -> None:
        executor, function = self.executor, call.function
        worlds, args = [self.worlds[name] for name in call.worlds], tuple(map(self.expr, call.args))
        if function.writes:
            called = self.t.and_(self.called, self.live)
            results = _Call(executor, self.run, self.log, function, worlds, args, called).results
            results = tuple(map(executor.brief, results))
        else:
            done = executor.once(function, worlds, args, self.log)
            results = done.results
            for when, outcome in done.stops:
                self.stop(when, outcome)
        for var, result in zip(call.targets, results, strict=False):
            self.set(var, result)

    def _summarise(self, loop: ir.ForFrames) -> None:
        """The cases cannot fail or read the game, so a summary does not depend on the path to it."""
        assert self.live is self.t.true and not self.run.taken and loop.key
        carried = [var for var, _ in loop.carried]

        def case(kind: int, fields: Fields, below: Fields) -> Fields:
            variables, body = loop.cases[kind]
            self.bind(zip((*carried, *variables), (*below, *fields), strict=True))
            self.block(body)
            return tuple([self.locals[var] for var in carried])

        extras, stack = tuple(map(self.expr, loop.extras)), self.worlds[loop.world].stack
        self.bind(zip(carried, self.executor.summaries.of(loop, extras, stack, case), strict=True))


#: Looking these up is much faster than matching them.
_COMMON: dict[type, Callable[[_Call, Any], None]] = {
    ir.Let: _Call._let,
    ir.Load: _Call._load,
    ir.Store: _Call._store,
    ir.Check: _Call._check,
    ir.If: _Call._if,
    ir.Call: _Call._call,
    ir.Return: _Call._return,
}
