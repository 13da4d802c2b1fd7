"""Results as JSON and as JUnit XML."""

import json
import re
from itertools import groupby
from typing import Any
from xml.etree import ElementTree

import attrs

from dune_model.checkers.result import Result, Verdict
from dune_model.spec.model import Model

FORMAT = 1


def printable(text: str) -> str:
    """Text from users' files stays text: no escape sequence reaches a terminal, and XML stays valid."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "?", text)


def json_report(results: list[Result], model: Model, rulings: dict[str, str], faults: list[str], seed: int) -> str:
    report: dict[str, Any] = {
        "format": FORMAT,
        "seed": seed,
        "model": model.name,
        "faults": faults,
        "revoked": list(model.policy.revoked) if model.policy else [],
        "rulings": {one.name: one.under(rulings) for one in model.rulings},
        "standings": {one.name: one.standing for one in model.rulings},
        "results": [attrs.asdict(result) for result in results],
    }
    return json.dumps(report, indent=1) + "\n"


def junit_report(results: list[Result]) -> str:
    """Undecided is an error, never a skip: CI must not show it green."""
    tags = {Verdict.VIOLATED: "failure", Verdict.UNDECIDED: "error", Verdict.SKIPPED: "skipped"}
    root = ElementTree.Element("testsuites", name="dune-model")
    for scenario, group in groupby(results, lambda result: printable(result.scenario)):
        cases = list(group)
        counts = {"failures": Verdict.VIOLATED, "errors": Verdict.UNDECIDED, "skipped": Verdict.SKIPPED}
        totals = {key: str(sum(case.verdict is verdict for case in cases)) for key, verdict in counts.items()}
        suite = ElementTree.SubElement(root, "testsuite", totals, name=scenario, tests=str(len(cases)))
        for result in cases:
            name = printable(f"{result.family}/{result.property} [{result.method}]")
            case = ElementTree.SubElement(suite, "testcase", classname=scenario, name=name)
            summary = printable(f"{result.verdict}: {result.detail}")
            if result.verdict in tags:
                inner = ElementTree.SubElement(case, tags[result.verdict], message=summary)
                state = [line for one in result.obligations[:1] for line in (str(one), *one.state)]
                inner.text = printable("\n".join([*result.story, *state, *filter(None, [result.fixture])]))
            else:
                ElementTree.SubElement(case, "system-out").text = printable("; ".join([summary, *result.limits]))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'
