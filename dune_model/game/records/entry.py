"""Ambassadors and Terror tokens."""

from dune_model.game.components import NOBODY, Factions
from dune_model.spec import state


@state
class Intrigue:
    """All of it is public."""

    #: Ambassadors go by the faction that they show.
    ambassadors_spent: Factions = NOBODY


@state
class Plots:
    """What only Ecaz, or only Moritani, knows."""

    ambassadors: Factions = NOBODY
