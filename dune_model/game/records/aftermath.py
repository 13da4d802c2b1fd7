"""What a battle leaves behind."""

from dune_model.game.components import Cards
from dune_model.game.roster import Leaders
from dune_model.spec import state


@state
class Reckoning:
    """All of it is public."""

    #: Face Dancers that lie face up (TLX-3).
    dancers_shown: Leaders = Leaders.none()
    #: Traitor cards that are out of the game, face up (ECA-7, MOR-5).
    traitors_aside: Leaders = Leaders.none()


@state
class Dossier:
    """What one faction has been shown."""

    audited: Cards = Cards.none()
