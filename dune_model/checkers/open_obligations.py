"""The list of obligations that are known to be open, and holding a run of `prove` to it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType

from dune_model.checkers.prove import Failure, Proof

#: By property and rule, what could not be ruled out.
Listed = Mapping[tuple[str, str], tuple[str, ...]]
#: In place of a rule: for a property that is neither tried nor assumed, and for one that only rests on an open one.
EVERY_RULE, ITS_PREMISES = "every rule", "what it rests on"

_HEADING = """\
# The obligations that are not proved, as `property: rule  # what could not be ruled out`. CI fails on any other.
# `.ci/check_proofs.py --rewrite` writes this file.
"""


def listed_beside(module: ModuleType) -> Listed:
    file = list_beside(module)
    return read_list(file.read_text(encoding="utf-8-sig", errors="replace")) if file.exists() else {}


def list_beside(module: ModuleType) -> Path:
    return Path(module.__file__ or module.__name__).with_name("open_obligations.txt")


def read_list(text: str) -> Listed:
    """A line that is not an entry names no obligation, and is complained of as that."""
    listed: dict[tuple[str, str], tuple[str, ...]] = {}
    for entry, _, why in (line.partition("#") for line in text.splitlines()):
        if entry.strip():
            prop, _, rule = map(str.strip, entry.partition(":"))
            listed[prop, rule] = (*listed.get((prop, rule), ()), why.strip())
    return listed


def listing(failures: Iterable[Failure]) -> Listed:
    """Without source lines, which any edit would move."""
    return read_list("".join(sorted({f"{one.property}: {one.rule} # {one.reason}\n" for one in failures})))


def written(listed: Listed) -> str:
    lines = [
        f"{prop}: {rule}{f'  # {why}' if why else ''}\n"
        for (prop, rule), whys in sorted(listed.items())
        for why in whys
    ]
    return _HEADING + "".join(lines)


def set_aside(listed: Listed) -> frozenset[str]:
    return frozenset(prop for prop, rule in listed if rule == EVERY_RULE)


def doubted_in(listed: Listed) -> frozenset[str]:
    """A proof that can do without these does not fall with them."""
    return frozenset(prop for prop, _ in listed)


def complaints(proofs: list[Proof], listed: Listed, every_rule: list[str]) -> list[str]:
    """Entries for rules that exist and were not tried are taken as they are."""
    tried = {proof.rule: proof for proof in proofs}
    found = [
        f"not proved, and not listed: {one.property}: {one.rule} ({one.where}): {one.why}"
        for proof in proofs
        for one in proof.failures
        if one.reason not in listed.get((one.property, one.rule), ()) and (one.property, EVERY_RULE) not in listed
    ]
    return found + [
        f"listed, and no such obligation: {prop}: {rule}"
        for prop, rule in listed
        if rule not in (EVERY_RULE, ITS_PREMISES, *every_rule) or (rule in tried and prop not in tried[rule].uses)
    ]
