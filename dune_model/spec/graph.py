"""Livelocks and endless chains, in a graph of numbered states."""

from collections import defaultdict
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

#: For each state, its successors, each with whether the move to it is an any-time action.
Edges = Sequence[Sequence[tuple[int, bool]]]


def find_cycle(edges: Edges) -> list[int]:
    """The states of a cycle that uses no any-time action, if there is one."""
    chains = {state: [to for to, is_anytime in leaving if not is_anytime] for state, leaving in enumerate(edges)}
    try:
        TopologicalSorter(chains).prepare()
    except CycleError as error:
        return list(error.args[1][1:])
    return []


def find_trap(edges: Edges, exits: set[int]) -> int | None:
    """The first state from which no exit can be reached."""
    sources = defaultdict(list)
    for state, leaving in enumerate(edges):
        for to, _ in leaving:
            sources[to].append(state)
    can_end, queue = set(exits), list(exits)
    while queue:
        fresh = set(sources[queue.pop()]) - can_end
        can_end |= fresh
        queue += fresh
    return next((state for state in range(len(edges)) if state not in can_end), None)
