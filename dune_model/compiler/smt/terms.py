"""Formulas as a shared graph that folds constants as it is built.

Each number carries bounds that are true on every path, so it can be given just enough bits and never
wraps. Each set carries the members that it may have and must have.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple, Protocol
from zlib import crc32

from dune_model.compiler.ir import BOOL, NUMBER, Sort
from dune_model.compiler.smt.differences import Differences, is_unbounded

_SMALL = 511  # numbers from -1 to here also carry the exact values that they may take


class Unknown(NamedTuple):
    """What tells one variable from another."""

    name: str
    #: Which of two paired states it belongs to, or "" for both.
    world: str
    is_symbol: bool
    low: int
    high: int
    may: int


class Term:
    __slots__ = ("args", "detail", "high", "low", "may", "must", "op", "order", "sort", "value", "weight")
    args: tuple[Term, ...]
    detail: Hashable  # an Unknown, a Table, a constant, or a bit's place
    high: int
    low: int
    may: int  # for a number, bit v + 1 is set if it may be v; -1 says nothing
    must: int
    op: str
    order: int  # by its content, and the same in paired states: so formulas do not depend on what was built before
    sort: Sort
    value: int | None
    weight: int  # at least the number of its different parts, with a name as one

    def can_be(self, number: int) -> bool:
        return self.low <= number <= self.high and (self.may < 0 or bool(self.may >> number + 1 & 1))

    def candidates(self) -> list[int]:
        return [number for number in range(self.low, self.high + 1) if self.can_be(number)]


class Table(Hashable, Protocol):
    """An array of unknown numbers."""

    @property
    def name(self) -> str: ...

    def spelled_out(self, indexes: tuple[Term, ...]) -> Term: ...


def members(bits: int) -> list[int]:
    return [at for at in range(bits.bit_length()) if bits >> at & 1]


def reachable(roots: Iterable[Term]) -> list[Term]:
    found = dict.fromkeys(roots)
    pending = list(found)
    while pending:
        fresh = [arg for arg in pending.pop().args if arg not in found]
        found.update(dict.fromkeys(fresh))
        pending += fresh
    return list(found)


def conjuncts(term: Term) -> list[Term]:
    found, pending = dict[Term, None](), [term]
    while pending:
        if (part := pending.pop()) not in found:
            found[part] = None
            pending += reversed(part.args) if part.op == "and" else ()
    return [part for part in found if part.op != "and"]


def is_small(root: Term, most: int) -> bool:
    """Whether it has at most so many different parts, with a name as one."""
    if root.weight <= most:
        return True
    seen, pending = {root}, [root]
    while pending and len(seen) <= most:
        for arg in pending.pop().args:
            if arg not in seen:
                seen.add(arg)
                if arg.op != "name":
                    pending.append(arg)
    root.weight = root.weight if pending else len(seen)
    return not pending


def _is_part(a: Term, b: Term, depth: int) -> bool:
    """Whether `b` is plainly a union with `a` in it."""
    return a is b or (b.op == "union" and depth > 0 and any(_is_part(a, side, depth - 1) for side in b.args))


class Terms:
    def __init__(self) -> None:
        self._made: dict[Hashable, Term] = {}
        self._seeds: dict[Hashable, int] = {}
        self._constants: dict[tuple[int, Sort], Term] = {}
        #: Facts that hold of a term, and are asserted wherever it is used.
        self.axioms: dict[Term, Term] = {}
        #: The terms that are read from a table, with their indexes.
        self.entries: dict[Term, tuple[Table, tuple[Term, ...]]] = {}
        #: For the unknown total of a bag, the keys that it holds.
        self.keys_of: dict[Term, Term] = {}
        #: For the names of summaries, which part of which summary they are.
        self.kin: dict[Term, tuple[Hashable, int]] = {}
        #: The names of loops over the counts in a bag.
        self.tallies: set[Term] = set()
        #: Arrays and stacks that have been changed, by the change.
        self.layers: dict[Hashable, object] = {}
        self._differences = Differences(self)
        self.false, self.true = self.const(0, BOOL), self.const(1, BOOL)

    def count(self) -> int:
        return len(self._made)

    def _make(
        self,
        op: str,
        args: tuple[Term, ...],
        sort: Sort,
        low: int = 0,
        high: int = 1,
        may: int = -1,
        must: int = 0,
        detail: Hashable = None,
    ) -> Term:
        if op != "const" and (low == high if sort <= 0 else may == must):
            return self.const(low if sort <= 0 else may, sort)
        key = (op, args, sort, detail)
        term = self._made.get(key)
        if term is None:
            if sort == NUMBER and may < 0 and low >= -1 and high <= _SMALL:
                may = (1 << high + 2) - (1 << low + 1)
            term = self._made[key] = Term()
            term.op, term.args, term.sort, term.detail = op, args, sort, detail
            if (seed := self._seeds.get((op, detail))) is None:
                seed = self._seeds[op, detail] = crc32(f"{op} {getattr(detail, 'name', detail)}".encode())
            term.order = hash((seed, sort, *[arg.order for arg in args]))
            term.low, term.high, term.may, term.must, term.value = low, high, may, must, None
            term.weight = 1 if op == "name" else min(1 + sum([arg.weight for arg in args]), 10**9)
        return term

    def const(self, value: int, sort: Sort = NUMBER) -> Term:
        term = self._constants.get((value, sort))
        if term is None:
            bits = value if sort > 0 else -1
            term = self._constants[value, sort] = self._make("const", (), sort, value, value, bits, bits, value)
            term.value = value
        return term

    def variable(
        self, name: str, sort: Sort, low: int = 0, high: int = 1, *, world: str = "", is_symbol: bool = False
    ) -> Term:
        """The same name gives the same variable. Z3 is told its bounds."""
        may = (1 << sort) - 1 if sort > 0 else -1
        return self._make("var", (), sort, low, high, may, 0, Unknown(name, world, is_symbol, low, high, may))

    def one_of(self, name: str, values: Iterable[int]) -> Term:
        """A symbol with just these values, which are not negative."""
        low, high = min(values := list(values)), max(values)
        may = sum(2 << value for value in values) if high <= _SMALL else -1
        return self._make("var", (), NUMBER, low, high, may, 0, Unknown(name, "", True, low, high, may))

    def select(self, table: Table, indexes: tuple[Term, ...], low: int, high: int) -> Term:
        term = self._make("select", indexes, NUMBER, low, high, detail=table)
        if term.value is None:
            self.entries[term] = (table, indexes)
        return term

    def named(self, term: Term) -> Term:
        """The same value. A proof looks inside it only if it has to."""
        if not term.args or term.op == "name":
            return term
        if term.op == "not":
            return self.not_(self.named(term.args[0]))
        return self._make("name", (term,), term.sort, term.low, term.high, term.may, term.must)

    def meant(self, term: Term) -> Term:
        """What a name stands for. Any other term is itself."""
        if term.op == "not":
            return self.not_(self.meant(term.args[0]))
        return term.args[0] if term.op == "name" else term

    def size(self, a: Term) -> Term:
        """As a term of its own. `Counter` says when to use one."""
        return self._make("size", (a,), NUMBER, a.must.bit_count(), a.may.bit_count())

    def know(self, term: Term, fact: Term) -> None:
        """The fact must follow from the term alone, and be true whatever real state the variables stand for."""
        if term.value is None and fact is not self.true:
            self.axioms[term] = fact

    def not_(self, a: Term) -> Term:
        if a.value is not None:
            return self.false if a.value else self.true
        return a.args[0] if a.op == "not" else self._make("not", (a,), BOOL)

    def and_(self, *parts: Term) -> Term:
        kept: dict[Term, None] = {}
        for part in parts:
            if part.value is None:
                kept[part] = None
            elif not part.value:
                return part
        if len(kept) < 2:
            return next(iter(kept), self.true)
        for part in kept if len(kept) < 5 else ():
            # The negation of another part, or of one of that part's own parts.
            if part.op == "not" and any(
                part.args[0] is other or (other.op == "and" and part.args[0] in other.args) for other in kept
            ):
                return self.false
        return self._make("and", tuple(kept), BOOL)

    def or_(self, *parts: Term) -> Term:
        return self.not_(self.and_(*map(self.not_, parts)))

    def implies(self, a: Term, b: Term) -> Term:
        return self.or_(self.not_(a), b)

    def ite(self, condition: Term, a: Term, b: Term) -> Term:
        if condition.value is not None or a is b:
            return b if condition.value == 0 else a
        if condition.op == "not":
            condition, a, b = condition.args[0], b, a
        if a.op == "ite" and a.args[0] is condition:
            a = a.args[1]
        if b.op == "ite" and b.args[0] is condition:
            b = b.args[2]
        if a is b:
            return a
        if a.sort == BOOL and a.value is not None:
            return self.or_(condition, b) if a.value else self.and_(self.not_(condition), b)
        if a.sort == BOOL and b.value is not None:
            return self.implies(condition, a) if b.value else self.and_(condition, a)
        # As a sum of changes, of which Z3 can bound each by itself.
        for changed, kept, when in ((a, b, condition), (b, a, None)):
            if changed.op in ("add", "sub") and changed.args[0] is kept:
                change = self.ite(when or self.not_(condition), changed.args[1], self.const(0))
                return self.add(kept, change) if changed.op == "add" else self.sub(kept, change)
        low, high, may = min(a.low, b.low), max(a.high, b.high), a.may | b.may
        if condition.op == "le" and condition.args == (a, b):  # The lesser of the two.
            high, may = min(a.high, b.high), -1
        elif condition.op == "le" and condition.args == (b, a):
            low, may = max(a.low, b.low), -1
        return self._make("ite", (condition, a, b), a.sort, low, high, may, a.must & b.must)

    def one_if(self, condition: Term) -> Term:
        return self.ite(condition, self.const(1), self.const(0))

    def choose(self, cases: Iterable[tuple[Term, Term]]) -> Term:
        """The value whose condition holds. At most one does, and if none does the value is of no account."""
        by_value: dict[Term, list[Term]] = {}
        for condition, value in cases:
            by_value.setdefault(value, []).append(condition)
        found, *others = sorted(by_value, key=lambda value: -len(by_value[value]))
        for value in others:
            found = self.ite(self.or_(*by_value[value]), value, found)
        return found

    def eq(self, a: Term, b: Term) -> Term:
        if a is b:
            return self.true
        if b.value is None and (a.value is not None or a.order > b.order):
            a, b = b, a
        if a.sort == BOOL:
            return self._make("eq", (a, b), BOOL) if b.value is None else a if b.value else self.not_(a)
        if a.sort > 0:
            if a.must & ~b.may or b.must & ~a.may:
                return self.false
        elif a.high < b.low or b.high < a.low or not a.may & b.may:
            return self.false
        elif a.op == "ite" and b.value is not None:
            condition, first, second = a.args
            if (
                first.value is not None
                or second.value is not None
                or not (first.can_be(b.value) and second.can_be(b.value))
            ):
                key = ("eq", a, b)
                if key not in self._made:
                    self._made[key] = self.ite(condition, self.eq(first, b), self.eq(second, b))
                return self._made[key]
        return self._make("eq", (a, b), BOOL)

    def is_(self, a: Term, value: int) -> Term:
        return self.eq(a, self.const(value, a.sort))

    def le(self, a: Term, b: Term) -> Term:
        if is_unbounded(a) and is_unbounded(b):
            a, b = self._differences.sides(a, b)
        if a is b or a.high <= b.low:
            return self.true
        return self.false if a.low > b.high else self._make("le", (a, b), BOOL)

    def lt(self, a: Term, b: Term) -> Term:
        return self.not_(self.le(b, a))

    def add(self, a: Term, b: Term) -> Term:
        if a.value == 0 or b.value == 0:
            return b if a.value == 0 else a
        return self._make("add", (a, b), NUMBER, a.low + b.low, a.high + b.high)

    def total(self, parts: list[Term]) -> Term:
        """Added in pairs, which keeps the numbers narrow."""
        while len(parts) > 1:
            parts = [self.add(*pair) for pair in zip(parts[::2], parts[1::2], strict=False)] + parts[len(parts) & ~1 :]
        return parts[0] if parts else self.const(0)

    def sub(self, a: Term, b: Term) -> Term:
        if a is b or b.value == 0:
            return self.const(0) if a is b else a
        if a.op in ("add", "sub") and a.args[0] is b:
            return a.args[1] if a.op == "add" else self.sub(self.const(0), a.args[1])
        low = a.low - b.high
        if b.op == "ite" and b.args[0].op == "le" and b.args[0].args == b.args[1:] and a in b.args[1:]:
            low = max(low, 0)  # It takes the lesser of this and another.
        return self._make("sub", (a, b), NUMBER, low, a.high - b.low)

    def mul(self, a: Term, b: Term) -> Term:
        if b.value == 1:
            return a
        corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        return self._make("mul", (a, b), NUMBER, min(corners), max(corners))

    def div(self, a: Term, b: Term) -> Term:
        """Rounding down, by a positive constant. The solver only ever divides numbers that are not negative."""
        lift = max(0, -(a.low // b.low))
        a = self.add(a, self.const(lift * b.low))
        return self.sub(self._make("div", (a, b), NUMBER, a.low // b.low, a.high // b.low), self.const(lift))

    def mod(self, a: Term, b: Term) -> Term:
        if a.low // b.low == a.high // b.low:
            return self.sub(a, self.const(a.low // b.low * b.low))
        if a.high // b.low - a.low // b.low < 4:  # As in seat order. Comparing is much easier than dividing.
            found = self.sub(a, self.const(a.low // b.low * b.low))
            for start in range((a.low // b.low + 1) * b.low, a.high + 1, b.low):
                found = self.ite(self.le(self.const(start), a), self.sub(a, self.const(start)), found)
            return self.within(found, 0, b.low - 1)
        return self._make("mod", (self.add(a, self.const(max(0, -(a.low // b.low)) * b.low)), b), NUMBER, 0, b.low - 1)

    def within(self, a: Term, low: int, high: int) -> Term:
        """`a`, which is known to lie within these bounds."""
        low, high = max(low, a.low), min(high, a.high)
        return (
            a if (low, high) == (a.low, a.high) else self._make("within", (a,), NUMBER, low, high, detail=(low, high))
        )

    def narrow(self, a: Term, low: int, high: int) -> Term:
        """`a` where it is within the bounds. Elsewhere a check has failed, and it is the lowest bound."""
        if a.sort != NUMBER or (low <= a.low and a.high <= high):
            return a
        low, high = (max(low, a.low), min(high, a.high)) if a.low <= high and low <= a.high else (low, low)
        may = a.may & (1 << high + 2) - (1 << low + 1) | 1 << low + 1 if a.may >= 0 and low < high else -1
        fits = self.and_(self.le(self.const(low), a), self.le(a, self.const(high)))
        return self._make("narrow", (fits, a), NUMBER, low, high, may, detail=(low, high))

    def lookup(self, table: list[Term], index: Term) -> Term:
        if index.op == "add" and index.args[1].low >= 0:  # By row and column, so that no arithmetic is left.
            start, column = index.args
            if start.value is not None and 0 <= start.value < len(table):
                return self.lookup(table[start.value :], column)
            if start.op == "mul" and (width := start.args[1].value or 0) > column.high:
                rows = [self.lookup(table[at : at + width], column) for at in range(0, len(table), width)]
                return self.lookup(rows, start.args[0])
        places = [at for at in range(len(table)) if index.can_be(at)]
        if len({table[at] for at in places}) < 2:
            return table[places[0] if places else 0]
        return self.choose((self.is_(index, at), table[at]) for at in places)

    def union(self, a: Term, b: Term) -> Term:
        if not b.may & ~a.must or _is_part(b, a, 1):
            return a
        if not a.may & ~b.must or _is_part(a, b, 1):
            return b
        return self._make("union", (a, b), a.sort, may=a.may | b.may, must=a.must | b.must)

    def meet(self, a: Term, b: Term) -> Term:
        if a is b or not a.may & ~b.must:
            return a
        if not b.may & ~a.must:
            return b
        pair = (a, b) if a.order < b.order else (b, a)
        return self._make("meet", pair, a.sort, may=a.may & b.may, must=a.must & b.must)

    def without(self, a: Term, b: Term) -> Term:
        if not a.may & b.may:
            return a
        if _is_part(a, b, 6):
            return self.const(0, a.sort)
        if gained := self._change(a, b, "union"):
            return self.without(gained, b)
        if lost := self._change(b, a, "without"):
            return self.meet(a, lost)
        return self._make("without", (a, b), a.sort, may=a.may & ~b.must, must=a.must & ~b.may)

    def _change(self, new: Term, old: Term, op: str, depth: int = 6) -> Term | None:
        """If `new` is made from `old`, the members whose last change was by `op`: those added, or those taken out."""
        if new is old:
            return self.const(0, old.sort)
        if depth and new.op == "ite":
            then = self._change(new.args[1], old, op, depth - 1)
            otherwise = then and self._change(new.args[2], old, op, depth - 1)
            return then and otherwise and self.ite(new.args[0], then, otherwise)
        if depth and new.op in ("union", "without") and (so_far := self._change(new.args[0], old, op, depth - 1)):
            return (self.union if new.op == op else self.without)(so_far, new.args[1])
        return None

    def single(self, member: Term, sort: Sort) -> Term:
        """The empty set, for a number that names no member."""
        may = sum(1 << at for at in range(sort) if member.can_be(at))
        return self._make("single", (member,), sort, may=may, must=0 if member.value is None else may)

    def bit(self, a: Term, at: int) -> Term:
        if at < 0 or not a.may >> at & 1:
            return self.false
        if a.must >> at & 1:
            return self.true
        return self.is_(a.args[0], at) if a.op == "single" else self._make("bit", (a,), BOOL, detail=at)

    def has(self, a: Term, member: Term) -> Term:
        if member.value is not None:
            return self.bit(a, member.value)
        if member.low >= 0 and member.high < a.sort and not self.single(member, a.sort).may & ~a.must:
            return self.true
        return self.not_(self.is_(self.meet(a, self.single(member, a.sort)), 0))

    def first(self, a: Term) -> Term:
        *earlier, last = members(a.may) or [0]
        if len(earlier) > 16:
            found = self._make("first", (a,), NUMBER, earlier[0], last, a.may << 1 if last <= _SMALL else -1)
            self.know(found, self.or_(self.is_(a, 0), self.has(a, found)))  # The solver would take long to see it.
            return found
        found = self.const(last)
        for at in reversed(earlier):
            found = self.ite(self.bit(a, at), self.const(at), found)
        return found
