"""The modules that make up the game. A new card or faction adds its module here."""

from dune_model.game import discards, events
from dune_model.game.cards import attempt, karama, kull, semuta
from dune_model.game.components import Factions
from dune_model.game.factions import atreides, bene_gesserit, choam, emperor, harkonnen
from dune_model.game.phases import bidding
from dune_model.game.state import Game, is_over, seated
from dune_model.game.views import view
from dune_model.spec import Rules

RULES = Rules(
    Game,
    Factions,
    [events, bidding, discards, attempt, karama, kull, semuta, atreides, bene_gesserit, choam, emperor, harkonnen],
    seated=seated,
    is_over=is_over,
    view=view,
)
