import json

import pytest

from dune_model.counterexamples.deletions import deletions
from dune_model.counterexamples.fixture import BUNDLED, read_fixture
from dune_model.minimality import why_not_minimal

#: Loading the rules again for each fault takes most of the time, so the benchmark checks the rest.
SAMPLE = [
    "ruling-late-guard",
    "ruling-auto-pass",
    "ruling-lost-karama",
    "release-buyer-has-room",
    "second-click-queued-and-applied",
    "history-snapshot-not-redacted",
]


@pytest.mark.parametrize("name", SAMPLE)
def test_a_bundled_fixture_is_minimal(name):
    assert why_not_minimal(read_fixture(BUNDLED / f"{name}.json")) is None


def test_two_steps_that_can_only_go_together_are_noticed(tmp_path):
    data = json.loads((BUNDLED / "ruling-late-guard.json").read_text())
    draw, bid, *rest = data["worlds"][0]["steps"]
    raises = [bid | {"amount": 1}, {"by": rest[0]["by"], "action": "bid", "amount": 2}]
    data["worlds"][0]["setup"]["spice"] = {bid["by"]: 0, rest[0]["by"]: 2}
    data["worlds"][0]["steps"] = [draw, *raises, bid | {"amount": 3}, *rest]
    (tmp_path / "long.json").write_text(json.dumps(data))
    assert (
        why_not_minimal(read_fixture(tmp_path / "long.json")) == "it has 8 steps, and 6 of them break the same property"
    )


def test_every_deletion_of_one_step_or_two_is_listed_once():
    assert ["".join(kept) for (kept,) in deletions([tuple("abc")])] == ["bc", "ac", "ab", "c", "b", "a"]
    pairs = list(deletions([tuple("abc"), tuple("ABC")]))
    assert len(pairs) == len(set(pairs))
    assert {(("b",), ("B",)), (("b", "c"), ("A", "B")), (("a", "b", "c"), ("C",))} <= set(pairs)
