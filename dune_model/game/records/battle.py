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
from dune_model.game.roster import Group, Leader
from dune_model.spec import Array, fresh, state


@state
class Battle:
    """What everybody knows of the battle in hand. Between battles it has no sides."""

    sides: Factions = NOBODY
    aggressor: Faction = Faction.ATREIDES
    defender: Faction = Faction.ATREIDES
    at: Location = POLAR_SINK
    field: Locations = NOWHERE
    forces: Array[Faction, Group] = fresh(lambda: Array(dict.fromkeys(Faction, Group())))
    voiced: Faction | None = None
    voice: Kind | None = None
    must_play: bool = False
    #: Who has answered Prescience, and about what.
    foretold: Faction | None = None
    element: Element | None = None
    seals_first: Faction | None = None
    sealed: Factions = NOBODY
    shown: Array[Faction, Plan] = fresh(lambda: Array(dict.fromkeys(Faction, NO_PLAN)))
    #: Revealed cards, which stay reserved until they are kept or discarded (BAT-16).
    played: Cards = Cards.none()
    #: The played cards that are poison only by their role in this battle (HWC-14).
    as_poison: Cards = Cards.none()
    #: The sides for which a traitor is called.
    callers: Factions = NOBODY
    is_resolved: bool = False
    winner: Faction | None = None
    #: Where each leader, and the Kwisatz Haderach, has fought in this phase (BAT-6).
    fought: Array[Leader, Territory | None] = fresh(lambda: Array(dict.fromkeys(Leader)))
    kwisatz_haderach_fought: Territory | None = None
