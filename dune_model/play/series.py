"""`play`: a series of whole games on every core, some of them played again in plain Python."""

import time
from collections import Counter
from functools import partial
from typing import Any

import attrs

from dune_model.checkers.playout import Ending
from dune_model.checkers.result import Method, Result, Verdict
from dune_model.checkers.simulate import sample
from dune_model.jobs import Job, Progress
from dune_model.play.replays import Mishap, explain_refusal, replay
from dune_model.play.schedule import Schedule
from dune_model.request import INTERRUPTED, run_all
from dune_model.spec.properties import counted_by
from dune_model.spec.survey import Budget, Survey
from dune_model.verdicts import results_of

#: Games in one job, natively and in Python.
_BATCH = {True: 200, False: 1}


@attrs.define
class Tally:
    endings: Counter[Ending] = attrs.Factory(Counter)
    actions: int = 0
    fired: set[str] = attrs.Factory(set)
    counted: set[tuple[str, str]] = attrs.Factory(set)
    #: For each property that broke, and each bad ending, the length and the number of the shortest such game.
    failures: dict[str | Ending, tuple[int, int]] = attrs.Factory(dict)
    replayed: int = 0
    reloads: int = 0
    mishaps: list[Mishap] = attrs.Factory(list)

    def note(self, failure: str | Ending, game: tuple[int, int]) -> None:
        self.failures[failure] = min(game, self.failures.get(failure, game))

    def add(self, other: "Tally") -> None:
        self.endings += other.endings
        self.actions += other.actions
        self.fired |= other.fired
        self.counted |= other.counted
        self.replayed += other.replayed
        self.reloads += other.reloads
        self.mishaps += other.mishaps
        for failure, game in other.failures.items():
            self.note(failure, game)

    def unused(self, schedule: Schedule) -> dict[str, list[str]]:
        """The steps that no game fired, and what each census never counted."""
        model = schedule.request.subject.model
        censuses = model.specification.censuses
        unused = {"steps": [step.name for step in model.rules.steps if step.name not in self.fired]} | {
            name: [one.id for one in counted_by(census).members if (name, one.id) not in self.counted]
            for name, census in censuses.items()
        }
        return unused | {"cards": list(filter(schedule.cards.__contains__, unused["cards"]))}


@attrs.frozen
class Series:
    tally: Tally
    #: Violations, and a stall that replay could not blame on the rules.
    results: list[Result]
    #: Why some games or replays were left out, if any were.
    cut_off: str | None
    seconds: float

    @property
    def status(self) -> int:
        if self.tally.mishaps or any(result.verdict is Verdict.VIOLATED for result in self.results):
            return 1
        return 3 if self.cut_off or self.results else 0

    def figures(self) -> dict[str, Any]:
        tally = self.tally
        return {
            "games": tally.endings.total(),
            "finished": tally.endings[Ending.FINISHED],
            "actions": tally.actions,
            "refused": tally.endings[Ending.REFUSED],
            "stalled": tally.endings[Ending.STALLED],
            "violated": tally.endings[Ending.BROKEN],
            "replayed": tally.replayed,
            "reloads": tally.reloads,
            "seconds": round(self.seconds, 3),
        }


def play_series(schedule: Schedule, games: int, replays: int, show: Progress) -> Series:
    request, size = schedule.request, _BATCH[schedule.request.native]
    with request.interruption:  # Even beside a cluster, since failed games are played again here.
        show("compiling the rules")
        schedule.simulator()
    began, replays = time.perf_counter(), min(replays, games)
    jobs = [Job(f"replay of game {number}", partial(_replay, schedule, number)) for number in range(replays)]
    batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
    # The first batch goes ahead of the slow replays, so that a short budget still buys games.
    for at, batch in enumerate(batches):
        jobs.insert(len(jobs) if at else 0, Job(f"games from {batch.start:,}", partial(_play, schedule, batch)))
    answers, why_not = run_all(
        attrs.evolve(request, methods=(Method.SIMULATE,)), jobs, show, lambda its: bool(its.failures or its.mishaps)
    )
    tally = Tally()
    for number in sorted(answers):
        tally.add(answers[number])
    seconds = time.perf_counter() - began

    results = None
    with request.interruption:
        results = _explain(schedule, tally, show) if tally.failures else []
    if results is None:
        return Series(tally, [], INTERRUPTED, seconds)
    is_whole = tally.endings.total() == games and tally.replayed + len(tally.mishaps) >= replays
    cut_off = why_not if answers.gaps.losses else why_not.partition(":")[0]
    return Series(tally, results, None if is_whole else cut_off, seconds)


def _explain(schedule: Schedule, tally: Tally, show: Progress) -> list[Result]:
    """Play the shortest game of each failure again, for its trace."""
    if refused := tally.failures.get(Ending.REFUSED):
        tally.mishaps.append(explain_refusal(schedule, refused[1]))
    survey = Survey([])
    again = sorted({number for _, number in tally.failures.values()})
    sample(schedule.simulator(), map(schedule.sitting, again), survey, Budget())
    return results_of(schedule.request, Method.SIMULATE, schedule.scenario, survey, show)


def _play(schedule: Schedule, numbers: range, progress: Progress) -> Tally:
    simulator, tally, budget = schedule.simulator(), Tally(), schedule.request.budget(progress)
    for number in numbers:
        if budget.seconds_left <= 0:
            break
        playout = simulator.play(schedule.sitting(number))
        tally.endings[playout.ending] += 1
        tally.actions += playout.actions
        for prop in playout.broken:
            tally.note(prop.name, (playout.transitions, number))
        if playout.ending in (Ending.STALLED, Ending.REFUSED):
            tally.note(playout.ending, (playout.transitions, number))
    tally.fired, tally.counted = simulator.fired, {(census, one.id) for census, one in simulator.counted}
    return tally


def _replay(schedule: Schedule, number: int, progress: Progress) -> Tally:
    done = replay(schedule, number, schedule.request.budget(progress))
    return Tally(replayed=int(done.is_identical), reloads=done.reloads, mishaps=[done.mishap] if done.mishap else [])
