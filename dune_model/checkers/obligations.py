"""Settling one obligation with as few premises as it needs. Leaving one out can only add possibilities."""

from collections.abc import Iterable, Iterator
from itertools import islice

import attrs

from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.focus import Focus
from dune_model.compiler.smt.question import Question, TooLarge
from dune_model.compiler.smt.solver import Answer
from dune_model.compiler.smt.sums import Sums
from dune_model.compiler.smt.terms import Term
from dune_model.spec.survey import Budget

#: Premises, by the name of the invariant that states them. The others are under GIVEN.
Premises = dict[str, list[Term]]
GIVEN = ""
#: A condition on a step's path is told at once if it has at most so many terms, and is among the first so many.
_SMALL, _EARLY = 500, 100
#: The most terms in a part that is compared whole, and the operations that depend on their arguments alone.
_PART = 120
_PLAIN = ("not", "and", "ite", "eq", "le", "add", "sub", "mul", "div", "mod", "narrow", "within", "select", "bit", "union", "meet", "without", "single")
#: The most variables that a premise may bring into a question, in the first round and in later ones.
_NEAREST, _NEAR, _FAR = 2, 6, 40


@attrs.frozen
class Finding:
    answer: Answer
    #: The invariants that "impossible" rests on.
    uses: frozenset[str] = frozenset()
    #: A way that seems possible.
    way: Term | None = None


