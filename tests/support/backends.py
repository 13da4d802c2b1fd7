"""One step in Python, in C and in Z3, with the three answers compared."""

import z3

from dune_model.checkers.conditions import Encoder
from dune_model.checkers.explore_native import native_explorer
from dune_model.compiler.ir import BOOL, NUMBER
from dune_model.compiler.layout import encode, scalars_of
from dune_model.compiler.program import compile_model
from dune_model.compiler.smt.solver import Translation
from dune_model.compiler.smt.stacks import Fork, Pushed
from dune_model.compiler.smt.terms import reachable
from dune_model.compiler.smt.world import World, row, unknown_cells
from dune_model.spec.engine import BREACHES, Attempt
from dune_model.spec.errors import Refused
from dune_model.spec.judge import Judge, Position
from dune_model.spec.properties import Form
from dune_model.spec.records import record_type

BREACH = "a breach"
#: No step reaches further down the stack than this.
DEEPEST = 6


def stack_terms(stack):
    seen, pending = set(), [stack]
    while pending:
        if (stack := pending.pop()) not in seen:
            seen.add(stack)
            if isinstance(stack, Fork):
                yield stack.when
                pending += [stack.then, stack.otherwise]
            elif isinstance(stack, Pushed):
                yield from stack.fields
                pending.append(stack.below)


