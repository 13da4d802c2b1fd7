"""The random numbers of a sampled game. checkers/moves.h draws the same ones from the same seed."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
_WORD = 2**64 - 1


class Dice:
    """SplitMix64. Each further number of the seed starts a stream of its own, such as one for each game."""

    __slots__ = ("state",)

    def __init__(self, *seed: int) -> None:
        self.state = 0
        for number in seed:
            self.state = (self.roll() ^ number) & _WORD

    def roll(self) -> int:
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & _WORD
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _WORD
        return bits ^ bits >> 31

    def below(self, count: int) -> int:
        return self.roll() % count

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in range(count)]
