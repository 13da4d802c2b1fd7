"""A save as the scenario of a search (docs/saves.md)."""

from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from dune_model.spec import saves
from dune_model.spec.codec import at, read_depth, whole_number
from dune_model.spec.errors import InputError, ModelError
from dune_model.spec.files import read_text
from dune_model.spec.model import Model
from dune_model.spec.scenario import UNLIMITED, Scenario, Scope
from dune_model.spec.twins import twins

#: Each twin is one more search as large as the save's own.
DEFAULT_TWINS = 3
#: It may make the game stop early. It returns the limits on moves, and all its limits in words.
Narrow = Callable[[Any, Mapping[str, int]], tuple[Scope, list[str]]]


def scenario_from(
    model: Model, path: Path, rulings: Mapping[str, str], settings: Mapping[str, int], narrow: Narrow | None
) -> Scenario:
    """`rulings` come from the command line, and win over the save's."""
    text = read_text(path)
    game = saves.loads(model, text)
    if model.rules.is_over(game):
        raise InputError("this game is over, so there is nothing to search")
    if lacking := [kept.__name__ for kept in model.ledgers if not hasattr(kept, "at")]:
        raise ModelError(f"{lacking[0]} cannot begin in the middle of play: give it `at(game)`")
    with at("--set twins"):
        count = whole_number(settings.get("twins", DEFAULT_TWINS), 0, 100)
    with at("--set depth"):
        depth = read_depth(settings)
    own = saves.rulings_of(model, game)
    chosen = {one.name: own[one.name] for one in model.rulings if not one.is_default(own)} | dict(rulings)
    scope, notes = narrow(game, settings) if narrow else (UNLIMITED, [])
    with at("with these options"):
        game = model.start(saves.snapshot(model, game), chosen)
    others = list(islice(twins(model, game, scope.draws), count))
    if model.policy:
        notes += [f"a twin with {change}" for change, _ in others] or ["no twins"]
    notes += [f"{name} is not in the save, and takes its default" for name in saves.left_out(model, text)]
    setups = tuple(saves.snapshot(model, one) for one in (game, *(twin for _, twin in others)))
    return Scenario(path.stem, setups, scope=scope, rulings=chosen, limits=tuple(notes), depth=depth)
