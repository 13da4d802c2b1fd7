import ast
import json
import re
import tomllib
from pathlib import Path

import pytest

from dune_model.catalog import SCENARIOS
from dune_model.conform.cases import QUESTIONS, judge_file
from dune_model.game.rulings import RULINGS
from dune_model.game.setups import SETUP_KEYS
from dune_model.spec.steps import Kind
from dune_model.spec.symbols import kebab
from support.models import dune, scenario

ROOT = Path(__file__).parent.parent
FIXTURES, FAULTS = ROOT / "counterexamples" / "fixtures", ROOT / "counterexamples" / "faults"


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def rule_ids(text):
    return set(re.findall(r"\b[A-Z]{3,6}-\d+\b", text)) - {"UTF-8", "UTF-16"}


def rows(text):
    return re.findall(r"^\| ([A-Z]+-\d+) \|", text, re.MULTILINE)


def claim_ids():
    groups = tomllib.loads((ROOT / "invariants" / "claims.toml").read_text(encoding="utf-8"))
    return {f"{prefix}-{number}" for prefix, group in groups.items() for number in group if number != "title"}


def quoted(text):
    return set(re.findall(r"`([^`\n]+)`", text))


def marked_ids():
    """Read from the files, so that it holds when only some tests are run."""
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "tests").rglob("test_*.py")]
    tests = [node for tree in trees for node in tree.body if getattr(node, "name", "").startswith("test_")]
    marks = [mark for test in tests for mark in test.decorator_list if isinstance(mark, ast.Call)]
    return {arg.value for mark in marks if ast.unparse(mark.func).endswith("rules") for arg in mark.args}


def test_the_rule_ids_that_the_code_and_tests_cite_are_the_ones_explained():
    files = [path for folder in ("dune_model", "invariants") for path in (ROOT / folder).rglob("*.py")]
    cited = {found for path in files for found in rule_ids(path.read_text(encoding="utf-8"))}
    cited |= marked_ids() | rule_ids(page("readings")) | rule_ids(page("findings"))
    explained = rows(page("rule-ids"))
    assert cited - claim_ids() == set(explained)
    assert len(set(explained)) == len(explained)


def test_every_rule_has_a_test():
    assert set(rows(page("rule-ids"))) - marked_ids() == set()


def test_the_page_on_conform_has_each_reading_and_a_case_that_agrees(tmp_path):
    readings = {reading for question in QUESTIONS for reading in question.readings}
    assert sorted(rows(page("conform"))) == sorted(reading.rule for reading in readings)
    (cases := tmp_path / "cases.jsonl").write_text(re.search(r"```json\n(.*?)```", page("conform"), re.DOTALL)[1])
    assert [one.standing for one in judge_file(cases)] == ["agreed"]


def test_every_ruling_and_set_up_key_is_listed():
    assert {name for ruling in RULINGS for name in (ruling.name, *ruling.alternatives)} <= quoted(page("rules"))
    assert set(SETUP_KEYS) <= quoted(page("scenarios"))


def test_every_action_is_listed_with_its_arguments():
    lines = [quoted(line) for line in page("actions").splitlines()]
    for name, step in dune().model.rules.actions.items():
        words = {name, *(kebab(one.name) for one in step.parameters)}
        assert step.kind is Kind.AUTOMATIC or any(words <= line for line in lines), words


@pytest.mark.parametrize("path", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda one: one.name)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def test_the_manuals_scenario_loads():
    its = scenario("".join(re.findall(r"```toml\n(.*?)```", page("scenarios"), re.DOTALL)))
    assert (len(its.setups), len(its.opening), len(its.goals)) == (6, 1, 1)


def options(command, option):
    return re.findall(rf"--{option} ([\w=-]+)", command)


def read_fixture(name):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


def scenarios_in(command):
    return command.partition(" --")[0].split()


def test_what_the_findings_name_exists():
    text = page("findings")
    commands = re.findall(r"dune-model check ([a-z][^`\n]+)", text)
    files = [SCENARIOS / f"{name}.toml" for command in commands for name in scenarios_in(command)]
    files += [FAULTS / f"{name}.toml" for command in commands for name in options(command, "fault")]
    files += [FIXTURES / name for name in quoted(text) if re.fullmatch(r"[\w-]+\.json", name)]
    compositions = re.findall(r"\| (`.*`) \|$", text.partition("## The hard")[2].partition("\n## ")[0], re.MULTILINE)
    files += [SCENARIOS / f"{name}.toml" for cell in compositions for name in quoted(cell)]
    assert commands
    assert compositions
    assert [file.name for file in files if not file.exists()] == []


def test_each_violation_in_the_findings_is_the_one_that_its_fixture_replays():
    """The fixtures themselves are replayed from their own folder."""
    found = re.findall(r"`dune-model check ([^`]+)` \| Violates `([^`]+)`.* \| `(\S+)` \|", page("findings"))
    assert len(found) == page("findings").count("| Violates")
    for command, broken, name in found:
        fixture = read_fixture(name)
        chosen = dict(one.split("=") for one in options(command, "ruling"))
        rulings = dune().rulings(chosen, *options(command, "preset"))
        assert (fixture["expect"], fixture["property"].partition("/")[2]) == ("violated", broken), name
        assert fixture["scenario"] in scenarios_in(command), name
        assert (fixture.get("rulings", {}), fixture.get("faults", [])) == (rulings, options(command, "fault")), name
        assert fixture.get("revoked", []) == options(command, "revoke"), name


def test_the_findings_list_each_secret_that_a_fixture_shows_to_be_given_away():
    text = page("findings")
    listed = dict(
        re.findall(r"\| `([a-z-]+)` \| (?:`([a-z-]+)`|None) \|$", text.partition("## Secrets")[2], re.MULTILINE)
    )
    kept = {path.stem.removeprefix("release-") for path in FIXTURES.glob("release-*.json")}
    assert {*listed, *options(text, "revoke")} - {"ENTRY"} == kept
    for entry, where in listed.items():
        fixture = read_fixture(f"release-{entry}.json")
        assert (fixture["expect"], fixture["revoked"]) == ("violated", [entry])
        assert not where or (fixture["scenario"] == where and (SCENARIOS / f"{where}.toml").exists())
