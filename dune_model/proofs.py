"""A run of `prove`: one job for each rule, and the verdicts that all of them together allow."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial

from dune_model.checkers.ground import EFFORT
from dune_model.checkers.open_obligations import doubted_in, list_beside, read_list
from dune_model.checkers.prove import (
    EVERY_RULE,
    FOUNDATIONS,
    START,
    Name,
    Proof,
    foundations,
    prepare,
    provable,
    prove_rule,
    rules_of,
)
from dune_model.checkers.result import Method, Result, Verdict
from dune_model.jobs import Job, Progress
from dune_model.request import INTERRUPTED, Request, run_all, unfired
from dune_model.spec.model import Model
from dune_model.spec.properties import BOUNDS, PAIRED, Family, Property

_LIMITS = (
    "any state that play can lead to from the model's start",
    "stacks of any depth, so their capacity is not checked",
)
_UNTIL_A_BREACH = (
    "moves that stay within bounds, since in-bounds is not proved; one that does not still counts as a move"
)


def prove(request: Request, show: Progress, is_interrupted: bool = False) -> list[Result]:
    rules = rules_of(request.subject.model)
    aside = [] if request.everything else [name for name in _listed(request) if name[1] == EVERY_RULE]
    return verdicts(request, *(([], INTERRUPTED) if is_interrupted else prove_rules(request, rules, show, aside)))


def _listed(request: Request) -> dict[Name, str]:
    file = list_beside(request.subject.module)
    return read_list(file.read_text(encoding="utf-8")) if file.exists() else {}


def _wanted(request: Request) -> list[Property]:
    return [prop for prop in provable(request.subject.model) if prop.family not in request.skip]


def prove_rules(
    request: Request, rules: list[str], show: Progress, left_open: Collection[Name] = (), effort: int = EFFORT
) -> tuple[list[Proof], str]:
    """The proofs that were finished, and why any are missing."""
    model, wanted = request.subject.model, _wanted(request)

    # A proof that can do without an invariant which is known to be open does not fall with it.
    doubted = doubted_in(_listed(request))

    def one(rule: str, progress: Progress) -> Proof:
        budget = request.budget(progress)
        return prove_rule(
            model, request.rulings, rule, wanted, budget, left_open=left_open, doubted=doubted, effort=effort
        )

    try:
        prepare(model, request.rulings, wanted, request.budget(show), left_open)
    except KeyboardInterrupt:
        return [], INTERRUPTED
    jobs = [Job(f"prove {rule}", partial(one, rule)) for rule in rules]
    answers, why_not = run_all(request, jobs, show, lambda proof: bool(proof.failures))
    return [answers[number] for number in sorted(answers)], why_not


def undermined(model: Model, proofs: list[Proof]) -> dict[Property, Property]:
    """Each property that is not established, with one that has an open obligation and that it rests on.

    What is left is the largest set whose obligations all hold and use only each other, so it is inductive.
    """
    named = {prop.name: prop for prop in (*FOUNDATIONS, *provable(model))}
    uses = {prop: foundations(model, prop) for prop in named.values()}
    for proof in proofs:
        for name, used in proof.uses.items():
            uses[named[name]] |= used
    lost = {named[one.property]: named[one.property] for proof in proofs for one in proof.failures}
    while more := {
        prop: cause
        for prop in named.values()
        for other, cause in lost.items()
        if prop not in lost and other.name in uses[prop]
    }:
        lost |= more
    return lost


def verdicts(request: Request, proofs: list[Proof], why_not: str) -> list[Result]:
    model, seconds = request.subject.model, round(sum(proof.seconds for proof in proofs), 2)
    wanted, rules, lost = _wanted(request), rules_of(model), undermined(model, proofs)
    failures = defaultdict(list)
    for failure in (failure for proof in proofs for failure in proof.failures):
        failures[failure.property].append(
            f"{failure.rule}{f' ({failure.where})' if failure.where else ''}: {failure.why}"
        )
    # A skipped family is still reported where something that was asked for rests on it.
    causes = [lost[prop] for prop in wanted if prop in lost]
    limits = (*_LIMITS, _UNTIL_A_BREACH) if BOUNDS in lost else _LIMITS

    def judge(prop: Property) -> tuple[Verdict, str]:
        if prop.name in failures:
            return Verdict.UNDECIDED, "\n".join(dict.fromkeys(failures[prop.name]))
        if len(proofs) < len(rules):
            return Verdict.UNDECIDED, f"{why_not}; {len(proofs)} of {len(rules)} rules were tried"
        if prop in lost:
            return Verdict.UNDECIDED, f"it rests on {lost[prop]}, which is not proved"
        if not any(proof.can_fire for proof in proofs if proof.rule == START):
            return Verdict.UNDECIDED, "no state meets the claims about the start, so the proof would be empty"
        if prop in PAIRED and not any(proof.can_differ for proof in proofs):
            return Verdict.UNDECIDED, "no two different states are paired, so the proof would be empty"
        return (
            Verdict.PROVED,
            f"{len(model.rules.steps)} steps, {sum(len(one.uses) for one in proofs)} obligations in all",
        )

    def result(name: str, family: Family, verdict: Verdict, detail: str) -> Result:
        return Result("any", name, family, Method.PROVE, verdict, detail, limits, request.rulings, seconds=seconds)

    results = [result(prop.name, prop.family, *judge(prop)) for prop in dict.fromkeys([*wanted, *causes])]
    if len(proofs) == len(rules) and Family.REACH not in request.skip:
        dead = [proof.rule for proof in proofs if proof.can_fire is False]
        results.append(
            result(
                "every-step-can-fire",
                Family.REACH,
                *unfired(request, dead, len(model.rules.steps), "no state can fire"),
            )
        )
    return results
