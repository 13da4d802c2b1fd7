"""Symbols and small numbers as plain truth values, on which Z3 is much faster than on any theory."""

from collections.abc import Callable
from itertools import zip_longest
from typing import cast

from dune_model.compiler.smt.gates import NO, YES, Gates, not_
from dune_model.compiler.smt.terms import Term, Terms, Unknown, members

#: A set of numbers is a mask, with this bit for 0.
ZERO = 64
#: The name of the member at which two sets differ.
WITNESS = "witness"
#: The highest symbol, the highest number that is no quantity, and the most pairs of values in a sum.
_HIGHEST, _SMALL, _PAIRS = 511, 12, 40


def values_of(term: Term) -> int:
    if term.value is None and term.may >= 0:
        return term.may << ZERO - 1
    return (1 << ZERO + term.high + 1) - (1 << ZERO + term.low)


def _shifted(numbers: int, by: int) -> int:
    return numbers << by if by >= 0 else numbers >> -by


class Codes:
    def __init__(
        self, terms: Terms, gates: Gates, truth: Callable[[Term], str], met: Callable[[Term, list[str]], None]
    ) -> None:
        self.gates, self._truth, self._met, self._entries = gates, truth, met, terms.entries
        self._coded: dict[Term, bool] = {}
        self._bits: dict[Term, list[str]] = {}
        self._among: dict[tuple[Term, int], str] = {}
        self._equal: dict[tuple[Term, Term], str] = {}

    def has_code(self, term: Term) -> bool:
        """Either answer is right, so long as it stays the same."""
        found = self._coded.get(term)
        if found is None:
            found = self._coded[term] = term.low > -ZERO and term.high <= _HIGHEST and self._has_code(term)
        return found

    def among(self, term: Term, numbers: int) -> str:
        possible = values_of(term)
        numbers &= possible
        if not numbers or numbers == possible:
            return YES if numbers else NO
        made = self._among.get((term, numbers))
        if made is None:
            made = self._among[term, numbers] = self._is_among(term, numbers, possible)
        return made

    def equal(self, a: Term, b: Term) -> str:
        if a.value is not None or (b.value is None and a.op not in ("ite", "narrow")):
            a, b = b, a
        if b.value is not None:
            return self.among(a, 1 << ZERO + b.value)
        made = self._equal.get((a, b))
        if made is None:
            made = self._equal[a, b] = YES if a is b else self._are_equal(a, b)
        return made

    def at_most(self, a: Term, b: Term) -> str:
        gates, mine, its = self.gates, members(values_of(a)), members(values_of(b))
        if len(mine) < len(its):
            return gates.any([gates.all([self.among(a, 1 << at), self.among(b, -1 << at)]) for at in mine])
        return gates.any([gates.all([self.among(b, 1 << at), self.among(a, (2 << at) - 1)]) for at in its])

    def bits(self, term: Term) -> list[str]:
        """That it is not None, and then its binary digits, the lowest first. None has all of them false."""
        if term not in self._bits:
            self._bits[term] = self._spell(term)
        return self._bits[term]

    def same_bits(self, a: Term, b: Term) -> str:
        pairs = zip_longest(self.bits(a), self.bits(b), fillvalue=NO)
        return self.gates.all([self.gates.same(*pair) for pair in pairs])

    def _has_code(self, term: Term) -> bool:
        op, args = term.op, term.args
        if op == "var":
            return (
                term.low >= -1
                and (cast(Unknown, term.detail).is_symbol or term.high <= _SMALL)
                and term not in self._entries
            )
        if op in ("add", "sub"):
            sizes = [arg.high - arg.low + 1 for arg in args]
            return sizes[0] * sizes[1] <= _PAIRS and self.has_code(args[0]) and self.has_code(args[1])
        if op == "ite":
            return self.has_code(args[1]) and self.has_code(args[2])
        if op in ("narrow", "within", "name"):
            return self.has_code(args[-1]) and (op != "name" or term.low >= -1)
        return op in ("const", "first")

    def _is_among(self, term: Term, numbers: int, possible: int) -> str:
        gates, args = self.gates, term.args
        match term.op:
            case "ite":
                return self._either(args[0], self.among(args[1], numbers), self.among(args[2], numbers))
            case "narrow":
                return self._either(
                    args[0], self.among(args[1], numbers), YES if numbers >> ZERO + term.low & 1 else NO
                )
            case "within":
                return self.among(args[0], numbers)
            case "add" | "sub":
                sign = -1 if term.op == "add" else 1
                cases = [
                    [self.among(args[1], 1 << at), self.among(args[0], _shifted(numbers, sign * (at - ZERO)))]
                    for at in members(values_of(args[1]))
                ]
                return gates.any([gates.all(case) for case in cases])
        is_some, *digits = self.bits(term)
        if not possible >> ZERO or not numbers >> ZERO:
            return not_(is_some)
        spelled = gates.spells_one_of(digits, numbers >> ZERO, possible >> ZERO)
        return gates.any([not_(is_some), spelled]) if numbers >> ZERO - 1 & 1 else gates.all([is_some, spelled])

    def _either(self, condition: Term, a: str, b: str) -> str:
        return a if a == b else self.gates.ite(self._truth(condition), a, b)

    def _are_equal(self, a: Term, b: Term) -> str:
        gates, common = self.gates, values_of(a) & values_of(b)
        # Many terms are compared with a witness, and they share their parts.
        is_witness = b.op == "var" and cast(Unknown, b.detail).name == WITNESS
        is_wide = common.bit_count() > _SMALL + 1 and min(a.low, b.low) >= -1 and not is_witness
        if a.op == "ite" and b.op not in ("ite", "narrow") and common and not (is_wide and a.weight > _PAIRS):
            return self._either(a.args[0], self.equal(a.args[1], b), self.equal(a.args[2], b))
        if a.op == "narrow" and b.op not in ("ite", "narrow") and common:
            return self._either(a.args[0], self.equal(a.args[1], b), self.among(b, 1 << ZERO + a.low))
        if common.bit_count() <= _SMALL + 1 or min(a.low, b.low) < -1:
            return gates.any([gates.all([self.among(a, 1 << at), self.among(b, 1 << at)]) for at in members(common)])
        return self.same_bits(a, b)

    def _spell(self, term: Term) -> list[str]:
        gates, width, possible = self.gates, max(0, term.high).bit_length(), values_of(term)
        if term.op == "ite":
            pairs = zip_longest(self.bits(term.args[1]), self.bits(term.args[2]), fillvalue=NO)
            return [self._either(term.args[0], *pair) for pair in pairs][: width + 1]
        if term.op not in ("var", "name", "first"):
            ones = [sum(1 << at for at in members(possible >> ZERO) if at >> digit & 1) for digit in range(width)]
            return [self.among(term, numbers << ZERO) for numbers in (-1, *ones)]
        is_some, digits = YES if term.low >= 0 else gates.declare(), [gates.declare() for _ in range(width)]
        gates.say(gates.any([is_some, gates.all([not_(digit) for digit in digits])]) if term.low < 0 else YES)
        gates.say(gates.any([not_(is_some), gates.spells_one_of(digits, possible >> ZERO, (1 << (1 << width)) - 1)]))
        gates.say(YES if possible >> ZERO - 1 & 1 else is_some)
        self._met(term, [is_some, *digits])
        return [is_some, *digits]
