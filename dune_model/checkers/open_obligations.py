"""The list of obligations that are known to be open, and holding a run of `prove` to it."""

from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from types import ModuleType

from dune_model.checkers.prove import EVERY_RULE, START, Name, Proof, set_aside

_HEADING = """\
# The obligations that are not proved, as `property: rule  # what could not be ruled out`. CI fails on any other.
# A property that is open for `every rule` is not tried. `.ci/check_proofs.py --rewrite` writes the other lines.
"""


def list_beside(module: ModuleType) -> Path:
    return Path(module.__file__ or module.__name__).with_name("open_obligations.txt")


def read_list(text: str) -> dict[Name, str]:
    """A line that is not an entry names no obligation, and is complained of as that."""
    listed = {}
    for entry, _, why in (line.partition("#") for line in text.splitlines()):
        if entry.strip():
            prop, _, rule = entry.partition(":")
            listed[prop.strip(), rule.strip()] = why.strip()
    return listed


def doubted_in(listed: Collection[Name]) -> set[str]:
    """One open obligation may just be a hard one. More than two say that the property is not near a proof."""
    return {prop for prop, count in Counter(prop for prop, _ in listed).items() if count > 2} | set_aside(listed)


def written(listed: Mapping[Name, str]) -> str:
    # Without the source line, which any edit would move.
    whys = {name: f"  # {why.partition(' (')[0]}" if why else "" for name, why in listed.items()}
    lines = [f"{prop}: {rule}{why}\n" for (prop, rule), why in sorted(whys.items())]
    return _HEADING + "".join(lines)


def complaints(proofs: list[Proof], listed: Collection[Name], every_rule: list[str]) -> list[str]:
    """Entries for rules that exist and were not tried are taken as they are."""
    tried = {proof.rule: proof for proof in proofs}
    found = [
        f"not proved, and not listed: {one.property}: {one.rule} ({one.where}): {one.why}"
        for proof in proofs
        for one in proof.failures
        if (one.property, one.rule) not in listed and (one.property, EVERY_RULE) not in listed
    ]
    found += [
        f"listed, and no such obligation: {prop}: {rule}"
        for prop, rule in ((prop, START if rule == EVERY_RULE else rule) for prop, rule in listed)
        if rule not in every_rule or (rule in tried and prop not in tried[rule].uses)
    ]
    found += [
        f"no state was found for {proof.rule}, so its proof is empty" for proof in proofs if proof.can_fire is False
    ]
    if START in tried and tried[START].can_differ is False:
        found.append("no two different states are paired, so the proof of secrecy is empty")
    return found
