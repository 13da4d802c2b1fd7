"""What a battle keeps track of."""

from dune_model.game.choices import NO_PLAN, Element, Kind, Plan
from dune_model.game.components import NOBODY, Cards, Faction, Factions
from dune_model.game.geography import (
    NOWHERE,
    POLAR_SINK,
    Location,
    Locations,
    Territory,
)
from dune_model.game.roster import Elite, Forces, Group, Leader
from dune_model.spec import Array, fresh, state


@state
class Battle:
    """What everybody knows of the battle in hand. Between battles it has no sides."""

    sides: Factions = NOBODY
    aggressor: Faction = Faction.ATREIDES
    defender: Faction = Faction.ATREIDES
    #: Ecaz or its ally, whichever fights in the battle without leading it (ECA-3).
    beside: Faction | None = None
    at: Location = POLAR_SINK
    field: Locations = NOWHERE
    #: Final once the plans are shown. Until then it leaves out what a No-Field hides.
    forces: Array[Faction, Group] = fresh(lambda: Array(dict.fromkeys(Faction, Group())))
    #: Salusa Secundus was high as the battle began (HWC-4).
    sardaukar_are_free: bool = False
    voiced: Faction | None = None
    voice: Kind | None = None
    must_play: bool = False
    #: Who has answered Prescience, and about what.
    foretold: Faction | None = None
    element: Element | None = None
    adds_leader_gap: bool = False
    seals_first: Faction | None = None
    sealed: Factions = NOBODY
    is_revealed: bool = False
    shown: Array[Faction, Plan] = fresh(lambda: Array(dict.fromkeys(Faction, NO_PLAN)))
    #: Revealed cards, which stay reserved until they are kept or discarded (BAT-16).
    played: Cards = Cards.none()
    #: The played cards that are poison only by their role in this battle (HWC-14).
    as_poison: Cards = Cards.none()
    #: The played cards that even a winner must discard (SLT-3).
    spent: Cards = Cards.none()
    ecaz_added: Forces = 0
    #: What CHOAM's income shows that it paid for its ally: two for each spice that the income loses (CHO-7).
    choam_paid: Forces = 0
    #: The sides that let a Poison Tooth loose, or set a Stone Burner to kill.
    activated: Factions = NOBODY
    #: The tokens that make up a dial, for the sides that had to say so before the result (WPN-9, SLT-5).
    has_declared: Factions = NOBODY
    declared: Array[Faction, Group] = fresh(lambda: Array(dict.fromkeys(Faction, Group())))
    #: How many elite forces each faction wants among the reserves that the result costs it (SLT-4, HOM-6).
    elite_given: Array[Faction, Elite] = fresh(lambda: Array(dict.fromkeys(Faction, 0)))
    #: The sides for which a traitor is called.
    callers: Factions = NOBODY
    is_resolved: bool = False
    winner: Faction | None = None
    #: Where each leader, and the Kwisatz Haderach, has fought in this phase (BAT-6).
    fought: Array[Leader, Territory | None] = fresh(lambda: Array(dict.fromkeys(Leader)))
    kwisatz_haderach_fought: Territory | None = None
    #: Who has changed its place in this phase with Juice of Sapho (RCC-2).
    goes_first: Faction | None = None
    goes_last: Faction | None = None
