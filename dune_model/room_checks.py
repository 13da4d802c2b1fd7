"""The gate's rooms: real ones on SQLite, played through what a scout finds in the scenarios (docs/saves.md)."""

import gc
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import attrs

from dune_model.checkers.result import Method, Result, Verdict
from dune_model.counterexamples.room_properties import ALIKE, DELIVERY, ROOM_PROPERTIES
from dune_model.counterexamples.room_replay import RoomFinding, RoomReplayer
from dune_model.counterexamples.room_server import Stage
from dune_model.counterexamples.room_session import Inapplicable
from dune_model.findings import keep_room
from dune_model.request import Request
from dune_model.spec.dice import Dice
from dune_model.spec.properties import Property
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import CUT_SHORT, OUT_OF_TIME, Budget
from dune_model.strategies.room_drills import scripts_for
from dune_model.strategies.room_scout import Scout

__all__ = ["ROOMS", "ROOM_PROPERTIES", "check_rooms", "room_properties", "rooms"]

ROOMS = "rooms"
_LIMITS = ("a few moves at a time, from the bundled scenarios", "two connections")
#: The scout's transitions.
EFFORT = 5_000
#: Seconds that a finding gets for shrinking even when the budget is spent.
_GRACE = 3


def rooms(rulings: Mapping[str, str]) -> Scenario:
    """It lists no set-ups: they come from the bundled scenarios."""
    return Scenario(ROOMS, (), rulings=dict(rulings), limits=_LIMITS)


def room_properties(request: Request) -> list[Property]:
    return [prop for prop in ROOM_PROPERTIES if prop.family not in request.skip]


@contextmanager
def _frozen_heap() -> Iterator[None]:
    """Otherwise a quarter of the time goes on looking for garbage in the compiled model."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


@_frozen_heap()
def check_rooms(request: Request, budget: Budget, effort: int = EFFORT) -> list[Result]:
    """A result for each property that is not skipped. A broken room fails everywhere, so a violation ends it."""
    began, subject, wanted = time.time(), request.subject, room_properties(request)
    if not wanted:
        return []
    replayer = RoomReplayer(Stage(subject.model, subject.room, request.rulings), wanted, is_thrifty=True)
    # One room has one set of rulings, so a scenario that chooses its own is left out.
    scenarios = [one for one in subject.scenarios((), request.rulings) if one.rulings == request.rulings]
    scout, dice = Scout(subject.model, scenarios, request.seed, ALIKE in wanted), Dice(request.seed, 1)
    findings: dict[Property, RoomFinding] = {}
    stopped, played = None, 0
    for lead in scout.leads(effort):
        if budget.seconds_left <= 0:
            stopped = OUT_OF_TIME
            break
        if not lead:
            continue
        budget.progress(f"{played} rooms, {len(scout.actions)} kinds of action")
        try:
            found = replayer.replay(scripts_for(lead, replayer.statements, dice))
        except Inapplicable:
            continue
        played += len(lead.lines)
        if found:
            findings.setdefault(found.broken, found)
            stopped = CUT_SHORT
            # A wrong view may be a leak, which only paired rooms can say.
            if found.broken is not DELIVERY:
                break
            replayer.wanted = [prop for prop in wanted if prop is not DELIVERY]
    seconds, results = round(time.time() - began, 4), []
    for prop in wanted:
        if prop in findings:
            budget.progress(f"shrinking a violation of {prop}")
            deadline = budget.deadline and max(budget.deadline, time.time() + _GRACE)
            result = keep_room(
                replayer.stage, findings[prop], ROOMS, Method.FUZZ, subject.faults, request.out, deadline
            )
        else:
            extent = f"{played:,} rooms, {len(scout.actions)} kinds of action"
            verdict, detail = _verdict(prop, replayer.judged[prop], stopped, extent)
            result = Result(ROOMS, prop.name, prop.family, Method.FUZZ, verdict, detail, rulings=request.rulings)
        results.append(attrs.evolve(result, limits=_LIMITS, seconds=seconds))
    return results


def _verdict(prop: Property, judged: int, stopped: str | None, extent: str) -> tuple[Verdict, str]:
    if stopped:
        return Verdict.UNDECIDED, f"{stopped}: {extent}"
    if not judged:
        why = "no two different rooms were paired" if prop is ALIKE else "nothing that was played put it to the test"
        return Verdict.UNDECIDED, f"{why}: {extent}"
    return Verdict.SAMPLED, extent
