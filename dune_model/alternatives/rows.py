"""One row of the table: a few alternatives together, against each family in every scenario."""

from collections.abc import Mapping

import attrs

from dune_model.alternatives.searches import Search, search
from dune_model.checkers.result import Method, Result, Verdict
from dune_model.counterexamples.fixture import Fixture
from dune_model.counterexamples.replay import DoesNotApply, Replayer
from dune_model.findings import keep
from dune_model.jobs import Progress
from dune_model.request import Request
from dune_model.spec.errors import InputError
from dune_model.spec.properties import Family, Property
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import CUT_SHORT, OUT_OF_TIME, Survey
from dune_model.verdicts import confirm, result_for

FAMILIES = (Family.CONSERVATION, Family.EXACTLY_ONCE, Family.PROGRESS, Family.SECRECY, Family.RULE)
NEVER_CONSULTED = "never consulted"
#: By scenario.
Searches = dict[str, list[Search]]
#: A violation in another row, with its fixture.
Suspect = tuple[Result, Fixture]


@attrs.frozen
class Row:
    name: str
    #: The rulings that are not at their default.
    chosen: dict[str, str]
    cells: dict[Family, Result]
    #: The scenarios in which one search reads all of them.
    met_in: tuple[str, ...] = ()
    #: The scenarios whose opening they refuse, and why.
    unplayable: dict[str, str] = attrs.Factory(dict)
    #: A result for each goal that they waive or put out of reach.
    goals: tuple[Result, ...] = ()
    waived_claims: tuple[str, ...] = ()
    #: False if every search went to its end, and none read all of them.
    may_meet: bool = True


def families_of(request: Request) -> list[Family]:
    return [family for family in FAMILIES if family not in request.skip]


def unstarted(request: Request, name: str, chosen: dict[str, str], why: str) -> Row:
    return Row(name, chosen, {one: _cell(one, chosen, Verdict.UNDECIDED, why) for one in families_of(request)})


def _cell(family: Family, chosen: dict[str, str], verdict: Verdict, detail: str) -> Result:
    return Result("all", family.value, family, Method.EXPLORE, verdict, detail, rulings=chosen)


