"""A run of `prove`: every rule's obligations, and the verdicts that all of them together allow."""

import gc
from collections import defaultdict
from functools import partial

import attrs

from dune_model.checkers.open_obligations import listed_beside
from dune_model.checkers.proof_cache import Store
from dune_model.checkers.prove import (
    CAN_DIFFER,
    CAN_FIRE,
    FOUNDATIONS,
    LISTED,
    START,
    Failure,
    Proof,
    foundations,
    provable,
    rules_of,
)
from dune_model.checkers.prove_secrecy import ENTRY
from dune_model.checkers.proved_rules import Task
from dune_model.checkers.result import Method, Result, Verdict
from dune_model.jobs import Job, Progress
from dune_model.request import INTERRUPTED, Request, run_all, unfired
from dune_model.spec.model import Model
from dune_model.spec.properties import BOUNDS, PAIRED, Family, Property

#: Rules of one frame share much, so one job takes several.
_RULES_A_JOB = 12
_LIMITS = ("any state that play can lead to from the model's start", "stacks of any depth")
_UNTIL_A_BREACH = (
    "moves that stay within bounds, since in-bounds is not proved; one that does not still counts as a move"
)


def prove(request: Request, show: Progress, is_interrupted: bool = False) -> list[Result]:
    rules = rules_of(request.subject.model)
    return verdicts(
        request, *(([], INTERRUPTED) if is_interrupted else prove_rules(request, task_of(request), rules, show))
    )


def _wanted(request: Request) -> list[Property]:
    return [prop for prop in provable(request.subject.model) if prop.family not in request.skip]


def task_of(request: Request) -> Task:
    """What other verdicts can rest on is tried even if its family is skipped."""
    model = request.subject.model
    assumed = [prop for prop in provable(model) if prop.function or prop is BOUNDS]
    guards = [CAN_FIRE] + [CAN_DIFFER] * (Family.SECRECY not in request.skip)
    return Task(
        model,
        request.rulings,
        {prop.name for prop in (*_wanted(request), *assumed, *FOUNDATIONS, *guards)},
        listed_beside(request.subject.module),
        tries_listed=request.everything,
        store=Store.of_this_user(),
        keeps_scripts=bool(request.smtlib or request.cvc5),
    )


