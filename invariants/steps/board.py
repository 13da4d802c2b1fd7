"""The steps of the storm, the spice blow, Shipment and Movement, and entering a territory."""

from dune_model.invariants.steps import board_desert, board_entry, board_tokens, board_traffic

#: Importing these adds their claims to the specification.
CLAIMS = (board_desert, board_traffic, board_entry, board_tokens)
