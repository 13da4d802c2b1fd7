"""`mutate`: a random sample of mutants, each an independent job."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

import attrs

from dune_model.jobs import Job, Progress
from dune_model.mutation.baseline import Explored, Plays, baseline_jobs
from dune_model.mutation.mutants import Mutant, mutants_of
from dune_model.mutation.targets import targets
from dune_model.mutation.trial import Case, Fate, Outcome, try_mutant
from dune_model.request import Request, run_all
from dune_model.spec.dice import Dice
from dune_model.spec.errors import InputError

#: Of the clean rules' plays, those that a mutant is compared on.
_MOST_PLAYS = 3000


@attrs.frozen
class Campaign:
    #: The mutants that there were to draw from.
    population: int
    outcomes: list[Outcome]
    #: Why the sample is smaller than was asked for, unless the mutants ran out.
    cut_off: str | None

    def of(self, fate: Fate) -> list[Outcome]:
        its = [outcome for outcome in self.outcomes if outcome.fate is fate]
        return sorted(its, key=lambda outcome: (outcome.mutant.file, outcome.mutant.line, outcome.mutant.name))

    @property
    def counted(self) -> int:
        return sum(outcome.counts for outcome in self.outcomes)

    def figures(self) -> dict[str, Any]:
        fates = Counter(outcome.fate for outcome in self.outcomes)
        return {
            "population": self.population,
            "mutants": self.counted,
            **{fate.value.replace("-", "_"): fates[fate] for fate in Fate if fate is not Fate.SURVIVED},
            "survivors": [_row(outcome) for outcome in self.of(Fate.SURVIVED)],
            "others": [_row(outcome) for fate in Fate if fate is not Fate.SURVIVED for outcome in self.of(fate)],
        }


def _row(outcome: Outcome) -> dict[str, Any]:
    mutant = outcome.mutant
    fields = {name: getattr(mutant, name) for name in ("name", "file", "line", "slip", "was", "becomes")}
    return fields | {"fate": outcome.fate, "detail": outcome.detail, "seconds": outcome.seconds}


def all_mutants(request: Request, only: Sequence[str] = ()) -> list[Mutant]:
    """`only` has beginnings of names: a folder, a file, a file and a line, or a whole name."""
    seat = request.subject.model.rules.seats.symbol
    found = [mutant for target in targets(request.subject) for mutant in mutants_of(target, seat)]

    def is_in(mutant: Mutant, place: str) -> bool:
        return mutant.name == place or mutant.name.startswith((f"{place}:", f"{place.rstrip('/')}/"))

    for place in only:
        if not any(is_in(mutant, place) for mutant in found):
            raise InputError(f"no mutant is in {place!r}: give a place such as {found[0].file}:{found[0].line}")
    return [mutant for mutant in found if not only or any(is_in(mutant, place) for place in only)]


def run_campaign(request: Request, mutants: list[Mutant], sample: int, seconds: float, show: Progress) -> Campaign:
    """Until `sample` mutants that change behaviour have been tried. Each gets at most `seconds`."""
    if not request.cluster:
        show("compiling the rules")
        with request.interruption:
            request.prepare()
    jobs = baseline_jobs(request)
    clean, why_not = run_all(request, jobs, show, lambda answer: False)
    if len(clean) < len(jobs):
        return Campaign(len(mutants), [], why_not)
    explored = sorted((one for one in clean.values() if isinstance(one, Explored)), key=lambda one: one.extent[0])
    plays: Plays = next(one for one in clean.values() if not isinstance(one, Explored))
    bare = attrs.evolve(request, scenarios=[])

    def job_for(mutant: Mutant) -> Job[Outcome]:
        its = plays.get(mutant.function, [])
        near = [one for one in explored if mutant.function in one.called]
        case = Case(mutant, near, its[:: 1 + len(its) // _MOST_PLAYS])
        return Job(mutant.name, partial(try_mutant, bare, case), seconds, partial(Outcome, mutant, Fate.TIMED_OUT))

    left, outcomes = Dice(request.seed).sample(mutants, len(mutants)), list[Outcome]()
    while left and (missing := sample - sum(outcome.counts for outcome in outcomes)):
        batch, left = left[:missing], left[missing:]
        answers, why_not = run_all(request, list(map(job_for, batch)), show, lambda outcome: False)
        outcomes += [answers[number] for number in sorted(answers)]
        if len(answers) < len(batch):
            return Campaign(len(mutants), outcomes, why_not)
    return Campaign(len(mutants), outcomes, None)
