"""Random play in the Python engine, judged by one property."""

from collections import Counter
from random import Random

from dune_model.spec.judge import Judge
from dune_model.spec.walk import openings


def random_walks(model, scenario, prop, games):
    """Steps that have been rare so far are preferred."""
    random, starts, taken = Random(0), openings(Judge(model, [prop]), scenario), Counter()
    for _ in range(games):
        walk = random.choice(starts).fork()
        while not walk.violations and walk.here.open and len(walk.stops) < 250:
            steps = list(dict.fromkeys(tried.step for tried in walk.here.open))
            (step,) = random.choices(steps, [1 / (1 + taken[step]) for step in steps])
            taken[step] += 1
            walk.step(random.choice([tried.move for tried in walk.here.open if tried.step is step]))
        yield walk
