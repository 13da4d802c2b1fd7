"""Ambassadors, Terror tokens, and what Tupile's probe has found."""

from enum import auto
from typing import Annotated

from dune_model.game.components import ECAZ, MORITANI, NOBODY, Cards, Count, Faction, Factions, Spice
from dune_model.game.geography import NOWHERE, Location, Locations
from dune_model.game.roster import Leader
from dune_model.spec import Array, Bag, Range, SetOf, Symbol, fresh, state, value

#: AMB-1. Ambassadors go by the faction that they show. Ecaz's own is never drawn.
AMBASSADORS = Factions.all().minus(MORITANI)
DRAWABLE_AMBASSADORS = AMBASSADORS.minus(ECAZ)
AMBASSADORS_DRAWN = 5


class Terror(Symbol):
    ASSASSINATION = auto()
    ATOMICS = auto()
    EXTORTION = auto()
    ROBBERY = auto()
    SABOTAGE = auto()
    SNEAK_ATTACK = auto()


class Terrors(SetOf[Terror]):
    pass


@value
class Glimpse:
    """What an Ambassador showed of the entrant, as it was at that moment (LEK-7)."""

    of: Faction | None = None
    cards: Cards = Cards.none()
    traitor: Leader | None = None


@value
class Report:
    """The answer to a probe (HWC-10)."""

    of: Faction | None = None
    spice: Spice = 0
    counts_weapons: bool = False
    count: Count = 0


@state
class Intrigue:
    """All of it is public."""

    #: The stronghold in which each Ambassador stands.
    posts: Array[Faction, Location | None] = fresh(lambda: Array(dict.fromkeys(Faction)))
    #: Triggered since the last five were drawn (AMB-4), and out of the game (AMB-7).
    set_aside: Factions = NOBODY
    retired: Factions = NOBODY
    #: Who had the latest glimpse.
    informed: Faction | None = None
    #: Face-down Terror tokens.
    terror: Annotated[Bag[Location, Locations], Range(0, len(Terror))] = fresh(lambda: Bag(Locations))
    revealed: Terrors = Terrors.none()
    #: Extortion's spice waits in front of Moritani's shield (TER-6).
    extortion_due: bool = False
    probed: Factions = NOBODY

    def posted(self) -> Factions:
        found = NOBODY
        for ambassador in AMBASSADORS:
            if self.posts[ambassador] is not None:
                found = found.plus(ambassador)
        return found

    def embassies(self) -> Locations:
        found = NOWHERE
        for ambassador in AMBASSADORS:
            at = self.posts[ambassador]
            if at is not None:
                found = found.plus(at)
        return found

    def ambassador_in(self, at: Location) -> Faction | None:
        for ambassador in AMBASSADORS:
            if self.posts[ambassador] is at:
                return ambassador
        return None


@state
class Plots:
    """What only one faction knows."""

    #: Ecaz's supply, and the Ambassadors that it did not draw.
    ambassadors: Factions = NOBODY
    undrawn: Factions = NOBODY
    glimpse: Glimpse = Glimpse()
    #: Moritani's supply, and where each of its placed tokens lies.
    terrors: Terrors = Terrors.none()
    lairs: Array[Terror, Location | None] = fresh(lambda: Array(dict.fromkeys(Terror)))
    report: Report = Report()

    def terrors_in(self, at: Location | None) -> Terrors:
        """No place means the supply."""
        if at is None:
            return self.terrors
        found = Terrors.none()
        for terror in Terror:
            if self.lairs[terror] is at:
                found = found.plus(terror)
        return found
