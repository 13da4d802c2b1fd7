"""The compiler is trusted, so Python, C and Z3 must agree step by step."""

from collections import Counter
from random import Random

import pytest

from dune_model.spec.judge import Position
from dune_model.spec.steps import Move
from dune_model.spec.walk import Walk
from support.backends import BREACH, Backends
from support.models import dune, load_source
from support.programs import Writer, random_value

STEPS_A_SEED = 2_600


def wrong_move(random, rules, walk):
    step = random.choice(rules.steps if random.random() < 0.3 else list(walk.judge.engine.offered(walk.game).values()))
    seats = list(rules.seated(walk.game)) * 3 + list(rules.seats.members)
    args = tuple(random_value(random, parameter.type) for parameter in step.parameters)
    return Move(step.action, None if step.by_table else random.choice(seats), args)


def play_and_compare(subject, seed, steps):
    model, random, backends = subject.model, Random(seed), Backends(subject.model)
    scenarios, outcomes, fired = subject.scenarios(), Counter(), set()
    while outcomes.total() < steps:
        scenario = random.choice(scenarios)
        rulings = {one.name: random.choice(one.alternatives) for one in model.rulings if random.random() < 0.2}
        walk = Walk(backends.judge, random.choice(scenario.setups), rulings, scenario.scope)
        walk.judge = type(walk.judge)(model, [])
        position = walk.here.position
        while walk.here.open and not walk.violations:
            if random.random() < 0.4:
                outcomes[backends.compare(position, wrong_move(random, model.rules, walk))] += 1
            action = random.choice(sorted({tried.move.action for tried in walk.here.open}))
            tried = random.choice([tried for tried in walk.here.open if tried.move.action == action])
            outcomes[backends.compare(position, tried.move)] += 1
            fired.add(tried.step)
            position, _ = backends.judge.follow(position, tried)
            walk.step(tried.move)
    return outcomes, fired


@pytest.mark.parametrize("seed", range(4))
def test_dune_steps_agree(seed):
    outcomes, fired = play_and_compare(dune(), seed, STEPS_A_SEED)
    assert outcomes[None] > STEPS_A_SEED / 2
    assert {"not-now", "not-your-turn", "not-an-option", "cannot-fund"} <= set(outcomes)
    assert len(fired) >= len(dune().model.rules.steps) - 5


@pytest.mark.usefixtures("quick_build")
def test_broken_rules_agree_too():
    outcomes, _ = play_and_compare(dune("unsold-lot-vanishes", "resumed-purchase-pays-again"), 0, 600)
    assert outcomes[None] > 300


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
