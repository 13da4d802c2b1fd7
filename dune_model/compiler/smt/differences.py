"""Comparing two counts over a stack. What the unseen frames add is in both, and drops out."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dune_model.compiler.smt.terms import Term, Terms

#: The factor of each summand. The term 1 stands for the constants.
Parts = dict["Term", int]


def is_unbounded(term: Term) -> bool:
    """Only a summary's plain int is this wide."""
    return term.high >= 2**62


class Differences:
    def __init__(self, terms: Terms) -> None:
        self.t = terms
        self._parts: dict[Term, Parts] = {}

    def sides(self, a: Term, b: Term) -> tuple[Term, Term]:
        """Two numbers with the same difference, and no summand in common."""
        parts = _plus(self._split(a), self._split(b), -1)
        more, less = ({term: sign * factor for term, factor in parts.items() if sign * factor > 0} for sign in (1, -1))
        return self._total(more), self._total(less)

    def _split(self, term: Term) -> Parts:
        if term not in self._parts:
            self._parts[term] = self._summands(term)
        return self._parts[term]

    def _summands(self, term: Term) -> Parts:
        t = self.t
        if term.value is not None:
            return {t.const(1): term.value} if term.value else {}
        if term.op in ("add", "sub"):
            return _plus(self._split(term.args[0]), self._split(term.args[1]), 1 if term.op == "add" else -1)
        if term.op == "ite" and is_unbounded(term):
            branches = [self._split(branch) for branch in term.args[1:]]
            shared = {part: factor for part, factor in branches[0].items() if branches[1].get(part) == factor}
            if any(map(is_unbounded, shared)):
                rest = t.ite(term.args[0], *(self._total(_plus(branch, shared, -1)) for branch in branches))
                return _plus(shared, self._split(rest), 1)
        return {term: 1}

    def _total(self, parts: Parts) -> Term:
        t = self.t
        return t.total([t.mul(term, t.const(parts[term])) for term in sorted(parts, key=lambda term: term.order)])


def _plus(a: Parts, b: Parts, times: int) -> Parts:
    total = dict(a)
    for term, factor in b.items():
        total[term] = total.get(term, 0) + factor * times
    return {term: factor for term, factor in total.items() if factor}
