"""Finding models, scenarios and rulings by the names that users give."""

import importlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import attrs

from dune_model.compiler.program import compile_model
from dune_model.counterexamples.fault import ROOM, Fault, bundled_faults, import_with
from dune_model.counterexamples.room_properties import ROOM_PROPERTIES
from dune_model.game.rulings import PRESETS, parse_rulings
from dune_model.room import Room
from dune_model.spec.codec import at, normal, pick, read_depth, table
from dune_model.spec.errors import InputError, unknown
from dune_model.spec.files import read_toml
from dune_model.spec.model import Model
from dune_model.spec.properties import BOTS, Form
from dune_model.spec.saved_search import Narrow, scenario_from
from dune_model.spec.scenario import Scenario

DUNE = "dune"
SCENARIOS = Path(__file__).parent / "game" / "scenarios"
#: Each model's module, its name there, and that of a sample's one scenario.
MODELS = {
    DUNE: ("dune_model.invariants.dune", "MODEL", None),
    "two-phase": ("dune_model.samples.two_phase", "MODEL", "SCENARIO"),
    "tic-tac-toe": ("dune_model.samples.tic_tac_toe", "MODEL", "SCENARIO"),
    "kuhn-poker": ("dune_model.samples.poker", "KUHN", "KUHN_SCENARIO"),
    "leduc-poker": ("dune_model.samples.poker", "LEDUC", "LEDUC_SCENARIO"),
}
SECONDS_A_SAVE = 120
_SAVED_GAMES = "dune_model.invariants.saved_games"


def is_save(name: str) -> bool:
    return Path(name).suffix.lower() == ".json"


def default_budget(names: Sequence[str]) -> float | None:
    """Whoever wrote a scenario chose its size. A save comes at any size, so a run with one gets a deadline."""
    return SECONDS_A_SAVE * len(names) if any(map(is_save, names)) else None


@attrs.frozen
class Subject:
    """A model with its faults and revocations applied. Its scenarios must come from the same copy of the rules."""

    model: Model
    faults: tuple[Fault, ...]
    module: ModuleType
    #: For a search from a save, where the model has limits of its own for one.
    narrow: Narrow | None = None
    #: The room to check, with the faults that patch it.
    room: type[Room] = Room

    def rulings(self, given: Mapping[str, str], preset: str | None = None) -> dict[str, str]:
        if self.model.name != DUNE:
            if given or preset:
                raise InputError(f"{self.model.name} has no rulings")
            return {}
        return (PRESETS[pick("preset", preset, PRESETS)] if preset else {}) | parse_rulings(given)

    def scenarios(
        self, names: Sequence[str] = (), rulings: Mapping[str, str] = {}, settings: Mapping[str, int] = {}
    ) -> list[Scenario]:
        """The scenarios with these names or paths, or all the bundled ones."""
        sample = MODELS[self.model.name][2]
        if sample and not any(map(is_save, names)):
            for name in names:
                pick("scenario", name, [self.model.name])
            return [self._sample(getattr(self.module, sample), settings)]
        with at("--set"):
            own = ["depth"] if sample else ["lots", "max-bid", "depth"]
            settings = table(dict(settings), own + ["twins"] * any(map(is_save, names)))
        bundled = {path.stem: path for path in sorted(SCENARIOS.glob("*.toml"))}
        found = []
        for name in dict.fromkeys(names or bundled):
            path = Path(name)
            if sample and not is_save(name):
                raise InputError(f"{name}: check {self.model.name}'s own scenario and its saves in separate runs")
            if normal(name) in bundled and not path.is_file():
                path = bundled[normal(name)]
            elif not path.suffix and not path.exists() and path.name == name:
                raise unknown("scenario", name, bundled)
            with at(name):
                if is_save(name):
                    found.append(scenario_from(self.model, path, rulings, settings, self.narrow))
                else:
                    limits = {key: number for key, number in settings.items() if key != "twins"}
                    found.append(self.module.scenario(read_toml(path), path.stem, rulings, limits))
            if found[-1].name in [one.name for one in found[:-1]]:
                raise InputError(f"{name}: another scenario of this run is also named {found[-1].name!r}: rename one")
        return found

    def contents(self, what: str) -> list[dict[str, Any]]:
        model = self.model
        match pick("list", what, ["scenarios", "properties", "faults", "rulings", "releases", "goals"]):
            case "scenarios":
                return [{"name": one.name, "about": one.about} for one in self.scenarios()]
            case "properties":
                notes = {Form.LEMMA: "A lemma for proofs. ", Form.MONITOR: "A measure for proofs. "}
                return [
                    {
                        "name": one.name,
                        "family": one.family,
                        "about": ("" if one.is_searched else notes[one.form]) + one.about,
                    }
                    for one in (*model.properties, *((BOTS, *ROOM_PROPERTIES) if model.name == DUNE else ()))
                ]
            case "faults":
                faults = bundled_faults() if model.name == DUNE else []
                return [{"name": one.name, "family": one.family, "about": one.about} for one in faults]
            case "rulings":
                return [attrs.asdict(one) for one in model.rulings]
            case "releases":
                entries = (
                    {fact.name: (kind, fact.rule) for kind, fact in model.policy.entries()} if model.policy else {}
                )
                return [
                    {"name": name, "rule": rule, "kind": kind, "about": f"{rule:<7} {kind}"}
                    for name, (kind, rule) in sorted(entries.items(), key=lambda entry: (entry[1][1], entry[0]))
                ]
        return [{"name": name} for name in model.specification.goals]

    def _sample(self, scenario: Scenario, settings: Mapping[str, int]) -> Scenario:
        with at("--set"):
            given = table(dict(settings), [*scenario.setups[0], "depth"])
            depth = read_depth(given, scenario.depth)
            given.pop("depth", None)
            setup = scenario.setups[0] | given
            self.model.start(setup, {})
        limits = tuple(f"{name} {item}" for name, item in setup.items())
        return attrs.evolve(scenario, setups=(setup,), depth=depth, limits=limits)


def load(
    name: str = DUNE, faults: tuple[Fault, ...] = (), revoked: Sequence[str] = (), *, compiled: bool = True
) -> Subject:
    """`revoked` names releases and attestations that the secrecy policy is to do without."""
    subject = _imported(name, faults)
    # Even plain Python relies on what the compiler checks, such as guards coming before changes.
    if compiled:
        compile_model(subject.model)
    if revoked:
        known = [row["name"] for row in subject.contents("releases")]
        subject = _stricter(name, faults, frozenset(pick("release", one, known) for one in revoked))
    return subject


@cache
def _stricter(name: str, faults: tuple[Fault, ...], revoked: frozenset[str]) -> Subject:
    subject = _imported(name, faults)
    assert subject.model.policy
    return attrs.evolve(subject, model=attrs.evolve(subject.model, policy=subject.model.policy.without(revoked)))


@cache
def _imported(name: str, faults: tuple[Fault, ...]) -> Subject:
    path, attribute, _ = MODELS[pick("model", name, MODELS)]
    path = _SAVED_GAMES if path == MODELS[DUNE][0] else path
    patched = {patch.is_of_room for fault in faults for patch in fault.patches}
    room = import_with(faults, ROOM).Room if True in patched else Room
    entry = import_with(faults, path) if False in patched else importlib.import_module(path)
    module, narrow = (entry.dune, entry.narrow) if path == _SAVED_GAMES else (entry, None)
    return Subject(getattr(module, attribute), faults, module, narrow, room)
