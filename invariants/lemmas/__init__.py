"""Where proofs start, and the facts that make the properties inductive. Each is itself proved, or listed as open.

A save is checked against them too, so each is true under every ruling.
"""

from dune_model.invariants.lemmas import (
    aftermath,
    aftermath_ledgers,
    auction,
    battle,
    battle_frames,
    cards,
    depth,
    desert,
    entry,
    hands,
    karamas,
    leaders,
    ledgers,
    occasions,
    phases,
    revival,
    secrets,
    start,
    traffic,
    traitors,
)

#: Importing these adds their lemmas to the specification.
PARTS = (
    aftermath,
    aftermath_ledgers,
    auction,
    battle,
    battle_frames,
    cards,
    depth,
    desert,
    entry,
    hands,
    karamas,
    leaders,
    ledgers,
    occasions,
    phases,
    revival,
    secrets,
    start,
    traffic,
    traitors,
)
