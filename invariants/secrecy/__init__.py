"""Who may know what in Dune, and what each step lawfully gives away."""

from dune_model.game.parts import modules_of
from dune_model.invariants.secrecy.policy import POLICY

#: Importing these fills the policy.
PARTS = modules_of(__name__)

__all__ = ["POLICY"]
