"""`dune-model check SAVE.json`, as a user runs it."""

import json

import pytest

from dune_model import catalog
from dune_model.cli import main
from dune_model.invariants.dune import MODEL
from dune_model.spec import saves
from dune_model.spec.engine import Engine
from dune_model.spec.pairing import Pairing
from dune_model.spec.twins import twins
from support.table import Table

EXPLORE = "check game.json --method explore --backend python --workers 1 --json r.json"


def auction():
    """The last lot of a phase in a whole game. Atreides is about to look at it."""
    setup = {"until": "end", "hands": {"guild": ["shield-1"]}, "spice": {"guild": 0, "atreides": 0}}
    return Table("atreides guild", **setup).draw("lasgun").game


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    saves.write_save(tmp_path / "game.json", MODEL, auction())

    def run(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        run.out, run.err = capsys.readouterr()
        run.results = json.loads((tmp_path / "r.json").read_text())["results"] if ended.value.code != 2 else None
        return ended.value.code

    return run


def having(run, verdict):
    return [one for one in run.results if one["verdict"] == verdict]


def test_a_save_is_searched_to_the_end_of_its_phase_within_limits_that_are_shown(run):
    assert auction().table.until is None
    assert run(f"{EXPLORE} --set max-bid=1") == 0
    assert having(run, "exhausted") == run.results and "secrecy" in {one["family"] for one in run.results}
    for limit in (
        "to the end of bidding in turn 1",
        "amount up to 1",
        "a twin with guild's hands: karama-1 for shield",
    ):
        assert limit in run.out


def test_secrecy_is_undecided_when_nothing_differs(run):
    assert run(f"{EXPLORE} --set twins=0") == 3
    assert {one["family"] for one in having(run, "undecided")} == {"secrecy"} and "no twins" in run.out
    assert run(f"{EXPLORE} --set twins=0 --skip secrecy") == 0


def test_a_twin_shows_a_leak_under_the_saves_own_rulings(run, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(path.read_text().replace('"karama-window": "neutral"', '"karama-window": "auto-pass"'))
    assert run(EXPLORE) == 1
    leak = next(one for one in having(run, "violated") if one["property"] == "reaction-timing")
    assert "whether Spacing Guild holds" in leak["story"][0] and "from a save" in run.out
    path.unlink()  # The fixture holds the position.
    assert run(f"replay {leak['fixture']} --json r.json") == 1
    assert run(f"replay {leak['fixture']} --json r.json --ruling karama-window=neutral") == 0


def test_a_bad_save_is_bad_input(run, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(text := path.read_text()[:2000])
    assert run(EXPLORE) == 2
    assert "game.json: is not valid JSON: it is cut short" in run.err and path.read_text() == text
    saves.write_save(path, MODEL, Table("fremen guild").draw("lasgun").passes("fremen guild").game)
    assert run(EXPLORE) == 2 and "this game is over" in run.err


def test_what_a_save_leaves_out_is_shown_as_a_limit(run, tmp_path):
    data = json.loads((path := tmp_path / "game.json").read_text())
    del data["state"]["special-karama-used"]
    path.write_text(json.dumps(data))
    (scenario,) = catalog.load().scenarios(["game.json"])
    assert "special-karama-used is not in the save, and takes its default" in scenario.limits


def test_a_sample_has_saves_too(run, tmp_path):
    model = catalog.load("tic-tac-toe").model
    game = model.start({}, {})
    engine = Engine(model.rules)
    for _ in range(4):
        game = engine.apply(game, engine.moves(game)[0])
    saves.write_save(tmp_path / "game.json", model, game)
    assert run(f"{EXPLORE} --model tic-tac-toe") == 0
    assert 10 < run.results[0]["states"] < 200


def test_twins_differ_only_for_one_seat():
    game, pairing = auction(), Pairing(MODEL)
    made = [twin for _, twin in twins(MODEL, game)]
    assert len({saves.dumps(MODEL, twin) for twin in made}) == len(made) > 30
    for twin in made:
        told = [
            seats
            for seats in pairing.observers(game)
            if pairing.knowledge(twin, seats) != pairing.knowledge(game, seats)
        ]
        assert [len(seats) for seats in told] == [1]


def test_only_a_run_with_a_save_has_a_default_budget():
    assert catalog.default_budget(["semuta", "mine.toml"]) is catalog.default_budget([]) is None
    assert catalog.default_budget(["GAME.JSON"]) == catalog.SECONDS_A_SAVE
