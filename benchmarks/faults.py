"""Each method's time to each bundled fault, and the length of what the gate shrinks it to.

    python benchmarks/faults.py [FAULT...] [--cap SECONDS] [--seed N]

Every figure is the time of one `dune-model check --fault NAME --fail-fast --workers 1`, with shrinking, and without
loading and building the faulty rules, which `build` gives. Faults run side by side, one on each core.

`gate` has no other option, and `simulate` only its `--method`, so neither is told where to look. The explorer is the
gate's first search. Hypothesis and bounded search would take minutes to come to the right scenario, so `explore`,
`fuzz` and `bmc` are given the one in which the gate found the fault. A method has `--cap` seconds, and `-` is a miss.

It exits 1 if the gate misses a fault, if a fixture is not minimal, or if the median is over 8 player actions.
"""

import argparse
import io
import json
import sys
import tempfile
import time
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import attrs

from dune_model import catalog, gate  # noqa: F401 - the gate is loaded before any clock starts
from dune_model.cli import main
from dune_model.counterexamples.fault import Fault, bundled_faults, read_fault
from dune_model.counterexamples.fixture import BUNDLED, read_fixture
from dune_model.findings import replay_fixture
from dune_model.jobs import Job, Progress, cores, run_jobs
from dune_model.minimality import why_not_minimal
from dune_model.play.schedule import WHOLE_GAMES
from dune_model.request import Request
from dune_model.room_checks import ROOMS

METHODS = ("simulate", "explore", "fuzz", "bmc")
MOST_ACTIONS = 8


@attrs.frozen
class Row:
    fault: Fault
    build: float
    #: By method, and for the gate. None is a miss, and a method that does not apply has no entry.
    seconds: dict[str, float | None]
    #: The gate's shortest violation.
    found: dict[str, Any] | None
    #: Player actions in the bundled fixture.
    bundled: int
    complaints: list[str]


def check(folder: Path, *options: object) -> tuple[float | None, dict[str, Any] | None]:
    report, began = folder / "report.json", time.perf_counter()
    report.unlink(missing_ok=True)
    line = ["check", *options, "--fail-fast", "--workers", 1, "--out", folder, "--json", report]
    with redirect_stdout(io.StringIO()), redirect_stderr(errors := io.StringIO()), suppress(SystemExit):
        main(list(map(str, line)))
    seconds = time.perf_counter() - began
    if not report.exists():
        raise RuntimeError(f"{options}: {errors.getvalue()}")
    violated = [one for one in json.loads(report.read_text())["results"] if one["verdict"] == "violated"]
    return (seconds, min(violated, key=lambda one: one["steps"])) if violated else (None, None)


def measure(fault: Fault, cap: float, seed: int, progress: Progress) -> Row:
    began = time.perf_counter()
    Request(catalog.load(faults=(fault,)), []).prepare()
    build, seconds = time.perf_counter() - began, {}
    fixtures = [read_fixture(BUNDLED / f"{fault.name}.json")]
    with tempfile.TemporaryDirectory() as folder:
        run = partial(check, Path(folder), "--fault", fault.name, "--seed", seed)
        seconds["gate"], found = run()
        if found:
            fixtures.append(read_fixture(Path(found["fixture"])))
            scenario = found["scenario"]
            for method in {ROOMS: ("fuzz",), WHOLE_GAMES: ("simulate", "fuzz")}.get(scenario, METHODS):
                told = [] if method == "simulate" else [scenario]
                seconds[method], _ = run(*told, "--method", method, "--budget", cap)
        complaints = [f"{one.path.name}: {why}" for one in fixtures if (why := why_not_minimal(one))]
    bundled = replay_fixture(fixtures[0]).result.steps or 0
    return Row(fault, build, seconds, found, bundled, complaints + ["the gate misses it"] * (not found))


def show(row: Row) -> None:
    times = [row.seconds.get(name, "") for name in ("gate", *METHODS)]
    cells = "".join(f"{'-' if one is None else one if one == '' else f'{one:.1f}':>9}" for one in (row.build, *times))
    found = row.found or {}
    how = "{steps:>7}  {family}/{property} by {method} in {scenario}".format_map(found) if found else ""
    print(f"{row.fault.name:<44}{cells}{how}", *row.complaints, sep="\n    ", flush=True)


def run() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("faults", nargs="*")
    parser.add_argument("--cap", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    faults = list(map(read_fault, given.faults)) or bundled_faults()
    jobs = [Job(fault.name, partial(measure, fault, given.cap, given.seed)) for fault in faults]
    print(f"{'':<44}{''.join(f'{name:>9}' for name in ('build', 'gate', *METHODS))}actions")
    rows = []
    with closing(run_jobs(jobs, cores(), lambda text: None, None)) as running:
        for _, row in running:
            rows.append(row)
            show(row)
    print(f"\nbuild: median {median(row.build for row in rows):.1f} s")
    for name in ("gate", *METHODS):
        tried = [row.seconds[name] for row in rows if name in row.seconds]
        if times := [one for one in tried if one is not None]:
            print(f"{name}: {len(times)} of {len(tried)}, median {median(times):.1f} s, longest {max(times):.1f} s")
    found, bundled = [row.found["steps"] for row in rows if row.found] or [0], [row.bundled for row in rows]
    for whose, lengths in (("the gate's", found), ("bundled", bundled)):
        print(f"player actions in {whose} fixtures: median {median(lengths):g}, most {max(lengths)}")
    return int(any(row.complaints for row in rows) or max(median(found), median(bundled)) > MOST_ACTIONS)


if __name__ == "__main__":
    sys.exit(run())
