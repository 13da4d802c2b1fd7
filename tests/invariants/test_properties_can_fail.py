"""Each property of the whole game catches a small slip in the rules, in plain random play or paired worlds."""

import tomllib
from pathlib import Path

import pytest

from dune_model.catalog import SCENARIOS
from dune_model.invariants.dune import MODEL
from dune_model.spec.pairing import Pairing
from dune_model.spec.properties import PAIRED
from support.slips import dune_with
from support.walks import random_walks

FILES = sorted((Path(__file__).parent / "slips").glob("*.toml"))
SLIPS = [
    pytest.param(slip, id=f"{path.stem}-{slip['property']}")
    for path in FILES
    for slip in tomllib.loads(path.read_text(encoding="utf-8"))["slip"]
]
#: Bidding's properties have bundled faults and fixtures, or tests of their own.
OF_BIDDING = {
    *("cards-in-one-place", "hands-within-limits", "reservations-match-frames", "temporary-zones-end-empty"),
    *("cards-move-lawfully", "spice-matches-payments", "lot-paid-once", "peek-once-a-lot", "bonus-once-a-lot"),
    *("row-dealt-once", "attempt-costs-nothing", "only-a-settled-kull-blocks", "every-discard-opens-a-window"),
}


def leaks(model, scenario, prop, walks):
    pairing, firsts = Pairing(model), {}
    spectator = model.rules.seats.none()
    for game in (stop.position.game for walk in walks for stop in walk.stops):
        first = firsts.setdefault(pairing.knowledge(game, spectator), game)
        if first != game and next(pairing.leaks(first, game, spectator, scenario.scope, prop), None):
            return True
    return False


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_caught(slip, monkeypatch):
    module = dune_with(monkeypatch, f"game/{slip['file']}", slip["old"], slip["new"])
    model, name, where = module.MODEL, slip["property"], slip["scenario"]
    scenario = module.scenario(tomllib.loads((SCENARIOS / f"{where}.toml").read_text(encoding="utf-8")), where, {}, {})
    prop = next(prop for prop in model.properties if prop.name == name)
    walks = random_walks(model, scenario, prop, 300)
    if prop in PAIRED:
        assert leaks(model, scenario, prop, walks)
    else:
        assert any(violation.property is prop for walk in walks for violation in walk.violations)


def test_no_property_is_left_without_a_slip():
    stated = {prop.name for prop in MODEL.properties if prop.function and prop.is_searched}
    assert stated - OF_BIDDING - {slip.values[0]["property"] for slip in SLIPS} == set()
