"""SMT-LIB text, with the constants folded away."""

import re
from collections.abc import Collection, Sequence

YES, NO = "true", "false"
#: A name has the number of the line that brings it in.
_NAMED = re.compile(r"\b[tu](\d+)\b")


def not_(a: str) -> str:
    return NO if a == YES else YES if a == NO else a[5:-1] if a.startswith("(not ") else f"(not {a})"


def integer(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def needed(lines: Sequence[str], unused: Collection[str]) -> list[str]:
    """Without what is said only on condition of an `unused` constant, and the names that nothing else mentions."""
    kept, named = [], set[str]()
    for at, line in reversed(list(enumerate(lines))):
        if line.startswith("(assert (=> ") and line.split(" ", 3)[2] in unused:
            continue
        if line.startswith("(assert ") or str(at) in named:
            kept.append(line)
            named.update(_NAMED.findall(line))
    return kept[::-1]


class Gates:
    def __init__(self) -> None:
        self.lines: list[str] = []
        #: By name, each gate's definition and sort.
        self.bodies: dict[str, tuple[str, str]] = {}
        self._defined: dict[str, str] = {}

    def say(self, text: str) -> None:
        if text != YES:
            self.lines.append(f"(assert {text})")

    def declare(self, sort: str = "Bool") -> str:
        name = f"u{len(self.lines)}"
        self.lines.append(f"(declare-const {name} {sort})")
        return name

    def define(self, body: str, sort: str = "Bool") -> str:
        name = self._defined.get(body)
        if name is None:
            name = self._defined[body] = f"t{len(self.lines)}"
            self.bodies[name] = body, sort
            self.lines.append(f"(define-fun {name} () {sort} {body})")
        return name

    def readable(self, text: str, sort: str) -> str:
        """A model gives the values of constants only."""
        if text in (YES, NO) or text.startswith("u"):
            return text
        self.say(f"(= {(name := self.declare(sort))} {text})")
        return name

    def all(self, parts: Sequence[str]) -> str:
        return self._connect("and", parts, YES, NO)

    def any(self, parts: Sequence[str]) -> str:
        return self._connect("or", parts, NO, YES)

    def same(self, a: str, b: str) -> str:
        if a in (YES, NO):
            a, b = b, a
        return YES if a == b else a if b == YES else not_(a) if b == NO else self.define(f"(= {a} {b})")

    def ite(self, condition: str, a: str, b: str, sort: str = "Bool") -> str:
        if a == b or condition in (YES, NO):
            return b if condition == NO else a
        if a in (YES, NO):
            return self.any([condition, b]) if a == YES else self.all([not_(condition), b])
        if b in (YES, NO):
            return self.any([not_(condition), a]) if b == YES else self.all([condition, a])
        return self.define(f"(ite {condition} {a} {b})", sort)

    def spells_one_of(self, bits: Sequence[str], numbers: int, possible: int) -> str:
        """That bits, the lowest first, spell one of the `numbers`, if they spell a `possible` one. Both are masks."""
        numbers &= possible
        if not numbers or numbers == possible:
            return YES if numbers else NO
        if numbers.bit_count() == 1:
            number = numbers.bit_length() - 1
            return self.all([bit if number >> at & 1 else not_(bit) for at, bit in enumerate(bits)])
        half = 1 << len(bits) - 1
        lower = (1 << half) - 1
        high = self.spells_one_of(bits[:-1], numbers >> half, possible >> half)
        low = self.spells_one_of(bits[:-1], numbers & lower, possible & lower)
        return low if not possible >> half else high if not possible & lower else self.ite(bits[-1], high, low)

    def _connect(self, name: str, parts: Sequence[str], neutral: str, deciding: str) -> str:
        kept = [part for part in parts if part != neutral]
        if deciding in kept or len(kept) < 2:
            return deciding if deciding in kept else kept[0] if kept else neutral
        return self.define(f"({name} {' '.join(kept)})")
