"""The explorer against SPIN and against the Python back end, side by side, on one thread.

Run it with the package installed, and with `spin` and `gcc` on the path. Only the ratios mean anything on
another machine. Compile time is left out on both sides. It exits 1 if a ratio misses its target.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from dune_model import catalog
from dune_model.checkers.explore_native import explore_native
from dune_model.checkers.explore_python import explore_python
from dune_model.spec.model import Model
from dune_model.spec.properties import Family, Property
from dune_model.spec.survey import Budget

HERE = Path(__file__).parent
MANAGERS, ROUNDS, PYTHON_SECONDS = 8, 5, 20


def properties(model: Model, *without: Family) -> list[Property]:
    return [prop for prop in model.properties if prop.is_searched and prop.family not in without]


def build_spin(folder: str) -> None:
    shutil.copy(HERE / "two_phase.pml", folder)
    flags = ["-w", "-O2", "-DSAFETY", "-DNOREDUCE", "-DNOFAIR", "-DNOBOUNDCHECK", "-DNOCOMP"]
    for command in (["spin", f"-DN={MANAGERS}", "-a", "two_phase.pml"], ["gcc", *flags, "-o", "pan", "pan.c"]):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)


def run_spin(folder: str) -> tuple[int, float]:
    """Its count of states, and the time that it reports for its own search."""
    environment = os.environ | {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
    out = subprocess.check_output(["./pan", "-n", "-m100", "-w23"], cwd=folder, env=environment, text=True)
    (states,), (seconds,) = re.findall(r"(\d+) states, stored", out), re.findall(r"elapsed time ([\d.]+)", out)
    return int(states), float(seconds)


def against_spin() -> float:
    subject = catalog.load("two-phase")
    model, (scenario,) = subject.model, subject.scenarios(settings={"managers": MANAGERS})
    rates: dict[str, list[float]] = {"SPIN, safety": [], "native, safety": [], "native, with livelock": []}
    with tempfile.TemporaryDirectory() as folder:
        build_spin(folder)
        for _ in range(ROUNDS):
            states, seconds = run_spin(folder)
            rates["SPIN, safety"].append(states / seconds)
            for name, without in (("native, safety", [Family.PROGRESS]), ("native, with livelock", [])):
                survey = explore_native(model, scenario, properties(model, *without), Budget())
                if survey.stopped or survey.states != states:
                    sys.exit(f"the explorer found {survey.states:,} states, and SPIN {states:,}")
                rates[name].append(states / survey.seconds)
    print(f"two-phase commit, {MANAGERS} managers, {states:,} states, median of {ROUNDS} rounds")
    medians = {name: statistics.median(its) for name, its in rates.items()}
    for name, rate in medians.items():
        print(f"  {name:<24}{rate:>12,.0f} states/s {rate / medians['SPIN, safety']:>8.2f}x")
    return medians["native, safety"] / medians["SPIN, safety"]


def against_python() -> float:
    subject = catalog.load()
    model, (scenario,) = subject.model, subject.scenarios([str(HERE / "large.toml")])
    native = explore_native(model, scenario, properties(model), Budget())
    if native.stopped or native.states < 1_000_000:
        sys.exit(f"the scenario must be exhausted at a million states or more: {native.stopped}, {native.extent}")
    # Python is credited with every state that it found, even those that it had not yet checked.
    python = explore_python(model, scenario, properties(model), Budget(deadline=time.time() + PYTHON_SECONDS))
    fast, slow = native.states / native.seconds, python.states / python.seconds
    print(f"Dune, every property on, {native.states:,} states (Python: the first {python.states:,})")
    print(f"  {'Python':<24}{slow:>12,.0f} states/s {1:>8.2f}x")
    print(f"  {'native':<24}{fast:>12,.0f} states/s {fast / slow:>8.2f}x")
    return fast / slow


if __name__ == "__main__":
    if not (shutil.which("spin") and shutil.which("gcc")):
        sys.exit("this needs spin and gcc, such as from `apt install spin gcc`")
    ratios = against_spin(), against_python()
    sys.exit(ratios[0] < 1 or ratios[1] < 100)
