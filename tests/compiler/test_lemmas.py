"""The shortcuts that proofs take may add possibilities, and must never remove one."""

import os
from random import Random

import pytest

from dune_model.checkers.conditions import deep_terms
from dune_model.checkers.obligations import Asker
from dune_model.checkers.premises import Advice, Premises
from dune_model.compiler.ir import BOOL, NUMBER, Cell
from dune_model.compiler.smt import arrays
from dune_model.compiler.smt.congruence import Congruence
from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.differences import Differences, is_unbounded
from dune_model.compiler.smt.solver import Answer, Solver
from dune_model.compiler.smt.sums import Sums
from dune_model.compiler.smt.terms import Terms

WIDTH, SEEDS = 20, int(os.environ.get("LEMMA_SEEDS", "60"))
COUNTS = Cell("counts", NUMBER, 0, 30, (2, WIDTH))


class Sample:
    """Random terms over variables with known values, each built beside its true value."""

    def __init__(self, seed, t=None, world=""):
        """Samples with one seed have the same terms. Those of another `world` have some variables of their own."""
        self.random, self.t = Random(seed), t or Terms()
        self.counter, t = Counter(self.t, exact=False), self.t
        bits = self.random.getrandbits
        first = bits(WIDTH) & bits(WIDTH)
        values = [first, first & bits(WIDTH), self.random.choice([0, first, bits(WIDTH) & ~first])]
        self.sets = [(t.variable(f"s{n}", WIDTH, world=world * (n > 0)), value) for n, value in enumerate(values)]
        self.numbers = [
            (
                t.variable(f"n{n}", NUMBER, low, high, world=world * (n % 2), is_symbol=n < 3),
                self.random.randint(low, high),
            )
            for n, (low, high) in enumerate([(-1, WIDTH - 1), (-1, WIDTH - 1), (0, 5), (1, 4), (-1, WIDTH - 1), (0, 1)])
        ]
        self.bags = [[self.random.randint(1, 3) * (held >> at & 1) for at in range(WIDTH)] for held in values[:2]]
        totals = [(t.variable(f"total {n}", NUMBER, 0, 60), sum(bag)) for n, bag in enumerate(self.bags)]
        helds = tuple(term for term, _ in self.sets[:2])
        self.counts = arrays.Unknowns(t, world, COUNTS, helds, tuple(term for term, _ in totals))
        self.given = [t.is_(term, value) for term, value in self.sets + self.numbers + totals]
        self.numbers += totals
        entries = zip(arrays.entries(t, COUNTS, self.counts), self.bags[0] + self.bags[1], strict=True)
        self.given_counts = [t.is_(term, value) for term, value in entries]

    def count(self):
        """Of a bag that may just have been written to."""
        t, (row, which), bags, counts = self.t, self.numbers[5], [list(bag) for bag in self.bags], self.counts
        (key, at), (other, there) = (self.random.choice([*self.numbers[2:4], (t.const(2), 2)]) for _ in range(2))
        if self.random.random() < 0.5:
            more = t.add(arrays.load(t, COUNTS, counts, (row, other)), t.const(1))
            counts = arrays.store(t, COUNTS, counts, (row, other), more, lazy=True)
            bags[which][there] += 1
        row, which = self.random.choice([(row, which), (t.const(0), 0)])
        return arrays.load(t, COUNTS, counts, (row, key)), bags[which][at]

    def named(self, term, value):
        return self.t.named(term) if self.random.random() < 0.3 else term, value

    def set(self, depth):
        return self.named(*self._set(depth))

    def number(self, depth):
        return self.named(*(self.count() if self.random.random() < 0.1 else self._number(depth)))

    def test(self, depth):
        return self.named(*self._test(depth))

    def _set(self, depth):
        t, roll = self.t, self.random.randrange(7 if depth else 3)
        if roll == 0:
            return self.random.choice(self.sets)
        if roll == 1:
            term, value = self.random.choice(self.numbers)
            return t.single(term, WIDTH), 1 << value if 0 <= value < WIDTH else 0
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

    def _number(self, depth):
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

    def _test(self, depth):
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


@deep_terms()
def answer(sample, ways, path, premises=()):
    asker = Asker(sample.t)
    asker.effort = 1_000_000
    return asker.ask(ways, path, Premises.stating(premises, "a lemma"), Advice()).answer


def is_valid(sample, claim, *given):
    solver = Solver(sample.t)
    solver.add(*given, sample.t.not_(claim))
    return solver.check(50_000_000, 1e9) is Answer.IMPOSSIBLE


@pytest.mark.parametrize("is_pinned", [False, True])
def test_what_is_true_stays_possible(is_pinned):
    for seed in range(SEEDS):
        sample = Sample(seed)
        facts, given = sample.facts(), sample.given + sample.given_counts if is_pinned else []
        assert answer(sample, [sample.t.and_(*facts[:2])], facts[2:4], [*facts[4:], *given]) is not Answer.IMPOSSIBLE, (
            seed
        )


def test_what_is_false_of_a_known_state_is_mostly_found_impossible():
    """Otherwise the last test would pass for a prover that rules out nothing."""
    found = []
    for seed in range(20):
        sample = Sample(seed)
        found.append(answer(sample, [sample.t.not_(sample.facts()[0])], sample.given + sample.given_counts))
    assert found.count(Answer.IMPOSSIBLE) >= 17


def test_the_terms_have_their_true_values_for_a_search():
    for seed in range(20):
        sample = Sample(seed)
        assert is_valid(sample, sample.t.and_(*sample.facts()), *sample.given, *sample.given_counts), seed


def test_a_solver_that_gives_up_says_so():
    t = Terms()
    x, y = (t.variable(name, NUMBER, 2, 2**30) for name in "xy")
    solver = Solver(t)
    solver.add(t.is_(t.mul(x, y), 999_999_937 * 999_999_929), t.variable("and this", BOOL))
    assert solver.check(10_000, 1e9) is Answer.UNKNOWN


def test_equal_by_parts_means_equal():
    for seed in range(30):
        first = Sample(seed, world="a")
        second, t = Sample(seed, first.t, "b"), first.t
        for make in (Sample.set, Sample.number, Sample.test):
            (a, _), (b, _) = make(first, 1), make(second, 1)
            assert is_valid(first, t.eq(Congruence(t).same(a, b), t.eq(a, b)), *first.given), seed


def test_cancelling_a_sum_keeps_its_meaning():
    for seed in range(20):
        sample = Sample(seed)
        t, ((a, _), (b, _), (c, _)) = sample.t, (sample.number(2) for _ in range(3))
        moved = t.ite(sample.test(1)[0], t.sub(t.add(b, a), c), a)
        for way in (t.eq(t.add(moved, c), t.add(a, b)), t.lt(moved, a)):
            assert is_valid(sample, t.eq(way, Sums(t).cancelled(way)), *sample.given, *sample.given_counts), seed


def test_dropping_what_two_counts_share_keeps_their_difference():
    for seed in range(10):
        sample = Sample(seed)
        t, ((a, _), (b, _), (c, _)) = sample.t, (sample.number(1) for _ in range(3))
        unseen = t.variable("unseen", NUMBER, -(2**62), 2**62)
        left = t.ite(sample.test(1)[0], t.add(unseen, a), t.sub(t.add(b, unseen), c))
        more, less = Differences(t).sides(left, t.add(c, unseen))
        assert not any(map(is_unbounded, (more, less))), seed
        same = t.eq(t.sub(more, less), t.sub(left, t.add(c, unseen)))
        assert is_valid(sample, same, t.is_(unseen, 7), *sample.given, *sample.given_counts), seed
