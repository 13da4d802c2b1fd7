"""Handing terms to Z3 exactly. Sets are bit-vectors, and so are numbers, with enough bits never to wrap."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import Any, cast

import z3

from dune_model.compiler.ir import BOOL, NUMBER
from dune_model.compiler.smt.terms import Table, Term, Terms, members


class Answer(Enum):
    POSSIBLE = auto()
    IMPOSSIBLE = auto()
    UNKNOWN = auto()


def _bits(low: int, high: int) -> int:
    return max(high, 1).bit_length() if low >= 0 else max(high, -low - 1).bit_length() + 1


class Translation:
    """Terms as Z3 expressions, in a context of their own. It uses Z3's C interface, which is much faster."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self._ref = self.context.ref()
        self._done: dict[Term, Any] = {}
        self._resized: dict[tuple[Term, int], Any] = {}
        self._sorts: dict[int, Any] = {BOOL: z3.BoolSort(self.context)}

    def parts(self, term: Term) -> tuple[Term, ...]:
        return (cast(Table, term.detail).spelled_out(term.args),) if term.op == "select" else term.args

    def expression(self, term: Term) -> Any:
        pending = [term]
        while pending:
            waiting = [arg for arg in self.parts(pending[-1]) if arg not in self._done]
            if waiting:
                pending += waiting
            elif (ready := pending.pop()) not in self._done:
                self._done[ready] = self._translate(ready)
        return z3.z3._to_expr_ref(self._done[term], self.context)

    def literal(self, term: Term, value: int) -> Any:
        """A value that `term` could have."""
        return z3.z3._to_expr_ref(self._constant(value, self._width(term)), self.context)

    def read(self, model: Any, term: Term) -> int:
        found = model.eval(self.expression(term), model_completion=True)
        if term.sort == BOOL:
            return int(z3.is_true(found))
        is_signed = term.sort == NUMBER and term.low < 0
        return int(found.as_signed_long() if is_signed else found.as_long())

    def bounds(self, term: Term) -> Any:
        """That a variable lies within its bounds, which the terms take for granted."""
        variable, low, high = (self.expression(term), self.literal(term, term.low), self.literal(term, term.high))
        if term.low < 0:
            return z3.And(low <= variable, variable <= high)
        return z3.And(z3.ULE(low, variable), z3.ULE(variable, high))

    def _mk(self, name: str, *args: Any) -> Any:
        made = getattr(z3, f"Z3_mk_{name}")(self._ref, *args)
        z3.Z3_inc_ref(self._ref, made)  # It lives as long as the context.
        return made

    def _many(self, name: str, args: list[Any]) -> Any:
        return self._mk(name, len(args), (z3.Ast * len(args))(*args))

    def _width(self, term: Term) -> int:
        return _bits(term.low, term.high) if term.sort == NUMBER else term.sort

    def _sort(self, width: int) -> Any:
        if width not in self._sorts:
            self._sorts[width] = z3.BitVecSort(width, self.context)
        return self._sorts[width].ast

    def _constant(self, value: int, width: int) -> Any:
        if width == BOOL:
            return self._mk("true" if value else "false")
        return self._mk("numeral", str(value % (1 << width)), self._sort(width))

    def _at(self, term: Term, width: int) -> Any:
        """A term at another width. Cutting bits off is right wherever only the low ones matter."""
        own = self._width(term)
        if own == width:
            return self._done[term]
        if (term, width) not in self._resized:
            if term.value is not None:
                made = self._constant(term.value, width)
            elif own > width:
                made = self._mk("extract", width - 1, 0, self._done[term])
            else:
                made = self._mk("sign_ext" if term.low < 0 else "zero_ext", width - own, self._done[term])
            self._resized[term, width] = made
        return self._resized[term, width]

    def _translate(self, term: Term) -> Any:
        op, args, width, mk = term.op, self.parts(term), self._width(term), self._mk
        done = [self._done[arg] for arg in args]
        match op:
            case "const":
                return self._constant(term.low, width)
            case "var":
                return mk("const", z3.to_symbol(f"{term.detail}", self.context), self._sort(width))
            case "not":
                return mk("not", *done)
            case "and":
                return self._many("and", done)
            case "ite":
                return mk("ite", done[0], self._at(args[1], width), self._at(args[2], width))
            case "narrow":
                return mk("ite", done[0], self._at(args[1], width), self._constant(term.low, width))
            case "union" | "meet":
                return mk("bvor" if op == "union" else "bvand", *done)
            case "without":
                return mk("bvand", done[0], mk("bvnot", done[1]))
            case "bit":
                return self._bit(done[0], term.detail)
            case "first":
                made = self._constant(term.high, width)
                for at in reversed(members(args[0].may)[:-1]):
                    made = mk("ite", self._bit(done[0], at), self._constant(at, width), made)
                return made
            case "select" | "within" | "name":
                return self._at(args[0], width)
            case "single":
                return self._single(term)
            case "size":
                one, made = self._constant(1, width), self._constant(0, width)
                for at in members(args[0].may):
                    made = mk("ite", self._bit(done[0], at), mk("bvadd", made, one), made)
                return made
        if args[0].sort != NUMBER:
            return mk("eq", *done)
        if op in ("add", "sub", "mul"):
            return mk(f"bv{op}", self._at(args[0], width), self._at(args[1], width))
        low = min(args[0].low, args[1].low)
        common = _bits(low, max(args[0].high, args[1].high))
        names = {"eq": "eq", "le": "bvsle" if low < 0 else "bvule", "div": "bvudiv", "mod": "bvurem"}
        made = mk(names[op], self._at(args[0], common), self._at(args[1], common))
        return mk("extract", width - 1, 0, made) if op in ("div", "mod") else made

    def _bit(self, vector: Any, at: object) -> Any:
        return self._mk("eq", self._mk("extract", at, at, vector), self._constant(1, 1))

    def _single(self, term: Term) -> Any:
        (member,), possible = term.args, set(members(term.may))
        zero, one, made = self._constant(0, 1), self._constant(1, 1), None
        for at in range(term.sort):
            bit = zero
            if at in possible:
                named = self._mk("eq", self._done[member], self._constant(at, self._width(member)))
                bit = self._mk("ite", named, one, zero)
            made = self._mk("concat", bit, made) if made else bit
        return made


