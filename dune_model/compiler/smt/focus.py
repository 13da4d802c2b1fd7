"""Terms as a proof hands them to Z3: quantities are integers, and a wide set is seen through a few members.

"No card is in two places" fails, if it fails, for some one card. So a set becomes a predicate, and a test of
whole sets becomes an unknown that only has to agree with the members in focus. A real state with every member
in focus satisfies all that is said here, so "impossible" can be trusted. "Possible" cannot.
"""

from collections.abc import Callable, Iterable
from typing import Any

import z3

from dune_model.compiler.ir import BOOL, NUMBER
from dune_model.compiler.smt.terms import Term, Terms, members

#: Sets with no more members than this are spelled out.
NARROW = 16
#: The sort of a code: a number that is only ever compared, such as a symbol. Z3 compares bits much faster.
_CODE = -2


def membership(test: Term) -> tuple[Term, Term] | None:
    """The set and the member, if the test says that this member is not in this set."""
    a = test.args[0]
    if test.args[1].value == 0 and a.op == "meet":
        for one, other in (a.args, a.args[::-1]):
            if one.op == "single":
                return other, one
    return None


def is_hidden(term: Term) -> bool:
    """Whether a term tests whole wide sets, and so becomes an unknown."""
    if term.op != "eq" or term.args[0].sort <= NARROW or membership(term):
        return False
    return (term.args[0].may | term.args[1].may).bit_count() > 2


