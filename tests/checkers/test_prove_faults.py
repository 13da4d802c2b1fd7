"""A sample of benchmarks/broken_proofs.py: a fault or a broken ruling breaks an obligation that clean rules meet."""

import runpy
import tomllib
from pathlib import Path

import pytest

from dune_model.checkers.proof_cache import Store
from dune_model.counterexamples.fault import bundled_faults
from dune_model.game.rulings import PRESETS
from support.models import BROKEN_RULINGS

BENCHMARKS = Path(__file__).parent.parent.parent / "benchmarks"
SCRIPT = runpy.run_path(str(BENCHMARKS / "broken_proofs.py"))
CASES = SCRIPT["cases"]()
#: By fixture, the property and the rule.
SAMPLE = {
    "unsold-lot-vanishes": ("cards-in-one-place", "bidding.pass"),
    "pass-needs-spice": ("no-deadlock", "waiting in bidding"),
    "ruling-auto-pass": ("reaction-timing", "waiting in kull-offer"),
}


def test_the_script_has_a_case_for_every_fault_and_every_broken_ruling():
    of_rules = {fault.name for fault in bundled_faults() if fault.changes_rules}
    assert {name for one in CASES.values() for name in one.faults} == of_rules
    rulings = [dict(one.rulings) for one in CASES.values()]
    for choice in BROKEN_RULINGS:
        assert dict([choice.split("=")]) in rulings
    assert PRESETS["source"].items() >= CASES["preset-source-audit"].rulings.items()


@pytest.mark.parametrize("name", SAMPLE)
def test_it_breaks_an_obligation_that_names_its_rule_and_line(name):
    failure = SCRIPT["broken_obligation"](CASES[name], Store(None))
    assert (failure.property, failure.rule) == SAMPLE[name]
    assert failure.where.startswith("game/") and failure.state


def test_the_benchmarks_edit_still_applies():
    (patch,) = tomllib.loads(runpy.run_path(str(BENCHMARKS / "proof.py"))["EDIT"])["patch"]
    assert (BENCHMARKS.parent / "dune_model" / patch["file"]).read_text(encoding="utf-8").count(patch["old"]) == 1
