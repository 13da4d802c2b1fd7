"""What one kind of case asks."""

from typing import Protocol

import attrs

from dune_model.conform.readings import Reading, Readings
from dune_model.conform.records import Fields


class Answer(Protocol):
    def __call__(self, given: Fields, readings: Readings, *, advanced: bool) -> Fields:
        """The outcome by our rules, or by them with these readings in place of ours.

        An input that our rules derive for themselves comes back under `input`, to be compared as well.
        """


@attrs.frozen
class Question:
    answer: Answer
    #: The keys of its input.
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
