"""The `dune-model` command (docs/commands.md)."""

import json
import math
import sys
import time
import traceback
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer

from dune_model import catalog, terminal
from dune_model.checkers.result import Method, Result, Verdict, exit_status
from dune_model.compiler.c.native import BuildError, find_compiler
from dune_model.counterexamples.fault import Fault, read_fault
from dune_model.counterexamples.fixture import read_fixture
from dune_model.findings import keep, replay_fixture
from dune_model.jobs import InternalError, cores
from dune_model.reports import json_report, junit_report
from dune_model.request import SEARCHES, Request
from dune_model.spec.codec import pick
from dune_model.spec.errors import InputError
from dune_model.spec.files import check_writable, write_text
from dune_model.spec.model import Model
from dune_model.spec.properties import Family

app = typer.Typer(
    help="Find duplicated cards, repeated payments, deadlocks and leaked secrets in the rules of Dune.",
    epilog="Exit status: 0 passed, 1 violated, 2 bad input, 3 undecided, 4 internal error.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _option(name: str, metavar: str, text: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False, **more)


Texts = list[str] | None
ModelName = Annotated[str, _option("--model", "NAME", f"One of {', '.join(catalog.MODELS)}.")]
Rulings = Annotated[Texts, _option("--ruling", "NAME=VALUE", "Choose an alternative. Repeatable.")]
Preset = Annotated[str | None, _option("--preset", "NAME", "`source`: the rulings of the source documents.")]
Faults = Annotated[Texts, _option("--fault", "NAME|FILE", "Seed a fault in the rules. Repeatable.")]
Skips = Annotated[Texts, _option("--skip", "FAMILY", "Leave out a family of properties. Repeatable.")]
Settings = Annotated[Texts, _option("--set", "NAME=NUMBER", "lots, max-bid or depth; a sample's managers or players.")]
Seconds = Annotated[float | None, _option("--budget", "SECONDS", "For the whole run. What it cuts off is undecided.")]
FailFast = Annotated[bool, typer.Option("--fail-fast", help="Stop at the first failure.")]
Seed = Annotated[int, _option("--seed", "N", "For Hypothesis. The default is 0.")]
Workers = Annotated[int | None, _option("--workers", "N", "Processes. The default is one a core.", min=1)]
Out = Annotated[Path, _option("--out", "DIR", "Where fixtures go. The default is found/.")]
Json = Annotated[Path | None, _option("--json", "FILE", "Write a JSON report.")]
Junit = Annotated[Path | None, _option("--junit", "FILE", "Write a JUnit report.")]


def _pairs(option: str, texts: Texts) -> dict[str, str]:
    for text in texts or ():
        if "=" not in text:
            raise InputError(f"{option} takes NAME=VALUE, not {text!r}")
    return {name: item for name, _, item in (text.partition("=") for text in texts or ())}


def _numbers(texts: Texts) -> dict[str, int]:
    numbers = {}
    for name, text in _pairs("--set", texts).items():
        try:
            numbers[name] = int(text)
        except ValueError:
            raise InputError(f"--set: {name} takes a whole number, not {text!r}") from None
    return numbers


def _faults(names: Texts) -> tuple[Fault, ...]:
    return tuple(dict.fromkeys(map(read_fault, names or ())))


def _deadline(budget: float | None) -> float | None:
    if budget is not None and not (math.isfinite(budget) and budget >= 0):
        raise InputError(f"--budget takes a number of seconds, not {budget}")
    return None if budget is None else time.time() + budget


def _is_native(backend: str | None, methods: tuple[Method, ...]) -> bool:
    chosen = backend and pick("back end", backend, ["native", "python"])
    if chosen == "python" or Method.EXPLORE not in methods or find_compiler():
        return chosen != "python"
    if chosen:
        raise InputError("--backend native needs a C compiler: install one, or set CC")
    terminal.say("There is no C compiler, so the explorer runs in Python, which is much slower.", error=True)
    return False


def _write_reports(
    results: list[Result],
    model: Model,
    rulings: dict[str, str],
    faults: tuple[Fault, ...],
    seed: int,
    json_file: Path | None,
    junit: Path | None,
) -> None:
    if json_file:
        write_text(json_file, json_report(results, model, rulings, [fault.name for fault in faults], seed))
    if junit:
        write_text(junit, junit_report(results))


@app.command()
def check(
    scenarios: Annotated[
        Texts, typer.Argument(help="Bundled names or TOML files. The default is every bundled one.")
    ] = None,
    method: Annotated[
        Texts, _option("--method", "NAME", "explore, fuzz, bmc or prove. Repeatable. The default is all but prove.")
    ] = None,
    backend: Annotated[str | None, _option("--backend", "native|python", "For the explorer.")] = None,
    model: ModelName = catalog.DUNE,
    ruling: Rulings = None,
    preset: Preset = None,
    fault: Faults = None,
    skip: Skips = None,
    settings: Settings = None,
    budget: Seconds = None,
    memory: Annotated[
        int | None, _option("--memory", "MB", "For stored states. The default is half the machine's.", min=1)
    ] = None,
    examples: Annotated[
        int | None, _option("--examples", "N", "Games for each Hypothesis machine and scenario.", min=1)
    ] = None,
    fail_fast: FailFast = False,
    seed: Seed = 0,
    workers: Workers = None,
    out: Out = Path("found"),
    json_file: Json = None,
    junit: Junit = None,
) -> None:
    """Search scenarios for violations: the gate."""
    began, deadline = time.time(), _deadline(budget)
    check_writable(files=[json_file, junit], folder=out)
    known = [one.value for one in (*SEARCHES, Method.PROVE)]
    methods = tuple(dict.fromkeys(Method(pick("method", name, known)) for name in method or ())) or SEARCHES
    subject = catalog.load(model, _faults(fault))
    rulings = subject.rulings(_pairs("--ruling", ruling), preset)
    request = Request(
        subject,
        subject.scenarios(scenarios or (), rulings, _numbers(settings)),
        methods,
        rulings,
        frozenset(Family(pick("family", name, [one.value for one in Family])) for name in skip or ()),
        native=_is_native(backend, methods),
        is_whole_gate=not scenarios and subject.model.name == catalog.DUNE,
        seed=seed,
        # Beside the explorer, Hypothesis only has to cover what that cannot: refusals and reloads.
        examples=examples or (8 if Method.EXPLORE in methods else 60),
        workers=workers or cores(),
        deadline=deadline,
        memory=memory and memory * 1_000_000,
        fail_fast=fail_fast,
        out=out,
    )
    from dune_model import (
        gate,  # Z3 and Hypothesis take a while to load, and the other commands need neither.
    )

    with terminal.progress() as show:
        results = gate.check(request, show)
    status = exit_status(results)
    terminal.show_searches(results, subject.model)
    terminal.show_problems(results, subject.model)
    terminal.show_summary(results, subject.model, status, seed if Method.FUZZ in methods else None, time.time() - began)
    _write_reports(results, subject.model, rulings, subject.faults, seed, json_file, junit)
    raise typer.Exit(status)


@app.command()
def prove(
    model: ModelName = catalog.DUNE,
    ruling: Rulings = None,
    preset: Preset = None,
    fault: Faults = None,
    skip: Skips = None,
    settings: Settings = None,
    budget: Seconds = None,
    fail_fast: FailFast = False,
    seed: Seed = 0,
    workers: Workers = None,
    out: Out = Path("found"),
    json_file: Json = None,
    junit: Junit = None,
) -> None:
    """Prove the properties by induction over every rule."""
    check(
        None,
        [Method.PROVE.value],
        None,
        model,
        ruling,
        preset,
        fault,
        skip,
        settings,
        budget,
        None,
        None,
        fail_fast,
        seed,
        workers,
        out,
        json_file,
        junit,
    )


Clean = Annotated[bool, typer.Option("--clean", help="Leave out the fixture's own faults and rulings.")]


@app.command()
def replay(
    fixtures: Annotated[list[Path], typer.Argument(help="Fixture files.")],
    ruling: Rulings = None,
    preset: Preset = None,
    fault: Faults = None,
    clean: Clean = False,
    json_file: Json = None,
    junit: Junit = None,
) -> None:
    """Tell a fixture's story. Exit 1 if it still violates, 0 if it is fixed, 3 if a step no longer applies."""
    check_writable(files=[json_file, junit])
    rulings, faults = _pairs("--ruling", ruling), _faults(fault)
    replays = [
        replay_fixture(read_fixture(path), faults=faults, rulings=rulings, preset=preset, clean=clean)
        for path in fixtures
    ]
    for one in replays:
        _show_replay(one.result, one.setting.model)
    results, first = [one.result for one in replays], replays[0]
    _write_reports(results, first.setting.model, dict(first.setting.rulings), first.faults, 0, json_file, junit)
    raise typer.Exit(exit_status(results))


def _show_replay(result: Result, model: Model) -> None:
    if result.verdict is Verdict.VIOLATED:
        terminal.show_finding(result, model)
        terminal.say()
    else:
        terminal.say(
            f"{'UNDECIDED' if result.verdict is Verdict.UNDECIDED else 'FIXED'}  {result.fixture}: {result.detail}"
        )


@app.command()
def shrink(
    trace: Annotated[Path, typer.Argument(help="A trace in the fixture format. It need not name a property.")],
    ruling: Rulings = None,
    preset: Preset = None,
    fault: Faults = None,
    budget: Seconds = None,
    out: Out = Path("found"),
    json_file: Json = None,
) -> None:
    """Shrink a failing trace into a fixture. The exit status is that of replay."""
    check_writable(files=[json_file], folder=out)
    deadline, fixture = _deadline(budget), read_fixture(trace)
    one = replay_fixture(fixture, faults=_faults(fault), rulings=_pairs("--ruling", ruling), preset=preset)
    result = one.result
    if one.finding:
        result = keep(one.setting, one.finding, fixture.scenario, Method.REPLAY, one.faults, out, deadline)
    _show_replay(result, one.setting.model)
    if one.finding:
        terminal.say(f"Shrunk from {one.finding.actions} player actions to {result.steps}: {result.fixture}")
    _write_reports([result], one.setting.model, dict(one.setting.rulings), one.faults, 0, json_file, None)
    raise typer.Exit(exit_status([result]))


@app.command("list")
def list_(
    what: Annotated[str, typer.Argument(metavar="scenarios|properties|faults|rulings|goals")],
    model: ModelName = catalog.DUNE,
    json_file: Json = None,
) -> None:
    """Show what is bundled."""
    rows = catalog.load(model).contents(what)
    width = max((len(row["name"]) for row in rows), default=0)
    for row in rows:
        kind = f"{row['family']:<13} " if "family" in row else ""
        choices = f" {' | '.join(row['alternatives'])} [{row['standing']}]" if "standing" in row else ""
        terminal.say(f"{row['name']:<{width}}  {kind}{row.get('about', '')}{choices}".rstrip())
    if json_file:
        write_text(json_file, json.dumps(rows, indent=1) + "\n")


def _show_version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"dune-model {version('dune-model')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main(args: list[str] | None = None) -> None:
    try:
        app(args, prog_name="dune-model")
    except InputError as error:
        terminal.say(f"error: {error}", error=True)
        sys.exit(2)
    except (InternalError, BuildError) as error:
        terminal.say(f"internal error: {error}", error=True)
        sys.exit(4)
    except Exception:
        terminal.say(f"internal error:\n{traceback.format_exc()}", error=True)
        sys.exit(4)
