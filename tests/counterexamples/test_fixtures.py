import json

import pytest

from dune_model.counterexamples.fault import bundled_faults, read_fault
from dune_model.counterexamples.fixture import BUNDLED, read_fixture
from dune_model.findings import complaint_about
from dune_model.spec.errors import InputError
from support.models import dune, patch


def edited(tmp_path, change, name="ruling-late-guard"):
    data = json.loads((BUNDLED / f"{name}.json").read_text())
    change(data)
    (tmp_path / "edited.json").write_text(json.dumps(data))
    return read_fixture(tmp_path / "edited.json")


def test_every_bundled_fault_has_a_fixture():
    kept = {name for path in BUNDLED.glob("*.json") for name in read_fixture(path).faults}
    assert kept == {fault.name for fault in bundled_faults()}


def test_a_step_that_no_longer_applies_is_named(tmp_path):
    complaint = complaint_about(edited(tmp_path, lambda data: data["worlds"][0]["steps"].pop(2)))
    assert complaint.startswith("step 3 of world A")
    assert "pay-with-karama" in complaint


def test_a_fixture_that_stops_violating_fails_until_it_is_marked_fixed(tmp_path):
    def cut(data):
        data["worlds"][0]["steps"].pop()

    assert "no longer violates" in complaint_about(edited(tmp_path, cut))
    assert complaint_about(edited(tmp_path, lambda data: (cut(data), data.update(expect="fixed")))) is None
    assert "is back" in complaint_about(edited(tmp_path, lambda data: data.update(expect="fixed")))


def test_a_fixture_never_runs_a_fault_file_that_it_names(tmp_path):
    (tmp_path / "mine.toml").write_text("patch = []")
    with pytest.raises(InputError, match="pass its file with --fault"):
        complaint_about(edited(tmp_path, lambda data: data.update(faults=[str(tmp_path / "mine.toml")])))


def mutations(data):
    """The same JSON with one part at a time replaced by something of another type."""
    parts = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, item in parts:
        for other in (None, 7, "x", [], [[]], {}, *mutations(item)):
            yield data | {key: other} if isinstance(data, dict) else [*data[:key], other, *data[key + 1 :]]


def test_a_damaged_fixture_is_replayed_or_refused_and_never_crashes(tmp_path):
    original = json.loads((BUNDLED / "ruling-auto-pass.json").read_text()) | {"story": []}
    refused = 0
    for data in mutations(original):
        (tmp_path / "damaged.json").write_text(json.dumps(data))
        try:
            complaint_about(read_fixture(tmp_path / "damaged.json"))
        except InputError as error:
            assert "damaged.json" in str(error)
            refused += 1
    assert refused > 200


def test_a_fault_leaves_the_clean_rules_alone():
    clean, broken = dune(), dune("semuta-copies-card")
    from dune_model.game.rules import RULES

    assert clean.model.rules is RULES
    assert broken.model.rules is not RULES


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (patch("game/deck.py", "no such text", ""), "occurs 0 times"),
        (patch("game/deck.py", "game.deck", ""), "must occur once"),
        (patch("game/none.py", "a", "b"), "not a file of this model"),
        (patch("game/deck.py", "def drawable(", "def ("), "do not load"),
        (patch("game/deck.py", "game.deck.top.pop()", "print()"), r"game/deck.py:\d+: this call of print"),
    ],
)
def test_a_bad_patch_is_refused(fault, cause):
    with pytest.raises(InputError, match=cause):
        dune(fault)


def test_a_fault_cannot_patch_the_specification(tmp_path):
    (tmp_path / "sly.toml").write_text('patch = [{ file = "invariants/secrecy.py", old = "a", new = "b" }]')
    with pytest.raises(InputError, match="patches the rules"):
        read_fault(str(tmp_path / "sly.toml"))
