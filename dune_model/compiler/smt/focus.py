"""Looking at wide sets through one unknown member.

"No card is in two places" fails, if it fails, for some one card. So a proof may ask about a single unknown
card, and treat every test of a whole set as an unknown that only has to agree with that card. Whatever is
possible stays possible, so "impossible" can be trusted, and is reached many times sooner.
"""

from dune_model.compiler.ir import BOOL, NUMBER, Sort
from dune_model.compiler.smt.terms import Term, Terms, members


class Focus:
    def __init__(self, terms: Terms, sort: Sort) -> None:
        self.terms, self.sort = terms, sort
        self.member = terms.variable(f"focus {sort}", NUMBER, 0, sort - 1)
        self._inside: dict[tuple[Term, Term], Term] = {}

    def hides(self, term: Term) -> bool:
        """Whether a term tests a whole set, and so becomes an unknown."""
        return term.op in ("eq", "bit") and term.args[0].sort == self.sort

    def inside(self, a: Term, member: Term) -> Term:
        if (a, member) not in self._inside:
            self._inside[a, member] = self._contains(a, member)
        return self._inside[a, member]

    def _contains(self, a: Term, member: Term) -> Term:
        t = self.terms
        match a.op:
            case "const":
                return t.or_(*(t.is_(member, at) for at in members(a.may)))
            case "var":
                own = t.variable(f"#{member.id} in {a.detail}", BOOL)
                return (
                    own
                    if member is self.member
                    else t.ite(t.eq(member, self.member), self.inside(a, self.member), own)
                )
            case "single":
                return t.eq(a.args[0], member)
            case "ite":
                return t.ite(a.args[0], self.inside(a.args[1], member), self.inside(a.args[2], member))
        first, second = (self.inside(side, member) for side in a.args)
        return (
            t.or_(first, second)
            if a.op == "union"
            else t.and_(first, second if a.op == "meet" else t.not_(second))
        )

    def _agree(self, test: Term, member: Term) -> Term:
        return self.terms.eq(self.inside(test.args[0], member), self.inside(test.args[1], member))

    def lemma(self, test: Term) -> Term:
        """What a hidden test says about the member, and about the one that it names itself."""
        t, first = self.terms, test.args[0]
        if test.op == "bit":
            assert isinstance(test.detail, int)
            return t.eq(test, self.inside(first, t.const(test.detail)))
        lemmas = [t.implies(test, self._agree(test, self.member))]
        if test.args[1].value == 0 and first.op == "meet":
            for named in (side.args[0] for side in first.args if side.op == "single"):
                is_member = t.and_(t.le(t.const(0), named), t.lt(named, t.const(self.sort)))
                lemmas.append(t.implies(is_member, t.eq(test, self._agree(test, named))))
        return t.and_(*lemmas)

    def witnessed(self, way: Term) -> Term:
        """A conjunction that ends in "these sets differ", with the member as the place where they do."""
        t = self.terms
        if way.op == "and":
            return t.and_(*way.args[:-1], self.witnessed(way.args[-1]))
        if way.op == "not" and way.args[0].op == "eq" and self.hides(way.args[0]):
            return t.and_(way, t.not_(self._agree(way.args[0], self.member)))
        return way
