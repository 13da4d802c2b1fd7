"""The shortcuts that proofs take may add possibilities, and must never remove one."""

from random import Random

from dune_model.checkers import obligations
from dune_model.checkers.obligations import Asker
from dune_model.compiler.ir import BOOL, NUMBER
from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.focus import Focus
from dune_model.compiler.smt.question import Question
from dune_model.compiler.smt.solver import Answer, Solver, Translation
from dune_model.compiler.smt.sums import Sums
from dune_model.compiler.smt.terms import Terms
from dune_model.spec.survey import Budget

WIDTH = 20


class Sample:
    """Random terms over variables with known values, each built beside its true value."""

    def __init__(self, seed):
        self.random, self.t = Random(seed), Terms()
        self.counter = Counter(self.t, exact=False)
        bits = self.random.getrandbits
        first = bits(WIDTH) & bits(WIDTH)
        values = [first, first & bits(WIDTH), self.random.choice([0, first, bits(WIDTH) & ~first])]
        self.sets = [(self.t.variable(f"s{n}", WIDTH), value) for n, value in enumerate(values)]
        self.numbers = [
            (self.t.variable(f"n{n}", NUMBER, -1, WIDTH - 1), self.random.randint(-1, WIDTH - 1)) for n in range(3)
        ]
        self.given = [self.t.is_(term, value) for term, value in self.sets + self.numbers]

    def set(self, depth):
        t, roll = self.t, self.random.randrange(7 if depth else 3)
        if roll == 0:
            return self.random.choice(self.sets)
        if roll == 1:
            term, value = self.random.choice(self.numbers)
            return t.single(term, WIDTH), 1 << value if value >= 0 else 0
        if roll == 2:
            value = self.random.choice([1 << self.random.randrange(WIDTH), self.random.getrandbits(WIDTH)])
            return t.const(value, WIDTH), value
        (a, x), (b, y), (c, z) = self.set(depth - 1), self.set(depth - 1), self.test(depth - 1)
        return [
            (t.union(a, b), x | y),
            (t.meet(a, b), x & y),
            (t.without(a, b), x & ~y),
            (t.ite(c, a, b), x if z else y),
        ][roll - 3]

    def number(self, depth):
        t, roll = self.t, self.random.randrange(11 if depth else 1)
        if roll == 0:
            return self.random.choice(self.numbers)
        if roll < 3:
            a, x = self.set(depth)
            return (
                (self.counter.size(a), x.bit_count()) if roll == 1 or not x else (t.first(a), (x & -x).bit_length() - 1)
            )
        (a, x), (b, y), three = self.number(depth - 1), self.number(depth - 1), t.const(3)
        forms = [(t.add(a, b), x + y), (t.sub(a, b), x - y), (t.mul(a, t.const(-2)), x * -2), (t.div(a, three), x // 3)]
        c, z = self.test(depth - 1)
        forms += [(t.ite(c, t.add(a, b), a), x + y * z), (t.ite(c, b, a), y if z else x)]
        return [*forms, (t.mod(a, three), x % 3), (t.narrow(a, min(x, 0), max(x, 4)), x)][roll - 3]

    def test(self, depth):
        t, roll = self.t, self.random.randrange(5)
        (a, x), (b, y), (m, i), (n, j) = (self.set(depth), self.set(depth), self.number(depth), self.number(depth))
        has = t.has(a, m), 0 <= i < WIDTH and bool(x >> i & 1)
        return [
            (t.eq(a, b), x == y),
            (t.is_(t.meet(a, b), 0), not x & y),
            has,
            (t.le(m, n), i <= j),
            (t.is_(m, j), i == j),
        ][roll]

    def facts(self):
        return [term if value else self.t.not_(term) for term, value in (self.test(2) for _ in range(6))]


def focused(sample, ways, *facts):
    question = Question(sample.counter, Focus(sample.t, WIDTH), ways)
    question.add(facts)
    question.widen()
    return question.check(50_000_000, 1e9)


def test_what_is_true_stays_possible():
    for seed in range(60):
        sample = Sample(seed)
        facts = sample.facts()
        solver = Solver(sample.counter, Translation())
        solver.add(*sample.given, *facts)
        assert solver.check(50_000_000, 1e9) is Answer.POSSIBLE, seed
        assert focused(sample, [sample.t.and_(*facts[-2:])], *sample.given, *facts) is Answer.POSSIBLE, seed


def test_with_true_sizes_and_every_member_in_focus_nothing_false_is_possible():
    for seed in range(40):
        sample = Sample(seed)
        ways = [*map(sample.t.not_, sample.facts())]
        sizes = [*map(sample.counter.true, list(sample.counter.guesses))]
        solver = Solver(sample.counter, Translation())
        solver.add(*sample.given, *sizes, sample.t.or_(*ways))
        assert solver.check(50_000_000, 1e9) is Answer.IMPOSSIBLE, seed
        bits = [
            sample.t.eq(sample.t.bit(term, at), sample.t.const(value >> at & 1, BOOL))
            for term, value in sample.sets
            for at in range(WIDTH)
        ]
        assert focused(sample, ways, *sample.given, *sizes, *bits) is Answer.IMPOSSIBLE, seed


def test_a_solver_that_gives_up_says_so():
    t = Terms()
    x, y = (t.variable(name, NUMBER, 2, 2**30) for name in "xy")
    solver = Solver(Counter(t, exact=True), Translation())
    solver.add(t.is_(t.mul(x, y), 999_999_937 * 999_999_929), t.variable("and this", BOOL))
    assert solver.check(10_000, 1e9) is Answer.UNKNOWN


def test_asking_in_parts_rules_out_nothing_that_is_true(monkeypatch):
    """With these limits every term counts as large."""
    for limit, value in (("_PART", 2), ("_PARTS", (2, 6)), ("_LARGE", 2)):
        monkeypatch.setattr(obligations, limit, value)
    monkeypatch.setattr(Asker._is_large, "__defaults__", (2,))
    for seed in range(40):
        sample = Sample(seed)
        t, (a, x), (b, y) = sample.t, sample.number(2), sample.number(2)
        named = t.add(t.named(a), b), t.add(b, b)
        differ = t.not_(t.eq(*named)) if x != y else t.eq(*named)
        asker = Asker(sample.counter, WIDTH, 50_000_000, Budget())
        for way in (differ, t.and_(*sample.facts()[:2], differ)):
            assert asker.ask("own", [way], sample.given, {}).answer is Answer.POSSIBLE, seed


def test_cancelling_a_sum_keeps_its_meaning():
    for seed in range(20):
        sample = Sample(seed)
        t, ((a, _), (b, _), (c, _)) = sample.t, (sample.number(2) for _ in range(3))
        moved = t.ite(sample.test(1)[0], t.sub(t.add(b, a), c), a)
        for way in (t.eq(t.add(moved, c), t.add(a, b)), t.lt(moved, a)):
            solver = Solver(sample.counter, Translation())
            solver.add(*sample.given, t.not_(t.eq(way, Sums(t).cancelled(way))))
            assert solver.check(50_000_000, 1e9) is Answer.IMPOSSIBLE, seed
