"""The rows of the table in rounds, so that each round can use the searches of those before it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations
from pathlib import Path

import attrs

from dune_model.alternatives.rows import Row, RowSearch, Searches, Suspect, name_of, unstarted
from dune_model.checkers.result import Method, Result, Verdict
from dune_model.counterexamples.fixture import read_fixture
from dune_model.jobs import Job, Progress
from dune_model.request import Request, run_all
from dune_model.spec.consulting import Choice
from dune_model.spec.errors import InputError

#: Rows that are wanted, by name.
Wanted = dict[str, dict[str, str]]


@attrs.frozen
class Table:
    rows: list[Row]
    #: Pairs of which no search reads both. In each scenario they play as one of the two does alone.
    apart: list[str]
    searches: int

    @property
    def results(self) -> list[Result]:
        return [result for row in self.rows for result in (*row.cells.values(), *row.goals)]

    @property
    def status(self) -> int:
        """A violation is an answer, so only a gap fails."""
        return 3 if any(result.verdict is Verdict.UNDECIDED for result in self.results) else 0


def tabulate(
    request: Request,
    choices: Sequence[Choice],
    presets: Mapping[str, dict[str, str]],
    show: Progress,
    *,
    has_pairs: bool = True,
) -> Table:
    request = attrs.evolve(request, methods=(Method.EXPLORE,))
    if request.native and not request.cluster:
        with request.interruption:
            show("compiling the rules")
            request.prepare()
    singles = [dict([choice]) for choice in choices]
    pairs = [one | other for one, other in combinations(singles, 2) if has_pairs and one.keys() != other.keys()]
    rounds = _Rounds(request, show)
    rounds.play({name_of({}): {}})
    rounds.play({name_of(one): one for one in singles})
    rounds.play({name_of(one): one for one in pairs} | {f"--preset {name}": its for name, its in presets.items()})
    apart = [row.name for row in rounds.rows if not row.may_meet and len(row.chosen) == 2]
    return Table([row for row in rounds.rows if row.name not in apart], apart, sum(map(len, rounds.known.values())))


class _Rounds:
    def __init__(self, request: Request, show: Progress) -> None:
        self.request, self.show = request, show
        self.known: Searches = {scenario.name: [] for scenario in request.scenarios}
        self.rows: list[Row] = []

    def play(self, wanted: Wanted) -> None:
        searches = [RowSearch(self.request, name, chosen, self.known) for name, chosen in wanted.items()]
        needed = [one for one in searches if len(one.chosen) != 2 or one.may_meet()]
        jobs = [Job(one.name, partial(_run, one, self._suspects(one.chosen))) for one in needed]
        answers, _ = run_all(self.request, jobs, self.show, lambda _: False)
        for one in searches:
            if one not in needed:
                self.rows.append(Row(one.name, one.chosen, {}, may_meet=False))
                continue
            row, made = answers.get(number := needed.index(one)) or (
                unstarted(self.request, one.name, one.chosen, answers.why_not(number)),
                {},
            )
            self.rows.append(row)
            for scenario, its in made.items():
                self.known[scenario] += its

    def _suspects(self, chosen: dict[str, str]) -> list[Suspect]:
        """Their fixtures are read here, since a job may run where they are not."""
        cells = [cell for row in self.rows if row.chosen.items() <= chosen.items() for cell in row.cells.values()]
        found = []
        for cell in cells:
            if cell.fixture:
                with suppress(InputError):
                    found.append((cell, read_fixture(Path(cell.fixture))))
        return found


def _run(search: RowSearch, suspects: list[Suspect], progress: Progress) -> tuple[Row, Searches]:
    return search.run(suspects, progress), search.made
