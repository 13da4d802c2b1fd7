"""Running SPIN or the explorer in a fresh process, and reading its peak resident memory from the system.

A child's peak is never less than its parent's size, so this file does not import the package.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).parent
SPIN_FLAGS = ["-w", "-O2", "-DSAFETY", "-DNOREDUCE", "-DNOFAIR", "-DNOBOUNDCHECK", "-DNOCOMP"]
#: By managers: the bits of a hash table that has 3 to 5 slots for each state.
SPIN_WIDTHS = {8: 23, 9: 25}


class Search(NamedTuple):
    states: int
    transitions: int
    #: Of the search alone, on the wall clock and on all cores together.
    seconds: float
    cpu: float
    #: Resident bytes of the whole process: at their peak, and when the search began.
    peak: int
    before: int = 0
    stopped: str | None = None
    broken: tuple[str, ...] = ()

    @property
    def rate(self) -> float:
        return self.states / self.seconds

    @property
    def outcome(self) -> tuple[object, ...]:
        return self.states, self.transitions, self.stopped, tuple(self.broken)


def _run(command: list[str], **options: Any) -> tuple[str, Any]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as child:
        assert child.stdout
        out = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return out, usage


def explore(model: str, settings: dict[str, int], **options: object) -> Search:
    """The options are those of one_search.py."""
    request = json.dumps({"model": model, "settings": settings, **options})
    out, usage = _run([sys.executable, str(HERE / "one_search.py"), request])
    return Search(**json.loads(out), peak=1024 * usage.ru_maxrss)


def build_spin(folder: str, managers: int) -> None:
    shutil.copy(HERE / "two_phase.pml", folder)
    for command in (["spin", f"-DN={managers}", "-a", "two_phase.pml"], ["gcc", *SPIN_FLAGS, "-o", "pan", "pan.c"]):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)


def run_spin(folder: str, managers: int) -> Search:
    environment = os.environ | {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
    out, usage = _run(["./pan", "-n", "-m100", f"-w{SPIN_WIDTHS[managers]}"], cwd=folder, env=environment)
    (states,), (arrivals,) = re.findall(r"(\d+) states, stored", out), re.findall(r"(\S+) states, matched", out)
    (seconds,) = re.findall(r"elapsed time ([\d.]+)", out)
    # No transition leads to the first state.
    transitions = int(states) + int(float(arrivals)) - 1
    return Search(int(states), transitions, float(seconds), usage.ru_utime + usage.ru_stime, 1024 * usage.ru_maxrss)
