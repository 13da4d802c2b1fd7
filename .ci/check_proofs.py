"""Prove all of Dune, and tolerate only the open obligations that invariants/open_obligations.txt lists."""

import argparse
import sys
import time
from collections import Counter

from dune_model import catalog
from dune_model.checkers.ground import EFFORT
from dune_model.checkers.open_obligations import complaints, doubted_in, list_beside, read_list, written
from dune_model.checkers.prove import EVERY_RULE, START, rules_of, set_aside
from dune_model.checkers.result import Method, Verdict
from dune_model.jobs import cores
from dune_model.proofs import prove_rules, verdicts
from dune_model.request import Request

#: Begun first, so that the other rules run beside them.
SLOWEST = ("karama-attempt.resume", START)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", help="only the rules whose names contain one of these")
    parser.add_argument("--rewrite", action="store_true", help="try every obligation, and list those that stay open")
    parser.add_argument("--workers", type=int, default=cores())
    asked, began = parser.parse_args(), time.monotonic()

    request = Request(catalog.load("dune"), [], (Method.PROVE,), workers=asked.workers)
    file = list_beside(request.subject.module)
    every_rule, listed = rules_of(request.subject.model), read_list(file.read_text(encoding="utf-8"))
    rules = [rule for rule in every_rule if not asked.rules or any(part in rule for part in asked.rules)]
    if not rules:
        parser.error("no rule has such a name")
    rules.sort(key=lambda rule: rule not in SLOWEST)
    # What is left off the list closes with half the effort, so that it is not on the edge of Z3's limit.
    untried = {name: why for name, why in listed.items() if name[1] == EVERY_RULE}
    left_open, effort = (untried, EFFORT // 2) if asked.rewrite else (listed, EFFORT)
    proofs, why_not = prove_rules(request, rules, lambda text: None, left_open, effort)
    if len(proofs) < len(rules):
        sys.exit(why_not)
    failures = [one for proof in proofs for one in proof.failures if one.property not in set_aside(listed)]
    if asked.rewrite:
        doubted = doubted_in(listed)
        listed = {name: why for name, why in listed.items() if name[1] in every_rule and name[1] not in rules}
        listed |= untried | {(one.property, one.rule): one.why for one in failures}
        file.write_text(written(listed), encoding="utf-8")
        if doubted != doubted_in(listed):
            print("Other properties are open than before, which changes how proofs are sought: rewrite once more.")

    counts = Counter(failure.property for failure in failures)
    for result in verdicts(request, proofs, why_not) if len(rules) == len(every_rule) else ():
        detail = f"{counts[result.property]} open" if result.property in counts else result.detail
        detail = "not tried" if result.property in set_aside(listed) else detail
        print(
            f"{result.verdict:<10} {result.family}/{result.property}",
            f"({detail})" * (result.verdict is Verdict.UNDECIDED),
        )
    total = sum(len(proof.uses.keys() - set_aside(listed)) for proof in proofs)
    print(f"{len(rules)} rules, {total} obligations, {counts.total()} open, {time.monotonic() - began:.0f} s")
    wrong = complaints(proofs, listed, every_rule)
    print(*wrong, sep="\n", end="\n" * bool(wrong), file=sys.stderr)
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
