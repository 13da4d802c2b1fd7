"""The checks behind docs/claims.md and docs/lemmas.md can fail."""

import runpy
from pathlib import Path

import pytest

from dune_model.spec import Family
from dune_model.spec.properties import Specification
from support.models import dune

ROOT = Path(__file__).parent.parent
CHECK = runpy.run_path(str(ROOT / ".ci" / "check_claims.py"))
Evidence = CHECK["Evidence"]
REACHED, STATED = {"goals": {"a-scenario": ["a-goal"]}}, {"properties": ["a-property"]}


def complaints(found, **claim):
    return CHECK["write_page"]({"KULL": {"title": "Kull", "1": {"says": "So."} | claim}}, found, {"a-property"})[1]


@pytest.mark.parametrize(
    ("found", "claim", "wrong"),
    [
        ({"KULL-1": REACHED | STATED}, {}, []),
        ({"KULL-1": REACHED | {"tests": {"tests/test_it.py": 1}}}, {}, []),
        ({}, {"whole-games": True, "properties": ["a-property"]}, []),
        ({"KULL-1": STATED}, {}, ["KULL-1: no scenario has a goal that lists it"]),
        ({"KULL-1": REACHED}, {}, ["KULL-1: no property or test states it"]),
        ({"KULL-1": REACHED}, {"properties": ["gone"]}, ["KULL-1: there is no property gone"]),
        ({"KULL-1": REACHED | STATED, "KULL-2": STATED}, {}, ["KULL-2 is cited, and is no claim"]),
    ],
)
def test_a_claim_needs_a_scenario_and_a_statement(found, claim, wrong):
    assert complaints({name: Evidence(**its) for name, its in found.items()}, **claim) == wrong


def test_evidence_comes_from_goals_docstrings_and_marks():
    found = CHECK["gather"](dune(), ROOT)
    assert any(its.goals for its in found.values()) and found["GAME-2"].tests["tests/spec/test_saves.py"]
    assert any(its.properties for name, its in found.items() if name.startswith("KULL"))


def test_the_page_of_lemmas_has_each_and_wants_its_docstring():
    specification = Specification()

    @specification.lemma(Family.RULE)
    def told(game):
        """It is so."""

    @specification.lemma(Family.RULE)
    def untold(game):
        pass

    page, wrong = runpy.run_path(str(ROOT / ".ci" / "check_lemmas.py"))["write_page"](specification.properties)
    assert "| `told` | It is so. |" in page
    assert wrong == ["untold: say what it states in a docstring"]
