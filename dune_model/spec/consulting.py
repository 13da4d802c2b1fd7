"""Noting which rulings plain Python reads."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from dune_model.spec.model import Model

#: A ruling's name, and one of its alternatives.
Choice = tuple[str, str]


@contextmanager
def consulting(model: Model) -> Iterator[set[Choice]]:
    """The set gains every alternative of each ruling that is read meanwhile."""
    consulted: set[Choice] = set()
    with ExitStack() as undo:

        def replace(record: type, name: str, new: object) -> None:
            undo.callback(setattr, record, name, vars(record)[name])
            setattr(record, name, new)

        for ruling, (root, field) in model.ruling_fields.items():
            record = type(model.settings({})[root])
            choices = {(ruling.name, one) for one in ruling.alternatives}
            replace(record, field, _noting(vars(record)[field], choices, consulted))
        # Hashing or comparing states would read them all, and every state of one search shares one record of them.
        for record in map(type, model.settings({}).values()):
            replace(record, "__hash__", lambda _: 0)
            replace(record, "__eq__", lambda one, other, equal=record.__eq__: one is other or equal(one, other))
        yield consulted


def _noting(slot: Any, choices: set[Choice], consulted: set[Choice]) -> property:
    def read(record: object) -> object:
        consulted.update(choices)
        return slot.__get__(record)

    return property(read, slot.__set__)
