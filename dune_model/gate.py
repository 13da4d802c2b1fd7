"""The gate: its searches, and the verdicts that their answers allow."""

import time
from collections.abc import Callable
from functools import partial

import attrs
from hypothesis.configuration import set_hypothesis_home_dir

from dune_model.checkers.bounded import search_bounded
from dune_model.checkers.conditions import is_encoded
from dune_model.checkers.explore_native import explore_native, native_explorer
from dune_model.checkers.explore_python import explore_python
from dune_model.checkers.result import Method, Result, Verdict, verdict_of
from dune_model.compiler.c.native import cache_folder
from dune_model.compiler.program import compile_model
from dune_model.counterexamples.replay import DoesNotApply, Replayer, Setting
from dune_model.findings import keep
from dune_model.jobs import InternalError, Job, Progress
from dune_model.proofs import prove
from dune_model.request import INTERRUPTED, SEARCHES, Request, run_all, unfired
from dune_model.spec.judge import Judge
from dune_model.spec.properties import CHAINS, DEADLOCK, LIVELOCK, OPTIONS, REFUSALS, RELOADS, Family, Form, Property
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import Budget, Survey
from dune_model.spec.walk import openings
from dune_model.strategies.fuzz import fuzz, is_sampled

#: A method gives no verdict on a property that it cannot decide.
_CAN_DECIDE: dict[Method, Callable[[Property], bool]] = {
    Method.EXPLORE: lambda prop: prop not in (REFUSALS, RELOADS),
    Method.FUZZ: is_sampled,
    Method.BMC: is_encoded,
}
#: Seconds that a finding gets for shrinking even when the budget is spent.
_GRACE = 3


@attrs.frozen
class Answer:
    results: list[Result]
    reached: set[str] = attrs.Factory(set)
    fired: set[str] = attrs.Factory(set)


def check(request: Request, show: Progress = lambda text: None) -> list[Result]:
    model = request.subject.model
    tasks = [(method, scenario) for method in SEARCHES if method in request.methods for scenario in request.scenarios]
    for scenario in request.scenarios:
        if scenario.opening:
            openings(Judge(model, []), scenario)  # A bad opening is reported before any work is done.
    if request.native and Method.EXPLORE in request.methods:
        show("compiling the rules")
        native_explorer(compile_model(model))

    jobs = [Job(f"{method} {scenario.name}", partial(_search, request, method, scenario)) for method, scenario in tasks]
    answers, why_not = run_all(
        request, jobs, show, lambda answer: any(one.verdict is Verdict.VIOLATED for one in answer.results)
    )
    results = []
    for scenario in request.scenarios if tasks else ():
        mine = {method: answers.get(number) for number, (method, its) in enumerate(tasks) if its is scenario}
        for method, answer in mine.items():
            results += (
                answer.results
                if answer
                else [
                    _result(scenario, prop, method, Verdict.UNDECIDED, why_not) for prop in _checked_by(request, method)
                ]
            )
        results += _goals(request, scenario, mine)
    if request.is_whole_gate and Method.EXPLORE in request.methods and Family.REACH not in request.skip:
        results.append(_coverage(request, list(answers.values())))
    if Method.PROVE in request.methods:
        results += prove(request, show, why_not == INTERRUPTED)
    skipped = [prop for prop in model.properties if prop.family in request.skip and prop.form is not Form.LEMMA]
    return results + [
        Result("any", prop.name, prop.family, request.methods[0], Verdict.SKIPPED, "--skip") for prop in skipped
    ]


def _checked_by(request: Request, method: Method) -> list[Property]:
    return [prop for prop in request.properties if prop.form is not Form.LEMMA and _CAN_DECIDE[method](prop)]


def _result(scenario: Scenario, prop: Property, method: Method, verdict: Verdict, detail: str) -> Result:
    return Result(scenario.name, prop.name, prop.family, method, verdict, detail, scenario.limits, scenario.rulings)


def _survey(request: Request, method: Method, scenario: Scenario, budget: Budget) -> Survey:
    model, properties = request.subject.model, _checked_by(request, method)
    if method is Method.EXPLORE:
        return (explore_native if request.native else explore_python)(model, scenario, properties, budget)
    if method is Method.FUZZ:
        set_hypothesis_home_dir(cache_folder() / "hypothesis")  # Otherwise it litters the user's folder.
        return fuzz(model, scenario, properties, budget, request.seed, request.examples)
    # The explorer decides goals outright, which saves Z3 a question at every depth.
    return search_bounded(
        model, attrs.evolve(scenario, goals=()) if Method.EXPLORE in request.methods else scenario, properties, budget
    )


def _search(request: Request, method: Method, scenario: Scenario, progress: Progress) -> Answer:
    survey = _survey(request, method, scenario, request.budget(progress))
    setting = Setting(request.subject.model, scenario.rulings, scenario.scope)
    results = []
    for prop in dict.fromkeys([*survey.checked, *survey.witnesses]):
        if prop not in survey.witnesses:
            results.append(_result(scenario, prop, method, *verdict_of(survey, method, prop)))
            continue
        progress(f"shrinking a violation of {prop}")
        try:
            finding = Replayer(setting, prop).replay(survey.witnesses[prop])
        except DoesNotApply as error:
            raise InternalError(f"{method} found {prop} violated in {scenario.name}, but {error}") from None
        if finding:
            deadline = request.deadline and max(request.deadline, time.time() + _GRACE)
            results.append(keep(setting, finding, scenario.name, method, request.subject.faults, request.out, deadline))
        elif prop in (LIVELOCK, CHAINS):
            why = "play may go on for ever within the scenario's limits, which replay could not blame on the rules"
            results.append(_result(scenario, prop, method, Verdict.UNDECIDED, why))
        elif method is Method.BMC and prop in (DEADLOCK, OPTIONS):
            why = "Z3 tries only some values of a large choice, and missed a move that replay found"
            results.append(_result(scenario, prop, method, Verdict.UNDECIDED, why))
        else:
            raise InternalError(f"{method} found {prop} violated in {scenario.name}, but plain Python does not")
    states = survey.states if method is Method.EXPLORE else None
    transitions = None if method is Method.BMC else survey.transitions
    figures = [
        attrs.evolve(
            one, limits=scenario.limits, states=states, transitions=transitions, seconds=round(survey.seconds, 4)
        )
        for one in results
    ]
    return Answer(figures, survey.reached, survey.fired)


def _goals(request: Request, scenario: Scenario, answers: dict[Method, Answer | None]) -> list[Result]:
    results = []
    for goal in scenario.goals:
        by = [method for method, answer in answers.items() if answer and goal.name in answer.reached]
        verdict, detail = (Verdict.REACHED, "") if by else (Verdict.UNDECIDED, "no search reached this goal")
        if Family.REACH in request.skip or (goal.waived and not by):
            verdict, detail = (Verdict.SKIPPED, f"not applicable under {goal.waived}" if goal.waived else "--skip")
        results.append(_result(scenario, Property(goal.name, Family.REACH, ""), (by or [*answers])[0], verdict, detail))
    return results


def _coverage(request: Request, answers: list[Answer]) -> Result:
    steps = [step.name for step in request.subject.model.rules.steps]
    missed = [name for name in steps if not any(name in answer.fired for answer in answers)]
    verdict, detail = unfired(request, missed, len(steps), "no scenario fired")
    return Result("any", "every-step-fires", Family.REACH, Method.EXPLORE, verdict, detail)
