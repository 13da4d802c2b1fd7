"""Who may know what in Dune, and what each step lawfully gives away."""

from dune_model.invariants.secrecy import battle, cards, state, turn
from dune_model.invariants.secrecy.policy import POLICY

#: Importing these fills the policy.
PARTS = (state, cards, turn, battle)

__all__ = ["POLICY"]
