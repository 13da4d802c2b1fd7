"""Each bundled fault and each broken ruling breaks an obligation that is closed for the clean rules.

Its fixture is a real trace, so if the prover is sound, an obligation of some rule along that trace must fail. Only
those rules are tried, the last one first. It exits 1 if a case breaks none.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import pairwise

from dune_model import catalog
from dune_model.checkers.open_obligations import listed_beside
from dune_model.checkers.proof_cache import Store
from dune_model.checkers.proof_hints import hints_beside
from dune_model.checkers.prove import CAN_FIRE, EMPTY, LISTED, Failure, obligations_of, waiting_in
from dune_model.checkers.proved_rules import Task
from dune_model.counterexamples.fixture import BUNDLED, Fixture, read_fixture
from dune_model.counterexamples.replay import Finding
from dune_model.findings import replay_fixture
from dune_model.jobs import Job, Progress, cores, run_jobs


def cases() -> dict[str, Fixture]:
    fixtures = {path.stem: read_fixture(path) for path in sorted(BUNDLED.glob("*.json"))}
    return {name: one for name, one in fixtures.items() if one.violates and not one.revoked}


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


def broken_obligations(fixture: Fixture, store: Store) -> Iterator[Failure]:
    """Those of the fixture's own property come first. Where it rests on a lemma, the lemma's may be what fails."""
    replay, clean = replay_fixture(fixture), catalog.load()
    model, own, listed = replay.setting.model, replay.finding.witness.property, listed_beside(clean.module)
    task = partial(Task, listed=listed, store=store, hints=hints_beside(clean.module))
    for is_own in (True, False):
        for rule in rules_along(replay.finding):
            names = {prop.name for prop in obligations_of(model, rule) if (prop is own) == is_own} - {CAN_FIRE.name}
            for failure in task(model, replay.setting.rulings, names).prove(rule).failures:
                is_closed_when_clean = not failure.why.startswith(LISTED) and not (
                    task(clean.model, {}, {failure.property}).prove(rule).failures
                )
                if is_closed_when_clean:
                    yield failure


def broken_obligation(fixture: Fixture, store: Store) -> Failure | None:
    """One with a state that breaks it, or else one that Z3 merely no longer closes."""
    unclosed = None
    with closing(store):
        for failure in broken_obligations(fixture, store):
            if failure.state:
                return failure
            unclosed = unclosed or failure
    return unclosed


def row(name: str, fixture: Fixture, progress: Progress) -> tuple[str, bool]:
    began, failure = time.time(), broken_obligation(fixture, Store.of_this_user())
    said = f"{failure.property}: {failure.rule} ({failure.where}): {failure.why}" if failure else "BREAKS NOTHING"
    return f"{name:<42}{time.time() - began:>5.0f} s  {said}", failure is not None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the fixtures whose names contain one of these")
    parser.add_argument("--workers", type=int, default=cores())
    asked, caught = parser.parse_args(), 0
    chosen = {name: one for name, one in cases().items() if any(part in name for part in asked.names or [""])}
    if not chosen:
        parser.error("no fixture has such a name")
    catalog.load()  # Once, before the workers are forked.
    jobs = [Job(name, partial(row, name, fixture)) for name, fixture in chosen.items()]
    for _, (line, is_caught) in run_jobs(jobs, asked.workers, lambda text: None, None):
        print(line, flush=True)
        caught += is_caught
    print(f"{caught} of {len(chosen)} faults and broken rulings break an obligation that the clean rules meet")
    return int(caught < len(chosen))


if __name__ == "__main__":
    sys.exit(main())
