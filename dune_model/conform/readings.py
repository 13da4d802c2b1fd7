"""Where treachery.online reads a rule otherwise (docs/conform.md)."""

import attrs


@attrs.frozen
class Reading:
    """Trying one changes an outcome only where the case's input shows its situation."""

    rule: str
    theirs: str


Readings = frozenset[Reading]

LONE_ADVISORS = Reading("BEN-5", "advisors stay advisors with nobody else in their territory")
ADVISORS_CROWD_ALLY = Reading("ALL-3", "advisors and their ally may not share a territory")
FOOTHOLD = Reading("MOV-3", "a full stronghold is open to a faction that has tokens in it")
FREMEN_FLY = Reading("FRE-1", "Fremen who are allied to the Guild ship from reserves to anywhere, as any ally does")
KARAMA_ON_ANY_ROUTE = Reading("KAR-3", "a Karama also sends the fee for a cross-shipment to the bank")
HOP = Reading("GUI-2", "a cross-shipment may end in the territory where it began")
ALLY_SPOILS_INCOME = Reading("COL-3", "a stronghold shared with an ally gives no income and no better rate")
ALLY_SPOILS_CONTROL = Reading("VIC-1", "a stronghold shared with an ally counts for neither")
POOLED_STRONGHOLDS = Reading("VIC-4", "allies pool their count for most strongholds, and storm order breaks a tie")
