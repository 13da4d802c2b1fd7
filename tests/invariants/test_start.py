"""The base case of the proofs must leave out no real start, and must rule out a game that has begun."""

from itertools import product
from random import Random

import pytest

from dune_model.checkers.base_case import declared_cells
from dune_model.compiler.program import compile_model
from dune_model.game.components import CARD_SETS, Faction
from dune_model.game.modules import MODULES
from dune_model.game.seats import DOTS
from dune_model.spec.errors import Breach
from dune_model.spec.judge import Judge
from support.models import dune

MODULE_CHOICES = ([], *([module] for module in MODULES), list(MODULES))
ARRANGED = {
    "factions": ["richese", "ixians", "atreides"],
    "phase": "setup",
    "spice": {"ixians": 150, "atreides": 0},
    "deck": ["lasgun", "richese-distrans"],
    "discard": ["hajr", "richese-ornithopter"],
    "removed": ["baliset", "richese-karama"],
    "lots": 1,
    "until": "bidding",
    "until-turn": 3,
}


def whole_games():
    model, random = dune().model, Random(0)
    yield model.start(ARRANGED, {})
    for size, level, modules, _ in product(range(2, 7), ("basic", "advanced"), MODULE_CHOICES, range(3)):
        setup = {
            "factions": random.sample([faction.id for faction in Faction], size),
            "dots": sorted(random.sample(DOTS, size)),
            "game": level,
            "phase": "setup",
            "modules": modules,
            "card-sets": [name for name in CARD_SETS if name == "base" or random.random() < 0.5],
            "extra-cards": random.choice([[], ["richese-semuta-drug"]]),
        }
        yield model.start(setup, {one.name: random.choice(one.alternatives) for one in model.rulings})


def test_every_whole_game_begins_where_proofs_do():
    model = dune().model
    program, judge = compile_model(model), Judge(model, [])
    declared = declared_cells(program)
    for game in whole_games():
        model.specification.start(game)
        cells = program.layout.flatten(judge.begin(game)).cells
        assert [name for name, values in declared.items() if cells[name] != values] == []


def test_a_cell_is_declared_only_if_it_has_a_default_and_the_start_does_not_read_it():
    program = compile_model(dune().model)
    declared = declared_cells(program)
    assert declared["game.board.storm"] == declared["game.deck.bottom.length"] == [0]
    assert not {"game.traitor_deck", "game.table.most_lots", "game.rulings.overbid"} & declared.keys()
    assert {name for name in program.layout.cells if not name.startswith("game.")} <= declared.keys()


def test_a_later_phase_is_no_start():
    model = dune().model
    with pytest.raises(Breach):
        model.specification.start(model.start({"factions": ["atreides", "fremen"], "phase": "storm"}, {}))


def test_every_scenario_begins_within_the_invariants_and_lemmas():
    """So the inductive steps cover the scenarios too."""
    model = dune().model
    judge = Judge(model, [prop for prop in model.properties if prop.function])
    for scenario in dune().scenarios():
        for setup in scenario.setups:
            assert judge.inspect(judge.begin(model.start(setup, {}))) == [], scenario.name
