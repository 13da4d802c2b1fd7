"""Settling one obligation with as few premises as it needs. Leaving one out can only add possibilities."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from math import inf

import attrs

from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.focus import Focus
from dune_model.compiler.smt.question import Question, TooLarge
from dune_model.compiler.smt.solver import Answer
from dune_model.compiler.smt.sums import Sums
from dune_model.compiler.smt.terms import Term, is_small, reachable
from dune_model.spec.survey import Budget

#: Premises, by the name of the invariant that states them. The others are under GIVEN.
Premises = dict[str, list[Term]]
GIVEN = ""
#: A condition on a step's path is told at once if it has at most so many terms, and is among the first so many.
_TINY, _SMALL, _EARLY, _ALL_EARLY = 30, 1200, 40, 3000
#: The most terms in a part that is compared whole, and the operations that depend on their arguments alone.
_PART, _LARGE = 120, 700
_PARTS = (_PART, 400)
_PLAIN = (
    "not",
    "and",
    "ite",
    "eq",
    "le",
    "add",
    "sub",
    "mul",
    "div",
    "mod",
    "narrow",
    "within",
    "select",
    "bit",
    "union",
    "meet",
    "without",
    "single",
)
#: The most variables that a premise which is near a question may bring into it.
_NEAR = 60
#: An obligation is given up once it has taken the effort of so many questions.
_QUESTIONS = 3
#: Much rests on an invariant, so it gets more effort.
_FOR_AN_INVARIANT = 3


@attrs.frozen
class Finding:
    answer: Answer
    #: The invariants that "impossible" rests on.
    uses: frozenset[str] = frozenset()
    #: A way that seemed possible, with as many premises as Z3 could cope with.
    way: Term | None = None


class Asker:
    def __init__(self, counter: Counter, widest: int, effort: int, budget: Budget) -> None:
        self.counter, self.t, self.effort, self.budget = counter, counter.terms, effort, budget
        self._focus, self._sums = Focus(self.t, widest), Sums(self.t)
        self._masks: dict[Term, int] = {}
        #: Variables that so many premises have that sharing one says little.
        self.common: list[Term] = []
        #: Properties that are known to be open. Such invariants are told last.
        self.doubted: Collection[str] = ()
        #: The variables of frames and summaries.
        self._of_stack = 0
        #: Z3's steps so far that led to no answer, by property.
        self.spent: dict[str, int] = defaultdict(int)
        self._named = 0
        #: The conditions on paths that are no guards. They are seldom of use.
        self.checks: set[Term] = set()
        self._bits: dict[object, int] = {}
        self._small: dict[tuple[Term, int], bool] = {}

    def ask(self, own: str, ways: list[Term], path: list[Term], premises: Premises) -> Finding:
        """Whether one of the ways is possible. `path` is what the step needs, and `own` names the property."""
        t = self.t
        if all(way is t.false for way in ways) or t.false in path:
            return Finding(Answer.IMPOSSIBLE)
        names = sorted(premises, key=lambda name: (name in (own, GIVEN), name not in self.doubted))
        stated = {fact: name for name in names for fact in premises[name]} | dict.fromkeys(path, GIVEN)
        uses = {stated[t.not_(way)] for way in ways if t.not_(way) in stated}
        left = {self._sums.cancelled(way): way for way in ways if t.not_(way) not in stated}
        left.pop(t.false, None)
        # A large way is first tried in parts, and then by itself.
        whole = list(left)
        for size in _PARTS:
            parts = {way: self._in_parts(way, size) for way in whole if self._is_large(way)}
            parts = {way: its for way, its in parts.items() if its != [way]}
            found = self._settle(own, [part for its in parts.values() for part in its], path, premises, 2)
            if found.answer is Answer.IMPOSSIBLE:
                whole, uses = [way for way in whole if way not in parts], uses | found.uses
            if parts == {way: self._in_parts(way, _PARTS[-1]) for way in parts}:
                break
        large = [way for way in whole if self._is_large(way)]
        for group in ([way for way in whole if way not in large], large):
            found = self._settle(own, group, path, premises)
            if found.answer is Answer.UNKNOWN and len(group) > 1:
                for way in group:
                    found = self._settle(own, [way], path, premises)
                    if found.answer is not Answer.IMPOSSIBLE:
                        break
                    uses |= found.uses
            if found.answer is not Answer.IMPOSSIBLE:
                return Finding(found.answer, way=left.get(found.way or t.false))
            uses |= found.uses
        return Finding(Answer.IMPOSSIBLE, frozenset(uses - {GIVEN}))

    def _in_parts(self, way: Term, size: int) -> list[Term]:
        """Ways of which one applies wherever this one does."""
        t = self.t
        if way.op == "and":
            path, conjuncts = [], list(way.args[:-1])
            while conjuncts:
                if self._is_small(part := conjuncts.pop(), _PART):
                    path.append(part)
                elif part.op == "and":
                    conjuncts += part.args
            return [t.and_(*path, part) for part in self._in_parts(way.args[-1], size)]
        if way.op != "not" or way.args[0].op != "eq" or len({self._meaning(side).op for side in way.args[0].args}) > 1:
            return [way]
        pending: list[tuple[Term, ...]] = [way.args[0].args]
        seen, parts = set[tuple[Term, ...]](), list[Term]()
        while pending:
            first, second = pair = tuple(map(self._meaning, pending.pop()))
            if first is second or pair in seen:
                continue
            seen.add(pair)
            is_alike = all(getattr(first, name) == getattr(second, name) for name in ("op", "detail", "sort"))
            sorts = [[arg.sort for arg in side.args] for side in pair]
            if is_alike and sorts[0] == sorts[1] and first.op in _PLAIN and self._is_large(first, size):
                is_crossed = first.op in ("eq", "meet") and (
                    first.args[0] is second.args[1] or first.args[1] is second.args[0]
                )
                pending += zip(first.args, second.args[::-1] if is_crossed else second.args, strict=True)
            else:
                parts.append(t.not_(t.eq(first, second)))
        return parts

    def _meaning(self, term: Term) -> Term:
        return term if term in self.t.of_stack else self.t.meanings.get(term, term)

    def _is_large(self, term: Term, most: int = _LARGE) -> bool:
        """Counting what its names stand for."""
        return bool(self._mask(term) & self._named) or not self._is_small(term, most)

    def _settle(
        self, own: str, ways: list[Term], path: list[Term], premises: Premises, rounds: int | None = None
    ) -> Finding:
        if not ways:
            return Finding(Answer.IMPOSSIBLE)
        most = self.effort * (_FOR_AN_INVARIANT if own in premises and own not in self.doubted else 1)
        if self.budget.seconds_left <= 0 or self._is_spent(own, most):
            return Finding(Answer.UNKNOWN)
        answer, unknowns, question = Answer.UNKNOWN, 0, None
        try:
            question = Question(self.counter, self._focus, ways)
            for number, _ in enumerate(islice(self._rounds(question, own, ways, path, premises), rounds)):
                # Z3 gets little time while it knows little, and for several ways, which are easier one by one.
                is_long = number and len(ways) == 1 and rounds is None
                effort, before = most if is_long else self.effort // 4, self._focus.steps
                answer = question.check(effort, self.budget.seconds_left)
                if answer is Answer.UNKNOWN or own in self.doubted:
                    self.spent[own] += self._focus.steps - before
                if answer is Answer.IMPOSSIBLE:
                    return Finding(answer, frozenset(map(str, question.used())))
                if self._is_spent(own, most):
                    answer = Answer.UNKNOWN
                    break
                if answer is Answer.UNKNOWN:
                    unknowns += 1
                    if unknowns > 1 or (number and not is_long):
                        break
        except TooLarge:
            self.spent[own] += self.effort // 2
            answer = Answer.UNKNOWN
        found = question.example() if question and rounds is None else None
        return Finding(answer, way=None if found is None else ways[found])

    def _is_spent(self, own: str, most: int) -> bool:
        """A property that is open elsewhere cannot be proved anyway, so all its steps count, and it gets few."""
        return self.spent[own] > (_QUESTIONS * most if own not in self.doubted else most + most // 2)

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
        trusted = [name for name in premises if name == own or name not in self.doubted]
        untold, rare = dict.fromkeys(path), ~self._variables(self.common)
        goal = about = self._variables(ways) | 1

        def tell(names: Iterable[str], most: float, touching: int) -> bool:
            """The premises that touch these variables, and bring in at most so many more."""
            nonlocal about
            told, was_about = False, about
            for name in names:
                near = []
                for fact in left.get(name, ()):
                    mask = self._mask(fact)
                    fresh = (mask & ~was_about & ~self._of_stack & rare).bit_count()
                    if mask & touching & rare and fresh <= most:
                        near.append(fact)
                question.add(near, name)
                about, told = about | self._variables(near), told or bool(near)
                for fact in near:
                    del left[name][fact]
            return told

        def follow(facts: list[Term]) -> bool:
            nonlocal about
            question.add(facts)
            about |= self._variables(facts)
            for fact in facts:
                del untold[fact]
            return bool(facts)

        early = self._early(path, goal & rare)
        most = _LARGE // 2 if all(self._is_small(way, _PART) for way in ways) else _SMALL
        follow([one for one in early if self._is_small(one, most if self._mask(one) & goal & rare else _TINY)])
        tell([own] if own != GIVEN else [], inf, goal)
        tell([GIVEN], 2, about)
        tell(trusted, 0, about)
        tell(trusted, 1, goal & ~self._of_stack)
        yield
        follow([fact for fact in early if fact in untold])
        if tell(trusted, 2, about) | tell(trusted, 0, self._of_stack) | question.unfold() or early:
            yield
        about |= self._variables(question.unfolded) & self._of_stack
        if tell(trusted, _NEAR, goal & ~self._of_stack) | tell([GIVEN], _NEAR, about) | question.unfold():
            yield
        if len(path) > _EARLY and question.widen():  # Before a long path makes the question large.
            yield
        told = follow(list(untold)) | question.unfold(everything=True)
        about |= self._variables(question.unfolded)
        if told | tell(trusted, _NEAR, about & ~self._of_stack) | tell(trusted, 4, about) | question.unfold():
            yield
        told = tell(premises, inf, goal & ~self._of_stack)
        while question.unfold(everything=True):
            told = True
        if tell([GIVEN], _NEAR, self._variables(question.unfolded)) | question.widen() or told:
            yield

    def _early(self, path: list[Term], goal: int) -> list[Term]:
        """The conditions on a path that are worth telling soon: the first, and then small ones near the goal."""
        near = [fact for fact in path if fact.weight <= _LARGE // 2 and self._mask(fact) & goal]
        first = [fact for fact in path if fact not in self.checks and self._is_small(fact)][: 2 * _EARLY]
        first += [fact for fact in path[:_EARLY] if fact.weight <= _PART]
        chosen, seen = [], set[Term]()
        for fact in dict.fromkeys([*first, *near]):
            if len(seen) <= _ALL_EARLY or fact.weight <= _PART:
                chosen.append(fact)
                seen.update(reachable([fact]))
        return chosen

    def _is_small(self, fact: Term, most: int = _SMALL) -> bool:
        if (fact, most) not in self._small:
            self._small[fact, most] = is_small(fact, most)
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
                self._named |= mask if self._meaning(term) is not term else 0
                self._of_stack |= mask if term in self.t.of_stack else 0
            for arg in term.args:
                mask |= self._mask(arg)
            self._masks[term] = mask
        return mask
