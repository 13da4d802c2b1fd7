"""Every state lies on one course of a step, and on no other."""

from itertools import product

from dune_model.compiler.ir import BOOL
from dune_model.compiler.smt.courses import each_course
from dune_model.compiler.smt.terms import Terms


def holds(term, values):
    if term.op == "var":
        return values[term]
    return not holds(term.args[0], values) if term.op == "not" else all(holds(arg, values) for arg in term.args)


def test_the_courses_part_the_states_and_answer_as_those_would():
    t = Terms()
    a, b, c = names = [t.variable(name, BOOL, 0, 1) for name in "abc"]
    asked = [t.and_(a, b), t.not_(a), t.or_(b, c), a, t.and_(t.not_(a), b, c)]
    courses = each_course(t, lambda course: [course.takes(when) for when in asked])
    met = set()
    for choice in product((False, True), repeat=3):
        values = dict(zip(names, choice, strict=True))
        (answers,) = [answers for facts, answers in courses if all(holds(fact, values) for fact in facts)]
        assert answers == [holds(when, values) for when in asked]
        met.add(tuple(answers))
    assert len(met) == len(courses)


def test_a_run_that_forks_too_often_is_given_up():
    t = Terms()
    asked = [t.variable(str(at), BOOL, 0, 1) for at in range(30)]
    assert each_course(t, lambda course: [course.takes(when) for when in asked]) is None
