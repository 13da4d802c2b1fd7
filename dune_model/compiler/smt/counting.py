"""The size of a set, without adding up its bits.

Adding up 64 bits defeats the solver, so a size follows the way that its set was built. Where that ends in
an unknown set, the size is a term of its own with a few lemmas. The true size satisfies every one of them,
so a formula that cannot be satisfied with such terms cannot be satisfied at all.
"""

from dune_model.compiler.smt.terms import Term, Terms, members

_FEW = 12  # unknown bits that are simply added up


def _is_at_most_one(a: Term, depth: int = 3) -> bool:
    if depth and a.op in ("meet", "without"):
        return any(_is_at_most_one(side, depth - 1) for side in (a.args if a.op == "meet" else a.args[:1]))
    return a.op == "single"


class Counter:
    def __init__(self, terms: Terms, *, exact: bool) -> None:
        self.terms, self.exact = terms, exact
        self.sizes: dict[Term, Term] = {}

    def size(self, a: Term) -> Term:
        if a not in self.sizes:
            self.sizes[a] = self._size(a)
        return self.sizes[a]

    def add_up(self, a: Term) -> Term:
        t = self.terms
        parts = [t.one_if(t.bit(a, at)) for at in members(a.may & ~a.must)]
        return t.add(t.total(parts), t.const(a.must.bit_count()))

    def _size(self, a: Term) -> Term:
        t = self.terms
        if _is_at_most_one(a):
            return t.one_if(t.not_(t.is_(a, 0)))
        is_one_change = a.op in ("union", "without") and _is_at_most_one(a.args[1]) and not self.exact
        if (a.may & ~a.must).bit_count() <= _FEW and not is_one_change:
            return self.add_up(a)
        if a.op == "ite":
            return t.ite(a.args[0], self.size(a.args[1]), self.size(a.args[2]))
        if a.op in ("union", "without"):
            first, second = a.args
            rest = t.sub(self.size(first), self.size(t.meet(first, second)))
            return t.within(t.add(rest, self.size(second)) if a.op == "union" else rest, 0, a.may.bit_count())
        if self.exact:
            return self.add_up(a)
        for changed, other in (a.args, a.args[::-1]) if a.op == "meet" else ():
            if changed.op in ("union", "without") and changed.args[1].op == "single":
                before = t.meet(changed.args[0], other)
                return self.size(getattr(t, changed.op)(before, t.meet(changed.args[1], other)))
        size = t.size(a)
        lemmas = [t.eq(t.is_(size, 0), t.is_(a, 0))]
        for side in a.args if a.op == "meet" else ():
            lemmas += [t.le(size, self.size(side)), t.eq(t.eq(a, side), t.eq(size, self.size(side)))]
        t.know(size, t.and_(*lemmas))
        return size
