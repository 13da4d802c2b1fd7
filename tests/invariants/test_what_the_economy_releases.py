"""Secrets that the printed rules give away: without its entry in the policy, a search finds each one leaking."""

import pytest

from dune_model.checkers.explore_python import explore_python
from dune_model.game.phases.charity import Claiming
from dune_model.game.phases.market import Market
from dune_model.game.phases.revival import Reviving
from dune_model.invariants.dune import MODEL
from dune_model.invariants.secrecy import economy
from dune_model.spec.survey import Budget
from support.models import bundled, scenario
from support.table import ids, rules

CHARITY = """
factions = ["choam", "guild"]
phase = "charity"
spice = {{ choam = [0, 1], guild = 0 }}
limits = {{ bribes = {bribes}, most = {{ spice = 3 }} }}
forbid = [{{ action = "bribe", by = "guild" }}]
"""


def observers_of_leaks(position):
    """The first property of secrecy that a search breaks, and who can tell. Nobody means a spectator."""
    secrecy = [prop for prop in MODEL.properties if prop.name in ("lawful-release", "same-options")]
    survey = explore_python(MODEL, position, secrecy, Budget(fail_fast=True))
    return {prop.name: ids(witness.observer) for prop, witness in survey.witnesses.items()}


def withhold(monkeypatch, step, release):
    entry = MODEL.policy._entry(step)
    monkeypatch.setattr(entry, "releases", [fact for fact in entry.releases if fact.function is not release])


@rules("ECON-7", "ECON-8", "INF-31")
def test_poison_income_shows_ecaz_the_kind_of_a_hidden_discard(monkeypatch):
    withhold(monkeypatch, Market.pay_to_discard, economy.poison_discarded_on_kaitain)
    assert observers_of_leaks(bundled("poison-income")) == {"lawful-release": {"ecaz"}}


@rules("ECON-8", "INF-6")
def test_what_ecaz_then_spends_shows_it_to_a_spectator(monkeypatch):
    monkeypatch.setattr(MODEL.policy._entry(Reviving.revive), "attests", None)
    assert observers_of_leaks(bundled("poison-income")) == {"same-options": set()}


@rules("CHO-1", "SEE-34")
@pytest.mark.parametrize(("bribes", "leaks"), [("false", {}), ("true", {"lawful-release": set()})])
def test_who_pays_charity_shows_choams_spice_only_after_choam_has_spent_some(monkeypatch, bribes, leaks):
    withhold(monkeypatch, Claiming.claim_charity, economy.choam_can_meet_the_claim)
    assert observers_of_leaks(scenario(CHARITY.format(bribes=bribes))) == leaks
