"""`--revoke`, and the secrets that it shows the printed rules to give away."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

from dune_model import catalog
from dune_model.counterexamples.fixture import BUNDLED, read_fixture
from dune_model.findings import replay_fixture
from dune_model.invariants.dune import MODEL
from dune_model.spec.errors import InputError
from support.table import ids, rules

#: In every state that a search has reached, `spent-card` tells as much. Proofs pair other states too.
ALSO_IN_THE_SPENT_CARD = {"card-is-still-held", "leader-is-still-dead"}
LEAK = "check poison-income --method explore --backend python --workers 1 --revoke Poison_discarded_on_Kaitain"


@rules("ECON-7", "ECON-8", "INF-31")
def test_a_revocation_goes_from_the_check_to_its_fixture_and_through_replay_and_shrink(run):
    assert run(f"{LEAK} --json r.json") == 1
    assert "poison-discarded-on-kaitain revoked" in run.out
    assert run.report["revoked"] == ["poison-discarded-on-kaitain"]
    (leak,) = [result for result in run.report["results"] if result["verdict"] == "violated"]
    fixture = json.loads(Path(leak["fixture"]).read_text())
    assert (fixture["revoked"], fixture["observer"]) == (["poison-discarded-on-kaitain"], ["ecaz"])
    assert run("replay", leak["fixture"]) == 1
    assert run("replay --clean", leak["fixture"]) == 0
    assert run("replay --clean --revoke poison-discarded-on-kaitain", leak["fixture"]) == 1
    assert run("shrink --out again", leak["fixture"]) == 1
    assert [read_fixture(path).revoked for path in Path("again").iterdir()] == [("poison-discarded-on-kaitain",)]


def test_an_unknown_release_is_an_error_that_names_the_nearest(run):
    assert run("check poison-income --revoke robber-has-rom") == 2
    assert "unknown release 'robber-has-rom'; the nearest valid one is 'robber-has-room'" in run.err
    with pytest.raises(InputError, match="unknown release 'any'; there are none"):
        catalog.load("tic-tac-toe", revoked=["any"])


def test_a_fact_cannot_be_revoked_since_that_would_change_which_states_are_paired():
    with pytest.raises(InputError, match="unknown release"):
        catalog.load(revoked=["hand-size"])


def test_releases_are_listed_with_their_rules(run):
    assert run("list releases --json r.json") == 0
    rows = {row["name"]: (row["rule"], row["kind"]) for row in run.report}
    assert rows["robber-has-room"] == ("SEE-34", "releases")
    assert rows["holds-semuta"] == ("SEE-19", "attests")


def test_revoking_takes_one_entry_out_of_a_copy():
    def names(policy):
        return {fact.name for _, fact in policy.entries()}

    assert names(MODEL.policy) - names(MODEL.policy.without(["holds-semuta"])) == {"holds-semuta"}
    assert MODEL.policy.revoked == ()


def test_a_name_stands_for_one_entry():
    meanings = defaultdict(set)
    for kind, fact in MODEL.policy.entries():
        meanings[fact.name].add((kind, fact.function, fact.rule))
    assert [name for name, its in meanings.items() if len(its) > 1] == []


def kept(entry):
    """pytest replays each of these as well."""
    return read_fixture(BUNDLED / f"release-{entry}.json")


@rules("SEE-34")
def test_each_secret_that_a_printed_rule_gives_away_has_a_fixture():
    given_away = {fact.name for _, fact in MODEL.policy.entries() if fact.rule == "SEE-34"}
    for entry in given_away - ALSO_IN_THE_SPENT_CARD:
        assert (kept(entry).revoked, kept(entry).violates) == ((entry,), True)


@rules("KULL-14", "SEE-34")
@pytest.mark.parametrize("entry", ["defaulter-cannot-pay", "defaulter-has-no-karama"])
def test_a_default_shows_a_spectator_too_little_spice_and_no_karama(entry):
    finding = replay_fixture(kept(entry)).finding
    assert (finding.leak.moves[0].action, ids(finding.witness.observer)) == ("default", set())


@rules("ECON-8", "INF-6")
def test_what_ecaz_spends_shows_a_spectator_its_poison_income():
    finding = replay_fixture(kept("can-pay-for-those-forces")).finding
    first, second = (world.setup for world in finding.witness.worlds)
    assert (finding.leak.moves[0].action, ids(finding.witness.observer)) == ("revive", set())
    assert first["spice"]["ecaz"] == second["spice"]["ecaz"]
