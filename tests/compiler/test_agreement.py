"""The compiler is trusted, so Python, C and Z3 must agree step by step."""

import os
from collections import Counter
from itertools import islice
from random import Random

import pytest

from dune_model.spec.judge import Judge, Position
from dune_model.spec.properties import Form
from dune_model.spec.steps import Move
from dune_model.spec.walk import Walk
from support.backends import BREACH, Backends
from support.models import dune, load_source
from support.programs import Writer, random_value


def wrong_move(random, rules, walk):
    step = random.choice(rules.steps if random.random() < 0.3 else list(walk.judge.engine.offered(walk.game).values()))
    seats = list(rules.seated(walk.game)) * 3 + list(rules.seats.members)
    args = tuple(random_value(random, parameter.type) for parameter in step.parameters)
    return Move(step.action, None if step.by_table else random.choice(seats), args)


def garbled(random, rules, step, move):
    """The same step, with other arguments or from another seat."""
    if step.by_table or (step.parameters and random.random() < 0.7):
        return Move(move.action, move.by, tuple(random_value(random, one.type) for one in step.parameters))
    return Move(move.action, random.choice(list(rules.seats.members)), move.args)


def walks(subject, judge, random):
    """Positions of random play under random rulings, each with its ledgers. Rare actions are preferred."""
    model, scenarios, taken = subject.model, subject.scenarios(), Counter()
    while True:
        for scenario in scenarios:
            rulings = {one.name: random.choice(one.alternatives) for one in model.rulings if random.random() < 0.1}
            walk = Walk(judge, random.choice(scenario.setups), rulings, scenario.scope)
            while walk.here.open and not walk.violations:
                yield walk
                steps = list(dict.fromkeys(tried.step for tried in walk.here.open))
                (step,) = random.choices(steps, [1 / (1 + taken[step]) for step in steps])
                taken[step] += 1
                walk.step(random.choice([tried.move for tried in walk.here.open if tried.step is step]))


def play_and_compare(subject, positions, for_z3):
    """Each step is compared at its 1st, 2nd, 4th, 8th... offer. Z3 joins the first two of those in `for_z3`."""
    random, rules, backends = Random(0), subject.model.rules, Backends(subject.model)
    judge = Judge(subject.model, [prop for prop in subject.model.properties if prop.form is Form.MONITOR])
    outcomes, offers = Counter(), Counter()
    for walk in islice(walks(subject, judge, random), positions):
        for step in dict.fromkeys(tried.step for tried in walk.here.open):
            offers[step] += 1
            if offers[step].bit_count() == 1:
                position, with_z3 = walk.here.position, step in for_z3 and offers[step] <= 2
                move = random.choice([tried.move for tried in walk.here.open if tried.step is step])
                outcomes[backends.compare(position, move, with_z3)] += 1
                outcomes[backends.compare(position, garbled(random, rules, step, move), with_z3)] += 1
                if random.random() < 0.2:
                    outcomes[backends.compare(position, wrong_move(random, rules, walk), with_z3=False)] += 1
    return outcomes, set(offers)


def test_dune_steps_agree():
    steps = dune().model.rules.steps
    # A step that sweeps the board costs Z3 seconds, so the tests take a sample.
    for_z3 = steps if os.environ.get("AGREE_ON_EVERY_STEP") else Random(0).sample(list(steps), 30)
    outcomes, compared = play_and_compare(dune(), 4_000, for_z3)
    assert outcomes[None] > 1_000
    assert {"not-now", "not-your-turn", "not-an-option", "cannot-fund"} <= set(outcomes)
    assert len(compared) >= 0.9 * len(steps)


@pytest.mark.usefixtures("quick_build")
def test_broken_rules_agree_too():
    subject = dune("unsold-lot-vanishes", "resumed-purchase-pays-again")
    for_z3 = [step for step in subject.model.rules.steps if step.name in ("bidding.pass", "income.close")]
    _, compared = play_and_compare(subject, 200, for_z3)
    assert compared >= set(for_z3) != set()


@pytest.mark.parametrize("seed", range(6))
def test_generated_programs_agree(seed, tmp_path):
    random = Random(seed)
    made = load_source(tmp_path, Writer(random).program(steps=16))
    rules, backends, outcomes = made.MODEL.rules, Backends(made.MODEL, checks_axioms=True), Counter()
    for step in rules.steps * 25:
        below = random.choice([[], [made.Plain], [made.Plain, made.Heavy], [made.Plain] * 3 + [made.Heavy]])
        game = random_value(
            random,
            rules.state,
            [*below, made.Heavy if below[-1:] == [made.Plain] and random.random() < 0.1 else made.Plain],
        )
        amount, other, chosen = (random_value(random, parameter.type) for parameter in step.parameters)
        chosen = chosen & game.wides if random.random() < 0.95 else chosen
        move = Move(step.action, random.choice(list(made.Seat)), (amount + (random.random() < 0.05), other, chosen))
        outcomes[backends.compare(Position(game, {}), move)] += 1
    assert outcomes[None] > 30
    assert outcomes[BREACH] > 10
    assert outcomes["first"] + outcomes["second"] > 0