class RowSearch:
    """It searches only where no earlier search speaks for its rulings."""

    def __init__(self, request: Request, name: str, chosen: dict[str, str], known: Searches) -> None:
        self.request, self.name, self.chosen, self.known = request, name, chosen, known
        self.rulings = {one.name: one.under(chosen) for one in request.subject.model.rulings}
        self.made: Searches = {scenario.name: [] for scenario in request.scenarios}
        self.violated: dict[Family, Result] = {}
        #: Why a family was left open in a scenario.
        self.open: dict[tuple[str, Family], str] = {}

    def may_meet(self) -> bool:
        return any(not self._searches(one) or self._meets_in(one) for one in self.request.scenarios)

    def run(self, suspects: list[Suspect], progress: Progress) -> Row:
        """`suspects` are violations under some of these rulings, which are replayed before anything is searched."""
        for suspect, fixture in suspects:
            if suspect.family not in self.violated:
                self._replay(suspect, fixture)
        # The smallest go first, so that a violation is found cheaply, and spares the large ones its family.
        scenarios = self.request.scenarios
        for scenario in sorted(scenarios, key=lambda its: max((one.states for one in self.known[its.name]), default=0)):
            while families := self._unsettled(scenario):
                self._search(scenario, families, progress)
        goals = [(scenario, goal) for scenario in scenarios for goal in scenario.goals]
        waived = [goal for _, goal in goals if goal.waived_by(self.chosen)]
        return Row(
            self.name,
            self.chosen,
            {family: self.violated.get(family) or self._verdict(family) for family in families_of(self.request)},
            tuple(one.name for one in scenarios if self._meets_in(one)),
            {its.name: one.refusal for its in scenarios for one in self._searches(its) if one.refusal},
            tuple(result for scenario in scenarios for result in self._missed_goals(scenario)),
            tuple(dict.fromkeys(claim for goal in waived for claim in goal.claims)),
            self.may_meet(),
        )

    def _searches(self, scenario: Scenario, family: Family | None = None) -> list[Search]:
        every = [*self.known[scenario.name], *self.made[scenario.name]]
        return [one for one in every if (family is None or family in one.kept) and one.speaks_for(self.rulings)]

    def _meets_in(self, scenario: Scenario) -> bool:
        # A preset is worth a row even where no one scenario reads all of it.
        wanted = 1 if len(self.chosen) > 2 else len(self.chosen)
        return any(len(self.chosen.keys() & one.read) >= wanted for one in self._searches(scenario) if not one.refusal)

    def _unsettled(self, scenario: Scenario) -> frozenset[Family]:
        left = [one for one in families_of(self.request) if one not in self.violated]
        return frozenset(
            one for one in left if (scenario.name, one) not in self.open and not self._searches(scenario, one)
        )

    def _replay(self, suspect: Result, fixture: Fixture) -> None:
        request = self.request
        try:
            setting, (witness,) = fixture.open(request.subject.model, self.chosen)
            finding = Replayer(setting, witness.property).replay(witness)
        except (DoesNotApply, InputError):
            return
        if finding:
            # It has been shrunk once, so it gets no more time for that.
            kept = keep(setting, finding, suspect.scenario, Method.EXPLORE, request.subject.faults, request.out, 0.0)
            self.violated[suspect.family] = attrs.evolve(kept, limits=suspect.limits)

    def _search(self, scenario: Scenario, families: frozenset[Family], progress: Progress) -> None:
        if self.request.budget(progress).seconds_left <= 0:
            self.open |= {(scenario.name, family): OUT_OF_TIME for family in families}
            return
        ruled = attrs.evolve(scenario, rulings=self.rulings, is_overruled=True)
        done, survey = search(self.request, ruled, families, lambda text: progress(f"{scenario.name}, {text}"))
        self.made[scenario.name] += [done] if done else []
        broken = [prop for prop in survey.witnesses if prop.family in families]
        for prop in broken:
            if prop.family not in self.violated:
                self._confirm(attrs.evolve(scenario, rulings=self.chosen), survey, prop)
        # What a violation cut short is searched again without its family.
        if survey.stopped and not (broken and survey.stopped == CUT_SHORT):
            self.open |= {(scenario.name, family): survey.stopped for family in families}

    def _confirm(self, scenario: Scenario, survey: Survey, prop: Property) -> None:
        result = confirm(self.request, Method.EXPLORE, scenario, survey, prop)
        if result.verdict is Verdict.VIOLATED:
            extent = {"states": survey.states, "transitions": survey.transitions, "seconds": round(survey.seconds, 4)}
            self.violated[prop.family] = attrs.evolve(result, limits=scenario.limits, **extent)  # type: ignore[arg-type]
        else:
            self.open[scenario.name, prop.family] = result.detail

    def _verdict(self, family: Family) -> Result:
        scenarios = self.request.scenarios
        for scenario in scenarios:
            if why := self.open.get((scenario.name, family)):
                return _cell(family, self.chosen, Verdict.UNDECIDED, f"{scenario.name}: {why}")
        searches = {one.name: self._searches(one, family)[0] for one in scenarios}
        played = [one for one in searches.values() if not one.refusal]
        met = [searches[one.name] for one in scenarios if self._meets_in(one)]
        if not met:
            return _cell(family, self.chosen, Verdict.UNDECIDED, NEVER_CONSULTED)
        if family is Family.SECRECY and not any(one.is_paired for one in met):
            return _cell(family, self.chosen, Verdict.UNDECIDED, "no scenario that consults it pairs two states")
        states = sum(one.states for one in played)
        return attrs.evolve(
            _cell(family, self.chosen, Verdict.EXHAUSTED, f"{states:,} states of {len(played)} scenarios"),
            limits=("those of each scenario",),
            states=states,
            transitions=sum(one.transitions for one in played),
            seconds=round(sum(one.seconds for one in played), 4),
        )

    def _missed_goals(self, scenario: Scenario) -> list[Result]:
        searches, missed = [one for one in self._searches(scenario) if not one.refusal], []
        for goal in scenario.goals:
            if any(goal.name in one.reached for one in searches):
                continue
            if waiver := goal.waived_by(self.rulings):
                verdict, detail = Verdict.SKIPPED, f"not applicable under {waiver}"
            elif searches:
                verdict, detail = Verdict.SKIPPED, "out of reach under these rulings"
            else:
                continue
            result = result_for(scenario, Property(goal.name, Family.REACH, ""), Method.EXPLORE, verdict, detail)
            missed.append(attrs.evolve(result, rulings=self.chosen))
        return missed


def name_of(chosen: Mapping[str, str]) -> str:
    return " + ".join(f"{name}={alternative}" for name, alternative in chosen.items()) or "the defaults"
