"""A run of `prove`: one job for each rule, and the verdicts that all of them together allow."""

from collections import defaultdict
from functools import partial

from dune_model.checkers.prove import START, Proof, is_assumed, provable, prove_rule, rules_of
from dune_model.checkers.result import Method, Result, Verdict
from dune_model.jobs import Job, Progress
from dune_model.request import INTERRUPTED, Request, run_all, unfired
from dune_model.spec.properties import PAIRED, RELEASES, Family, Property

_LIMITS = (
    "any state that play can lead to from the model's start",
    "stacks of any depth, so their capacity is not checked",
)


def prove(request: Request, show: Progress, is_interrupted: bool = False) -> list[Result]:
    model = request.subject.model
    wanted = [prop for prop in provable(model) if prop.family not in request.skip]

    def one(rule: str, progress: Progress) -> Proof:
        return prove_rule(model, request.rulings, rule, wanted, request.budget(progress))

    rules = rules_of(model)
    jobs = [Job(f"prove {rule}", partial(one, rule)) for rule in rules]
    answers, why_not = (
        ({}, INTERRUPTED) if is_interrupted else run_all(request, jobs, show, lambda proof: bool(proof.failures))
    )
    return verdicts(request, wanted, rules, [answers[number] for number in sorted(answers)], why_not)


def verdicts(
    request: Request, wanted: list[Property], rules: list[str], proofs: list[Proof], why_not: str
) -> list[Result]:
    model, seconds = request.subject.model, round(sum(proof.seconds for proof in proofs), 2)
    failures = defaultdict(list)
    for failure in (failure for proof in proofs for failure in proof.failures):
        failures[failure.property].append(
            f"{failure.rule}{f' ({failure.where})' if failure.where else ''}: {failure.why}"
        )
    # The invariants are proved together, each assuming all, so one that fails takes every proof with it.
    unproved = [prop for prop in provable(model) if is_assumed(prop) and prop.name in failures]

    def judge(prop: Property) -> tuple[Verdict, str]:
        if prop.name in failures:
            return Verdict.UNDECIDED, "\n".join(dict.fromkeys(failures[prop.name]))
        if len(proofs) < len(rules):
            return Verdict.UNDECIDED, f"{why_not}; {len(proofs)} of {len(rules)} rules were tried"
        if unproved:
            return Verdict.UNDECIDED, f"it rests on {unproved[0]}, which is not proved"
        if not any(proof.can_fire for proof in proofs if proof.rule == START):
            return Verdict.UNDECIDED, "no state meets the claims about the start, so the proof would be empty"
        if prop in PAIRED and RELEASES in wanted and not any(proof.can_differ for proof in proofs):
            return Verdict.UNDECIDED, "no two different states are paired, so the proof would be empty"
        return (
            Verdict.PROVED,
            f"{len(model.rules.steps)} steps, {sum(proof.obligations for proof in proofs)} obligations in all",
        )

    def result(name: str, family: Family, verdict: Verdict, detail: str) -> Result:
        return Result("any", name, family, Method.PROVE, verdict, detail, _LIMITS, request.rulings, seconds=seconds)

    results = [result(prop.name, prop.family, *judge(prop)) for prop in dict.fromkeys([*wanted, *unproved])]
    if len(proofs) == len(rules) and Family.REACH not in request.skip:
        dead = [proof.rule for proof in proofs if proof.can_fire is False]
        results.append(
            result(
                "every-step-can-fire",
                Family.REACH,
                *unfired(request, dead, len(model.rules.steps), "no state was found to fire"),
            )
        )
    return results
