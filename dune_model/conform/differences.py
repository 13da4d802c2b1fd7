"""Comparing two outcomes, field by field."""

import json
from collections import Counter
from collections.abc import Iterator

from dune_model.spec.codec import normal

#: Beneath these keys, a count of zero and no count say the same.
_TALLIES = {"forces_lost", "forces_left", "bystanders_lost", "board", "spice", "collected"}
_ABSENT = object()


def _text(item: object) -> str:
    if isinstance(item, float) and item.is_integer():
        item = int(item)
    return "nothing" if item is _ABSENT else json.dumps(normal(item) if isinstance(item, str) else item)


def differences(theirs: object, ours: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Lists have no order."""
    where = ".".join(path)
    if _TALLIES.intersection(path[:-1]):
        blank: object = {} if isinstance(theirs, dict) or isinstance(ours, dict) else 0
        theirs, ours = (blank if item is _ABSENT else item for item in (theirs, ours))
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for key in ours | theirs:
            yield from differences(theirs.get(key, _ABSENT), ours.get(key, _ABSENT), (*path, key))
    elif isinstance(theirs, list) and isinstance(ours, list):
        recorded, found = Counter(map(_text, theirs)), Counter(map(_text, ours))
        yield from (f"{where}: only the case has {item:.60}" for item in recorded - found)
        yield from (f"{where}: only our rules give {item}" for item in found - recorded)
    elif _text(theirs) != _text(ours):
        yield f"{where}: the case has {_text(theirs):.60}, and our rules give {_text(ours):.60}"
