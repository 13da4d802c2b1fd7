"""Prove all of Dune, and tolerate only the open obligations that invariants/open_obligations.txt lists."""

import argparse
import sys
import time
from collections import Counter
from fnmatch import fnmatch

import attrs

from dune_model import catalog
from dune_model.checkers.counter_state import ALSO
from dune_model.checkers.open_obligations import ITS_PREMISES, Listed, complaints, list_beside, listing, written
from dune_model.checkers.proof_hints import Hints, hints_file
from dune_model.checkers.proof_hints import written as written_hints
from dune_model.checkers.prove import ENTRY, Proof, rules_of
from dune_model.checkers.result import Method, Verdict
from dune_model.jobs import cores
from dune_model.proofs import prove_rules, task_of, undermined, verdicts
from dune_model.request import Request
from dune_model.spec.files import write_text
from dune_model.spec.model import Model
from dune_model.spec.survey import OUT_OF_TIME

#: An obligation that took so many seconds is worth a hint of its own.
SLOW = 1


def show(proofs: list[Proof], most: int, *, in_full: bool) -> None:
    """For whoever writes lemmas: what is open, with the first few states, and what was slow."""
    shown = Counter[tuple[str, str]]()
    for one in (failure for proof in proofs for failure in proof.failures):
        print(f"open: {one.property}: {one.rule} ({one.where}): {one.why}")
        shown[one.property, one.reason] += 1
        for line in one.state if shown[one.property, one.reason] <= most else ():
            if in_full or not line.startswith(ALSO):
                print(f"    {line}")
    seconds = Counter({f"{name}: {proof.rule}": time for proof in proofs for name, time in proof.seconds.items()})
    if slow := [f"{name} {time:.0f} s" for name, time in seconds.most_common(6) if time > 2]:
        print("slowest:", "; ".join(slow))


def relisted(model: Model, listed: Listed, proofs: list[Proof], *, is_whole: bool) -> Listed:
    """Entries for obligations that were not tried stay."""
    tried, rules = {(name, proof.rule) for proof in proofs for name in proof.uses}, rules_of(model)
    kept = {name: whys for name, whys in listed.items() if name not in tried and name[1] in rules}
    if is_whole:
        lost = undermined(model, proofs).items()
        resting = {(prop.name, ITS_PREMISES): (cause.name,) for prop, cause in lost if cause is not prop}
    else:
        resting = {name: whys for name, whys in listed.items() if name[1] == ITS_PREMISES}
    return {**kept, **resting, **listing(one for proof in proofs for one in proof.failures)}


def rehinted(hints: Hints, proofs: list[Proof]) -> Hints:
    """With what each closed obligation used."""
    new = Hints({name: set(its) for name, its in hints.likely.items()}, dict(hints.enough))
    for proof in proofs:
        for name in proof.uses.keys() - {one.property for one in proof.failures}:
            used = frozenset(one for one in proof.uses[name] if not one.startswith(ENTRY) and one != name)
            new.likely.setdefault(name, set()).update(used)
            if proof.seconds.get(name, 0) > SLOW:
                new.enough.setdefault((name, proof.rule), used)
    return new


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", help="only the rules whose names contain one of these")
    parser.add_argument("-p", "--properties", help="try only these, listed or not: names or patterns, with commas")
    parser.add_argument("--states", type=int, default=2, help="how many states to show for each claim that fails")
    parser.add_argument("--full", action="store_true", help="show all of each state")
    parser.add_argument("--uses", action="store_true", help="say which invariants each property used")
    parser.add_argument("--rewrite", action="store_true", help="try every obligation, and write the list and the hints")
    parser.add_argument("--patience", type=float, help="seconds for one obligation, or eight times as many with a hint")
    parser.add_argument("--most-open", type=int, help="stop once so many obligations are open")
    parser.add_argument("--budget", type=float, help="seconds, after which the rules that are left go untried")
    parser.add_argument("--workers", type=int, default=cores())
    return parser


def main() -> int:
    asked, began = arguments().parse_args(), time.time()
    subject, deadline = catalog.load("dune"), asked.budget and began + asked.budget
    request = Request(subject, [], (Method.PROVE,), workers=asked.workers, deadline=deadline)
    task, every_rule = task_of(request), rules_of(subject.model)
    listed, patterns = task.listed, asked.properties.split(",") if asked.properties else ["*"]
    rules = [rule for rule in every_rule if not asked.rules or any(part in rule for part in asked.rules)]
    wanted = {name for name in task.wanted or () if any(fnmatch(name, pattern) for pattern in patterns)}
    if not rules or not wanted:
        arguments().error("no rule or no property has such a name")
    tries_listed = bool(asked.rewrite or asked.properties)
    task = attrs.evolve(task, wanted=wanted, tries_listed=tries_listed, patience=asked.patience)
    proofs, why_not = prove_rules(request, task, rules, lambda text: None, asked.most_open)
    proofs = [proof for proof in proofs if all(one.why != OUT_OF_TIME for one in proof.failures)]
    failures = [one for proof in proofs for one in proof.failures]
    is_whole = len(proofs) == len(every_rule) and not asked.properties

    if tries_listed:
        show(proofs, asked.states, in_full=asked.full)
    for name in sorted(wanted) if asked.uses else ():
        print(f"{name} uses:", *sorted({used for proof in proofs for used in proof.uses.get(name, ())} - {name}))
    if asked.rewrite:
        listed = relisted(subject.model, listed, proofs, is_whole=is_whole)
        write_text(list_beside(subject.module), written(listed))
        write_text(hints_file(subject.module), written_hints(rehinted(task.hints, proofs)))
    wrong = [] if asked.properties else complaints(proofs, listed, every_rule)
    results = verdicts(request, proofs, why_not) if is_whole else []
    for result in (one for one in results if one.verdict is Verdict.UNDECIDED):
        count = sum(one.property == result.property for one in failures)
        print(f"undecided: {result.property} ({f'{count} open' if count else result.detail})")
        if all(name != result.property for name, _ in listed):
            wrong.append(f"not proved, and not listed: {result.property}: {result.detail}")
    total, seconds = sum(len(proof.uses) for proof in proofs), time.time() - began
    print(f"{len(proofs)} of {len(rules)} rules, {total} obligations, {len(failures)} open, {seconds:.0f} s")
    if len(proofs) < len(rules):
        if proofs and deadline and time.time() >= deadline:
            print(
                f"NOT A WHOLE PROOF: the budget left {len(rules) - len(proofs)} rules untried. The cache has the rest."
            )
        else:
            wrong.append(why_not)
    print(*wrong, sep="\n", end="\n" * bool(wrong), file=sys.stderr)
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