class Backends:
    """Z3 evaluates the formula of a step from an arbitrary state, which is the one that proofs use."""

    def __init__(self, model, checks_axioms=False):
        self.checks_axioms, self.axioms = checks_axioms, {}
        self.model, self.program = model, compile_model(model)
        self.layout, self.native = self.program.layout, native_explorer(self.program)
        self.judge = Judge(model, model.properties)
        self.encoder = Encoder(self.program, exact=False)
        self.stacks = stacks = self.encoder.stacks
        self.world = World(unknown_cells(stacks, "a"), stacks.unknown("a", stacks.every_kind), True)
        self.cells = {name: self._row(self.world, name) for name in self.layout.cells}
        self.translation = Translation()
        self.translation.context.owner = False  # Freeing these formulas takes Z3 longer than the test takes.
        self.values, self.assigned, self.formulas = z3.Model(self.translation.context), {}, {}
        self.interpretations = {}

    def compare(self, position, move, with_z3=True):
        """Return what all three agree on: a refusal's reason, BREACH, or None for an accepted move."""
        engine, game = self.judge.engine, position.game
        step = engine.offered(game).get(move.action) or self.model.rules.actions[move.action]
        flat, expected = self.layout.flatten(position), None
        try:
            after = engine.apply(game, move)
            log = [
                (
                    self.layout.event_kinds[type(event)],
                    None if to is None else to.bits,
                    list(scalars_of(record_type(type(event)), event)),
                )
                for event, to in after.log.entries
            ]
            outcome, expected = None, (self.layout.flatten(Position(after, position.ledgers)), log)
        except Refused as refusal:
            outcome = str(refusal)
        except BREACHES:
            outcome = BREACH

        before = self.native.memory.pack(flat)
        stop, state, events = self.native.step(before, step, move)
        assert (stop and (stop.text if stop.refusal else BREACH)) == outcome, ("C", step.name, move, stop)
        self.overflowed = bool(stop) and "stack is deeper" in stop.text
        if expected:
            assert (state, events) == (self.native.memory.pack(expected[0]), expected[1]), ("C", step.name, move)
            self._compare_claims(position, Attempt(step, move, after, None), before, state)
        elif outcome != BREACH:
            assert state == before
        if with_z3:
            self._compare_z3(flat, step, move, outcome, expected)
        return outcome

    def _compare_claims(self, position, tried, before, state):
        after, violations = self.judge.follow(position, tried)
        broken = set()
        for form_is_monitor in (True, False):
            for number, prop in enumerate(self.program.claims):
                if (prop.form is Form.MONITOR) == form_is_monitor and prop.judges(tried.step):
                    stop, state = self.native.claim(number, before, state)
                    broken |= {prop} if stop else set()
        assert broken == {one.property for one in violations + self.judge.inspect(after)}
        assert state == self.native.memory.pack(self.layout.flatten(after))

    def _row(self, world, name):
        return row(self.encoder.t, self.layout, world, name)

    def _assign(self, term, value):
        if term.op == "ite":  # An optional number that cannot be 0.
            term = term.args[1]
        if term.op == "var" and self.assigned.get(term) != value:
            self.assigned[term] = value
            # `update_value` takes most of a test's time to wrap and check the same few objects again.
            if (term, value) not in self.interpretations:
                made = self.translation.expression(term).decl(), self.translation.literal(term, value)
                self.interpretations[term, value] = made
            name, literal = self.interpretations[term, value]
            z3.Z3_add_const_interp(self.translation.context.ref(), self.values.model, name.ast, literal.ast)

    def _formula(self, step):
        """All the outputs as one bit-vector, so that a step costs one evaluation."""
        if step not in self.formulas:
            code = next(code for code in self.program.steps if code.step is step)
            tried = self.encoder.step(self.world, code, self.encoder.move(code, "a"))
            after, ending = tried.after, tried.ending
            outputs = [ending.refusal, ending.accepted, *stack_terms(after.stack)]
            cells = {
                name: self._row(after, name) for name in after.cells if after.cells[name] != self.world.cells[name]
            }
            outputs += [term for values in cells.values() for term in values]
            outputs += [term for event in tried.events for term in (event.when, event.to, *event.fields) if term]
            for term in reachable(outputs):  # Z3 would give 0 to a field of a frame that is not there.
                if term.op == "var" and term not in self.assigned:
                    self._assign(term, term.low if term.sort == NUMBER else 0)
            outputs = [term for term in dict.fromkeys(outputs) if term.op not in ("var", "const")]
            one, zero = (z3.BitVecVal(bit, 1, self.translation.context) for bit in (1, 0))
            parts = [self.translation.expression(term) for term in outputs]
            parts = [
                z3.If(part, one, zero) if term.sort == BOOL else part for term, part in zip(outputs, parts, strict=True)
            ]
            self.formulas[step] = (
                tried,
                cells,
                list(zip(outputs, [part.size() for part in parts], strict=True)),
                z3.Concat(zero, zero, *parts[::-1]),
            )
        return self.formulas[step]

    def _check_axioms(self, step):
        """What proofs assume is true of this state and move, whether or not the move is accepted."""
        t = self.encoder.t
        if step not in self.axioms:
            self.axioms[step] = self.translation.expression(t.and_(*t.axioms.values()))
        assert z3.is_true(self.values.eval(self.axioms[step], model_completion=True)), step.name

    def _compare_z3(self, flat, step, move, outcome, expected):
        tried, cells, outputs, formula = self._formula(step)
        args = [move.by.index if move.by else 0, *map(encode, move.args)]
        if any(
            term.sort == NUMBER and not term.low <= arg <= term.high for term, arg in zip(tried.move, args, strict=True)
        ):
            assert outcome not in (None, BREACH)  # No variable can hold such an argument, so no proof meets it.
            return
        for term, arg in zip(tried.move, args, strict=True):
            self._assign(term, arg)
        for name, values in flat.cells.items():
            for term, value in zip(self.cells[name], values, strict=True):
                self._assign(term, value)
        for below, (kind, values) in enumerate([*reversed(flat.frames), *[(0, ())] * DEEPEST]):
            rest = self.stacks.pop(self.world.stack, below)
            self._assign(self.stacks.top(rest), kind)
            for term, value in zip(self.stacks.fields(rest, kind) if kind else (), values, strict=True):
                self._assign(term, value)

        if self.checks_axioms:
            self._check_axioms(step)
        bits, found = int(self.values.eval(formula, model_completion=True).as_binary_string(), 2), {}
        for term, width in outputs:
            found[term], bits = bits & (1 << width) - 1, bits >> width
            if term.sort == NUMBER and term.low < 0 and found[term] >> width - 1:
                found[term] -= 1 << width
            assert term.sort != NUMBER or term.can_be(found[term])

        def value(term):
            return term.value if term.op == "const" else found[term] if term in found else self.assigned[term]

        if outcome == BREACH and self.overflowed:
            return  # A proof's stack has no capacity, so that is a property of its own.
        reasons = {number: why.text for why, number in self.encoder.reasons.items()}
        answer = reasons.get(value(tried.ending.refusal)) or (None if value(tried.ending.accepted) else BREACH)
        assert answer == outcome, ("Z3", step.name, move)
        if expected:
            assert flat.cells | {name: [*map(value, terms)] for name, terms in cells.items()} == expected[0].cells
            stack, pushed = tried.after.stack, []
            while isinstance(stack, Fork | Pushed):
                if isinstance(stack, Pushed):
                    pushed.insert(0, (stack.kind, tuple(map(value, stack.fields))))
                stack = (
                    stack.below if isinstance(stack, Pushed) else stack.then if value(stack.when) else stack.otherwise
                )
            kept = flat.frames[: max(0, len(flat.frames) - stack.level)] if stack else []
            assert kept + pushed == expected[0].frames
            log = [(e.kind, e.to and value(e.to), [*map(value, e.fields)]) for e in tried.events if value(e.when)]
            assert log == expected[1]
