"""Where proofs start, and the facts that make the properties inductive. Each is itself proved, or listed as open.

A save is checked against them too, so each is true under every ruling.
"""

from dune_model.invariants.lemmas import battle, cards, ledgers, phases, start

#: Importing these adds their lemmas to the specification.
PARTS = (phases, cards, battle, ledgers, start)
