"""Jobs that misbehave on purpose. A cluster's workers import them from here."""

import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from dune_model import catalog
from dune_model.jobs import Job
from dune_model.request import run_all
from dune_model.spec.files import read_text, write_text


def until(condition, what):
    """The limit is only there so that a failure does not hang the suite."""
    limit = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < limit, f"gave up waiting until {what}"
        time.sleep(0.02)
    return found


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def pids_in(mark):
    return [int(word) for word in until(lambda: mark.exists() and mark.read_text().split(), f"{mark.name} starts")]


def all_end(pids):
    until(lambda: not any(map(is_alive, pids)), f"the processes {pids} end")


def say(answer, progress):
    return answer


def die(progress):
    os.kill(os.getpid(), signal.SIGKILL)


def hang(mark, progress):
    """It leaves its own id, that of a child which stands for a compiler, and its parent's."""
    child = subprocess.Popen(["sleep", "600"])
    time.sleep(0.6)  # Notes that come sooner are dropped.
    progress("half way")
    mark.write_text(f"{os.getpid()} {child.pid} {os.getppid()}")
    child.wait()


def hang_once(mark, progress):
    return "second try" if mark.exists() else hang(mark, progress)


def say_after(mark, answer, progress):
    pids_in(mark)
    return answer


def limits(request, progress):
    budget = request.budget(progress)
    return budget.seconds_left, budget.memory


def own_parts(request, prop, step, symbol, progress):
    model = request.subject.model
    return prop is model.properties[1], step is model.rules.steps[0], type(symbol) is model.rules.seats.symbol


def write_within_a_job(request, faults, progress):
    """As a mutant's job does, it loads rules of its own and runs jobs of its own."""
    about = catalog.load(request.subject.model.name, faults).faults[0].about
    private = Path(tempfile.mkdtemp(), "private.txt")

    def write(_):
        write_text(request.out / "note.txt", about)
        write_text(private, "scratch")

    run_all(request, [Job("inner", write)], progress, bool)
    return read_text(request.out / "note.txt"), private.read_text(), private
