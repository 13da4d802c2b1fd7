"""`conform`."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from dune_model import terminal
from dune_model.commands.options import Json
from dune_model.conform.cases import Judgement, Standing, judge_file
from dune_model.reports import FORMAT
from dune_model.spec.files import check_writable, write_text

_MOST_SHOWN = 20


def conform(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Cases, one JSON object a line.")],
    json_file: Json = None,
) -> None:
    """Play another engine's recorded cases through the rules, and compare the outcomes."""
    check_writable(files=[json_file])
    judged: list[Judgement] = []
    for path in files:
        its = list(judge_file(path))
        tally = Counter(one.standing for one in its)
        terminal.say(f"{path}: {', '.join(f'{tally[one]:,} {one}' for one in Standing if tally[one])}")
        judged += its
    groups = {standing: [one for one in judged if one.standing is standing] for standing in Standing}
    status = 1 if groups[Standing.DISAGREED] else 3 if groups[Standing.UNSUPPORTED] else 0
    _show(groups)
    terminal.say(f"\n{terminal.OUTCOMES[status]}  ({len(judged):,} case{'s' * (len(judged) != 1)})")
    if json_file:
        report = {"format": FORMAT, "cases": len(judged), "agreed": len(groups.pop(Standing.AGREED))}
        ids = {standing: [one.id for one in its] for standing, its in groups.items()}
        why = {
            "readings": {one.id: [reading.rule for reading in one.readings] for one in judged if one.readings},
            "reasons": {one.id: one.reason for one in judged if one.reason},
        }
        write_text(json_file, json.dumps(report | ids | why, indent=1) + "\n")
    raise typer.Exit(status)


def _show(groups: dict[Standing, list[Judgement]]) -> None:
    for reading, count in Counter(reading for one in groups[Standing.EXPLAINED] for reading in one.readings).items():
        terminal.say(f"explained    {count:,} by {reading.rule}: in the other engine, {reading.theirs}")
    for reason, count in Counter(one.reason for one in groups[Standing.UNSUPPORTED]).items():
        terminal.say(f"unsupported  {count:,} for want of {reason}")
    disagreed = groups[Standing.DISAGREED]
    for one in disagreed[:_MOST_SHOWN]:
        terminal.say(f"DISAGREED    {one.id} ({one.place}): {one.reason}")
    if len(disagreed) > _MOST_SHOWN:
        terminal.say(f"DISAGREED    {len(disagreed) - _MOST_SHOWN:,} more, which --json lists")
