"""The gate: its searches, and the verdicts that their answers allow."""

from collections.abc import Callable
from functools import partial

import attrs
from hypothesis.configuration import set_hypothesis_home_dir

from dune_model.catalog import DUNE
from dune_model.checkers.bounded import search_bounded
from dune_model.checkers.conditions import is_encoded
from dune_model.checkers.explore_native import explore_native, native_explorer
from dune_model.checkers.explore_python import explore_python
from dune_model.checkers.result import Method, Result, Verdict
from dune_model.checkers.simulate import is_simulated, simulate
from dune_model.checkers.simulate_native import NativeSimulator, native_simulator
from dune_model.checkers.simulate_python import PythonSimulator
from dune_model.compiler.c.native import cache_folder
from dune_model.compiler.program import compile_model
from dune_model.jobs import Job, Progress
from dune_model.play.schedule import SAMPLERS, bots_of, is_whole_games
from dune_model.play.whole_games import can_join_late, fuzz_late_positions, simulate_whole_games
from dune_model.proof_traces import with_traces
from dune_model.proofs import prove
from dune_model.request import INTERRUPTED, SEARCHES, Request, run_all, unfired
from dune_model.spec.bots import Bots
from dune_model.spec.judge import Judge
from dune_model.spec.properties import PAIRED, REFUSALS, RELOADS, Family, Property
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import Budget, Survey
from dune_model.spec.walk import OpeningRefused, openings
from dune_model.strategies.fuzz import fuzz, fuzz_by_draws, is_sampled, warm_up
from dune_model.verdicts import result_for, results_of

#: A method gives no verdict on a property that it cannot decide.
_CAN_DECIDE: dict[Method, Callable[[Property], bool]] = {
    Method.EXPLORE: lambda prop: prop not in (REFUSALS, RELOADS),
    Method.SIMULATE: is_simulated,
    Method.FUZZ: is_sampled,
    Method.BMC: is_encoded,
}
#: Random games of each scenario, natively and in Python, unless the user says.
_GAMES = {True: 500, False: 10}
#: The whole gate plays this many times fewer, since its whole games cover the same rules.
_FEWER = 5


@attrs.frozen
class Answer:
    results: list[Result]
    reached: set[str] = attrs.Factory(set)
    fired: set[str] = attrs.Factory(set)


def check(request: Request, show: Progress = lambda text: None) -> list[Result]:
    model = request.subject.model
    unplayable = _unplayable(request)
    request = attrs.evolve(request, scenarios=[one for one in request.scenarios if one.name not in unplayable])
    tasks = [
        (method, scenario)
        for method in SEARCHES
        for scenario in request.scenarios
        if method in request.methods and (method in SAMPLERS or not is_whole_games(scenario))
    ]
    if request.native:
        _build(request, {method for method, _ in tasks}, show)
    if Method.FUZZ in request.methods:
        set_hypothesis_home_dir(cache_folder() / "hypothesis")  # Otherwise it litters the user's folder.
        warm_up()

    jobs = [Job(f"{method} {scenario.name}", partial(_search, request, method, scenario)) for method, scenario in tasks]
    answers, why_not = run_all(
        request, jobs, show, lambda answer: any(one.verdict is Verdict.VIOLATED for one in answer.results)
    )
    results = list(unplayable.values())
    for scenario in request.scenarios if tasks else ():
        mine = {method: answers.get(number) for number, (method, its) in enumerate(tasks) if its is scenario}
        for method, answer in mine.items():
            results += (
                answer.results
                if answer
                else [
                    result_for(scenario, prop, method, Verdict.UNDECIDED, why_not)
                    for prop in _checked_by(request, method, scenario)
                ]
            )
        results += _goals(request, scenario, mine)
    covers = {Method.EXPLORE, Method.SIMULATE} <= set(request.methods) and Family.REACH not in request.skip
    if request.is_whole_gate and covers:
        results.append(_coverage(request, list(answers.values())))
    if Method.PROVE in request.methods:
        results += with_traces(request, prove(request, show, why_not == INTERRUPTED), show)
    skipped = [prop for prop in model.properties if prop.family in request.skip and prop.is_searched]
    return results + [
        Result("any", prop.name, prop.family, request.methods[0], Verdict.SKIPPED, "--skip") for prop in skipped
    ]


