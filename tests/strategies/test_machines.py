"""The machines catch what only they look for. These rules would not compile, so they run as plain Python."""

import hypothesis
import pytest
from hypothesis.stateful import run_state_machine_as_test

from dune_model.counterexamples.fault import import_with
from dune_model.spec.judge import Judge
from dune_model.spec.properties import DEADLOCK, REFUSALS, RELOADS
from dune_model.spec.survey import Budget, Survey, starts
from dune_model.strategies.fuzz import fuzz
from dune_model.strategies.machines import LegalPlay, NearLegalPlay, PairedPlay, ReloadedPlay, Table, machine_for
from support.models import bundled, confirmed, dune, patch

DEAL = {"factions": ["guild", "fremen"], "spice": {"guild": 2, "fremen": 2}, "limits": {"lots": 1, "max-bid": 2}}


def found_with(fault, prop):
    module = import_with([fault], "dune_model.invariants.dune")
    scenario = module.scenario(DEAL, "test", {}, {})
    survey = fuzz(module.MODEL, scenario, [prop], Budget(), seed=0, examples=40)
    return confirmed(module.MODEL, scenario, survey)[prop.name]


def test_one_too_many_finds_a_refusal_that_changes_the_game():
    guard = "        require(amount <= means(game, by) or"
    change = "        if amount > 2:\n            game.log.announce(Defaulted(by))\n"
    finding = found_with(patch("game/phases/bidding.py", guard, change + guard), REFUSALS)
    assert finding.witness.probe.args == (3,)


def test_a_reload_finds_what_a_save_loses():
    fault = patch(
        "game/phases/bidding.py",
        "game.auction.opener = opener",
        "game.auction.opener = opener\n        game.kull_declared = 0",
    )
    assert "kull-declared" in found_with(fault, RELOADS).violation.message


@pytest.mark.parametrize("base", [LegalPlay, NearLegalPlay, ReloadedPlay, PairedPlay])
def test_a_machine_runs_as_an_ordinary_hypothesis_test(base):
    model, scenario = dune().model, bundled("semuta")
    judge, survey = Judge(model, model.properties), Survey(model.properties)
    machine = machine_for(base, Table(judge, scenario, starts(judge, scenario, survey), survey))
    settings = hypothesis.settings(
        max_examples=4,
        stateful_step_count=25,
        deadline=None,
        derandomize=True,
        database=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    run_state_machine_as_test(machine, settings=settings)
    assert survey.transitions > 40
    assert "cash-in" in survey.fired


def test_a_seed_repeats_its_run():
    first, again, other = (
        fuzz(dune().model, bundled("last-card"), [DEADLOCK], Budget(), seed, 3) for seed in (1, 1, 2)
    )
    assert first.transitions == again.transitions != other.transitions
