"""A seeded fault or a broken ruling breaks an obligation that the clean rules meet."""

import pytest

from dune_model.checkers.open_obligations import list_beside, read_list
from dune_model.checkers.prove import EVERY_RULE, FOUNDATIONS, provable, prove_rule, set_aside
from dune_model.counterexamples.fault import bundled_faults
from dune_model.spec.survey import Budget
from support.models import dune

#: The rule whose obligation each fault breaks, and the property.
OBLIGATIONS = {
    "semuta-copies-card": ("semuta-choice.take", "cards-in-one-place"),
    "reshuffle-forgotten": ("waiting in dealing", "no-deadlock"),
    "kull-offered-only-when-held": ("waiting in kull-offer", "reaction-timing"),
    "market-counts-hands-in-any-phase": ("waiting in market", "reaction-timing"),
    "market-skips-choam-with-nothing-to-sell": ("waiting in market", "reaction-timing"),
}
#: The clean rules do not meet their obligations yet, or Z3 is slow on them or gives up.
NOT_YET = {
    *("unsold-lot-vanishes", "bonus-ignores-hand-limit", "cash-in-paid-early-too", "income-goes-to-bank"),
    *("resumed-purchase-pays-again", "cash-in-cards-logged", "peek-shown-to-all", "poison-income-announced"),
    *("summons-in-the-market", "gift-takes-kept-slot", "pass-needs-spice", "bid-limit-reads-kull"),
}
#: Lemmas that are set aside, and that these obligations need.
PREMISES = {"cards-are-where-frames-expect"}


def failures_of(model, rulings, rule, name):
    """Only this one obligation of the rule is tried."""
    aside = set_aside(read_list(list_beside(dune().module).read_text(encoding="utf-8"))) - {name, *PREMISES}
    others = {(prop.name, rule) for prop in (*provable(model), *FOUNDATIONS) if prop.name != name}
    left_open = others | {(other, EVERY_RULE) for other in aside}
    proof = prove_rule(model, rulings, rule, provable(model), Budget(), left_open=left_open)
    return [failure for failure in proof.failures if failure.property == name]


def test_every_bundled_fault_is_listed_here():
    assert {fault.name for fault in bundled_faults()} == set(OBLIGATIONS) | NOT_YET


@pytest.mark.parametrize("fault", OBLIGATIONS)
def test_a_fault_breaks_an_obligation_that_names_its_rule(fault):
    rule, prop = OBLIGATIONS[fault]
    assert failures_of(dune().model, {}, rule, prop) == []
    (failure,) = failures_of(dune(fault).model, {}, rule, prop)
    assert failure.rule == rule
    assert failure.where.startswith("game/")
    assert "gave up" not in failure.why


@pytest.mark.parametrize(
    ("ruling", "rule"),
    [
        ("kull-window", "waiting in kull-offer"),
        ("semuta-window", "waiting in fresh-discard"),
        ("karama-window", "waiting in income"),
        ("audit-skip", "waiting in audit-price"),
        ("ambassador-skip", "waiting in choams-benefit"),
    ],
)
def test_passing_by_itself_breaks_the_obligation_on_timing(ruling, rule):
    assert failures_of(dune().model, {}, rule, "reaction-timing") == []
    assert len(failures_of(dune().model, {ruling: "auto-pass"}, rule, "reaction-timing")) == 1
