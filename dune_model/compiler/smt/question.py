"""One question under a focus, to which premises are added until it is answered."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import Any

import z3

from dune_model.compiler.ir import NUMBER
from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.focus import NARROW, Focus, is_hidden, membership
from dune_model.compiler.smt.solver import Answer, answer_of, limit
from dune_model.compiler.smt.terms import Term, is_small, members

#: Whether it can help a formula that a part of it is true, false, or either.
_TRUE, _FALSE, _EITHER = 1, 2, 3
_SETTINGS = {
    "smt.mbqi": False,
    "smt.auto_config": False,
    "smt.arith.solver": 2,
    "smt.relevancy": 0,
    "smt.restart_strategy": 2,
    "smt.phase_selection": 2,
}


_MOST_TERMS = 20_000
_BRIEF = 150
_DEFINED = object()


class TooLarge(Exception):
    """A question has grown past all hope of an answer."""


class Question:
    """Whether one of the `ways` is possible."""

    def __init__(self, counter: Counter, focus: Focus, ways: list[Term]) -> None:
        self.counter, self.focus, self.t = counter, focus, counter.terms
        self._z3 = z3.SimpleSolver(focus.context)
        for setting, value in _SETTINGS.items():
            self._z3.set(setting, value)
        self._unsaid: list[Any] = []
        self._model: Any = None
        self._seen: dict[Term, int] = {}
        self._sources: dict[Hashable, Any] = {}
        #: What would bring more members into focus, and has been held back.
        self._held: list[tuple[Term, int]] = []
        self._long: list[Any] = []
        self._folded: list[Term] = []
        #: The definitions that have been told.
        self.unfolded: list[Term] = []
        self._ways = [self._witnessed(way) for way in ways]
        self._assert(focus.any_of(self._ways))

    def add(self, facts: Iterable[Term], source: Hashable = None) -> None:
        """Premises with a source are background: their members stay out of focus, and `used` tracks them."""
        focus = self.focus
        for fact in facts:
            self._explain(fact, _TRUE, in_focus=source is None)
            made = focus.expression(fact)
            if source not in (None, _DEFINED):
                flag = self._sources.setdefault(source, focus.flag(f"source {source}"))
                made = focus.implies(flag, made)
            self._assert(made)

    def unfold(self, *, everything: bool = False) -> bool:
        """Say what the summaries that were mentioned so far stand for, or all the names, if any is left."""
        t, names = self.t, self._folded
        told = [t.eq(name, t.meanings[name]) for name in names if everything or name in t.of_stack]
        self._folded = [name for name in names if not everything and name not in t.of_stack]
        if everything:
            told, self._long = told + self._long, []
        self.add(told, _DEFINED)
        self.unfolded += told
        return bool(told)

    def widen(self) -> bool:
        """Bring every member that was mentioned into focus, if any is left."""
        held, self._held = self._held, []
        for term, sense in held:
            self._spot(term, sense)
        return bool(held)

    def check(self, effort: int, seconds: float) -> Answer:
        # All at once, since Z3 simplifies each assertion afresh, whatever they share.
        z3.Z3_solver_assert(self.focus.context.ref(), self._z3.solver, self.focus.all_of(self._unsaid))
        self._unsaid = []
        limit(self._z3, effort, seconds)
        answer = answer_of(self._z3, *map(self.focus.wrap, self._sources.values()))
        counts = self._z3.statistics()
        self.focus.steps = counts.get_key_value("rlimit count")
        # Z3 does not vouch for an example where it has tried only the members in focus.
        is_example = answer is Answer.UNKNOWN and "incomplete" in self._z3.reason_unknown()
        if is_example or answer is Answer.POSSIBLE:
            with suppress(z3.Z3Exception):
                self._model = self._z3.model()
            return Answer.POSSIBLE
        return answer

    def used(self) -> list[Hashable]:
        """The sources that "impossible" rests on."""
        core = {flag.ast.value for flag in self._z3.unsat_core()}
        return [source for source, flag in self._sources.items() if flag.value in core]

    def example(self) -> int | None:
        """The number of a way that the latest example takes."""
        if (model := self._model) is None:
            return None
        holds = (z3.is_true(model.eval(self.focus.wrap(way), model_completion=True)) for way in self._ways)
        return next((number for number, is_so in enumerate(holds) if is_so), None)

    def _assert(self, made: Any) -> None:
        self._unsaid.append(made)

    def _witnessed(self, way: Term) -> Any:
        """Ways that end in "these sets differ" share one member as the place where they do."""
        *path, last = way.args if way.op == "and" else [way]
        if last.op == "not" and (test := last.args[0]).op == "eq" and test.args[0].sort > NARROW:
            sort = test.args[0].sort
            for side in test.args:
                self._explain(side, _EITHER, in_focus=True)
            last_made = self.focus.differ_at(test, self.t.variable(f"witness {sort}", NUMBER, 0, sort - 1))
        elif path:
            last_made = self._witnessed(last)
        else:
            self._explain(last, _TRUE, in_focus=True)
            return self.focus.expression(last)
        for part in path:
            self._explain(part, _TRUE, in_focus=True)
        return self.focus.all_of([*map(self.focus.expression, path), last_made])

    def _explain(self, root: Term, sense: int, *, in_focus: bool) -> None:
        """Assert what gives the unknowns of a term their meaning."""
        focus, t, seen, pending = self.focus, self.t, self._seen, [(root, sense)]
        said: list[tuple[Callable[[Term], Any], Term]] = []
        spots: list[tuple[Term, int]] = []
        while pending:
            term, sense = pending.pop()
            before = seen.get(term, 0)
            if not (sense := sense & ~before) or term.value is not None:
                continue
            seen[term], op, args = before | sense, term.op, term.args
            lemmas: list[Term | None] = []
            for axiom in () if before else t.axioms.get(term, ()):
                is_brief = term.op in ("var", "first") and term not in t.entries
                (lemmas if is_brief or is_small(axiom, _BRIEF) else self._long).append(axiom)
            if not before and term in t.meanings:
                self._folded.append(term)
            if op == "not":
                pending.append((args[0], sense if sense == _EITHER else _EITHER - sense))
            elif op == "ite":
                pending += [(args[0], _EITHER), (args[1], sense), (args[2], sense)]
            else:
                pending += [(arg, sense if op == "and" else _EITHER) for arg in args]
            if op == "eq" and args[0].sort > NUMBER and sense & _TRUE:
                lemmas.append(self.counter.congruence(term))
                if is_hidden(term):
                    said.append((focus.if_true, term))
            elif op == "ite" and term in t.quantities and any(arg.value == 0 for arg in args[1:]):
                said.append((focus.bounds, term))
            elif op in ("var", "select", "first") and term.sort == NUMBER:
                said.append((focus.bounds, term))
                if op == "first":
                    said.append((focus.is_least, term))
            for lemma in filter(None, lemmas):
                said.append((focus.expression, lemma))
                pending.append((lemma, _TRUE))
            if op in ("single", "bit", "eq") and max(term.sort, args[0].sort) > NARROW:
                (spots if in_focus and op != "single" else self._held).append((term, sense))
            if len(seen) > _MOST_TERMS:
                raise TooLarge
        for say, term in said:
            self._assert(say(term))
        for term, sense in spots:
            self._spot(term, sense)

    def _spot(self, term: Term, sense: int) -> None:
        focus, t = self.focus, self.t
        if term.op == "single":
            self._assert(focus.spotted(term.args[0], term.sort))
        elif term.op == "bit":
            assert isinstance(term.detail, int)
            self._assert(focus.spotted(t.const(term.detail), term.args[0].sort))
        elif found := membership(term):
            self._spot(found[1], sense)
        elif not is_hidden(term):
            few = term.args[0].may | term.args[1].may
            for at in members(few) if few.bit_count() <= 2 else ():
                self._assert(focus.spotted(t.const(at), term.args[0].sort))
        elif sense & _FALSE:
            self._assert(focus.if_false(term))
