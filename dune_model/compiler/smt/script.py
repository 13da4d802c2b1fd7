"""Terms as SMT-LIB text for a proof: quantities are integers, and all else is truth values.

Some terms become mere unknowns: a name, a test of whole wide sets, a size, a count in a bag, and a set's first member.
`Question` tells as much about them as it turns out to need. A real state satisfies all that can be written here,
so "impossible" can be trusted. "Possible" cannot.
"""

from itertools import product
from typing import cast

from dune_model.compiler.ir import BOOL, NUMBER
from dune_model.compiler.smt.codes import ZERO, Codes
from dune_model.compiler.smt.gates import NO, YES, Gates, integer, not_
from dune_model.compiler.smt.terms import Term, Terms, members

#: Tests of sets with no more members than this are spelled out.
NARROW = 16
_FEW = 8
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


class Script:
    def __init__(self, terms: Terms) -> None:
        self.t, self.gates = terms, Gates()
        self.codes = Codes(terms, self.gates, self.value, self._note_leaf)
        #: The unknown truth values and numbers, each as one text, or as the bits of its code.
        self.leaves: dict[Term, list[str]] = {}
        #: For each unknown set, the members that were asked about, with the answer's text.
        self.asked: dict[Term, dict[Term, str]] = {}
        #: The terms that stand for a member of a wide set, by its width.
        self.members: dict[int, dict[Term, None]] = {}
        #: The members that the terms themselves test, by the width of the set.
        self.named: dict[int, int] = {}
        #: How to read the value of a member, or of an index.
        self.readings: dict[Term, list[str]] = {}
        #: New unknowns, which `Question` has not looked at.
        self.fresh: list[Term] = []
        self.unfolded: set[Term] = set()
        self._done: dict[Term, str] = {}
        self._insides: dict[tuple[Term, Term], str] = {}

    def value(self, term: Term) -> str:
        """Of a truth value or a number."""
        made = self._done.get(term)
        if made is None:
            made = self._done[term] = self._truth(term) if term.sort == BOOL else self._number(term)
        return made

    def agree_at(self, test: Term, member: Term) -> None:
        """Sets that are equal agree on this member."""
        self.gates.say(self.gates.any([not_(self.value(test)), self._agree(test, member)]))

    def unfold(self, name: Term) -> None:
        """Say what a name stands for."""
        gates, (meaning,) = self.gates, name.args
        self.unfolded.add(name)
        if name.sort > 0:
            for member, text in list(self.asked[name].items()):
                gates.say(gates.same(text, self._inside(meaning, member)))
        elif name.sort == NUMBER and self.codes.has_code(name):
            gates.say(self.codes.same_bits(name, meaning))
        else:
            gates.say(gates.same(self.value(name), self.value(meaning)))

    def _note_leaf(self, term: Term, texts: list[str]) -> None:
        self.leaves[term] = texts
        self.fresh.append(term)

    def _leaf(self, term: Term, sort: str) -> str:
        self._note_leaf(term, [made := self.gates.declare(sort)])
        return made

    def _bound(self, term: Term, made: str) -> str:
        """The terms take their bounds for granted."""
        self.gates.say(f"(and (<= {integer(term.low)} {made}) (<= {made} {integer(term.high)}))")
        return made

    def _either(self, condition: Term, a: str, b: str, sort: str = "Bool") -> str:
        return a if a == b else self.gates.ite(self.value(condition), a, b, sort)

    def _has_code(self, term: Term) -> bool:
        return term.sort == NUMBER and self.codes.has_code(term)

    def _truth(self, term: Term) -> str:
        gates, args = self.gates, term.args
        match term.op:
            case "not":
                return not_(self.value(args[0]))
            case "and":
                return self._all(args)
            case "const":
                return YES if term.value else NO
            case "var" | "name":
                return self._leaf(term, "Bool")
            case "ite":
                return self._either(args[0], self.value(args[1]), self.value(args[2]))
            case "bit":
                self.named[args[0].sort] = self.named.get(args[0].sort, 0) | 1 << cast(int, term.detail)
                return self._inside(args[0], self.t.const(cast(int, term.detail)))
        if self._has_code(args[0]) and self._has_code(args[1]):
            return (self.codes.equal if term.op == "eq" else self.codes.at_most)(*args)
        if args[0].sort == NUMBER and (made := self._by_cases(term)):
            return made
        if args[0].sort <= NUMBER:
            first, second = self.value(args[0]), self.value(args[1])
            return gates.same(first, second) if term.op == "eq" else gates.define(f"(<= {first} {second})")
        if is_hidden(term):
            return self._leaf(term, "Bool")
        if found := membership(term):
            return not_(self._inside(found[0], found[1].args[0]))
        few = args[0].may | args[1].may
        self.named[args[0].sort] = self.named.get(args[0].sort, 0) | few
        return gates.all([self._agree(term, self.t.const(at)) for at in members(few)])

    def _by_cases(self, test: Term) -> str | None:
        """A comparison of sums, once for each value of their small parts. Z3 is slow on an integer that is a choice."""
        gates = self.gates
        parts: list[list[Term]] = [[], []]
        offsets, pending = {0: YES}, [(test.args[0], 0), (test.args[1], 1)]
        small: list[tuple[Term, int]] = []
        while pending:
            term, side = pending.pop()
            if self._has_code(term) and term.high - term.low <= _FEW:
                small.append((term, 1 if side else -1))
            elif term.op in ("add", "sub"):
                pending += [(term.args[0], side), (term.args[1], side if term.op == "add" else 1 - side)]
            elif term.op == "within":
                pending.append((term.args[0], side))
            else:
                parts[side].append(term)
        if not 0 < sum(term.high - term.low for term, _ in small) <= 2 * _FEW or not any(parts):
            return None
        for term, sign in small:
            sums: dict[int, list[str]] = {}
            for (offset, when), value in product(offsets.items(), term.candidates()):
                case = gates.all([when, self.codes.among(term, 1 << ZERO + value)])
                sums.setdefault(offset + sign * value, []).append(case)
            offsets = {offset: gates.any(cases) for offset, cases in sums.items()}
        left, right = (" ".join(["0", "0", *map(self.value, side)]) for side in parts)
        rest = gates.define(f"(- (+ {left}) (+ {right}))", "Int")

        def holds(offset: int) -> str:
            at_most = f"(<= {rest} {integer(offset)})"
            return at_most if test.op == "le" else f"(and {at_most} (>= {rest} {integer(offset)}))"

        return gates.any([gates.all([when, holds(offset)]) for offset, when in offsets.items()])

    def _all(self, parts: tuple[Term, ...]) -> str:
        """What one symbol is not, it says at once."""
        texts, barred = [], dict[Term, int]()
        for part in parts:
            test = part.args[0] if part.op == "not" else part
            if (
                test is not part
                and test.op == "eq"
                and test.args[1].value is not None
                and all(map(self._has_code, test.args))
            ):
                barred[test.args[0]] = barred.get(test.args[0], 0) | 1 << ZERO + test.args[1].value
            else:
                texts.append(self.value(part))
        return self.gates.all(texts + [not_(self.codes.among(*one)) for one in barred.items()])

    def _agree(self, test: Term, member: Term) -> str:
        return self.gates.same(self._inside(test.args[0], member), self._inside(test.args[1], member))

    def _inside(self, a: Term, member: Term) -> str:
        """It is false for a number that names no member."""
        made = self._insides.get((a, member))
        if made is None:
            made = self._insides[a, member] = self._contains(a, member)
        return made

    def _contains(self, a: Term, member: Term) -> str:
        t, gates, at = self.t, self.gates, member.value
        if at is not None and (at < 0 or not (a.may & ~a.must) >> at & 1):
            return YES if at >= 0 and a.must >> at & 1 else NO
        match a.op:
            case "const":
                return self._among(a.may, member)
            case "var" | "name" if at is None and a.sort <= NARROW:
                places = [place for place in members(a.may) if member.can_be(place)]
                return gates.any([self.value(t.and_(t.is_(member, place), t.bit(a, place))) for place in places])
            case "name" if a in self.unfolded:
                return self._inside(a.args[0], member)
            case "var" | "name":
                return self._ask(a, member)
            case "single":
                self._note_member(a, a.args[0])
                return gates.all([self._among((1 << a.sort) - 1, member), self.value(t.eq(a.args[0], member))])
            case "ite":
                return self._either(a.args[0], self._inside(a.args[1], member), self._inside(a.args[2], member))
        first, second = self._inside(a.args[0], member), self._inside(a.args[1], member)
        if a.op == "union":
            return gates.any([first, second])
        return gates.all([first, second if a.op == "meet" else not_(second)])

    def _note_member(self, a: Term, member: Term) -> None:
        if a.sort > NARROW and member.value is None:
            self._note_reading(member)
            self.members.setdefault(a.sort, {})[member] = None

    def _note_reading(self, term: Term) -> None:
        if term not in self.readings and term.value is None:
            is_coded = self._has_code(term) and term.low >= -1
            texts = self.codes.bits(term) if is_coded else [self.value(term)]
            self.readings[term] = [self.gates.readable(text, "Bool" if is_coded else "Int") for text in texts]

    def _ask(self, a: Term, member: Term) -> str:
        gates = self.gates
        self._note_member(a, member)
        if a not in self.asked:
            self.fresh.append(a)
        others, made = self.asked.setdefault(a, {}), gates.declare()
        earlier, others[member] = list(others.items()), made
        if member.value is None:  # The terms take this much for granted.
            gates.say(gates.any([not_(made), self._among(a.may, member)]))
            gates.say(gates.any([made, not_(self._among(a.must, member))]))
        for other, its in earlier:
            if None in (member.value, other.value) and (is_same := self.value(self.t.eq(member, other))) != NO:
                gates.say(f"(=> {is_same} (= {made} {its}))")
        return made

    def _among(self, bits: int, member: Term) -> str:
        if self._has_code(member):
            return self.codes.among(member, bits << ZERO)
        number, runs = self.value(member), zip(members(bits & ~(bits << 1)), members(bits & ~(bits >> 1)), strict=True)
        return self.gates.any([f"(and (<= {low} {number}) (<= {number} {high}))" for low, high in runs])

    def _number(self, term: Term) -> str:
        gates, args = self.gates, term.args
        if term.value is not None:
            return integer(term.value)
        if entry := self.t.entries.get(term):
            for index in entry[1]:
                self._note_reading(index)
            return self._bound(term, self._leaf(term, "Int"))
        match term.op:
            case "var" | "first" | "name" if self._has_code(term):
                made = integer(term.low)
                for value in term.candidates()[1:]:
                    made = gates.ite(self.codes.among(term, 1 << ZERO + value), integer(value), made, "Int")
                return made
            case "var" | "name" | "size" | "first":
                return self._bound(term, self._leaf(term, "Int"))
            case "ite":
                made = self._either(args[0], self.value(args[1]), self.value(args[2]), "Int")
                # Z3 can then bound a sum of such terms without trying each case.
                return self._bound(term, made) if 0 in (args[1].value, args[2].value) else made
            case "narrow":
                return self._either(args[0], self.value(args[1]), integer(term.low), "Int")
            case "within":
                return self.value(args[0])
        return gates.define(f"({_ARITHMETIC[term.op]} {self.value(args[0])} {self.value(args[1])})", "Int")
