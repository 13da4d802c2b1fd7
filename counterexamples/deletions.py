"""What it means that a trace gets no shorter by deleting one step or two."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeVar

T = TypeVar("T")


def deletions(worlds: Sequence[tuple[T, ...]]) -> Iterator[tuple[tuple[T, ...], ...]]:
    """The worlds without any one step, then without any two. A step goes from both worlds, or from either alone."""
    length = max(map(len, worlds))
    sides = [(0,)] if len(worlds) == 1 else [(0, 1), (0,), (1,)]
    cuts = [{(side, at) for side in its} for its in sides for at in range(length)]
    seen = {tuple(tuple(range(len(world))) for world in worlds)}
    for gone in (*cuts, *(first | second for first, second in combinations(cuts, 2))):
        kept = tuple(tuple(at for at in range(len(one)) if (side, at) not in gone) for side, one in enumerate(worlds))
        if kept not in seen:
            seen.add(kept)
            yield tuple(tuple(world[at] for at in its) for world, its in zip(worlds, kept, strict=True))