def _unplayable(request: Request) -> dict[str, Result]:
    """A bad opening is reported before any work is done. The whole gate passes over one that a ruling forbids."""
    found = {}
    for scenario in (one for one in request.scenarios if one.opening):
        try:
            openings(Judge(request.subject.model, []), scenario)
        except OpeningRefused:
            if not (request.is_whole_gate and scenario.is_overruled):
                raise
            why = "not applicable: these rulings refuse its opening"
            opening = Property("opening", Family.REACH, "")
            found[scenario.name] = result_for(scenario, opening, request.methods[0], Verdict.SKIPPED, why)
    return found


def _checked_by(request: Request, method: Method, scenario: Scenario) -> list[Property]:
    properties = [prop for prop in request.properties if prop.is_searched and _CAN_DECIDE[method](prop)]
    if method is Method.FUZZ and is_whole_games(scenario):
        return list(filter(can_join_late, properties))
    if method is Method.FUZZ and Method.EXPLORE in request.methods:
        # The explorer pairs every state, and pairing is most of what Hypothesis would cost.
        return [prop for prop in properties if prop not in PAIRED]
    return properties


def _bots(request: Request) -> Bots | None:
    """Scenarios need none, but then one library serves them, whole games and `play`."""
    return bots_of(request.subject) if request.subject.model.name == DUNE else None


def _build(request: Request, methods: set[Method], show: Progress) -> None:
    """Before the workers are forked, so that each library is built once."""
    model = request.subject.model
    show("compiling the rules")
    if Method.EXPLORE in methods:
        native_explorer(compile_model(model))
    if Method.SIMULATE in methods:
        native_simulator(model, _bots(request))


def _survey(request: Request, method: Method, scenario: Scenario, budget: Budget) -> Survey:
    model, properties = request.subject.model, _checked_by(request, method, scenario)
    if method is Method.EXPLORE:
        return (explore_native if request.native else explore_python)(model, scenario, properties, budget)
    if method is Method.SIMULATE:
        if is_whole_games(scenario):
            return simulate_whole_games(request, properties, budget)
        games = request.games or _GAMES[request.native] // (_FEWER if request.is_whole_gate else 1)
        kind = NativeSimulator if request.native else PythonSimulator
        simulator = kind(Judge(model, properties), scenario, _bots(request))
        return simulate(simulator, budget, request.seed, games)
    if method is Method.FUZZ:
        if is_whole_games(scenario):
            return fuzz_late_positions(request, properties, budget)
        machines = fuzz_by_draws if Method.EXPLORE in request.methods else fuzz
        return machines(model, scenario, properties, budget, request.seed, request.examples)
    if Method.EXPLORE in request.methods:  # It decides the goals and the rest outright, so Z3 only cross-checks it.
        return search_bounded(model, attrs.evolve(scenario, goals=()), properties, budget, is_brief=True)
    return search_bounded(model, scenario, properties, budget)


def _search(request: Request, method: Method, scenario: Scenario, progress: Progress) -> Answer:
    survey = _survey(request, method, scenario, request.budget(progress))
    return Answer(results_of(request, method, scenario, survey, progress), survey.reached, survey.fired)


def _goals(request: Request, scenario: Scenario, answers: dict[Method, Answer | None]) -> list[Result]:
    results = []
    for goal in scenario.goals:
        by = [method for method, answer in answers.items() if answer and goal.name in answer.reached]
        verdict, detail = (Verdict.REACHED, "") if by else (Verdict.UNDECIDED, "no search reached this goal")
        if Family.REACH in request.skip or (goal.waived and not by):
            verdict, detail = (Verdict.SKIPPED, f"not applicable under {goal.waived}" if goal.waived else "--skip")
        results.append(
            result_for(scenario, Property(goal.name, Family.REACH, ""), (by or [*answers])[0], verdict, detail)
        )
    return results


def _coverage(request: Request, answers: list[Answer]) -> Result:
    steps = [step.name for step in request.subject.model.rules.steps]
    missed = [name for name in steps if not any(name in answer.fired for answer in answers)]
    verdict, detail = unfired(request, missed, len(steps), "nothing fired")
    return Result("any", "every-step-fires", Family.REACH, Method.EXPLORE, verdict, detail)
