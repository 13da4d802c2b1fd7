"""What a battle leaves behind."""

from dune_model.game.components import NOBODY, Cards, Factions
from dune_model.game.roster import Leaders
from dune_model.spec import state


@state
class Reckoning:
    """All of it is public."""

    #: The sides whose leader died in the battle in hand. A later death or ghola does not change it (AUD-2).
    struck: Factions = NOBODY
    #: Face Dancers that lie face up (TLX-3).
    dancers_shown: Leaders = Leaders.none()
    #: Traitor cards that are out of the game, face up (ECA-7, MOR-5).
    traitors_aside: Leaders = Leaders.none()
    #: Cards called as traitors in Moritani's battles, those that it has assassinated with this turn, and the
    #: factions that it has struck at (MOR-5).
    traitors_called: Leaders = Leaders.none()
    traitors_spent: Leaders = Leaders.none()
    assassinated: Factions = NOBODY


@state
class Dossier:
    """What one faction has been shown."""

    audited: Cards = Cards.none()
