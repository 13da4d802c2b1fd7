"""`mutate`."""

import json
import re
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dune_model import catalog, terminal
from dune_model.checkers.result import Method
from dune_model.commands.options import (
    Cluster,
    Json,
    ModelName,
    Seconds,
    Seed,
    Texts,
    Workers,
    deadline_after,
    is_native,
    option,
    reachable,
    seconds,
)
from dune_model.jobs import cores
from dune_model.play.schedule import whole_games
from dune_model.request import Request
from dune_model.spec.files import check_writable, json_text, write_text

if TYPE_CHECKING:
    from dune_model.mutation.campaign import Campaign
    from dune_model.mutation.mutants import Mutant

SEARCHES = (Method.EXPLORE, Method.SIMULATE)
_WIDEST = 90


def mutate(
    places: Annotated[
        Texts, typer.Argument(help="Only the mutants in these, such as game/cards or game/cards/kull.py:34.")
    ] = None,
    sample: Annotated[int, option("--sample", "N", "Mutants that change behaviour. The default is 20.", min=1)] = 20,
    model: ModelName = catalog.DUNE,
    timeout: Annotated[float, option("--timeout", "SECONDS", "For one mutant. The default is 300.")] = 300,
    budget: Seconds = None,
    seed: Seed = 0,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Annotated[Path, option("--out", "DIR", "Where survivors go, as faults. The default is found/.")] = Path(
        "found"
    ),
    json_file: Json = None,
) -> None:
    """Break the rules mechanically, and count what the gate notices."""
    # Z3 and Hypothesis take a while to load, and the other commands need neither.
    from dune_model.mutation.campaign import all_mutants, run_campaign
    from dune_model.mutation.trial import Fate

    began, deadline = time.time(), deadline_after(budget)
    check_writable(files=[json_file], folder=out)
    is_native("native")
    subject = catalog.load(model)
    scenarios = subject.scenarios() + [whole_games({})] * (subject.model.name == catalog.DUNE)
    request = Request(
        subject,
        scenarios,
        SEARCHES,
        seed=seed,
        workers=workers or cores(),
        cluster=reachable(cluster),
        deadline=deadline,
    )
    mutants = all_mutants(request, places or ())
    with terminal.progress() as show:
        campaign = run_campaign(request, mutants, sample, seconds("--timeout", timeout), show)
    for outcome in campaign.of(Fate.SURVIVED):
        _write_fault(outcome.mutant, out)
    _show(campaign, out, f"seed {seed}, {time.time() - began:.0f} s")
    if json_file:
        write_text(json_file, json_text({"format": 1, "seed": seed} | campaign.figures()) + "\n")
    is_whole = campaign.counted and not campaign.cut_off
    raise typer.Exit(0 if is_whole else 3)


def _write_fault(mutant: "Mutant", out: Path) -> None:
    patch = mutant.patch
    fields = {"file": patch.file, "old": patch.old, "new": patch.new}
    lines = ["format = 1", f"about = {json.dumps(mutant.fault.about)}", "", "[[patch]]"]
    lines += [f"{key} = {json.dumps(text, ensure_ascii=False)}" for key, text in fields.items()]
    write_text(out / f"{re.sub(r'[^a-z0-9]+', '-', mutant.name.replace('.py', ''))}.toml", "\n".join([*lines, ""]))


def _brief(code: str) -> str:
    return code if len(code) <= _WIDEST else f"{code[: _WIDEST - 3]}..."


def _show(campaign: "Campaign", out: Path, run: str) -> None:
    from dune_model.mutation.trial import Fate

    for fate in (Fate.SURVIVED, Fate.UNREACHED, Fate.TIMED_OUT):
        for outcome in campaign.of(fate):
            mutant = outcome.mutant
            terminal.say(f"{fate.upper():<10} {mutant.name}{f'  ({outcome.detail})' * bool(outcome.detail)}")
            terminal.say(f"{'':<10} - {_brief(mutant.was)}\n{'':<10} + {_brief(mutant.becomes)}")
    count = {fate: len(campaign.of(fate)) for fate in Fate}
    if count[Fate.SURVIVED]:
        terminal.say(f"\nEach survivor is a fault file in {out}, for `dune-model check --fault`.")
    if campaign.cut_off:
        terminal.say(f"UNDECIDED  the sample is incomplete: {campaign.cut_off}")
    terminal.say(
        f"Left out: {count[Fate.UNCOMPILED]} that do not compile, and {count[Fate.UNCHANGED]} with no change seen."
    )
    share = f" ({count[Fate.KILLED] / campaign.counted:.1%})" if campaign.counted else ""
    terminal.say(
        f"Killed {count[Fate.KILLED]} of {campaign.counted}{share}: {count[Fate.SURVIVED]} survived, "
        f"{count[Fate.UNREACHED]} left a goal unreached, {count[Fate.TIMED_OUT]} timed out  "
        f"(drawn from {campaign.population:,}, {run})"
    )
