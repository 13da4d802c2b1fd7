"""The prover never says more than it has shown. `.ci/check_proofs.py` tries all of Dune."""

import time

import pytest

from dune_model import catalog, terminal
from dune_model.checkers.prove import EVERY_RULE, START, provable, prove_rule, rules_of
from dune_model.checkers.result import Method, Verdict
from dune_model.proofs import prove
from dune_model.request import Request
from dune_model.spec.survey import Budget
from support.models import dune, patch


def verdicts(subject, **more):
    results = prove(Request(subject, [], (Method.PROVE,), workers=1, **more), lambda text: None)
    return {result.property: result for result in results}


def two_phase(old, new):
    return catalog.load("two-phase", (patch("samples/two_phase.py", old, new),))


@pytest.mark.parametrize("name", ["two-phase", "tic-tac-toe"])
def test_samples_prove(name):
    assert {one.verdict for one in verdicts(catalog.load(name)).values()} == {Verdict.PROVED, Verdict.REACHED}


def test_an_invariant_that_fails_takes_what_rests_on_it():
    results = verdicts(two_phase("game.counted == game.managers, Refusal", "bool(game.counted), Refusal"))
    assert results["in-bounds"].verdict is Verdict.PROVED
    assert results["commits-are-unanimous"].detail.startswith("protocol.decide-commit (samples/two_phase.py:")
    assert "rests on rule/commits-are-unanimous" in results["consistent"].detail


def test_an_impossible_start_proves_nothing():
    results = verdicts(
        two_phase("Verdict.OPEN and game.stack.top_is(Protocol)", "Verdict.OPEN and game.verdict is Verdict.ABORT")
    )
    assert "would be empty" in results["consistent"].detail


def test_a_start_that_breaks_an_invariant_is_caught():
    results = verdicts(
        two_phase("not game.prepared | game.counted | game.committed | game.aborted", "not game.prepared")
    )
    assert results["consistent"].detail.startswith(START)


def test_a_step_that_cannot_fire_is_reported():
    results = verdicts(two_phase("game.counted == game.managers, Refusal", "game.verdict is Verdict.ABORT, Refusal"))
    assert (results["every-step-can-fire"].verdict, results["consistent"].verdict) == (
        Verdict.UNDECIDED,
        Verdict.PROVED,
    )


def test_no_time_means_no_proof():
    assert {one.verdict for one in verdicts(dune(), deadline=time.time()).values()} == {Verdict.UNDECIDED}
    proof = prove_rule(dune().model, {}, "income.close", provable(dune().model), Budget(deadline=time.time()))
    assert {failure.why for failure in proof.failures} == {"out of time"}


def test_every_step_and_frame_has_its_own_obligations():
    rules = dune().model.rules
    assert len(set(rules_of(dune().model))) == len(rules.steps) + len(rules.frames) + 2


def failures_of(model, rule, *names):
    aside = {(prop.name, EVERY_RULE) for prop in provable(model) if prop.name not in names}
    failures = prove_rule(model, {}, rule, provable(model), Budget(), left_open=aside).failures
    return {one.property: one.why for one in failures}


def test_a_fault_that_only_a_deep_frame_shows_is_caught():
    """The forgotten declaration belongs to a frame that may lie at any depth beneath the step."""
    old = "passed=self.passed.plus(by)))"
    model = dune(patch("game/windows.py", old, f"{old}\n        game.kull_declared = False")).model
    lemma = "a-declared-kull-has-its-frame"
    assert set(failures_of(model, "kull-offer.pass", lemma)) == {lemma}


def test_a_rule_may_not_change_a_ruling():
    old = "game.stack.replace(evolve(self, passed=self"
    change = f"game.rulings = evolve(game.rulings, kull_window=Asking.AUTO_PASS)\n        {old}"
    model = dune(patch("game/windows.py", old, change)).model
    assert "setting changes" in failures_of(model, "peek.pass")["settings-never-change"]


def test_what_is_set_aside_is_undecided_unless_everything_is_asked_for(monkeypatch, capsys):
    monkeypatch.setattr("dune_model.proofs._listed", lambda request: {("consistent", EVERY_RULE): ""})
    results = verdicts(catalog.load("two-phase"))
    terminal.show_searches(list(results.values()), catalog.load("two-phase").model)
    shown = capsys.readouterr().out
    assert "undecided: consistent\n" in shown and "proved: commits-are-unanimous" in shown
    result = results["consistent"]
    assert result.verdict is Verdict.UNDECIDED and "was not tried" in result.detail
    assert verdicts(catalog.load("two-phase"), everything=True)["consistent"].verdict is Verdict.PROVED
