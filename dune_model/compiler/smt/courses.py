"""The courses that a step can take through its changes to the stack. On each, the stack has one shape."""

from collections.abc import Callable
from typing import TypeVar

import z3

from dune_model.compiler.smt.terms import Term, Terms

T = TypeVar("T")
_MOST_COURSES, _MOST_TURNS, _FEW_TURNS = 400, 9, 5


class _TooMany(Exception):
    pass


class Course:
    """It follows the given turns, and then says yes to every question that is still open."""

    def __init__(self, t: Terms, turns: list[bool], outline: "_Outline", *, is_thorough: bool) -> None:
        self.t, self.turns, self._outline, self._is_thorough = t, turns, outline, is_thorough
        #: How many loops the run is in.
        self.loops = 0
        #: What holds just on this course.
        self.facts: list[Term] = []

    def may_fork(self) -> bool:
        """A run that does not fork merges its branches, which is as exact, and only harder to reason about."""
        return self._is_thorough or (not self.loops and sum(self.turns[: len(self.facts)]) < _FEW_TURNS)

    def takes(self, when: Term) -> bool:
        if when.value is not None:
            return bool(when.value)
        for answer, contrary in ((False, when), (True, self.t.not_(when))):
            if not self._outline.may_hold([*self.facts, contrary]):
                return answer
        if len(self.facts) == len(self.turns):
            self.turns.append(True)
            if sum(self.turns) > _MOST_TURNS:  # A loop that pushes frames has too many courses.
                raise _TooMany
        answer = self.turns[len(self.facts)]
        self.facts.append(when if answer else self.t.not_(when))
        return answer


class _Outline:
    """Conditions as far as `and` and `not` go. What that rules out is impossible, whatever the parts say."""

    def __init__(self) -> None:
        self._solver = z3.SimpleSolver()
        self._answers: dict[tuple[Term, ...], bool] = {}
        self._made: dict[Term, z3.BoolRef] = {}

    def may_hold(self, facts: list[Term]) -> bool:
        if (key := tuple(facts)) not in self._answers:  # Courses begin alike.
            self._answers[key] = self._solver.check(*map(self._of, facts)) != z3.unsat
        return self._answers[key]

    def _of(self, term: Term) -> z3.BoolRef:
        if term not in self._made:
            made = self._made[term] = z3.Bool(f"#{term.id}")
            if term.op == "not":
                self._solver.add(made != self._of(term.args[0]))
            elif term.op == "and":
                self._solver.add(made == z3.And(*map(self._of, term.args)))
        return self._made[term]


def each_course(t: Terms, run: Callable[[Course], T]) -> list[tuple[list[Term], T]] | None:
    """The facts of each course, with what `run` gives on it. Every state is on one. None if there are too many."""
    return _courses(t, run, is_thorough=True) or _courses(t, run, is_thorough=False)


def _courses(t: Terms, run: Callable[[Course], T], *, is_thorough: bool) -> list[tuple[list[Term], T]] | None:
    outline, turns, found = _Outline(), list[bool](), list[tuple[list[Term], T]]()
    while len(found) < _MOST_COURSES:
        course = Course(t, turns, outline, is_thorough=is_thorough)
        try:
            result = run(course)
        except _TooMany:
            return None
        found.append((course.facts, result))
        while turns and not turns[-1]:
            turns.pop()
        if not turns:
            return found
        turns[-1] = False
    return None
