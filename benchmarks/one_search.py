"""One search in a process of its own, for speed.py. It takes its request as JSON, and answers in JSON."""

import json
import re
import sys
import time
from pathlib import Path

from dune_model import catalog
from dune_model.checkers.explore_native import explore_native, native_explorer
from dune_model.checkers.explore_python import explore_python
from dune_model.compiler.program import compile_model
from dune_model.spec.properties import CHAINS, LIVELOCK, PAIRED
from dune_model.spec.survey import Budget


def resident() -> int:
    (kilobytes,) = re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text(encoding="utf-8"))
    return 1024 * int(kilobytes)


def search(
    model: str,
    settings: dict[str, int],
    *,
    everything: bool = False,
    threads: int = 1,
    memory: int | None = None,
    python_seconds: float | None = None,
) -> dict[str, object]:
    subject = catalog.load(model)
    files = [str(Path(__file__).with_name("large.toml"))] if model == "dune" else []
    (scenario,) = subject.scenarios(files, settings=settings)
    left_out = () if everything else (*PAIRED, LIVELOCK, CHAINS)
    checked = [prop for prop in subject.model.properties if prop.is_searched and prop not in left_out]
    if not python_seconds:
        native_explorer(compile_model(subject.model))
    before, began = resident(), time.process_time()
    budget = Budget(time.time() + python_seconds if python_seconds else None, memory, threads=threads)
    survey = (explore_python if python_seconds else explore_native)(subject.model, scenario, checked, budget)
    return {
        "states": survey.states,
        "transitions": survey.transitions,
        "seconds": survey.seconds,
        "cpu": time.process_time() - began,
        "before": before,
        "stopped": survey.stopped,
        "broken": sorted(prop.name for prop in survey.witnesses),
    }


if __name__ == "__main__":
    print(json.dumps(search(**json.loads(sys.argv[1]))))
