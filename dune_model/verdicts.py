"""The results that one search's survey allows. A witness counts once plain Python has replayed it."""

import time

import attrs

from dune_model.checkers.result import Method, Result, Verdict, verdict_of
from dune_model.counterexamples.replay import DoesNotApply, Replayer, Setting
from dune_model.findings import keep
from dune_model.jobs import InternalError, Progress
from dune_model.request import Request
from dune_model.spec.properties import CHAINS, DEADLOCK, LIVELOCK, OPTIONS, Property
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import Survey

#: Seconds that a finding gets for shrinking even when the budget is spent.
_GRACE = 3


def result_for(scenario: Scenario, prop: Property, method: Method, verdict: Verdict, detail: str) -> Result:
    return Result(scenario.name, prop.name, prop.family, method, verdict, detail, scenario.limits, scenario.rulings)


def results_of(
    request: Request, method: Method, scenario: Scenario, survey: Survey, progress: Progress
) -> list[Result]:
    results = []
    for prop in dict.fromkeys([*survey.checked, *survey.witnesses]):
        if prop in survey.witnesses:
            progress(f"shrinking a violation of {prop}")
            results.append(confirm(request, method, scenario, survey, prop))
        else:
            results.append(result_for(scenario, prop, method, *verdict_of(survey, method, prop)))
    if survey.stall and LIVELOCK not in survey.witnesses:
        results.append(result_for(scenario, LIVELOCK, method, Verdict.UNDECIDED, survey.stall))
    states = survey.states if method is Method.EXPLORE else None
    transitions = None if method is Method.BMC else survey.transitions
    seconds = round(survey.seconds, 4)
    return [
        attrs.evolve(one, limits=scenario.limits, states=states, transitions=transitions, seconds=seconds)
        for one in results
    ]


def confirm(request: Request, method: Method, scenario: Scenario, survey: Survey, prop: Property) -> Result:
    setting = Setting(request.subject.model, scenario.rulings, scenario.scope)
    try:
        finding = Replayer(setting, prop).replay(survey.witnesses[prop])
    except DoesNotApply as error:
        raise InternalError(f"{method} found {prop} violated in {scenario.name}, but {error}") from None
    if finding:
        deadline = request.deadline and max(request.deadline, time.time() + _GRACE)
        return keep(setting, finding, scenario.name, method, request.subject.faults, request.out, deadline)
    if prop in (LIVELOCK, CHAINS):
        why = "play may go on for ever within the scenario's limits, which replay could not blame on the rules"
        return result_for(scenario, prop, method, Verdict.UNDECIDED, survey.stall or why)
    if method is Method.BMC and prop in (DEADLOCK, OPTIONS):
        why = "Z3 tries only some values of a large choice, and missed a move that replay found"
        return result_for(scenario, prop, method, Verdict.UNDECIDED, why)
    raise InternalError(f"{method} found {prop} violated in {scenario.name}, but plain Python does not")
