"""`dune-model rulings`, on a few small scenarios."""

import attrs
import pytest

from dune_model.alternatives.rows import FAMILIES
from dune_model.alternatives.searches import search
from dune_model.game.rulings import RULINGS, in_force
from dune_model.request import Request
from support.command import native
from support.models import dune, scenario

pytestmark = native

LOT = """
factions = ["guild", "choam"]
card-sets = ["base", "ix"]
phase = "bidding"
spice = { guild = 0, choam = 0 }
hands = { guild = ["karama-1"], choam = ["shield-1"] }
vary.cards = ["ix-kull-wahad"]
limits = { lots = 1, max-bid = 1, draws = ["lasgun"] }
reach = [{ action = "declare-kull", claims = ["KULL-5"] }]
"""
KEPT = dict.fromkeys(FAMILIES, "exhausted")


@pytest.fixture
def table(run, tmp_path):
    def table(line, status=0, text=LOT):
        (tmp_path / "lot.toml").write_text(text)
        assert run(f"rulings lot.toml --workers 1 --json r.json {line}") == status
        return {row["name"]: row for row in run.report["table"]}

    return table


def test_each_failure_has_its_cell_and_a_fixture_under_its_own_rulings(run, table):
    rows = table("--ruling overbid --ruling kull-window")
    assert {name: row["cells"] for name, row in rows.items()} == {
        "the defaults": KEPT,
        "overbid=late-guard": KEPT | {"progress": "violated"},
        "overbid=restart-auction": KEPT,
        "kull-window=auto-pass": KEPT | {"secrecy": "violated"},
        "overbid=late-guard + kull-window=auto-pass": KEPT | {"progress": "violated", "secrecy": "violated"},
        "overbid=restart-auction + kull-window=auto-pass": KEPT | {"secrecy": "violated"},
    }
    failures = [one for one in run.report["results"] if one["verdict"] == "violated"]
    assert len(failures) == 5 and all(one["steps"] <= 6 for one in failures)
    for failure in failures:
        assert run("replay --json r.json", failure["fixture"]) == 1
        assert run.report["results"][0]["rulings"] == failure["rulings"]


def test_a_ruling_that_nothing_reads_has_not_passed_and_meets_no_other(run, table):
    rows = table("--ruling mirror-retention --ruling kull-custody", 3)
    assert set(rows["mirror-retention=discard"]["cells"].values()) == {"never consulted"}
    assert rows["kull-custody=discard"]["cells"] == KEPT
    assert run.report["apart"] == ["kull-custody=discard + mirror-retention=discard"]


def test_an_alternative_can_make_a_further_ruling_matter(table):
    """Behind the fence nobody overbids, so nobody asks what becomes of an overbid's lost Karama."""
    text = LOT.replace("shield-1", "karama-2").replace("vary.cards", "# ").replace("reach =", "# ")
    text = text.replace('choam = ["karama-2"]', 'choam = ["shield-1"], harkonnen = ["karama-2"]')
    text = text.replace('"choam"]', '"choam", "harkonnen"]').replace("choam = 0", "choam = 0, harkonnen = 0")
    rows = table("--ruling overbid=restart-auction --ruling lost-karama --skip secrecy", 3, text)
    assert rows["lost-karama=none"]["cells"]["progress"] == "never consulted"
    assert rows["overbid=restart-auction + lost-karama=none"]["cells"]["progress"] == "violated"


def test_a_search_speaks_only_for_rulings_under_which_it_goes_the_same_way():
    request, its, spoken_for = Request(dune(), []), scenario(LOT), set()

    def under(**chosen):
        return search(request, attrs.evolve(its, rulings=in_force(chosen)), frozenset(FAMILIES), lambda text: None)[0]

    first = under()
    for ruling in RULINGS:
        for alternative in ruling.alternatives[1:]:
            other = under(**{ruling.name: alternative})
            if first.speaks_for(other.rulings):
                spoken_for.add(f"{ruling.name}={alternative}")
                assert attrs.evolve(other, rulings=first.rulings, seconds=first.seconds) == first
    assert "mirror-retention=discard" in spoken_for and "kull-custody=discard" not in spoken_for


def test_a_ruling_that_only_the_opening_reads_is_consulted(table):
    opening = [
        '{ by = "guild", action = "buy-with-karama", card = "Karama" }',
        '{ by = "choam", action = "declare-kull" }',
        '{ by = "guild", action = "pass" }',
        '{ by = "choam", action = "pass" }',
    ]
    text = LOT.replace("shield-1", "ix-kull-wahad").replace("vary.cards", "# ") + f"opening = [{', '.join(opening)}]"
    assert table("--ruling kull-custody --skip secrecy", 0, text)["kull-custody=discard"]["consulted"] == ["lot"]


def test_a_scenario_whose_opening_is_refused_is_left_out_by_name(run, table):
    text = LOT + 'rulings.overbid = "restart-auction"\nopening = [{ by = "guild", action = "bid", amount = 1 }]'
    rows = table("--ruling overbid=restart-auction", 3, text)
    assert (
        list(rows["the defaults"]["unplayable"]) == ["lot"]
        and "exhausted" not in rows["the defaults"]["cells"].values()
    )
    assert rows["overbid=restart-auction"]["cells"] == KEPT


def test_a_violation_that_cuts_a_search_short_leaves_the_other_families_to_another(run, table):
    cells = table("--ruling kull-custody=retain --fault unsold-lot-vanishes --skip secrecy")["the defaults"]["cells"]
    assert (cells["conservation"], cells["progress"]) == ("violated", "exhausted")


def test_a_waived_claim_is_not_applicable(run, table):
    text = LOT.replace('claims = ["KULL-5"]', 'claims = ["KULL-5"], unless = { kull-custody = "discard" }')
    assert table("--ruling kull-custody", 0, text)["kull-custody=discard"]["waived"] == ["KULL-5"]
    assert "Not applicable: KULL-5" in run.out


def test_a_spent_budget_leaves_the_table_incomplete(table):
    rows = table("--ruling overbid --budget 0", 3)
    assert {cell for row in rows.values() for cell in row["cells"].values()} == {"undecided"}


def test_plain_python_makes_the_same_table(table):
    line = "--ruling kull-custody --ruling mirror-retention --backend"
    assert table(f"{line} python", 3) == table(f"{line} native", 3)
