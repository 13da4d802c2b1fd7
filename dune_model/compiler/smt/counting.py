"""The size of a set, without adding up its bits.

Adding up 64 bits defeats the solver, so a size follows the way that its set was built. Where that ends in
an unknown set, the size is a variable with a few lemmas. The true size satisfies every one of them, so a
formula that cannot be satisfied with these variables cannot be satisfied at all.
"""

from dune_model.compiler.ir import NUMBER
from dune_model.compiler.smt.terms import Term, Terms, members

_FEW = 12  # unknown bits that are simply added up


class Counter:
    def __init__(self, terms: Terms, *, exact: bool) -> None:
        self.terms, self.exact = terms, exact
        self.sizes: dict[Term, Term] = {}
        #: Each variable that stands for a size, with its set.
        self.guesses: dict[Term, Term] = {}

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
        if a.op == "single" or (a.op == "meet" and any(side.op == "single" for side in a.args)):
            return t.one_if(t.not_(t.is_(a, 0)))
        is_one_change = a.op in ("union", "without") and a.args[1].op == "single" and not self.exact
        if (a.may & ~a.must).bit_count() <= _FEW and not is_one_change:
            return self.add_up(a)
        if a.op == "ite":
            return t.ite(a.args[0], self.size(a.args[1]), self.size(a.args[2]))
        if a.op in ("union", "without"):
            first, second = a.args
            rest = t.sub(self.size(first), self.size(t.meet(first, second)))
            return t.narrow(t.add(rest, self.size(second)) if a.op == "union" else rest, 0, a.may.bit_count())
        if self.exact:
            return self.add_up(a)
        guess = t.variable(f"size of #{a.id}", NUMBER, 0, a.may.bit_count())
        lemmas = [t.eq(t.is_(guess, 0), t.is_(a, 0))]
        for side in a.args:
            lemmas += [t.le(guess, self.size(side)), t.eq(t.eq(a, side), t.eq(guess, self.size(side)))]
        t.know(guess, t.and_(*lemmas))
        self.guesses[guess] = a
        return guess

    def true(self, guess: Term) -> Term:
        return self.terms.eq(guess, self.add_up(self.guesses[guess]))

    def true_if_small(self, guess: Term) -> Term:
        """That the set has at most two members, and the guess is right. Examples are found sooner this way."""
        t, a = self.terms, self.guesses[guess]
        one, other = (t.variable(f"member {at} of #{a.id}", NUMBER, -1, a.sort - 1) for at in range(2))
        size = t.add(t.one_if(t.le(t.const(0), one)), t.one_if(t.lt(one, other)))
        return t.and_(
            t.le(one, other), t.eq(a, t.union(t.single(one, a.sort), t.single(other, a.sort))), t.eq(guess, size)
        )

    def congruence(self, equality: Term) -> Term | None:
        """Equal sets have equal sizes, for an equality between two sets whose sizes are in use."""
        first, second = equality.args
        if first not in self.sizes or (second not in self.sizes and second.value is None) or self.exact:
            return None
        return self.terms.implies(equality, self.terms.eq(self.size(first), self.size(second)))
