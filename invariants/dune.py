"""Dune as a model: its rules, with all that is claimed of them."""

from collections.abc import Mapping

from dune_model.game.rules import RULES
from dune_model.game.rulings import RULINGS, make_rulings
from dune_model.game.scenario_files import read_scenario
from dune_model.game.setups import normalise, simpler, start
from dune_model.invariants import conservation, exactly_once, goals, lemmas, progress, rule_claims
from dune_model.invariants.secrecy import POLICY
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Model
from dune_model.spec.scenario import Scenario

#: Importing these adds their claims to the specification.
CLAIMS = (conservation, exactly_once, goals, lemmas, progress, rule_claims)

MODEL = Model(
    "dune",
    RULES,
    SPECIFICATION,
    start,
    POLICY,
    normalise=normalise,
    simpler=simpler,
    rulings=RULINGS,
    settings=lambda rulings: {"rulings": make_rulings(rulings)},
)


def scenario(data: object, name: str, rulings: Mapping[str, str], limits: Mapping[str, object]) -> Scenario:
    return read_scenario(data, name, SPECIFICATION.goals, rulings, limits)
