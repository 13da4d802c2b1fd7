"""What Charity, Revival and the market keep track of."""

from enum import auto

from dune_model.game.components import NOBODY, Cards, Faction, Factions
from dune_model.game.roster import Forces
from dune_model.spec import Array, Symbol, fresh, state


class Inflation(Symbol):
    DOUBLE = auto()
    CANCEL = auto()


@state
class Commerce:
    """All of it is public."""

    #: The side that the token shows. Once it has flipped, it is never placed again (CHO-2).
    inflation: Inflation | None = None
    inflation_flipped: bool = False
    #: CHOAM and its ally have swapped cards this turn (CHO-9).
    traded: bool = False
    #: Who is done with the closing window. Any card that is discarded or changes hands asks them again (ECON-3).
    finished: Factions = NOBODY
    #: The rest lasts for one Revival phase. Forces that each faction has revived, and how many of them free.
    revived: Array[Faction, Forces] = fresh(lambda: Array(dict.fromkeys(Faction, 0)))
    revived_free: Array[Faction, Forces] = fresh(lambda: Array(dict.fromkeys(Faction, 0)))
    revived_leader: Factions = NOBODY
    #: Who has asked Tleilaxu for a leader (TLX-7), and who has put revived forces on the board (HWC-9).
    asked_for_leader: Factions = NOBODY
    deployed: Factions = NOBODY
    #: EMP-3.
    ally_helped: bool = False
    #: SPC-8.
    recruiting: bool = False
    #: WOR-5, and TLX-10.
    no_free_revival: Factions = NOBODY
    no_revival: Factions = NOBODY
    #: As the phase began (HWC-9).
    tleilax_was_low: bool = False


@state
class Deals:
    """Terms that only their parties know."""

    #: The card that CHOAM offers its ally (CHO-9).
    offered: Cards = Cards.none()
