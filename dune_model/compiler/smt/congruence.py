"""That two terms are equal, said so that Z3 can see it from their parts without looking at what they compute."""

from typing import cast

from dune_model.compiler.ir import BOOL, NUMBER
from dune_model.compiler.smt.script import is_hidden
from dune_model.compiler.smt.terms import Term, Terms, Unknown, is_small

#: An equation with more parts is given a name, and so is a condition.
_BRIEF_EQUATION, _BRIEF_CONDITION = 8, 24


class Congruence:
    def __init__(self, terms: Terms) -> None:
        self.t = terms
        self._same: dict[tuple[Term, Term], Term] = {}

    def same(self, a: Term, b: Term) -> Term:
        """It is true just where they are equal."""
        if a is b:
            return self.t.true
        if a.op == "not" and b.op == "not":
            a, b = a.args[0], b.args[0]
        found = self._same.get((a, b))
        if found is None:
            t, equal = self.t, self.t.eq(a, b)
            is_brief = is_hidden(equal) or (is_small(equal, _BRIEF_EQUATION) and not _is_quantity(equal))
            found = equal if is_brief else t.named(equal)
            if a.op == "name" and b.op == "name":
                found = self.same(a.args[0], b.args[0])
                found = t.or_(equal, found) if a.sort == BOOL else found
            elif equal.value is None and _is_same_function(a, b) and _is_one_to_one(a, b):
                found = self._by_parts(a, b)
            elif equal.value is None and _is_same_function(a, b):
                found = t.or_(found, self._by_parts(a, b))
            self._same[a, b] = found
        return found

    def _by_parts(self, a: Term, b: Term) -> Term:
        t, pairs = self.t, list(zip(a.args, b.args, strict=True))
        parts = [self.same(*pair) for pair in pairs]
        if a.op == "ite":
            condition = self._brief(a.args[0])
            return t.and_(parts[0], t.ite(condition, parts[1], parts[2]))
        if a.op == "and":  # What is false in both settles it.
            shared = [t.not_(self._brief(mine)) for mine, its in pairs if mine is its]
            return t.or_(*shared, t.and_(*parts))
        return t.and_(*parts)

    def _brief(self, condition: Term) -> Term:
        return (
            condition
            if is_small(condition, _BRIEF_CONDITION) and not _is_quantity(condition)
            else self.t.named(condition)
        )


def _is_quantity(term: Term) -> bool:
    """Z3 is slow on integers that differ, so it is spared them until their values matter."""
    if term.op == "var":
        return term.sort == NUMBER and not cast(Unknown, term.detail).is_symbol
    return term.op in ("size", "add", "sub") or (term.op != "name" and any(map(_is_quantity, term.args)))


def _is_one_to_one(a: Term, b: Term) -> bool:
    """Whether nothing but equal parts makes them equal."""
    if a.op == "ite":
        return a.args[0] is b.args[0]
    return a.op == "within" or (a.op in ("add", "sub") and (a.args[0] is b.args[0] or a.args[1] is b.args[1]))


def _is_same_function(a: Term, b: Term) -> bool:
    """Whether equal arguments make them equal."""
    if not a.args or (a.op, a.sort, a.detail, a.high) != (b.op, b.sort, b.detail, b.high):
        return False
    return [arg.sort for arg in a.args] == [arg.sort for arg in b.args]
