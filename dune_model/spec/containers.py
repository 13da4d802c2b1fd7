"""Bounded integers, optionals, arrays, bounded lists and bags, as they run in plain Python."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic, Self, TypeVar

import attrs

from dune_model.spec.errors import Breach, ModelError
from dune_model.spec.symbols import SetOf, Symbol

K = TypeVar("K", bound=Symbol | int)
V = TypeVar("V")
E = TypeVar("E", bound=Symbol)
S = TypeVar("S", bound=SetOf[Any])
#: The most that any bag holds.
MOST_IN_A_BAG = 0xFFFF


@attrs.frozen
class Range:
    """Inclusive bounds: `Spice = Annotated[int, Range(0, 999)]`."""

    low: int
    high: int

    def check(self, number: Any) -> None:
        if number is not None and not self.low <= number <= self.high:
            raise Breach(f"{number} is outside {self.low}..{self.high}")


@attrs.frozen
class Capacity:
    """The most that a list or stack holds: `Annotated[BoundedList[Card], Capacity(6)]`."""

    most: int


def known(optional: V | None) -> V:
    """The value of an optional that must not be None here."""
    if optional is None:
        raise Breach("a value that must be known is None")
    return optional


def _position(key: Symbol | int) -> int:
    return key if isinstance(key, int) else key.index


class Fixed(Generic[K, V]):
    """An immutable array with one item for each key: `Fixed({f: 0 for f in Faction})`."""

    __slots__ = ("items",)

    def __init__(self, items: Mapping[K, V]) -> None:
        if [_position(key) for key in items] != list(range(len(items))):
            raise ModelError("an array needs one item for each key, in order and starting at the first")
        self.items: list[V] = list(items.values())

    def __getitem__(self, key: K) -> V:
        if not isinstance(key, int):
            return self.items[key.index]
        if not 0 <= key < len(self.items):
            raise Breach(f"index {key} is outside the array")
        return self.items[key]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fixed) and self.items == other.items

    def __hash__(self) -> int:
        return hash(tuple(self.items))

    def __repr__(self) -> str:
        return repr(self.items)


class Array(Fixed[K, V]):
    """An array in the state. The record that holds it sets `bounds` from its annotation."""

    __slots__ = ("bounds",)

    def __init__(self, items: Mapping[K, V]) -> None:
        super().__init__(items)
        self.bounds: Range | None = None

    def __setitem__(self, key: K, item: V) -> None:
        self[key]
        if self.bounds:
            self.bounds.check(item)
        self.items[_position(key)] = item

    def holding(self, items: list[V]) -> Self:
        twin = object.__new__(type(self))
        twin.items, twin.bounds = items, self.bounds
        return twin


class BoundedList(Generic[V]):
    """An ordered pile. The record that holds it sets `capacity` and `bounds` from its annotation."""

    __slots__ = ("bounds", "capacity", "items")

    def __init__(self, items: Iterable[V] = ()) -> None:
        self.items: list[V] = list(items)
        self.capacity = len(self.items)
        self.bounds: Range | None = None

    def append(self, item: V) -> None:
        if len(self.items) >= self.capacity:
            raise Breach(f"a list of at most {self.capacity} is full")
        if self.bounds:
            self.bounds.check(item)
        self.items.append(item)

    def pop(self) -> V:
        """Remove and return the last item."""
        self[len(self.items) - 1]
        return self.items.pop()

    def pop_first(self) -> V:
        self[0]
        return self.items.pop(0)

    def __getitem__(self, index: int) -> V:
        if not 0 <= index < len(self.items):
            raise Breach(f"index {index} is outside a list of {len(self.items)}")
        return self.items[index]

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[V]:
        return iter(self.items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BoundedList) and self.items == other.items

    def __repr__(self) -> str:
        return repr(self.items)

    def holding(self, items: list[V]) -> Self:
        twin = object.__new__(type(self))
        twin.items, twin.bounds, twin.capacity = items, self.bounds, self.capacity
        return twin


class Bag(Generic[E, S]):
    """A count for each symbol, most of them zero: `Annotated[Bag[Location, Locations], Range(0, 20)]`.

    The Range bounds the total. It keeps `total()` and `held()` itself, so no rule or proof adds up a board.
    """

    __slots__ = ("_held", "_total", "most", "packed")

    def __init__(self, sets: type[S], counts: Mapping[E, int] = {}) -> None:
        self.packed, self._held, self._total, self.most = 0, sets.none(), 0, MOST_IN_A_BAG
        for key, count in counts.items():
            self[key] = count

    def __getitem__(self, key: E) -> int:
        return self.packed >> 16 * key.index & MOST_IN_A_BAG

    def __setitem__(self, key: E, count: int) -> None:
        more = count - self[key]
        if count < 0:
            raise Breach(f"the count for {key} would be {count}")
        if self._total + more > self.most:
            raise Breach(f"a bag of at most {self.most} would hold {self._total + more}")
        self.packed += more << 16 * key.index
        self._total += more
        self._held = self._held.plus(key) if count else self._held.minus(key)

    def held(self) -> S:
        """The symbols whose count is above zero."""
        return self._held

    def total(self) -> int:
        return self._total

    def count(self, keys: S) -> int:
        return sum(self[key] for key in keys & self._held)

    def add(self, key: E, more: int) -> None:
        if more < 0:
            raise Breach(f"{more} cannot be added to a bag")
        self[key] += more

    def clear(self, keys: S) -> int:
        """Take all that these keys have, and return how many that is."""
        before = self._total
        for key in keys & self._held:
            self[key] = 0
        return before - self._total

    def take(self, first: E, keys: S, most: int) -> int:
        """Take up to `most`, from `first` and then from `keys` in their order. Return how many that is."""
        before = self._total
        for key in (first, *keys & self._held):
            self[key] -= max(0, min(most - (before - self._total), self[key]))
        return before - self._total

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bag) and self.packed == other.packed

    def __repr__(self) -> str:
        return repr({key: self[key] for key in self._held})

    def twin(self) -> Self:
        twin = object.__new__(type(self))
        twin.packed, twin._held, twin._total, twin.most = self.packed, self._held, self._total, self.most
        return twin
