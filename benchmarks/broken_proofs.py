"""Each bundled fault of the rules and each broken ruling breaks an obligation that is closed for the clean rules.

Its fixture is a real trace, so if the prover is sound, an obligation of some rule along that trace must fail. Those
are tried, the last one first. That obligation may be open already, so the other steps that the fault changes are
tried too. It exits 1 if a case breaks none.
"""

import argparse
import sys
import time
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import pairwise

from dune_model import catalog
from dune_model.checkers.open_obligations import listed_beside
from dune_model.checkers.proof_cache import Store
from dune_model.checkers.proof_hints import hints_beside
from dune_model.checkers.prove import CAN_FIRE, EMPTY, GAVE_UP, LISTED, Failure, obligations_of, waiting_in
from dune_model.checkers.proved_rules import Task
from dune_model.compiler.digests import digest_of
from dune_model.compiler.program import compile_model
from dune_model.counterexamples.fault import read_fault
from dune_model.counterexamples.fixture import BUNDLED, Fixture, read_fixture
from dune_model.counterexamples.replay import Finding
from dune_model.findings import replay_fixture
from dune_model.jobs import Job, Progress, cores, run_jobs
from dune_model.spec.model import Model

WITH_A_STATE, WITHOUT_ONE, NOTHING = "with a state", "without a state", "breaks nothing"


def is_of_rules(fixture: Fixture) -> bool:
    """Proofs cover neither rooms nor bots."""
    return not fixture.is_of_rooms and all(read_fault(name).changes_rules for name in fixture.faults)


def cases() -> dict[str, Fixture]:
    fixtures = {path.stem: read_fixture(path) for path in sorted(BUNDLED.glob("*.json"))}
    return {name: one for name, one in fixtures.items() if one.violates and not one.revoked and is_of_rules(one)}


def rules_along(finding: Finding) -> list[str]:
    """From the violation back to the start."""
    rules = []
    for stops in finding.lines:
        offered, game = stops[-1].walk.judge.engine.offered, stops[-1].position.game
        rules += [offered(game)[move.action].name for move in (finding.leak.moves if finding.leak else ())]
        rules.append(waiting_in(type(game.stack.items[-1])) if game.stack else EMPTY)
        for before, after in reversed(list(pairwise(stops))):
            rules.append(offered(before.position.game)[after.move.action].name)
    return list(dict.fromkeys(rules))


def changed_steps(clean: Model, faulty: Model) -> list[str]:
    old, new = ({one.step.name: digest_of(one.body) for one in compile_model(its).steps} for its in (clean, faulty))
    return [name for name in new if name in old and old[name] != new[name]]


def broken_obligation(fixture: Fixture, store: Store) -> Failure | None:
    """The fixture's own property comes first. Where that rests on a lemma, the lemma's may be what fails."""
    replay, clean = replay_fixture(fixture), catalog.load()
    model, own, along = replay.setting.model, replay.finding.witness.property, rules_along(replay.finding)
    task = partial(Task, listed=listed_beside(clean.module), store=store, hints=hints_beside(clean.module))
    changed = changed_steps(clean.model, model)
    first = [rule for rule in along if rule in changed or rule.startswith("waiting in ")]
    tries = [(rule, True) for rule in dict.fromkeys([*along, *changed])]
    tries += [(rule, False) for rule in dict.fromkeys([*first, *along])]
    with closing(store):
        for rule, is_own in tries:
            names = {prop.name for prop in obligations_of(model, rule) if (prop is own) == is_own} - {CAN_FIRE.name}
            failures = task(model, replay.setting.rulings, names).prove(rule).failures
            for failure in sorted(failures, key=lambda one: one.why.endswith(GAVE_UP)):
                is_new = not failure.why.startswith(LISTED)
                if is_new and not task(clean.model, {}, {failure.property}).prove(rule).failures:
                    return failure
    return None


def row(name: str, fixture: Fixture, progress: Progress) -> tuple[str, str]:
    began, failure = time.time(), broken_obligation(fixture, Store.of_this_user())
    said = f"{failure.property}: {failure.rule} ({failure.where}): {failure.why}" if failure else NOTHING.upper()
    outcome = NOTHING if not failure else WITH_A_STATE if failure.state else WITHOUT_ONE
    return f"{name:<42}{time.time() - began:>5.0f} s  {said} [{outcome}]", outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the fixtures whose names contain one of these")
    parser.add_argument("--workers", type=int, default=cores())
    asked, outcomes = parser.parse_args(), Counter[str]()
    chosen = {name: one for name, one in cases().items() if any(part in name for part in asked.names or [""])}
    if not chosen:
        parser.error("no fixture has such a name")
    catalog.load()  # Once, before the workers are forked.
    jobs = [Job(name, partial(row, name, fixture)) for name, fixture in chosen.items()]
    for _, (line, outcome) in run_jobs(jobs, asked.workers, lambda text: None, None):
        print(line, flush=True)
        outcomes[outcome] += 1
    caught = len(chosen) - outcomes[NOTHING]
    print(f"{caught} of {len(chosen)} faults and broken rulings break an obligation that the clean rules meet")
    print(*(f"{outcome}: {count}" for outcome, count in outcomes.most_common()), sep="; ")
    return int(caught < len(chosen))


if __name__ == "__main__":
    sys.exit(main())
