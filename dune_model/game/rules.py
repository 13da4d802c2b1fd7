"""The modules that make up the game."""

from dune_model.game import alliances, discards, events, forces, leaders, payments, tanks, windows
from dune_model.game.components import Factions
from dune_model.game.parts import modules_of
from dune_model.game.state import Game, is_over, seated
from dune_model.game.views import view
from dune_model.spec import Rules

_PARTS = [
    *(events, payments, forces, leaders, tanks),
    *modules_of("dune_model.game.phases"),
    *(windows, discards, alliances),
    *modules_of("dune_model.game.cards"),
    *modules_of("dune_model.game.factions"),
]
_SHOWN = (
    "table",
    "board",
    "weather",
    "blow",
    "auction",
    "traffic",
    "battle",
    "commerce",
    "reckoning",
    "intrigue",
    "promises",
)

RULES = Rules(Game, Factions, _PARTS, seated=seated, is_over=is_over, view=view, shown=_SHOWN)
