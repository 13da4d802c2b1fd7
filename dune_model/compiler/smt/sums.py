"""Cancelling what a step takes from one count and gives to another, before Z3 has to try each place in turn."""

from dune_model.compiler.ir import BOOL, NUMBER
from dune_model.compiler.smt.terms import Term, Terms, is_small

#: The factor of each summand. A summand is a term that counts only where all of some conditions hold.
Sum = dict[tuple[frozenset[Term], Term], int]
_FEW, _SMALL = 12, 300
#: A chain of choices doubles its summands at each link, so one with more than this is left whole.
_MOST_CHANGED = 200


class Sums:
    def __init__(self, terms: Terms) -> None:
        self.t, self._one = terms, terms.const(1)
        self._sums: dict[Term, Sum] = {}
        self._conjuncts: dict[Term, frozenset[Term]] = {}
        self._cancelled: dict[Term, Term] = {}

    def cancelled(self, way: Term) -> Term:
        """The same condition. A comparison that it ends in is written anew, if only a few summands are left."""
        t = self.t
        if way.op == "not":
            return t.not_(self.cancelled(way.args[0]))
        if way.op == "and":
            return t.and_(*way.args[:-1], self.cancelled(way.args[-1]))
        if way.sort != BOOL or way.op not in ("eq", "le") or way.args[0].sort != NUMBER:
            return way
        if not any(_is_sum(side) for side in way.args):
            return way
        left = self._joined(_plus(self._sum(way.args[0]), self._sum(way.args[1]), -1))
        if len(left) > _FEW or not all(is_small(one, _SMALL) for whens, part in left for one in (part, *whens)):
            return way
        parts = [
            t.ite(t.and_(*sorted(whens, key=lambda when: when.order)), t.mul(part, t.const(factor)), t.const(0))
            for (whens, part), factor in left.items()
        ]
        return (t.eq if way.op == "eq" else t.le)(t.total(parts), t.const(0))

    def _joined(self, total: Sum) -> Sum:
        """What counts both where a condition holds and where it does not counts regardless."""
        for whens, part in list(total):
            for when in sorted(whens, key=lambda when: when.order):
                rest = whens - {when}
                other = (rest | {self.t.not_(when)}, part)
                if other in total and total.get((whens, part)) == total[other]:
                    del total[other]
                    _add(total, (rest, part), total.pop((whens, part)))
        return total

    def _sum(self, term: Term) -> Sum:
        found = self._sums.get(term)
        if found is None:
            found = self._sums[term] = self._summands(term)
        return found

    def _summands(self, term: Term) -> Sum:
        args = term.args
        if term.op == "name" and term not in self.t.kin and _is_sum(args[0]):
            return self._sum(args[0])
        if term.value is not None:
            return {(frozenset(), self._one): term.value} if term.value else {}
        if term.op in ("add", "sub"):
            return _plus(self._sum(args[0]), self._sum(args[1]), 1 if term.op == "add" else -1)
        if term.op == "ite":
            then, otherwise = self._sum(args[1]), self._sum(args[2])
            is_alike = not then or not otherwise or not then.keys().isdisjoint(otherwise)
            if is_alike and len(change := _plus(then, otherwise, -1)) <= _MOST_CHANGED:
                whens, total = self._parts(args[0]), dict(otherwise)
                for (inner, part), factor in change.items():
                    if not self._contradict(whens | inner):
                        _add(total, (whens | inner, part), factor)
                return total
        return {(frozenset(), term): 1}

    def _contradict(self, whens: frozenset[Term]) -> bool:
        return any(when.op == "not" and self._parts(when.args[0]) <= whens for when in whens)

    def _parts(self, when: Term) -> frozenset[Term]:
        if when not in self._conjuncts:
            parts = [self._parts(arg) for arg in when.args] if when.op == "and" else [frozenset([when])]
            self._conjuncts[when] = frozenset().union(*parts)
        return self._conjuncts[when]


def _is_sum(term: Term, depth: int = 6) -> bool:
    if term.op in ("ite", "name") and depth:
        return any(_is_sum(arg, depth - 1) for arg in term.args[-2:])
    return term.op in ("add", "sub")


def _add(total: Sum, summand: tuple[frozenset[Term], Term], factor: int) -> None:
    total[summand] = total.get(summand, 0) + factor
    if not total[summand]:
        del total[summand]


def _plus(a: Sum, b: Sum, times: int) -> Sum:
    total = dict(a)
    for summand, factor in b.items():
        _add(total, summand, factor * times)
    return total
