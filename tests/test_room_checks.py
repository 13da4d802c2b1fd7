"""The gate's rooms, on a few scenarios and a small part of their usual effort."""

import pytest

from dune_model import catalog
from dune_model.checkers.result import Verdict
from dune_model.counterexamples.fault import read_fault
from dune_model.counterexamples.fixture import read_fixture
from dune_model.findings import complaint_about
from dune_model.request import Request
from dune_model.room_checks import ROOM_PROPERTIES, check_rooms
from dune_model.spec.properties import Family
from dune_model.spec.survey import Budget


@pytest.fixture
def check(tmp_path, monkeypatch):
    def check(*faults, names=("poison-income", "revival", "contested-lot"), deadline=None, skip=()):
        subject = catalog.load(faults=tuple(map(read_fault, faults)), compiled=False)
        scenarios = subject.scenarios(names) if names else []
        with monkeypatch.context() as patch:
            patch.setattr(catalog.Subject, "scenarios", lambda *_: scenarios)
            results = check_rooms(Request(subject, [], skip=frozenset(skip), out=tmp_path), Budget(deadline), 200)
        return {one.property: one for one in results}

    return check


def test_clean_rooms_are_sampled(check):
    verdicts = {name: one.verdict for name, one in check().items()}
    assert verdicts == {prop.name: Verdict.SAMPLED for prop in ROOM_PROPERTIES}


def test_a_check_that_saw_nothing_is_undecided(check):
    assert {one.verdict for one in check(deadline=1).values()} == {Verdict.UNDECIDED}
    empty = check(names=())
    assert {one.verdict for one in empty.values()} == {Verdict.UNDECIDED}
    assert empty["paired-rooms-answer-alike"].detail.startswith("no two different rooms were paired")


def test_a_leak_is_found_and_kept_unless_secrecy_is_skipped(check, tmp_path):
    fault, names = "move-counter-reveals-private-actions", ["poison-income"]
    results = check(fault, names=names)
    found = results.pop("paired-rooms-answer-alike")
    assert (found.verdict, found.family, found.steps) == (Verdict.VIOLATED, Family.SECRECY, 1)
    assert {one.verdict for one in results.values()} == {Verdict.UNDECIDED}
    assert complaint_about(read_fixture(tmp_path / found.fixture)) is None
    skipped = check(fault, names=names, skip=[Family.SECRECY]).values()
    assert not [one for one in skipped if one.family is Family.SECRECY or one.verdict is Verdict.VIOLATED]
