"""Fail on a claim that no scenario reaches or that nothing states, and on a stale docs/claims.md."""

import argparse
import ast
import re
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import attrs

from dune_model import catalog
from dune_model.play.schedule import WHOLE_GAMES

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "claims.md"
COMMAND = "python .ci/check_claims.py --write"
INTRODUCTION = f"""# Claims

The requirements that go beyond the rulebooks, under the default [rulings](rulings.md). `{COMMAND}`
makes this page from `invariants/claims.toml`, and CI fails if it is stale or if a claim has an empty cell.

A [scenario](scenarios.md) reaches a claim through a `[[reach]]` goal that lists it, and the gate fails unless that
goal is met. A property states a claim by citing it in its docstring, and a test by its `rules` mark. To run a
claim's tests, give pytest its id: `pytest --rule KULL-6`.
"""


@attrs.define
class Evidence:
    goals: dict[str, list[str]] = attrs.Factory(lambda: defaultdict(list))  # by scenario
    properties: list[str] = attrs.Factory(list)
    tests: dict[str, int] = attrs.Factory(lambda: defaultdict(int))  # by file


def marks(root: Path) -> Iterator[tuple[str, str]]:
    """Each id that a test is marked with, and the test's file."""
    for path in sorted((root / "tests").rglob("test_*.py")):
        for test in ast.parse(path.read_text(encoding="utf-8")).body:
            for mark in test.decorator_list if isinstance(test, ast.FunctionDef) else ():
                if isinstance(mark, ast.Call) and ast.unparse(mark.func).endswith("rules"):
                    yield from ((ast.literal_eval(arg), path.relative_to(root).as_posix()) for arg in mark.args)


def gather(subject: catalog.Subject, root: Path) -> dict[str, Evidence]:
    found: dict[str, Evidence] = defaultdict(Evidence)
    for scenario in subject.scenarios():
        for goal in scenario.goals:
            for claim in () if goal.waived else goal.claims:
                found[claim].goals[scenario.name].append(goal.name)
    for prop in subject.model.properties:
        if prop.function and prop.is_searched:
            for claim in set(re.findall(r"\b[A-Z]+-\d+\b", prop.function.__doc__ or "")):
                found[claim].properties.append(prop.name)
    for claim, file in marks(root):
        found[claim].tests[file] += 1
    return found


def write_page(groups: dict, found: dict[str, Evidence], properties: set[str]) -> tuple[str, list[str]]:
    """The page, and what is wrong."""
    lines, wrong = [INTRODUCTION], []
    for prefix, group in groups.items():
        lines += [f"## {group['title']}\n", "| Claim | It says | Reached by | Stated by |", "|---|---|---|---|"]
        claims = {f"{prefix}-{number}": claim for number, claim in group.items() if number != "title"}
        wrong += [
            f"{one} is cited, and is no claim" for one in found if one.startswith(f"{prefix}-") and one not in claims
        ]
        for name, claim in claims.items():
            its, named = found.get(name, Evidence()), claim.get("properties", [])
            reached = [f"`{WHOLE_GAMES}`"] * claim.get("whole-games", False)
            reached += [f"`{scenario}`: {', '.join(goals)}" for scenario, goals in its.goals.items()]
            stated = [f"`{one}`" for one in (*named, *its.properties)]
            stated += [f"[{Path(file).name}](../{file}) ({count})" for file, count in its.tests.items()]
            lines.append(f"| {name} | {claim['says']} | {'<br>'.join(reached)} | {'<br>'.join(stated)} |")
            wrong += [f"{name}: there is no property {one}" for one in named if one not in properties]
            wrong += [f"{name}: no scenario has a goal that lists it"] * (not reached)
            wrong += [f"{name}: no property or test states it"] * (not stated)
        lines.append("")
    return "\n".join(lines), wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="bring the page up to date")
    asked, subject = parser.parse_args(), catalog.load()
    groups = tomllib.loads((ROOT / "invariants" / "claims.toml").read_text(encoding="utf-8"))
    page, wrong = write_page(groups, gather(subject, ROOT), {prop.name for prop in subject.model.properties})
    if asked.write:
        PAGE.write_text(page, encoding="utf-8")
    elif not PAGE.exists() or PAGE.read_text(encoding="utf-8") != page:
        wrong.append(f"docs/claims.md is stale: run `{COMMAND}`")
    for line in wrong:
        print(line, file=sys.stderr)
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
