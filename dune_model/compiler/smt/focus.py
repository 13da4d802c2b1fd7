"""Looking at wide sets through a few members.

"No card is in two places" fails, if it fails, for some one card. So a proof may ask about a single unknown
card, and the few that the step moves, and treat every test of a whole set as an unknown that only has to
agree with those. Whatever is possible stays possible, so "impossible" can be trusted, and comes far sooner.
"""

from collections.abc import Iterable

from dune_model.compiler.ir import BOOL, NUMBER, Sort
from dune_model.compiler.smt.terms import Term, Terms, members, reachable


class Focus:
    def __init__(self, terms: Terms, sort: Sort, about: Iterable[Term] = ()) -> None:
        """`about` holds the terms whose members matter, such as what a step wrote."""
        self.terms, self.sort = terms, sort
        self.member = terms.variable(f"focus {sort}", NUMBER, 0, sort - 1)
        self._inside: dict[tuple[Term, Term], Term] = {}
        #: Overlaps that may be empty, each with a member that is in it if any is.
        self._witnesses: dict[Term, Term] = {}
        named = [self.member]
        for term in (term for term in reachable(about) if term.sort == sort):
            if term.op == "single":
                named.append(terms.narrow(term.args[0], 0, sort - 1))
            elif term.value is not None and term.value.bit_count() == 1:
                named.append(terms.first(term))
            elif term.op in ("union", "without") and all(_is_plural(side) for side in term.args):
                named.append(terms.variable(f"in overlap #{term.id}", NUMBER, 0, sort - 1))
                self._witnesses.setdefault(terms.is_(terms.meet(*term.args), 0), named[-1])
        self.members = list(dict.fromkeys(named))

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
                found = t.variable(f"#{member.id} in {a.detail}", BOOL)
                for earlier in self.members[: self.members.index(member) if member in self.members else None]:
                    found = t.ite(t.eq(member, earlier), self.inside(a, earlier), found)
                return found
            case "single":
                return t.eq(a.args[0], member)
            case "ite":
                return t.ite(a.args[0], self.inside(a.args[1], member), self.inside(a.args[2], member))
        first, second = (self.inside(side, member) for side in a.args)
        if a.op == "union":
            return t.or_(first, second)
        return t.and_(first, second if a.op == "meet" else t.not_(second))

    def _agree(self, test: Term, member: Term) -> Term:
        return self.terms.eq(self.inside(test.args[0], member), self.inside(test.args[1], member))

    def lemma(self, test: Term) -> Term:
        """What a hidden test says about the members, and about the one that it names itself."""
        t, first = self.terms, test.args[0]
        if test.op == "bit":
            assert isinstance(test.detail, int)
            return t.eq(test, self.inside(first, t.const(test.detail)))
        lemmas = [t.implies(test, self._agree(test, member)) for member in self.members]
        deciding = [self._witnesses[test]] if test in self._witnesses else []
        if test.args[1].value == 0 and first.op == "meet":
            for side in (side for side in first.args if not _is_plural(side)):
                deciding.append(t.narrow(side.args[0], 0, self.sort - 1) if side.op == "single" else t.first(side))
        return t.and_(*lemmas, *(t.eq(test, self._agree(test, member)) for member in deciding))

    def witnessed(self, way: Term) -> Term:
        """A conjunction that ends in "these sets differ", with the member as the place where they do."""
        t = self.terms
        if way.op == "and":
            return t.and_(*way.args[:-1], self.witnessed(way.args[-1]))
        if way.op == "not" and way.args[0].op == "eq" and self.hides(way.args[0]):
            return t.and_(way, t.not_(self._agree(way.args[0], self.member)))
        return way


def _is_plural(a: Term) -> bool:
    return a.op != "single" and not (a.value is not None and a.value.bit_count() <= 1)
