"""Each search, alone, finds a fault of every family. Each fault breaks a proof obligation."""

from functools import partial

import pytest

from dune_model.checkers.bounded import search_bounded
from dune_model.checkers.explore_native import explore_native
from dune_model.checkers.open_obligations import list_beside, read_list
from dune_model.checkers.prove import FOUNDATIONS, provable, prove_rule
from dune_model.counterexamples.fault import bundled_faults, read_fault
from dune_model.spec.survey import Budget
from dune_model.strategies.fuzz import fuzz
from support.models import bundled, confirmed, dune, searched

#: The rule whose obligation each fault breaks, and the property.
OBLIGATIONS = {
    "semuta-copies-card": ("semuta-choice.take", "cards-in-one-place"),
    "unsold-lot-vanishes": ("bidding.pass", "cards-in-one-place"),
    "bonus-ignores-hand-limit": ("delivery.resume", "bonus-ledger-is-right"),
    "cash-in-paid-early-too": ("karama-attempt.resume", "spice-matches-payments"),
    "income-goes-to-bank": ("income.close", "lot-paid-once"),
    "resumed-purchase-pays-again": ("income.close", "lot-ledger-is-right"),
    "pass-needs-spice": ("waiting in bidding", "no-deadlock"),
    "reshuffle-forgotten": ("waiting in dealing", "no-deadlock"),
    "kull-offered-only-when-held": ("waiting in kull-offer", "reaction-timing"),
    "bid-limit-reads-kull": ("bidding.bid", "same-options"),
    "cash-in-cards-logged": ("cash-in.resume", "lawful-release"),
    "peek-shown-to-all": ("waiting in bidding", "same-view"),
}
SEARCHES = {"explore": explore_native, "bmc": search_bounded, "fuzz": lambda *args: fuzz(*args, seed=0, examples=60)}


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    ("fault", "name"),
    [
        ("unsold-lot-vanishes", "last-card"),
        ("cash-in-paid-early-too", "kull-counter"),
        ("pass-needs-spice", "last-card"),
        ("kull-offered-only-when-held", "contested-lot"),
    ],
)
@pytest.mark.usefixtures("quick_build")
def test_each_search_finds_each_family(search, fault, name):
    subject = dune(fault)
    its = bundled(name, subject)
    survey = SEARCHES[search](subject.model, its, searched(subject.model), Budget())
    families = {finding.witness.property.family for finding in confirmed(subject.model, its, survey).values()}
    assert read_fault(fault).family in families


@pytest.mark.parametrize("search", [search_bounded, partial(fuzz, seed=0, examples=10)], ids=["bmc", "fuzz"])
def test_the_clean_rules_raise_no_alarm(search):
    survey = search(dune().model, bundled("last-card"), searched(dune().model), Budget())
    assert (survey.witnesses, survey.stopped, survey.paired) == ({}, None, True)
    assert "nothing-to-draw" in survey.reached


def failures_of(model, rulings, rule, names):
    """Only these obligations of the rule are tried."""
    others = {(prop.name, rule) for prop in (*provable(model), *FOUNDATIONS) if prop.name not in names}
    wanted = [prop for prop in provable(model) if prop.name in names]
    proof = prove_rule(model, rulings, rule, wanted, Budget(), left_open=others)
    return [failure for failure in proof.failures if failure.property in names]


def skip_if_open(prop, rule):
    if (prop, rule) in read_list(list_beside(dune().module).read_text(encoding="utf-8")):
        pytest.skip(f"{prop}: {rule} is open for the clean rules too, so its failure would show nothing")


def test_every_bundled_fault_is_listed_here():
    assert {fault.name for fault in bundled_faults()} == set(OBLIGATIONS)


@pytest.mark.parametrize("fault", OBLIGATIONS)
def test_each_fault_breaks_an_obligation_that_names_its_rule(fault):
    model, (rule, prop) = dune(fault).model, OBLIGATIONS[fault]
    skip_if_open(prop, rule)
    (failure,) = failures_of(model, {}, rule, {prop})
    assert failure.rule == rule
    assert failure.where.startswith("game/")
    assert "gave up" not in failure.why


@pytest.mark.parametrize(
    ("rulings", "rule", "broken"),
    [
        ({}, "waiting in payment", set()),
        ({"overbid": "late-guard"}, "waiting in payment", {"no-deadlock"}),
        ({"lost-karama": "none"}, "waiting in payment", {"no-deadlock"}),
        ({}, "waiting in fresh-discard", set()),
        ({"semuta-window": "auto-pass"}, "waiting in fresh-discard", {"reaction-timing"}),
    ],
)
def test_only_broken_rulings_break_an_obligation(rulings, rule, broken):
    skip_if_open("no-deadlock", rule)
    failures = failures_of(dune().model, rulings, rule, {"no-deadlock", "reaction-timing"})
    assert {failure.property for failure in failures} == broken
