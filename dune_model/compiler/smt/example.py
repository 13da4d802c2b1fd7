"""The state that a solver's answer suggests, and the value of any term in it. No proof rests on this file."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import cast

from dune_model.compiler.ir import NUMBER
from dune_model.compiler.smt.arrays import Unknowns
from dune_model.compiler.smt.stacks import KIND
from dune_model.compiler.smt.terms import Term, Terms, Unknown


class Reach:
    """What each term depends on, as a mask. A variable shares its bit with its twin in the paired state."""

    def __init__(self, terms: Terms) -> None:
        self.t = terms
        self.masks: dict[Term, int] = {}
        self._bits: dict[Hashable, int] = {}
        #: The names of summaries, and all but the variables that so many premises have that sharing one says little.
        self.summaries, self.rare = 0, -1
        #: All that is no variable, but is worked out from some.
        self.names = 0
        #: The kinds of the unknown frames.
        self.kinds = 0
        self._parts: dict[Hashable, int] = {}
        self._surfaces: dict[Term, tuple[int, int]] = {}
        #: Where every variable has its plain value.
        self.plain = Example(self, None)

    def bit(self, leaf: Term) -> int:
        entry = self.t.entries.get(leaf)
        key = (
            entry[0].name
            if entry
            else cast(Unknown, leaf.detail).name
            if leaf.op == "var"
            else self.t.kin.get(leaf, leaf)
        )
        if key not in self._bits:
            self._bits[key] = 1 << len(self._bits)
            self.names |= self._bits[key] if leaf.op != "var" and not entry else 0
            self.kinds |= self._bits[key] if str(key if leaf.op == "var" else "").startswith(KIND) else 0
            if kin := self.t.kin.get(leaf):
                self.summaries |= self._bits[key]
                self._parts[kin[0]] = self._parts.get(kin[0], 0) | self._bits[key]
        return self._bits[key]

    def is_about_control(self, term: Term) -> bool:
        """Whether it has no name in it, but for those of summaries."""
        return not self.surface(term)[0] & self.names & ~self.summaries

    def with_kin(self, mask: int) -> int:
        """With the other parts of each summary in it."""
        for parts in self._parts.values() if mask & self.summaries else ():
            mask |= parts if mask & parts else 0
        return mask

    def mask(self, term: Term) -> int:
        mask = self.masks.get(term)
        if mask is None:
            mask = self.bit(term) if term.op in ("var", "select", "name", "size", "first") else 0
            for arg in term.args:
                mask |= self.mask(arg)
            if entry := self.t.entries.get(term):
                mask |= self.mask(cast(Unknowns, entry[0]).bag(entry[1])[0])
            elif held := self.t.keys_of.get(term):
                mask |= self.mask(held)
            self.masks[term] = mask
        return mask

    def surface(self, root: Term) -> tuple[int, int]:
        """The mask and the number of the parts that telling it writes out."""
        if root not in self._surfaces:
            mask, seen, pending = 0, {root}, [root]
            while pending:
                term = pending.pop()
                if term.op in ("var", "select", "name"):
                    mask |= self.bit(term)
                for arg in term.args if term.op != "name" else ():
                    if arg not in seen:
                        seen.add(arg)
                        pending.append(arg)
            self._surfaces[root] = mask, len(seen)
        return self._surfaces[root]


class Example:
    """A variable that the solver has not met is like its twin, or else as plain as it can be."""

    def __init__(self, reach: Reach, plain: "Example | None") -> None:
        self.reach, self._plain, self._entries = reach, plain, reach.t.entries
        #: The solver's values to begin with, and then all that has been worked out.
        self.values: dict[Term, int] = {}
        #: For an unknown set, the members that the solver has decided, and those of them that are in.
        self.sets: dict[Term, tuple[int, int]] = {}
        self.tables: dict[Hashable, int] = {}
        #: The solver's values by a variable's name, whichever state it belongs to.
        self.twins: dict[str, int] = {}
        #: The variables that may not have their plain values.
        self.changed = 0

    def value(self, term: Term) -> int:
        found = self.values.get(term)
        if found is None:
            if term.value is not None:
                return term.value
            mask = self.reach.masks.get(term)
            if self._plain and mask is not None and not mask & self.changed:
                return self._plain.value(term)
            found = self.values[term] = _VALUES[term.op](self, term)
        return found

    def decisive(self, roots: Iterable[Term], stops_at: Callable[[Term], bool] | None = None) -> Iterator[Term]:
        """The parts that these terms have their values by."""
        seen, pending, value = set[Term](), list(roots), self.value
        while pending:
            term = pending.pop()
            if term in seen or term.value is not None:
                continue
            seen.add(term)
            yield term
            if term.op == "and" and not value(term):
                pending.append(next(arg for arg in term.args if not value(arg)))
            elif term.op == "ite":
                pending += [term.args[0], term.args[1] if value(term.args[0]) else term.args[2]]
            elif term.op != "name" or not (stops_at and stops_at(term)):
                pending += term.args

    def true_value(self, term: Term) -> int:
        """What a leaf would be by its arguments, whatever the solver made of it."""
        return self.value(term.args[0]) if term.op == "name" else _VALUES[term.op](self, term)

    def literally(self) -> "Example":
        """The same variables, with all else worked out from them."""
        its = Example(self.reach, self._plain)
        its.values = {term: value for term, value in self.values.items() if term.op == "var"}
        its.sets = {term: value for term, value in self.sets.items() if term.op == "var"}
        its.tables, its.twins, its.changed = self.tables, self.twins, self.changed
        return its

    def _variable(self, term: Term) -> int:
        if term in self._entries:
            return self._entry(term)
        if held := self.reach.t.keys_of.get(term):
            return min(self.value(held).bit_count(), term.high)
        twin = self.twins.get(cast(Unknown, term.detail).name)
        if term.sort > 0:
            return self._overlaid(term, twin or 0)
        return twin if twin is not None else max(term.low, min(term.high, -1 if term.sort == NUMBER else 0))

    def _overlaid(self, term: Term, bits: int) -> int:
        decided, inside = self.sets.get(term, (0, 0))
        return bits & ~decided | inside

    def _name(self, term: Term) -> int:
        return self._overlaid(term, self.value(term.args[0]))

    def _entry(self, term: Term) -> int:
        table, indexes = self._entries[term]
        place = tuple([self.value(index) for index in indexes])
        found = self.tables.get((table, place))
        if found is None:
            found = place[-1] >= 0 and self.value(cast(Unknowns, table).bag(indexes)[0]) >> place[-1] & 1
        return int(found)

    def _and(self, term: Term) -> int:
        for arg in term.args:
            if not self.value(arg):
                return 0
        return 1

    def _single(self, term: Term) -> int:
        member = self.value(term.args[0])
        return 1 << member if 0 <= member < term.sort else 0

    def _first(self, term: Term) -> int:
        bits = self.value(term.args[0])
        return (bits & -bits).bit_length() - 1 if bits else term.high


_VALUES: dict[str, Callable[[Example, Term], int]] = {
    "var": Example._variable,
    "name": Example._name,
    "select": Example._entry,
    "and": Example._and,
    "single": Example._single,
    "first": Example._first,
    "not": lambda e, a: 1 - e.value(a.args[0]),
    "ite": lambda e, a: e.value(a.args[1] if e.value(a.args[0]) else a.args[2]),
    "narrow": lambda e, a: e.value(a.args[1]) if e.value(a.args[0]) else a.low,
    "within": lambda e, a: e.value(a.args[0]),
    "eq": lambda e, a: int(e.value(a.args[0]) == e.value(a.args[1])),
    "le": lambda e, a: int(e.value(a.args[0]) <= e.value(a.args[1])),
    "add": lambda e, a: e.value(a.args[0]) + e.value(a.args[1]),
    "sub": lambda e, a: e.value(a.args[0]) - e.value(a.args[1]),
    "mul": lambda e, a: e.value(a.args[0]) * e.value(a.args[1]),
    "div": lambda e, a: e.value(a.args[0]) // e.value(a.args[1]),
    "mod": lambda e, a: e.value(a.args[0]) % e.value(a.args[1]),
    "union": lambda e, a: e.value(a.args[0]) | e.value(a.args[1]),
    "meet": lambda e, a: e.value(a.args[0]) & e.value(a.args[1]),
    "without": lambda e, a: e.value(a.args[0]) & ~e.value(a.args[1]),
    "bit": lambda e, a: e.value(a.args[0]) >> cast(int, a.detail) & 1,
    "size": lambda e, a: e.value(a.args[0]).bit_count(),
}
