"""What Charity, Revival and the market keep track of."""

from dune_model.game.components import NOBODY, Cards, Factions
from dune_model.spec import state


@state
class Commerce:
    """All of it is public."""

    #: The factions that have had a free revival this turn.
    revived_free: Factions = NOBODY


@state
class Deals:
    """Terms that only their parties know."""

    offered: Cards = Cards.none()
