"""Each payment, look, draw and effect happens once per occasion. Monitors derive the occasions.

A ledger's `at` gives what it would hold in a game that was saved in the middle of a phase.
"""

from dune_model.game.parts import modules_of

#: Importing these adds their monitors to the specification.
MONITORS = modules_of(__name__)
