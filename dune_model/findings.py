"""From a search's witness, or a fixture, to a result: replayed, shrunk, told and saved."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import attrs

from dune_model import catalog
from dune_model.checkers.result import Method, Result, Verdict
from dune_model.counterexamples.fault import BUNDLED, Fault, read_fault
from dune_model.counterexamples.fixture import Fixture, fixture_text
from dune_model.counterexamples.replay import DoesNotApply, Finding, Replayer, Setting
from dune_model.counterexamples.shrink import shrink
from dune_model.counterexamples.story import tell
from dune_model.spec.codec import at, normal
from dune_model.spec.errors import InputError
from dune_model.spec.files import write_text
from dune_model.spec.properties import Family


def describe(setting: Setting, finding: Finding, scenario: str, method: Method) -> Result:
    prop, story = finding.witness.property, tuple(tell(setting, finding))
    return Result(
        scenario,
        prop.name,
        prop.family,
        method,
        Verdict.VIOLATED,
        story[0],
        rulings=dict(setting.rulings),
        steps=finding.actions,
        story=story,
    )


def keep(
    setting: Setting,
    finding: Finding,
    scenario: str,
    method: Method,
    faults: Sequence[Fault],
    out: Path,
    deadline: float | None,
) -> Result:
    """Shrink a finding and save it. Its name holds a digest, so it never replaces a different fixture."""
    finding = shrink(setting, finding, deadline)
    result = describe(setting, finding, scenario, method)
    text = fixture_text(setting, finding, scenario, [Path(fault.name).name for fault in faults], list(result.story))
    stem = re.sub(r"[^a-z0-9]+", "-", scenario.lower()).strip("-")[:60] or "scenario"
    path = out / f"{stem}-{result.property}-{hashlib.sha256(text.encode()).hexdigest()[:6]}.json"
    write_text(path, text)
    return attrs.evolve(result, fixture=str(path))


@attrs.frozen
class Replay:
    setting: Setting
    faults: tuple[Fault, ...]
    finding: Finding | None
    result: Result


def replay_fixture(
    fixture: Fixture,
    *,
    faults: Sequence[Fault] = (),
    revoked: Sequence[str] = (),
    rulings: Mapping[str, str] = {},
    preset: str | None = None,
    clean: bool = False,
    compiled: bool = True,
) -> Replay:
    """`clean` leaves out the fixture's own faults, revocations and rulings."""
    with at(fixture.path):
        given = {Path(fault.name).name for fault in faults}
        named = [name for name in fixture.faults if not clean and name not in given]
        for name in named:
            # A fault is code, and opening a fixture must never run code that it points to.
            if normal(name) not in [path.stem for path in BUNDLED.glob("*.toml")]:
                raise InputError(
                    f"it needs the fault {name!r}, which is not bundled: pass its file with --fault, or use --clean"
                )
        faults = tuple(dict.fromkeys([*map(read_fault, named), *faults]))
        subject = catalog.load(
            fixture.model, faults, [*(() if clean else fixture.revoked), *revoked], compiled=compiled
        )
        own = {} if clean else subject.rulings(fixture.rulings)
    setting, witnesses = fixture.open(subject.model, own | subject.rulings(rulings, preset))
    first = witnesses[0].property
    name, family = (first.name, first.family) if len(witnesses) == 1 else ("any-property", Family.RULE)
    result = Result(
        fixture.scenario,
        name,
        family,
        Method.REPLAY,
        Verdict.SAMPLED,
        "the trace breaks nothing",
        rulings=dict(setting.rulings),
    )
    finding = None
    for witness in witnesses:
        try:
            if finding := Replayer(setting, witness.property).replay(witness):
                result = describe(setting, finding, fixture.scenario, Method.REPLAY)
                break
        except DoesNotApply as error:
            result = attrs.evolve(result, verdict=Verdict.UNDECIDED, detail=str(error))
    return Replay(setting, subject.faults, finding, attrs.evolve(result, fixture=str(fixture.path)))


def complaint_about(fixture: Fixture) -> str | None:
    """Why a fixture fails as a regression test, if it does."""
    # The clean rules are compiled below. Compiling them again with a bundled fault would take most of the time.
    result = replay_fixture(fixture, compiled=not (fixture.violates and fixture.faults)).result
    if result.verdict is Verdict.UNDECIDED:
        return result.detail
    if not fixture.violates:
        return "\n".join(["the fixed bug is back", *result.story]) if result.verdict is Verdict.VIOLATED else None
    if result.verdict is not Verdict.VIOLATED:
        return 'it no longer violates: if the rules were fixed, set "expect" to "fixed"'
    clean = replay_fixture(fixture, clean=True).result
    return (
        "\n".join(["it violates under the default rules too", *clean.story])
        if clean.verdict is Verdict.VIOLATED
        else None
    )