class Asker:
    def __init__(self, counter: Counter, widest: int, effort: int, budget: Budget) -> None:
        self.counter, self.t, self.effort, self.budget = counter, counter.terms, effort, budget
        self._focus, self._sums = Focus(self.t, widest), Sums(self.t)
        self._masks: dict[Term, int] = {}
        self._bits: dict[object, int] = {}
        self._small: dict[tuple[Term, int], bool] = {}

    def ask(self, own: str, ways: list[Term], path: list[Term], premises: Premises) -> Finding:
        """Whether one of the ways is possible. `path` is what the step needs, and `own` names the property."""
        t = self.t
        if all(way is t.false for way in ways) or t.false in path:
            return Finding(Answer.IMPOSSIBLE)
        names = sorted(premises, key=lambda name: name in (own, GIVEN))
        stated = {fact: name for name in names for fact in premises[name]} | dict.fromkeys(path, GIVEN)
        uses = {stated[t.not_(way)] for way in ways if t.not_(way) in stated}
        left = {self._sums.cancelled(way): way for way in ways if t.not_(way) not in stated}
        left.pop(t.false, None)
        if not left:
            return Finding(Answer.IMPOSSIBLE, frozenset(uses - {GIVEN}))
        if self.budget.seconds_left <= 0:
            return Finding(Answer.UNKNOWN)
        try:
            found = self._settle(own, left, path, premises)
        except TooLarge:
            return Finding(Answer.UNKNOWN)
        return attrs.evolve(found, uses=(found.uses | uses) - {GIVEN})

    def compare(self, own: str, ways: list[Term], path: list[Term], premises: Premises) -> Finding:
        """The same, for ways in which two worlds can differ. Large terms differ only if their small parts do."""
        known = {fact for facts in premises.values() for fact in facts}
        large = [way for way in dict.fromkeys(ways) if self.t.not_(way) not in known and not self._is_small(way)]
        found = self.ask(own, [way for way in ways if way not in large], path, premises)
        for way in large:
            if found.answer is not Answer.IMPOSSIBLE:
                break
            parts = self._in_parts(way)
            also = self.ask(own, parts, path, premises)
            if also.answer is not Answer.IMPOSSIBLE and parts != [way]:
                also = self.ask(own, [way], path, premises)
            found = attrs.evolve(also, uses=found.uses | also.uses)
        return found

    def _in_parts(self, way: Term) -> list[Term]:
        """Ways of which one applies wherever this one does."""
        t = self.t
        if way.op == "and":
            path = [part for part in way.args[:-1] if self._is_small(part)]
            return [t.and_(*path, part) for part in self._in_parts(way.args[-1])]
        if way.op != "not" or way.args[0].op != "eq":
            return [way]
        pending, seen, parts = [way.args[0].args], set(), []
        while pending:
            first, second = pair = pending.pop()
            if first is second or pair in seen:
                continue
            seen.add(pair)
            is_alike = all(getattr(first, name) == getattr(second, name) for name in ("op", "detail", "sort"))
            sorts = [[arg.sort for arg in side.args] for side in pair]
            if is_alike and sorts[0] == sorts[1] and first.op in _PLAIN and not self._is_small(first, _PART):
                is_crossed = first.op in ("eq", "meet") and (
                    first.args[0] is second.args[1] or first.args[1] is second.args[0]
                )
                pending += zip(first.args, second.args[::-1] if is_crossed else second.args, strict=True)
            else:
                parts.append(t.not_(t.eq(first, second)))
        return parts

    def _settle(self, own: str, left: dict[Term, Term], path: list[Term], premises: Premises) -> Finding:
        question, answers = Question(self.counter, self._focus, list(left)), []
        for _ in self._rounds(question, own, list(left), path, premises):
            answers.append(question.check(self.effort, self.budget.seconds_left))
            if answers[-1] is Answer.IMPOSSIBLE:
                return Finding(Answer.IMPOSSIBLE, frozenset(map(str, question.used())))
            if answers.count(Answer.UNKNOWN) == 2:
                break
        number = question.example() if answers[-1] is Answer.POSSIBLE else None
        return Finding(answers[-1], way=None if number is None else list(left.values())[number])

    def may_hold(self, path: list[Term], premises: Premises) -> bool:
        """That the premises nearest to a path do not rule it out."""
        if self.budget.seconds_left <= 0:
            return False
        way = self.t.and_(*filter(self._is_small, path[:_EARLY]))
        try:
            question = Question(self.counter, self._focus, [way])
            next(self._rounds(question, GIVEN, [way], [], premises))
        except TooLarge:
            return True
        return question.check(self.effort, self.budget.seconds_left) is not Answer.IMPOSSIBLE

    def _rounds(
        self, question: Question, own: str, ways: list[Term], path: list[Term], premises: Premises
    ) -> Iterator[None]:
        """Tell the question more, each time that it is not yet answered."""
        left = {name: dict.fromkeys(facts) for name, facts in premises.items()}
        goal = about = self._variables(ways) | 1

        def tell(names: Iterable[str], most: float, touching: int) -> bool:
            nonlocal about
            unseen, told = ~about, False
            for name in names:
                masks = [(fact, self._mask(fact)) for fact in left.get(name, ())]
                near = [fact for fact, mask in masks if mask & touching and (mask & unseen).bit_count() <= most]
                question.add(near, name)
                about, told = about | self._variables(near), told or bool(near)
                for fact in near:
                    del left[name][fact]
            return told

        untold = dict.fromkeys(path)

        def follow(facts: list[Term]) -> bool:
            nonlocal about
            question.add(facts)
            about |= self._variables(facts)
            for fact in facts:
                del untold[fact]
            return bool(facts)

        early = [fact for fact in islice(untold, _EARLY) if self._is_small(fact)]
        follow([fact for fact in early if self._mask(fact) & goal and (self._mask(fact) & ~goal).bit_count() <= _NEAR])
        tell([own] if own != GIVEN else [], float("inf"), goal)
        tell([GIVEN], _NEAREST, about)
        tell(premises, _NEAREST, goal)
        yield
        if follow([fact for fact in early if fact in untold]) | tell(premises, _NEAR, about):
            tell(premises, _NEAREST, about)
            yield
        if question.unfold() | tell([GIVEN], float("inf"), about):
            about |= self._variables(question.unfolded)
            tell(premises, _NEAR, about)
            yield
        if follow(list(untold)) | tell(premises, _FAR, about) | tell([GIVEN], _NEAR, about) | question.unfold():
            yield
        if tell(premises, float("inf"), goal) | question.unfold() | question.widen():
            yield

    def _is_small(self, fact: Term, most: int = _SMALL) -> bool:
        if (fact, most) not in self._small:
            seen, pending = {fact}, [fact]
            while pending and len(seen) <= most:
                fresh = [arg for arg in pending.pop().args if arg not in seen]
                seen.update(fresh)
                pending += fresh
            self._small[fact, most] = not pending
        return self._small[fact, most]

    def _variables(self, terms: Iterable[Term]) -> int:
        mask = 0
        for term in terms:
            mask |= self._mask(term)
        return mask

    def _mask(self, term: Term) -> int:
        """A bit for each variable in a term. A size counts as its set, and a table as one variable."""
        mask = self._masks.get(term)
        if mask is None:
            mask = int(term is self.t.false)  # Every goal has bit 0, since a false premise bears on everything.
            if term in self.counter.guesses:
                mask = self._mask(self.counter.guesses[term])
            elif term.op in ("var", "select"):
                entry = self.t.entries.get(term)
                mask = self._bits.setdefault(entry[0].name if entry else term, 2 << len(self._bits))
            for arg in term.args:
                mask |= self._mask(arg)
            self._masks[term] = mask
        return mask
