"""The room machine passes a sound room, and catches broken ones."""

import re
from collections import Counter

import hypothesis
import pytest
from hypothesis.stateful import run_state_machine_as_test

from dune_model.counterexamples.room_properties import RACES, RETRIES, WRITES
from dune_model.counterexamples.room_session import Broken
from dune_model.invariants.dune import MODEL
from dune_model.room import Room
from dune_model.strategies.rooms import room_machine
from support.rooms import DICE, GAME, patched_room


def run(model, setup, room=Room, examples=6):
    judged = Counter()

    class Counted(room_machine(model, (setup,), room)):
        def teardown(self):
            judged.update(self.session.judged)
            super().teardown()

    settings = hypothesis.settings(
        max_examples=examples,
        stateful_step_count=20,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(hypothesis.seed(0)(Counted), settings=settings)
    return judged


def test_a_room_with_private_steps_agrees_with_its_reference():
    judged = run(DICE, {}, examples=12)
    assert judged[RACES] and judged[RETRIES] and judged[WRITES]


def test_a_room_of_six_factions_agrees_with_its_reference():
    assert run(MODEL, GAME, examples=2).total() > 50


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ("return Action(*rows[0]) if rows else None", "return None", "room-(retries|races|refusals)"),
        ('if self._run("SELECT revision FROM room") != [(expected,)]:', "if False:", "room-races"),
        (
            '?)", *action)\n',
            '?)", *action)\n            self._run("COMMIT")\n            self._run("BEGIN")\n',
            "room-(writes|tells-each)",
        ),
    ],
    ids=["no ids", "no comparison", "two transactions"],
)
def test_a_broken_store_is_caught(old, new, broken):
    with pytest.raises(Broken) as caught:
        run(DICE, {}, patched_room("store", old, new), examples=50)
    assert re.match(broken, caught.value.property.name)
