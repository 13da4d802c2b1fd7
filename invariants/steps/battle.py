"""The steps of a battle and of its aftermath."""

from dune_model.invariants.steps import battle_aftermath, battle_opening, battle_plans, battle_result

#: Importing these adds their claims to the specification.
CLAIMS = (battle_opening, battle_plans, battle_result, battle_aftermath)
