import ast
import re
from pathlib import Path

from dune_model.conform.cases import QUESTIONS, judge_file
from dune_model.game.rulings import RULINGS
from support.models import dune, scenario

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def rule_ids(text):
    return set(re.findall(r"\b[A-Z]{3,6}-\d+\b", text)) - {"UTF-8", "UTF-16"}


def rows(text):
    return re.findall(r"^\| ([A-Z]+-\d+) \|", text, re.MULTILINE)


def base_game_ids():
    return set(rows(page("rules").partition("## Other rule ids")[0]))


def marked_ids():
    """Read from the files, so that it holds when only some tests are run."""
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "tests").rglob("test_*.py")]
    tests = [node for tree in trees for node in tree.body if getattr(node, "name", "").startswith("test_")]
    marks = [mark for test in tests for mark in test.decorator_list if isinstance(mark, ast.Call)]
    return {arg.value for mark in marks if ast.unparse(mark.func).endswith("rules") for arg in mark.args}


def test_the_rule_ids_that_the_code_and_tests_cite_are_the_ones_explained():
    files = [path for folder in ("dune_model", "invariants") for path in (ROOT / folder).rglob("*.py")]
    cited = {found for path in files for found in rule_ids(path.read_text(encoding="utf-8"))}
    explained = rows(page("rules"))
    assert cited | marked_ids() | rule_ids(page("readings")) == set(explained)
    assert len(set(explained)) == len(explained)


def test_every_rule_of_the_base_game_has_a_test():
    assert base_game_ids()
    assert base_game_ids() - marked_ids() == set()


def test_the_page_on_conform_has_each_reading_and_a_case_that_agrees(tmp_path):
    readings = {reading for question in QUESTIONS for reading in question.readings}
    assert sorted(rows(page("conform"))) == sorted(reading.rule for reading in readings)
    (cases := tmp_path / "cases.jsonl").write_text(re.search(r"```json\n(.*?)```", page("conform"), re.DOTALL)[1])
    assert [one.standing for one in judge_file(cases)] == ["agreed"]


def test_every_ruling_and_player_action_is_listed():
    assert all(f"`{name}`" in page("rules") for ruling in RULINGS for name in (ruling.name, *ruling.alternatives))
    actions = [name for name, step in dune().model.rules.actions.items() if not step.by_table]
    assert all(f"`{name}`" in page("scenarios") for name in actions)


def test_the_manuals_scenario_loads():
    its = scenario("".join(re.findall(r"```toml\n(.*?)```", page("scenarios"), re.DOTALL)))
    assert (len(its.setups), len(its.opening), len(its.goals)) == (6, 1, 1)