def prove_rules(
    request: Request, task: Task, rules: list[str], show: Progress, most_open: int | None = None
) -> tuple[list[Proof], str]:
    """The proofs that were finished, and why any are missing."""
    most_open, failed = most_open or (1 if request.fail_fast else None), list[Failure]()

    def is_enough(proofs: list[Proof]) -> bool:
        failed.extend(one for proof in proofs for one in proof.failures if not one.why.startswith(LISTED))
        return most_open is not None and len(failed) >= most_open

    def several(batch: list[str], progress: Progress) -> list[Proof]:
        gc.disable()  # The terms all stay until the job ends.
        proofs = []
        for rule in batch:
            progress(rule)
            proofs.append(task.prove(rule, request.budget(progress)))
            if is_enough(proofs[-1:]):
                break
        task.store.close()
        return proofs

    try:
        recalled = {rule: task.recall(rule) for rule in rules}
        task.store.close()
        left = sorted((rule for rule in rules if recalled[rule][1]), key=lambda rule: rule.removeprefix("waiting in "))
        if left:
            task.prepare()
    except KeyboardInterrupt:
        return [], INTERRUPTED
    size = max(1, min(_RULES_A_JOB, len(left) // (4 * request.workers)))
    batches = [left[at : at + size] for at in range(0, len(left), size)]
    jobs = [Job("prove", partial(several, batch)) for batch in batches]
    answers, why_not = run_all(attrs.evolve(request, fail_fast=most_open is not None), jobs, show, is_enough)
    done = {rule: proof for rule, (proof, more) in recalled.items() if not more}
    done |= {proof.rule: proof for proofs in answers.values() for proof in proofs}
    return [done[rule] for rule in rules if rule in done], why_not


def undermined(model: Model, proofs: list[Proof]) -> dict[Property, Property]:
    """Each property that is not established, with one that has an open obligation and that it rests on.

    What is left is the largest set whose obligations all hold and use only each other, so it is inductive.
    """
    named = {prop.name: prop for prop in (*FOUNDATIONS, *provable(model))}
    uses = {prop: foundations(model, prop) for prop in named.values()}
    for proof in proofs:
        for name, used in proof.uses.items():
            uses.get(named.get(name, CAN_FIRE), set()).update(used)
    failed = {one.property for proof in proofs for one in proof.failures}
    lost = {prop: prop for name, prop in named.items() if name in failed}
    while more := {
        prop: cause
        for prop in named.values()
        for other, cause in lost.items()
        if prop not in lost and other.name in uses[prop]
    }:
        lost |= more
    return lost


def unneeded_entries(model: Model, proofs: list[Proof]) -> list[str]:
    """The releases and attestations that no obligation of a rule used, among rules whose secrecy is settled."""
    needed = {name for proof in proofs for used in proof.uses.values() for name in used}
    secrecy = {prop.name for prop in PAIRED}
    settled = {proof.rule for proof in proofs if all(one.property not in secrecy for one in proof.failures)}
    entries: dict[str, bool] = {}
    for step in model.rules.steps if model.policy else ():
        assert model.policy
        for fact in (*model.policy.of(step).releases, *model.policy.of(step).attests):
            is_needed = f"{ENTRY}{fact.name}" in needed or step.name not in settled
            entries[fact.name] = entries.get(fact.name, False) or is_needed
    return sorted(name for name, is_needed in entries.items() if not is_needed)


def verdicts(request: Request, proofs: list[Proof], why_not: str) -> list[Result]:
    model, seconds = request.subject.model, round(sum(sum(proof.seconds.values()) for proof in proofs), 2)
    wanted, rules, lost = _wanted(request), rules_of(model), undermined(model, proofs)
    failures = defaultdict(list)
    for failure in (failure for proof in proofs for failure in proof.failures):
        failures[failure.property].append(
            f"{failure.rule}{f' ({failure.where})' if failure.where else ''}: {failure.why}"
        )
    # A skipped family is still reported where something that was asked for rests on it.
    causes = [lost[prop] for prop in wanted if prop in lost]
    limits = (*_LIMITS, _UNTIL_A_BREACH) if BOUNDS in lost else _LIMITS

    dead = [one.rule for proof in proofs for one in proof.failures if one.property == CAN_FIRE.name]

    def judge(prop: Property) -> tuple[Verdict, str]:
        if prop.name in failures:
            return Verdict.UNDECIDED, "\n".join(dict.fromkeys(failures[prop.name]))
        if len(proofs) < len(rules):
            return Verdict.UNDECIDED, f"{why_not}; {len(proofs)} of {len(rules)} rules were tried"
        if prop in lost:
            return Verdict.UNDECIDED, f"it rests on {lost[prop]}, which is not proved"
        if START in dead:
            return Verdict.UNDECIDED, "no state meets the claims about the start, so the proof would be empty"
        if prop in PAIRED and CAN_DIFFER.name in failures:
            return Verdict.UNDECIDED, f"the proof would be empty: {failures[CAN_DIFFER.name][0]}"
        return (
            Verdict.PROVED,
            f"{len(proofs)} of {len(rules)} rules, {sum(len(one.uses) for one in proofs)} obligations in all",
        )

    def result(name: str, family: Family, verdict: Verdict, detail: str) -> Result:
        return Result("any", name, family, Method.PROVE, verdict, detail, limits, request.rulings, seconds=seconds)

    results = [result(prop.name, prop.family, *judge(prop)) for prop in dict.fromkeys([*wanted, *causes])]
    if len(proofs) == len(rules) and Family.REACH not in request.skip:
        results.append(
            result(
                "every-step-can-fire",
                Family.REACH,
                *unfired(request, dead, len(model.rules.steps), "no state can fire"),
            )
        )
    return results
