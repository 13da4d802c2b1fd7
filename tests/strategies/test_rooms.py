"""The room machine passes a sound room, and catches broken ones."""

from contextlib import contextmanager

import hypothesis
import pytest
from hypothesis.stateful import run_state_machine_as_test

from dune_model.invariants.dune import MODEL
from dune_model.room.store import Store
from dune_model.strategies.rooms import room_machine
from support.rooms import DICE, GAME


def run(model, setup, store=Store, examples=6):
    settings = hypothesis.settings(
        max_examples=examples,
        stateful_step_count=20,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(hypothesis.seed(0)(room_machine(model, (setup,), store)), settings=settings)


class Counted(Store):
    swaps = lost = 0

    def swap(self, *args):
        won = super().swap(*args)
        Counted.swaps, Counted.lost = Counted.swaps + 1, Counted.lost + (not won)
        return won


@pytest.mark.parametrize(("model", "setup"), [(MODEL, GAME), (DICE, {})], ids=["dune", "private steps"])
def test_a_room_agrees_with_its_reference(model, setup):
    Counted.swaps = Counted.lost = 0
    run(model, setup, Counted)
    assert Counted.swaps > 50 and Counted.lost


class Unguarded(Store):
    """No key or checksum gives a fault away, so the machine has to notice it."""

    def _run(self, sql, *values):
        return super()._run(sql.replace("INSERT", "REPLACE"), *values)

    def _verify(self):
        pass


class NoIdCheck(Unguarded):
    def action(self, seat, action_id):
        return None


class NoCompare(Unguarded):
    def swap(self, expected, *rest):
        return super().swap(self.head().revision, *rest)


class NoTransaction(Unguarded):
    """It still compares, but each statement commits by itself."""

    @contextmanager
    def _transaction(self, kind):
        yield


class GeneratorNotStored(Store):
    """It is right for as long as one connection does all the writing."""

    rolled = 0

    def head(self):
        return super().head()._replace(rolled=self.rolled)

    def swap(self, expected, head, *rest):
        won = super().swap(expected, head._replace(rolled=0), *rest)
        self.rolled = head.rolled if won else self.rolled
        return won


@pytest.mark.parametrize(
    ("store", "symptom"),
    [
        (NoIdCheck, "the room answered|no order of two submissions"),
        (NoCompare, "no order of two submissions|another game|another state"),
        (NoTransaction, "the room answered|no order of two submissions|count is off"),
        (GeneratorNotStored, "generator is in another state|told other events"),
    ],
)
def test_a_broken_room_is_caught(store, symptom):
    with pytest.raises(AssertionError, match=symptom):
        run(DICE, {}, store, examples=50)
