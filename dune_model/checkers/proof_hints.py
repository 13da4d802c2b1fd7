"""Which invariants earlier proofs needed. Hints change how soon a proof is found, and never what counts as one."""

from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

import attrs

_HEADING = """\
# Hints for `dune-model prove`. A wrong or missing one costs time, and cannot make a claim hold.
# `property: invariants` names those to try first, and `property: rule: invariants` those that are enough for a rule.
# `.ci/check_proofs.py --rewrite` writes this file.
"""
#: Words that may stand among the invariants that are enough for a rule. These take its step in at most so many parts.
BY_CASES, BY_FEW_CASES = "by-cases", "by-few-cases"
_CASES = {BY_CASES: 32, BY_FEW_CASES: 4}
#: It leaves out that the step stayed in bounds, which in a long step crowds out the premises that matter.
GUARDS_ONLY = "guards-only"
#: It tells Z3 the invariants that an example breaks before it explains any more of the step.
LEMMAS_FIRST = "lemmas-first"
TACTICS = frozenset({*_CASES, GUARDS_ONLY, LEMMAS_FIRST})


@attrs.define
class Hints:
    #: By property.
    likely: dict[str, set[str]] = attrs.Factory(dict)
    #: By property and rule.
    enough: dict[tuple[str, str], frozenset[str]] = attrs.Factory(dict)

    def most_cases(self, prop: str, rule: str) -> int:
        return max((_CASES.get(word, 1) for word in self.enough.get((prop, rule), ())), default=1)

    def others(self, prop: str, rule: str) -> list["Hints"]:
        """For an obligation on which Z3 gave up: its premises told in the other order, and then more, by cases."""
        likely = frozenset(self.likely.get(prop, ()))
        names = self.enough.get((prop, rule), likely)
        tries = (names ^ {LEMMAS_FIRST}, names | likely | {BY_FEW_CASES})
        return [Hints(self.likely, {**self.enough, (prop, rule): one}) for one in tries]


def hints_file(module: ModuleType) -> Path:
    return Path(module.__file__ or module.__name__).with_name("proof_hints.txt")


def hints_beside(module: ModuleType) -> Hints:
    file = hints_file(module)
    return read_hints(file.read_text(encoding="utf-8-sig", errors="replace")) if file.exists() else Hints()


def read_hints(text: str) -> Hints:
    """A line that is no hint is passed over, as is a name that the model lacks."""
    hints = Hints()
    for line in text.splitlines():
        match [part.strip() for part in line.partition("#")[0].split(":")]:
            case [prop, names]:
                hints.likely.setdefault(prop, set()).update(names.split())
            case [prop, rule, names]:
                hints.enough[prop, rule] = frozenset(names.split())
    return hints


def written(hints: Hints) -> str:
    def line(start: str, names: Iterable[str]) -> str:
        return " ".join([f"{start}:", *sorted(names)]) + "\n"

    lines = [line(prop, names) for prop, names in sorted(hints.likely.items()) if names]
    lines += [line(f"{prop}: {rule}", names) for (prop, rule), names in sorted(hints.enough.items())]
    return _HEADING + "".join(lines)
