"""What single steps must do: whom they offer a choice, what they accept, and what they change."""

from dune_model.invariants.steps import battle, board, common, economy

#: Importing these adds their claims to the specification.
CLAIMS = (common, economy, board, battle)
