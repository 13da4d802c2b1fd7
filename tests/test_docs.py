import re
from pathlib import Path

from dune_model.game.rulings import RULINGS
from support.models import dune, scenario

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def test_the_rule_ids_that_the_code_cites_are_the_ones_explained():
    files = [path for folder in ("dune_model", "invariants") for path in (ROOT / folder).rglob("*.py")]
    cited = {found for path in files for found in re.findall(r"\b[A-Z]{3,6}-\d+\b", path.read_text(encoding="utf-8"))}
    assert cited - {"UTF-8"} == set(re.findall(r"^\| ([A-Z]+-\d+) \|", page("rules"), re.MULTILINE))


def test_every_ruling_and_player_action_is_listed():
    assert all(f"`{name}`" in page("rules") for ruling in RULINGS for name in (ruling.name, *ruling.alternatives))
    actions = [name for name, step in dune().model.rules.actions.items() if not step.by_table]
    assert all(f"`{name}`" in page("scenarios") for name in actions)


def test_the_manuals_scenario_loads():
    its = scenario("".join(re.findall(r"```toml\n(.*?)```", page("scenarios"), re.DOTALL)))
    assert (len(its.setups), len(its.opening), len(its.goals)) == (6, 1, 1)
