"""Terms as SMT-LIB text for a proof: quantities are integers, symbols are bits, and a wide set is a predicate.

Some terms become mere unknowns: a name, a test of whole wide sets, a size, and the first member of a set.
`Question` tells as much about them as it turns out to need. A real state satisfies all that can be written here,
so "impossible" can be trusted. "Possible" cannot.
"""

from collections.abc import Iterable
from typing import cast

from dune_model.compiler.ir import BOOL, NUMBER
from dune_model.compiler.smt.terms import Term, Terms, Unknown, members

#: Sets with no more members than this are spelled out.
NARROW = 16
_YES, _NO = "true", "false"
_ARITHMETIC = {"add": "+", "sub": "-", "mul": "*", "div": "div", "mod": "mod"}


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


def _runs(bits: int) -> Iterable[tuple[int, int]]:
    return zip(members(bits & ~(bits << 1)), members(bits & ~(bits >> 1)), strict=True)


class Script:
    def __init__(self, terms: Terms, most_symbols: int) -> None:
        self.t, self.lines = terms, list[str]()
        self._bits = max(most_symbols, 7).bit_length() + 1
        self._code_sort, self._most = f"(_ BitVec {self._bits})", (1 << self._bits - 1) - 1
        #: The unknown truth values and numbers.
        self.leaves: dict[Term, str] = {}
        #: For each unknown set, the members that were asked about, with the answer's text.
        self.asked: dict[Term, dict[Term, str]] = {}
        #: The terms that stand for a member of a wide set, by its width.
        self.members: dict[int, dict[Term, None]] = {}
        #: The codes of those members, and of the indexes of tables.
        self.codes: dict[Term, str] = {}
        #: New leaves, which `Question` has not looked at.
        self.fresh: list[Term] = []
        self.unfolded: set[Term] = set()
        self._done: dict[Term, str] = {}
        self._codes: dict[Term, str] = {}
        self._coded: dict[Term, bool] = {}
        self._insides: dict[tuple[Term, Term], str] = {}
        self._functions: dict[object, str] = {}

    def say(self, text: str) -> None:
        if text != _YES:
            self.lines.append(f"(assert {text})")

    def declare(self, sort: str = "Bool") -> str:
        name = f"u{len(self.lines)}"
        self.lines.append(f"(declare-const {name} {sort})")
        return name

    def value(self, term: Term) -> str:
        """Of a truth value or a number."""
        made = self._done.get(term)
        if made is None:
            made = self._done[term] = self._truth(term) if term.sort == BOOL else self._number(term)
        return made

    def agree_at(self, test: Term, member: Term) -> None:
        """Sets that are equal agree on this member."""
        self.say(self._any([self._not(self.value(test)), self._agree(test, member)]))

    def unfold(self, name: Term) -> None:
        """Say what a name stands for."""
        self.unfolded.add(name)
        if name.sort > 0:
            for member, text in list(self.asked[name].items()):
                self.say(f"(= {text} {self._inside(name.args[0], member)})")
        else:
            meaning = self._code if name.sort == NUMBER and self._is_coded(name) else self.value
            self.say(f"(= {self.leaves[name]} {meaning(name.args[0])})")

    def number(self, text: str) -> int:
        """A value as the solver prints it."""
        if text[0] == "#":
            bits = int(text[2:], 2 if text[1] == "b" else 16)
            return bits - (1 << self._bits) if bits > self._most else bits
        return 1 if text == _YES else 0 if text == _NO else -int(text[3:-1]) if text[0] == "(" else int(text)

    def _define(self, sort: str, body: str) -> str:
        name = f"t{len(self.lines)}"
        self.lines.append(f"(define-fun {name} () {sort} {body})")
        return name

    def _leaf(self, term: Term, made: str) -> str:
        self.leaves[term] = made
        self.fresh.append(term)
        return made

    def _not(self, a: str) -> str:
        return _NO if a == _YES else _YES if a == _NO else a[5:-1] if a.startswith("(not ") else f"(not {a})"

    def _connect(self, name: str, parts: list[str], neutral: str, deciding: str) -> str:
        kept = [part for part in parts if part != neutral]
        if deciding in kept or len(kept) < 2:
            return deciding if deciding in kept else kept[0] if kept else neutral
        return self._define("Bool", f"({name} {' '.join(kept)})")

    def _all(self, parts: list[str]) -> str:
        return self._connect("and", parts, _YES, _NO)

    def _any(self, parts: list[str]) -> str:
        return self._connect("or", parts, _NO, _YES)

    def _ite(self, sort: str, condition: Term, a: str, b: str) -> str:
        return a if a == b else self._define(sort, f"(ite {self.value(condition)} {a} {b})")

    def _integer(self, value: int) -> str:
        return str(value) if value >= 0 else f"(- {-value})"

    def _numeral(self, value: int) -> str:
        return f"#b{value % (1 << self._bits):0{self._bits}b}"

    def _within(self, code: str, low: int, high: int) -> str:
        if low == high:
            return f"(= {code} {self._numeral(low)})"
        if low == 0:
            return f"(bvule {code} {self._numeral(high)})"
        return f"(and (bvsle {self._numeral(low)} {code}) (bvsle {code} {self._numeral(high)}))"

    def _bound(self, term: Term, made: str) -> str:
        """The terms take their bounds for granted."""
        self.say(f"(and (<= {self._integer(term.low)} {made}) (<= {made} {self._integer(term.high)}))")
        return made

    def _is_coded(self, term: Term) -> bool:
        """Whether it is compared as bits. Either answer is right, so long as it stays the same."""
        if term not in self._coded:
            is_coded = -self._most <= term.low and term.high <= self._most
            if term.op in ("ite", "name"):
                is_coded = is_coded and all([self._is_coded(arg) for arg in term.args[-2:]])  # noqa: C419
            elif term.op == "narrow":
                is_coded = is_coded and self._is_coded(term.args[1])
            elif term.op == "var":
                is_coded = is_coded and cast(Unknown, term.detail).is_symbol
            else:
                is_coded = is_coded and term.op in ("const", "first")
            self._coded[term] = is_coded
        return self._coded[term]

    def _code(self, term: Term) -> str:
        made = self._codes.get(term)
        if made is None:
            made = self._codes[term] = self._encode(term)
        return made

    def _encode(self, term: Term) -> str:
        """A number that no code stands for is no member or index of anything, and becomes None."""
        args = term.args
        if term.value is not None:
            return self._numeral(term.value if abs(term.value) <= self._most else -1)
        if term.op in ("ite", "narrow"):
            otherwise = args[2] if term.op == "ite" else self.t.const(term.low)
            return self._ite(self._code_sort, args[0], self._code(args[1]), self._code(otherwise))
        if self._is_coded(term):
            made = self._leaf(term, self.declare(self._code_sort))
            runs = [(term.low + 1, term.high + 1)] if term.may < 0 else _runs(term.may)
            self.say(self._any([self._within(made, low - 1, high - 1) for low, high in runs]))
            return made
        made, number = self._numeral(-1), self.value(term)
        for value in range(max(0, term.low), min(term.high, self._most) + 1):
            made = self._define(self._code_sort, f"(ite (= {number} {value}) {self._numeral(value)} {made})")
        return made

    def _apply(self, function: object, sort: str, args: tuple[Term, ...]) -> str:
        codes = [self.codes.setdefault(arg, self._code(arg)) for arg in args]
        if function not in self._functions:
            name = self._functions[function] = f"f{len(self.lines)}"
            self.lines.append(f"(declare-fun {name} ({' '.join([self._code_sort] * len(args))}) {sort})")
        return f"({self._functions[function]} {' '.join(codes)})"

    def _truth(self, term: Term) -> str:
        args = term.args
        match term.op:
            case "not":
                return self._not(self.value(args[0]))
            case "and":
                return self._all([self.value(arg) for arg in args])
            case "const":
                return _YES if term.value else _NO
            case "var" | "name":
                return self._leaf(term, self.declare())
            case "ite":
                return self._ite("Bool", args[0], self.value(args[1]), self.value(args[2]))
            case "bit":
                return self._inside(args[0], self.t.const(cast(int, term.detail)))
        if args[0].sort == NUMBER and self._is_coded(args[0]) and self._is_coded(args[1]):
            return f"({'=' if term.op == 'eq' else 'bvsle'} {self._code(args[0])} {self._code(args[1])})"
        if args[0].sort <= NUMBER:
            return self._define(
                "Bool", f"({'=' if term.op == 'eq' else '<='} {self.value(args[0])} {self.value(args[1])})"
            )
        if is_hidden(term):
            return self._leaf(term, self.declare())
        if found := membership(term):
            among, single = found
            member = single.args[0]
            return self._not(self._all([self._inside(single, member), self._inside(among, member)]))
        return self._all([self._agree(term, self.t.const(at)) for at in members(args[0].may | args[1].may)])

    def _agree(self, test: Term, member: Term) -> str:
        first, second = self._inside(test.args[0], member), self._inside(test.args[1], member)
        if first == second or second in (_YES, _NO):
            return _YES if first == second else first if second == _YES else self._not(first)
        return f"(= {first} {second})"

    def _inside(self, a: Term, member: Term) -> str:
        """No set has a member that is out of its range, so this is right for every code."""
        made = self._insides.get((a, member))
        if made is None:
            made = self._insides[a, member] = self._contains(a, member)
        return made

    def _contains(self, a: Term, member: Term) -> str:
        t, at = self.t, member.value
        if at is not None and (at < 0 or not (a.may & ~a.must) >> at & 1):
            return _YES if at >= 0 and a.must >> at & 1 else _NO
        match a.op:
            case "const":
                return self._among(a.may, member)
            case "var" | "name" if at is None and a.sort <= NARROW:
                places = [place for place in members(a.may) if member.can_be(place)]
                return self._any([self.value(t.and_(t.is_(member, place), t.bit(a, place))) for place in places])
            case "name" if a in self.unfolded:
                return self._inside(a.args[0], member)
            case "var" | "name":
                return self._ask(a, member)
            case "single":
                (named,) = a.args
                self._note_member(a, named)
                if at is not None:
                    return self.value(t.eq(named, member))
                exists = t.and_(t.le(t.const(0), named), t.lt(named, t.const(a.sort)))
                same = _YES if named is member else f"(= {self._code(named)} {self._code(member)})"
                return self._all([self.value(exists), same])
            case "ite":
                return self._ite("Bool", a.args[0], self._inside(a.args[1], member), self._inside(a.args[2], member))
        first, second = self._inside(a.args[0], member), self._inside(a.args[1], member)
        if a.op == "union":
            return self._any([first, second])
        return self._all([first, second if a.op == "meet" else self._not(second)])

    def _note_member(self, a: Term, member: Term) -> None:
        if a.sort > NARROW and member.value is None:
            self.codes[member] = self._code(member)
            self.members.setdefault(a.sort, {})[member] = None

    def _ask(self, a: Term, member: Term) -> str:
        if a not in self.asked:
            self.fresh.append(a)
        self._note_member(a, member)
        made = self._define("Bool", self._apply(a, "Bool", (member,))) if a.sort > NARROW else self.declare()
        if member.value is None:  # The terms take this much for granted.
            is_whole = a.may.bit_count() == a.sort and 0 <= member.low <= member.high < a.sort
            made = made if is_whole else self._all([self._among(a.may, member), made])
            made = self._any([self._among(a.must, member), made])
        self.asked.setdefault(a, {})[member] = made
        return made

    def _among(self, bits: int, member: Term) -> str:
        return self._any([self._within(self._code(member), low, high) for low, high in _runs(bits)])

    def _number(self, term: Term) -> str:
        args = term.args
        if term.value is not None:
            return self._integer(term.value)
        if term in self.t.entries:
            table, indexes = self.t.entries[term]
            return self._bound(term, self._leaf(term, self._define("Int", self._apply(table, "Int", indexes))))
        match term.op:
            case "var" | "first" | "name" if self._is_coded(term):
                made, code = self._integer(term.low), self._code(term)
                for value in term.candidates()[1:]:
                    made = self._define(
                        "Int", f"(ite {self._within(code, value, value)} {self._integer(value)} {made})"
                    )
                return made
            case "var" | "name" | "size":
                return self._bound(term, self._leaf(term, self.declare("Int")))
            case "ite":
                made = self._ite("Int", args[0], self.value(args[1]), self.value(args[2]))
                # Z3 can then bound a sum of such terms without trying each case.
                return self._bound(term, made) if 0 in (args[1].value, args[2].value) else made
            case "narrow":
                return self._ite("Int", args[0], self.value(args[1]), self._integer(term.low))
            case "within":
                return self.value(args[0])
        return self._define("Int", f"({_ARITHMETIC[term.op]} {self.value(args[0])} {self.value(args[1])})")
