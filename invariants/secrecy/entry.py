"""Ambassadors and Terror tokens."""

from dune_model.game.records.entry import Intrigue, Plots
from dune_model.invariants.secrecy.policy import POLICY, ecaz, public

public(Intrigue, "ambassadors_spent", "INF-29")
POLICY.label(Plots, "ambassadors", to=ecaz, rule="INF-30")
