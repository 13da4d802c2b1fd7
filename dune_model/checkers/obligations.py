"""Settling one obligation with as few premises as it needs. Leaving one out can only add possibilities."""

from collections.abc import Callable, Iterable, Iterator

import attrs

from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.focus import NARROW, Focus
from dune_model.compiler.smt.question import Question
from dune_model.compiler.smt.solver import Answer
from dune_model.compiler.smt.terms import Term
from dune_model.spec.survey import Budget

#: Premises, by the name of the invariant that states them. The others are under GIVEN.
Premises = dict[str, list[Term]]
GIVEN = ""
#: The part of the effort that a round gets.
_QUICK = 4
#: In a mask: what every goal has, and a false premise too, which bears on everything. Then, any wide set.
_ALWAYS, _WIDE = 1, 2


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
        self._focus = Focus(self.t, widest)
        self._masks: dict[Term, int] = {}
        self._bits: dict[object, int] = {}

    def ask(self, own: str, ways: list[Term], path: list[Term], premises: Premises) -> Finding:
        """Whether one of the ways is possible. `path` is what the step needs, and `own` names the property."""
        t = self.t
        stated = {
            fact: name for name in sorted(premises, key=lambda name: name in (own, GIVEN)) for fact in premises[name]
        }
        stated |= dict.fromkeys(path, GIVEN)
        uses = {stated[t.not_(way)] for way in ways if t.not_(way) in stated}
        ways = [way for way in dict.fromkeys(ways) if way is not t.false and t.not_(way) not in stated]
        if not ways:
            return Finding(Answer.IMPOSSIBLE, frozenset(uses - {GIVEN}))
        if self.budget.seconds_left <= 0:
            return Finding(Answer.UNKNOWN)
        question = Question(self.counter, self._focus, ways)
        for _ in self._rounds(question, own, ways, path, premises):
            answer = question.check(self.effort // _QUICK, self.budget.seconds_left)
            if answer is Answer.IMPOSSIBLE:
                break
        if answer is Answer.UNKNOWN:
            answer = question.check(self.effort, self.budget.seconds_left)
        if answer is Answer.IMPOSSIBLE:
            return Finding(answer, frozenset({*uses, *map(str, question.used())} - {GIVEN}))
        number = question.example() if answer is Answer.POSSIBLE else None
        return Finding(answer, way=None if number is None else ways[number])

    def may_hold(self, path: list[Term], premises: Premises) -> bool:
        """That the premises which bear on a path do not rule it out."""
        if self.budget.seconds_left <= 0:
            return False
        question, about = Question(self.counter, self._focus, [self.t.true]), self._variables(path) & ~_WIDE | _ALWAYS
        question.add(path)
        for name, facts in premises.items():
            question.add([fact for fact in facts if self._mask(fact) & about], name)
        return question.check(self.effort, self.budget.seconds_left) is not Answer.IMPOSSIBLE

    def _rounds(
        self, question: Question, own: str, ways: list[Term], path: list[Term], premises: Premises
    ) -> Iterator[None]:
        """Tell the question more, each time that it is not yet answered."""
        left = {name: list(dict.fromkeys(facts)) for name, facts in premises.items()}

        def tell(names: Iterable[str], bears: Callable[[int], object]) -> bool:
            told = False
            for name in names:
                if near := [fact for fact in left.get(name, ()) if bears(self._mask(fact))]:
                    question.add(near, name)
                    left[name], told = [fact for fact in left[name] if not bears(self._mask(fact))], True
            return told

        question.add(path)
        goal = self._variables(ways) & ~_WIDE | _ALWAYS
        tell((own, GIVEN), lambda mask: mask & goal)
        yield
        for bears in (lambda mask: not mask & _WIDE, lambda mask: mask & goal, lambda mask: True):
            if tell(premises, bears):
                yield
        if question.widen():
            yield

    def _variables(self, terms: Iterable[Term]) -> int:
        mask = 0
        for term in terms:
            mask |= self._mask(term)
        return mask

    def _mask(self, term: Term) -> int:
        """A bit for each variable in a term. A size counts as its set, and a table as one variable."""
        mask = self._masks.get(term)
        if mask is None:
            mask = _ALWAYS if term is self.t.false else _WIDE if term.sort > NARROW else 0
            for arg in [self.counter.guesses[term]] if term in self.counter.guesses else term.args:
                mask |= self._mask(arg)
            if term.op in ("var", "select"):
                entry = self.t.entries.get(term)
                mask |= self._bits.setdefault(entry[0].name if entry else term, 4 << len(self._bits))
            self._masks[term] = mask
        return mask