class Solver:
    """Formulas that are asserted once, and questions about them."""

    def __init__(self, terms: Terms) -> None:
        self.t, self.translation = terms, Translation()
        self._z3 = z3.SolverFor("QF_BV", self.translation.context)
        self._seen: set[Term] = set()
        self._questions = 0

    def add(self, *facts: Term) -> None:
        for fact in facts:
            self._z3.add(self.translation.expression(fact))
        self._z3.add(*self._side_conditions(facts))

    def _side_conditions(self, facts: Iterable[Term]) -> Iterator[Any]:
        pending = list(facts)
        while pending:
            term = pending.pop()
            if term in self._seen:
                continue
            self._seen.add(term)
            pending += self.translation.parts(term)
            if term.op == "var" and term.sort == NUMBER:
                yield self.translation.bounds(term)
            if lemma := self.t.axioms.get(term):
                pending.append(lemma)
                yield self.translation.expression(lemma)

    def check(self, effort: int, seconds: float, assuming: Term | None = None) -> Answer:
        """`effort` counts Z3's own steps, so the answer does not depend on the machine. Only a user's budget does."""
        literals = []
        if assuming is not None:
            self._questions += 1
            switch = self.t.variable(f"question {self._questions}", BOOL)
            self.add(self.t.implies(switch, assuming))
            literals.append(self.translation.expression(switch))
        self._z3.set("rlimit", effort)
        if seconds < 1e6:
            self._z3.set("timeout", max(1, int(seconds * 1000)))
        answer = self._z3.check(*literals)
        if answer == z3.unknown and self._z3.reason_unknown() == "interrupted from keyboard":
            raise KeyboardInterrupt
        self._model = self._z3.model() if answer == z3.sat else None
        return Answer.POSSIBLE if answer == z3.sat else Answer.IMPOSSIBLE if answer == z3.unsat else Answer.UNKNOWN

    def value(self, term: Term) -> int:
        """In the example that the last check found."""
        return self.translation.read(self._model, term)
