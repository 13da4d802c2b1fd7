"""What a user asked a run to do, and running its jobs within that."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import attrs

from dune_model.catalog import Subject
from dune_model.checkers.result import Method, Verdict
from dune_model.jobs import Gaps, Job, Progress, T, cores, follow, run_here
from dune_model.spec.properties import Family, Property
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import Budget

SEARCHES = (Method.EXPLORE, Method.SIMULATE, Method.FUZZ, Method.BMC)
INTERRUPTED = "interrupted"
SEARCH_SECONDS = 60


@attrs.frozen
class Request:
    subject: Subject
    scenarios: list[Scenario]
    methods: tuple[Method, ...] = SEARCHES
    rulings: dict[str, str] = attrs.Factory(dict)
    skip: frozenset[Family] = frozenset()
    native: bool = True
    #: Whether these are all of Dune's bundled scenarios and its whole games, which together must fire every step.
    is_whole_gate: bool = False
    seed: int = 0
    examples: int = 10
    #: For the simulator, in each scenario.
    games: int | None = None
    workers: int = attrs.Factory(cores)
    #: The address of a Dask scheduler, whose workers then run the jobs.
    cluster: str | None = None
    deadline: float | None = None
    memory: int | None = None
    fail_fast: bool = False
    out: Path = Path("found")
    #: Whether a proof also tries the properties that its model sets aside.
    everything: bool = False
    #: Seconds in which to search for real traces behind a proof's failed obligations.
    search: float = SEARCH_SECONDS
    #: Where a proof writes its obligations, and whether cvc5 checks them again.
    smtlib: Path | None = None
    cvc5: bool = False

    def budget(self, progress: Progress) -> Budget:
        memory = self.memory or os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 2
        return Budget(self.deadline, memory // self.workers, self.fail_fast, progress)

    @property
    def properties(self) -> list[Property]:
        return [prop for prop in self.subject.model.properties if prop.family not in self.skip]


def run_all(
    request: Request, jobs: list[Job[T]], show: Progress, is_failure: Callable[[T], bool]
) -> tuple[dict[int, T], str]:
    """The answers by job number, and why any are missing."""
    answers, gaps = dict[int, T](), Gaps()
    try:
        with closing(follow(jobs, run_here(jobs, request.workers, request.deadline), show, gaps)) as running:
            for number, answer in running:
                answers[number] = answer
                if request.fail_fast and is_failure(answer):
                    return answers, "stopped by --fail-fast"
    except KeyboardInterrupt:
        return answers, INTERRUPTED
    reasons = [f"{jobs[number].name}: {why}" for number, why in gaps.losses.items()]
    if not reasons or len(answers) + len(reasons) < len(jobs):
        reasons.insert(0, "out of time: the budget ended before it started")
    return answers, "; ".join(reasons)


def unfired(request: Request, missed: list[str], count: int, how: str) -> tuple[Verdict, str]:
    if not missed:
        return Verdict.REACHED, f"all {count} steps"
    # A ruling may lawfully switch a step off, as `lost-karama=none` does the default.
    is_default = all(one.is_default(request.rulings) for one in request.subject.model.rulings)
    return Verdict.UNDECIDED if is_default else Verdict.SKIPPED, f"{how} {', '.join(missed)}"
