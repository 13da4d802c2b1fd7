"""Searching for real traces behind a proof's failed obligations, whose own states may be unreachable."""

import time
from collections.abc import Collection, Iterator, Mapping
from functools import partial

import attrs

from dune_model.catalog import DUNE
from dune_model.checkers.explore_native import explore_native
from dune_model.checkers.explore_python import explore_python
from dune_model.checkers.result import Method, Result, Verdict
from dune_model.checkers.simulate import is_simulated, sample, simulate
from dune_model.checkers.simulate_native import NativeSimulator
from dune_model.checkers.simulate_python import PythonSimulator
from dune_model.jobs import Job, Progress
from dune_model.play.schedule import bots_for, is_whole_games, whole_games
from dune_model.play.whole_games import mixed_schedule
from dune_model.request import Request, run_all
from dune_model.spec.judge import Judge, with_keepers
from dune_model.spec.properties import CHAINS, LIVELOCK, REFUSALS, RELOADS, Family, Form, Property
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import Budget, Survey
from dune_model.spec.symbols import kebab
from dune_model.spec.walk import OpeningRefused
from dune_model.verdicts import confirm

#: Whole games for each simulator, and the games that tell whether a scenario fires a rule.
_GAMES, _GLANCES = {True: 200, False: 2}, {True: 20, False: 0}
#: No search gets more than this part of the time, so that a large scenario cannot starve the rest.
_SHARE = 1 / 4
NO_TRACE = "a search found no real trace that breaks it"
_UNSOUND = "THIS PROPERTY WAS PROVED: the prover is wrong, or the scenario starts where no game can get to."


def with_traces(request: Request, results: list[Result], show: Progress) -> list[Result]:
    """A proof's results, with `violated` wherever a trace is found."""
    failed = {
        result.property: rules
        for result in results
        if result.family is not Family.REACH
        and (rules := [one.rule for one in result.obligations if not one.is_listed])
    }
    is_late = request.deadline is not None and time.time() >= request.deadline
    if not failed or not request.search or is_late or request.interruption.has_come:
        return results
    search = _Search(request, failed)
    with request.interruption:
        search.run(show)
    ending = "the search for a real trace was interrupted" if request.interruption.has_come else NO_TRACE
    judged = []
    for result in results:
        if trace := search.found.pop(result.property, None):
            warning = [_UNSOUND] * (result.verdict is Verdict.PROVED)
            judged.append(attrs.evolve(trace, story=(*trace.story, *warning), obligations=result.obligations))
        elif result.property in failed:
            judged.append(attrs.evolve(result, detail=f"{result.detail}\n{ending}"))
        else:
            judged.append(result)
    # A step that breaks its bounds is found whatever is asked for, and so is a property that no proof tries.
    return [*judged, *search.found.values()]


class _Search:
    def __init__(self, request: Request, failed: Mapping[str, Collection[str]]) -> None:
        self.request, self.model = request, request.subject.model
        self.rules = {rule for rules in failed.values() for rule in rules}
        self.found: dict[str, Result] = {}
        named = [prop for prop in self.model.properties if prop.name in failed]
        self.lemmas = [prop for prop in named if prop.form is Form.LEMMA]
        self.claims = [prop for prop in named if prop.form is not Form.LEMMA]
        # A fault may break only what a property rests on, and show in the property some steps later.
        if len(self.claims) < len(failed):
            others = (prop for prop in request.properties if prop.form is not Form.LEMMA)
            self.claims = list(dict.fromkeys([*self.claims, *others]))
        self.claims = [prop for prop in self.claims if prop not in (REFUSALS, RELOADS)]

    def run(self, show: Progress) -> None:
        self.request = attrs.evolve(self.request, methods=(Method.EXPLORE, Method.SIMULATE))
        if self.request.native:  # Before the workers are forked and the clock starts.
            show("compiling the rules, to search for a real trace")
            self.request.prepare()
        scenarios = list(self._scenarios())
        near = [scenario for scenario in scenarios if self._fires_a_rule(scenario)]
        far = [scenario for scenario in scenarios if scenario not in near]
        games = [whole_games(self.request.rulings)] if self.model.name == DUNE else []
        deadline = min(time.time() + self.request.search, self.request.deadline or float("inf"))
        self.request = attrs.evolve(self.request, deadline=deadline)
        for stage in (near, games, far):
            jobs = [Job(f"search {scenario.name}", partial(self._search, scenario)) for scenario in stage]
            # Each job is forked or sent as it starts, so it leaves out what the earlier ones have found.
            run_all(attrs.evolve(self.request, fail_fast=True), jobs, show, self._is_enough)
            if self._is_enough([]) or any(prop.name in self.found for prop in self.claims):
                return

    def _is_enough(self, traces: list[Result]) -> bool:
        """Keep these, and say whether to stop."""
        self.found = {trace.property: trace for trace in traces} | self.found
        return bool(self.found) and (self.request.fail_fast or not self._left([*self.claims, *self.lemmas]))

    def _left(self, properties: list[Property]) -> list[Property]:
        return [prop for prop in properties if prop.name not in self.found]

    def _scenarios(self) -> Iterator[Scenario]:
        """Those under the proof's own rulings: a trace under others would not speak against it."""
        request = self.request
        for scenario in request.scenarios or request.subject.scenarios((), request.rulings):
            is_alike = all(one.under(scenario.rulings) == one.under(request.rulings) for one in self.model.rulings)
            if is_alike and scenario.setups:
                yield scenario

    def _simulator(self, scenario: Scenario, properties: list[Property]) -> NativeSimulator | PythonSimulator:
        kind = NativeSimulator if self.request.native else PythonSimulator
        return kind(Judge(self.model, properties), scenario, bots_for(self.request))

    def _fires_a_rule(self, scenario: Scenario) -> bool:
        """A rule is a step, or its name ends with that of a frame."""
        if not (games := _GLANCES[self.request.native]):
            return False
        try:
            fired = simulate(self._simulator(scenario, []), Budget(), self.request.seed, games).fired
        except OpeningRefused:
            return False
        frames = {kebab(step.frame.__name__) for step in self.model.rules.steps if step.frame and step.name in fired}
        return any(rule in fired or rule.split()[-1] in frames for rule in self.rules)

    def _search(self, scenario: Scenario, progress: Progress) -> list[Result]:
        """No search goes on from a broken state, so the lemmas get their own, which cannot hide a violation."""
        traces = []
        for wanted in filter(None, (self._left(self.claims), self._left(self.lemmas))):
            try:
                survey = self._survey(scenario, with_keepers(self.model, wanted), progress)
            except OpeningRefused:
                return []
            for prop in self._left(list(survey.witnesses)):
                progress(f"shrinking a violation of {prop}")
                traces.append(confirm(self.request, Method.PROVE, scenario, survey, prop))
        return [trace for trace in traces if trace.verdict is Verdict.VIOLATED]

    def _survey(self, scenario: Scenario, properties: list[Property], progress: Progress) -> Survey:
        request, budget = self.request, self.request.budget(progress)
        if self.model.name == DUNE:
            budget = attrs.evolve(budget, deadline=time.time() + min(request.search * _SHARE, budget.seconds_left))
        if not is_whole_games(scenario):
            return (explore_native if request.native else explore_python)(self.model, scenario, properties, budget)
        survey = Survey([prop for prop in properties if is_simulated(prop) or prop.form is Form.LEMMA])
        if survey.checked or {LIVELOCK, CHAINS} & set(properties):
            sittings = map(mixed_schedule(request).sitting, range(_GAMES[request.native]))
            sample(self._simulator(scenario, survey.checked), sittings, survey, budget)
        return survey
