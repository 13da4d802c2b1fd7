"""A Ctrl-C that comes while no jobs run, as when the rules are being read or built."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

import attrs
import typer

from dune_model import terminal
from dune_model.checkers.result import Method, Result, Verdict, exit_status
from dune_model.reports import FORMAT, junit_report
from dune_model.request import INTERRUPTED
from dune_model.spec.files import write_text
from dune_model.spec.properties import Family


def interruptible(command: Callable[..., None]) -> Callable[..., None]:
    """The reports are still written, or an earlier run's would be taken for this one's."""

    @wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except KeyboardInterrupt:
            method = {"prove": Method.PROVE, "play": Method.SIMULATE}.get(command.__name__, Method.EXPLORE)
            result = Result("any", "the-run-ends", Family.REACH, method, Verdict.UNDECIDED, INTERRUPTED)
            status = exit_status([result])
            terminal.say(f"\n{terminal.OUTCOMES[status]}  {INTERRUPTED}, with nothing established")
            if path := options.get("json_file"):
                report = {"format": FORMAT, "seed": options.get("seed"), "results": [attrs.asdict(result)]}
                write_text(path, json.dumps(report, indent=1) + "\n")
            if path := options.get("junit"):
                write_text(path, junit_report([result]))
            raise typer.Exit(status) from None

    return run