class Focus:
    """It has a Z3 context of its own, and uses the C interface, which is much faster."""

    def __init__(self, terms: Terms, widest: int) -> None:
        self.terms, self.context = terms, z3.Context()
        #: Z3's own steps in this context so far.
        self.steps = 0
        self._ref = self.context.ref()
        self._sorts = {BOOL: z3.BoolSort(self.context), NUMBER: z3.IntSort(self.context)}
        self._bits = max(widest, 127).bit_length() + 1
        self._sorts[_CODE], self._most = z3.BitVecSort(self._bits, self.context), (1 << self._bits - 1) - 1
        self._made: dict[int, Any] = {}
        self._numerals: dict[tuple[int, int], Any] = {}
        self._functions: dict[str, Any] = {}
        self._any = terms.variable("any member", NUMBER, -self._most - 1, self._most)
        self._done: dict[Term, Any] = {}
        self._codes: dict[Term, Any] = {self._any: self._mk("bound", 0, self._sorts[_CODE].ast)}
        self._coded: dict[Term, bool] = {}
        self._insides: dict[tuple[Term, Term], Any] = {}
        self._yes, self._no = self._mk("true"), self._mk("false")

    def __del__(self) -> None:
        """Z3 takes seconds to free a context whose expressions are still held."""
        if self.context.ref() is not None:
            for made in reversed(self._made.values()):
                z3.Z3_dec_ref(self._ref, made)

    def wrap(self, made: Any) -> Any:
        return z3.BoolRef(made, self.context)

    def flag(self, name: str) -> Any:
        return self._apply(name, BOOL)

    def implies(self, a: Any, b: Any) -> Any:
        return self._mk("implies", a, b)

    def expression(self, term: Term) -> Any:
        """Of a truth value or a number."""
        made = self._done.get(term)
        if made is None:
            made = self._done[term] = self._truth(term) if term.sort == BOOL else self._number(term)
        return made

    def bounds(self, term: Term) -> Any:
        """That an unknown lies within its bounds, which the terms take for granted."""
        if self._is_coded(term):
            return self._within(term, term.low, term.high)
        made = self.expression(term)
        return self.all_of(
            [self._mk("le", self._numeral(term.low), made), self._mk("le", made, self._numeral(term.high))]
        )

    def spotted(self, member: Term, sort: int) -> Any:
        """That a member is in focus."""
        return self._apply(f"in focus {sort}", BOOL, self._code(member))

    def if_true(self, test: Term) -> Any:
        """Sets that are equal agree on every member in focus."""
        return self.implies(self.expression(test), self._for_all(test.args[0].sort, self._agree(test, self._any)))

    def differ_at(self, test: Term, member: Term) -> Any:
        spotted, agree = self.spotted(member, test.args[0].sort), self._agree(test, member)
        return self.all_of([spotted, self.bounds(member), self._not(agree)])

    def if_false(self, test: Term) -> Any:
        """Sets that are not equal differ somewhere."""
        witness = self.terms.variable(f"witness of #{test.id}", NUMBER, 0, test.args[0].sort - 1)
        return self.any_of([self.expression(test), self.differ_at(test, witness)])

    def is_least(self, first: Term) -> Any:
        (a,) = first.args
        below = self._mk("bvsle", self._code(first), self._code(self._any))
        return self._for_all(a.sort, self.implies(self._inside(a, self._any), below))

    def _mk(self, name: str, *args: Any) -> Any:
        made = _MAKERS[name](self._ref, *args)
        if made.value not in self._made:
            self._made[made.value] = made
            z3.Z3_inc_ref(self._ref, made)  # It lives as long as the context.
        return self._made[made.value]

    def _many(self, name: str, args: list[Any]) -> Any:
        return args[0] if len(args) == 1 else self._mk(name, len(args), (z3.Ast * len(args))(*args))

    def _not(self, a: Any) -> Any:
        return self._no if a is self._yes else self._yes if a is self._no else self._mk("not", a)

    def _connect(self, name: str, parts: Iterable[Any], neutral: Any, deciding: Any) -> Any:
        kept = [part for part in parts if part is not neutral]
        return deciding if any(part is deciding for part in kept) else self._many(name, kept) if kept else neutral

    def all_of(self, parts: Iterable[Any]) -> Any:
        return self._connect("and", parts, self._yes, self._no)

    def any_of(self, parts: Iterable[Any]) -> Any:
        return self._connect("or", parts, self._no, self._yes)

    def _ite(self, condition: Term, a: Any, b: Any) -> Any:
        return a if a is b else self._mk("ite", self.expression(condition), a, b)

    def _numeral(self, value: int, sort: int = NUMBER) -> Any:
        if (value, sort) not in self._numerals:
            digits = str(value % (1 << self._bits) if sort == _CODE else value)
            self._numerals[value, sort] = self._mk("numeral", digits, self._sorts[sort].ast)
        return self._numerals[value, sort]

    def _within(self, term: Term, low: int, high: int) -> Any:
        made, least, most = self._code(term), self._numeral(low, _CODE), self._numeral(high, _CODE)
        if low == high:
            return self._mk("eq", made, least)
        return self.all_of([self._mk("bvsle", least, made), self._mk("bvsle", made, most)])

    def _is_coded(self, term: Term) -> bool:
        """Either answer is right, so long as it stays the same."""
        if term not in self._coded:
            is_coded = -self._most <= term.low and term.high <= self._most
            if term.op in ("ite", "narrow"):
                is_coded = is_coded and all([self._is_coded(arg) for arg in term.args[1:]])  # noqa: C419
            elif term.op == "var":
                is_coded = is_coded and term not in self.terms.quantities and term not in self.terms.entries
            self._coded[term] = is_coded and term.op in ("const", "var", "first", "ite", "narrow")
        return self._coded[term]

    def _code(self, term: Term) -> Any:
        made = self._codes.get(term)
        if made is None:
            made = self._codes[term] = self._encode(term)
        return made

    def _encode(self, term: Term) -> Any:
        """A number that no code stands for is no member or index of anything, and becomes None."""
        args = term.args
        if term.value is not None:
            return self._numeral(term.value if abs(term.value) <= self._most else -1, _CODE)
        if term.op in ("ite", "narrow"):
            otherwise = args[2] if term.op == "ite" else self.terms.const(term.low)
            return self._ite(args[0], self._code(args[1]), self._code(otherwise))
        if self._is_coded(term):
            return self._apply(f"{term.op} {term.detail or term.id}", _CODE)
        made = self._numeral(-1, _CODE)
        for value in range(max(0, term.low), min(term.high, self._most) + 1):
            made = self._ite(self.terms.is_(term, value), self._numeral(value, _CODE), made)
        return made

    def _apply(self, name: str, sort: int, *args: Any) -> Any:
        if name not in self._functions:
            domain = (z3.Sort * len(args))(*[self._sorts[_CODE].ast] * len(args))
            symbol = z3.to_symbol(name, self.context)
            declared = z3.Z3_mk_func_decl(self._ref, symbol, len(args), domain, self._sorts[sort].ast)
            self._functions[name] = z3.FuncDeclRef(declared, self.context)
        return self._mk("app", self._functions[name].ast, len(args), (z3.Ast * len(args))(*args))

    def _for_all(self, sort: int, body: Any) -> Any:
        spotted = self.spotted(self._any, sort)
        pattern = z3.PatternRef(z3.Z3_mk_pattern(self._ref, 1, (z3.Ast * 1)(spotted)), self.context)
        sorts, names = (z3.Sort * 1)(self._sorts[_CODE].ast), (z3.Symbol * 1)(z3.to_symbol("member", self.context))
        return self._mk("forall", 0, 1, (z3.Pattern * 1)(pattern.ast), 1, sorts, names, self.implies(spotted, body))

    def _truth(self, term: Term) -> Any:
        args = term.args
        match term.op:
            case "not":
                return self._not(self.expression(args[0]))
            case "and":
                return self.all_of([self.expression(arg) for arg in args])
            case "const":
                return self._yes if term.value else self._no
            case "var":
                return self.flag(f"{term.detail}")
            case "ite":
                return self._ite(args[0], self.expression(args[1]), self.expression(args[2]))
            case "bit":
                assert isinstance(term.detail, int)
                return self._inside(args[0], self.terms.const(term.detail))
        if args[0].sort == NUMBER and self._is_coded(args[0]) and self._is_coded(args[1]):
            return self._mk("eq" if term.op == "eq" else "bvsle", self._code(args[0]), self._code(args[1]))
        if args[0].sort <= NUMBER:
            first, second = self.expression(args[0]), self.expression(args[1])
            return self._yes if first is second else self._mk(term.op, first, second)
        if is_hidden(term):
            return self.flag(f"test #{term.id}")
        if found := membership(term):
            among, single = found
            member = single.args[0]
            return self._not(self.all_of([self._inside(single, member), self._inside(among, member)]))
        return self.all_of([self._agree(term, self.terms.const(at)) for at in members(args[0].may | args[1].may)])

    def _agree(self, test: Term, member: Term) -> Any:
        first, second = self._inside(test.args[0], member), self._inside(test.args[1], member)
        return (
            self._yes if first is second else self._not(first) if second is self._no else self._mk("eq", first, second)
        )

    def _inside(self, a: Term, member: Term) -> Any:
        """No set has a member that is out of its range, so this is right for every code."""
        made = self._insides.get((a, member))
        if made is None:
            made = self._insides[a, member] = self._contains(a, member)
        return made

    def _contains(self, a: Term, member: Term) -> Any:
        t, at = self.terms, member.value
        if at is not None and (at < 0 or not (a.may & ~a.must) >> at & 1):
            return self._yes if at >= 0 and a.must >> at & 1 else self._no
        match a.op:
            case "const":
                return self._among(a.may, member)
            case "var" if a.sort > NARROW:
                made = self._apply(f"{a.detail} of {a.sort}", BOOL, self._code(member))
                if at is None and (a.must or a.may.bit_count() < a.sort):  # The terms take this much for granted.
                    return self.any_of([self._among(a.must, member), self.all_of([self._among(a.may, member), made])])
                return made
            case "var" if at is not None:
                return self.flag(f"{at} in {a.detail} of {a.sort}")
            case "var":
                cases = [[self.expression(t.is_(member, at)), self._inside(a, t.const(at))] for at in range(a.sort)]
                return self.any_of([self.all_of(case) for case in cases])
            case "single":
                (named,) = a.args
                exists = t.and_(t.le(t.const(0), named), t.lt(named, t.const(a.sort)))
                if at is not None:
                    return self.expression(t.eq(named, member))
                same = self._yes if named is member else self._mk("eq", self._code(named), self._code(member))
                return self.all_of([self.expression(exists), same])
            case "ite":
                return self._ite(a.args[0], self._inside(a.args[1], member), self._inside(a.args[2], member))
        first, second = self._inside(a.args[0], member), self._inside(a.args[1], member)
        if a.op == "union":
            return self.any_of([first, second])
        return self.all_of([first, second if a.op == "meet" else self._not(second)])

    def _among(self, bits: int, member: Term) -> Any:
        runs = zip(members(bits & ~(bits << 1)), members(bits & ~(bits >> 1)), strict=True)
        return self.any_of([self._within(member, low, high) for low, high in runs])

    def _number(self, term: Term) -> Any:
        args = term.args
        if term.value is not None:
            return self._numeral(term.value)
        if term in self.terms.entries:
            table, indexes = self.terms.entries[term]
            return self._apply(table.name, NUMBER, *[self._code(index) for index in indexes])
        match term.op:
            case "var" | "first" if self._is_coded(term):
                made = self._numeral(term.low)
                for value in term.candidates()[1:]:
                    made = self._ite(self.terms.is_(term, value), self._numeral(value), made)
                return made
            case "var":
                return self._apply(f"{term.detail}", NUMBER)
            case "ite":
                return self._ite(args[0], self.expression(args[1]), self.expression(args[2]))
            case "narrow":
                return self._ite(args[0], self.expression(args[1]), self._numeral(term.low))
        done = [self.expression(arg) for arg in args]
        if term.op == "within":
            return done[0]
        return self._many(term.op, done) if term.op in ("add", "sub", "mul") else self._mk(term.op, *done)


_MAKERS: dict[str, Callable[..., Any]] = {
    name.removeprefix("Z3_mk_"): maker for name, maker in vars(z3.z3core).items() if name.startswith("Z3_mk_")
}
