"""Every alternative is playable, and only the broken ones break."""

import pytest

from dune_model.checkers.explore_native import explore_native
from dune_model.game.rulings import RULINGS
from dune_model.spec.survey import Budget
from support.models import confirmed, dune

LEAKS = {"reaction-timing", "same-options"}
BROKEN = {
    "overbid=late-guard": {"no-deadlock"},
    "lost-karama=none": {"no-deadlock"},
    "kull-window=auto-pass": LEAKS,
    "semuta-window=auto-pass": LEAKS,
    "karama-window=auto-pass": LEAKS,
    # The fence lets CHOAM overbid, and it can then block its own Karama.
    "kull-self-target=yes": {"no-deadlock"},
}
CHOICES = [f"{ruling.name}={choice}" for ruling in RULINGS for choice in ruling.alternatives[1:]]


@pytest.mark.parametrize("choice", ["overbid=fence", *CHOICES])
def test_what_each_alternative_breaks(choice):
    model, broken = dune().model, set()
    # The lemmas are written for the default rulings, where a search must agree with their proofs.
    properties = [prop for prop in model.properties if choice == "overbid=fence" or prop.form.name != "LEMMA"]
    for scenario in dune().scenarios(rulings=dict([choice.split("=")])):
        survey = explore_native(model, scenario, properties, Budget())
        broken |= set(confirmed(model, scenario, survey))
        assert survey.stopped is None
        assert survey.witnesses or {goal.name for goal in scenario.goals if not goal.waived} <= survey.reached
    assert broken == BROKEN.get(choice, set())
