"""What the searches share once they have a finding."""

from collections.abc import Iterable

from dune_model.spec.steps import Move
from dune_model.spec.walk import Trace, Walk


def trace_of(start: Walk, path: Iterable[Move]) -> Trace:
    """A start and every transition from it, as a trace."""
    engine, game, chosen = start.judge.engine, start.game, list(start.moves)
    path = list(path)
    for number, move in enumerate(path, 1):
        if move != engine.forced(game):
            chosen.append(move)
        if number < len(path):  # The last move may be the one that breaks.
            game = engine.apply(game, move)
    return Trace(start.setup, tuple(chosen))


def patience(expanded: int, fail_fast: bool) -> int:
    """How many states to expand in all, once there is a finding. A broken game may have no end."""
    return expanded if fail_fast else 20 * expanded + 200_000
