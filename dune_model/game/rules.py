"""The modules that make up the game. A new card or faction adds its module here."""

from dune_model.game import alliances, discards, events, forces, leaders, payments, tanks, windows
from dune_model.game.cards import attempt, conversion, ghola, karama, kull, semuta, truthtrance, weather
from dune_model.game.components import Factions
from dune_model.game.factions import atreides, bene_gesserit, choam, emperor, fremen, guild, harkonnen
from dune_model.game.phases import (
    battle,
    battle_result,
    bidding,
    charity,
    collection,
    mentat_pause,
    movement,
    opening,
    revival,
    setup,
    shipment,
    shipping_order,
    spice_blow,
    storm,
    turn,
    worms,
)
from dune_model.game.state import Game, is_over, seated
from dune_model.game.views import view
from dune_model.spec import Rules

_PARTS = [
    *(events, payments, forces, leaders, tanks, turn, opening),
    *(setup, storm, spice_blow, worms, charity, bidding, revival, shipping_order, shipment, movement),
    *(battle, battle_result, collection, mentat_pause),
    *(windows, discards, alliances, attempt, karama, conversion, kull, semuta, ghola, truthtrance, weather),
    *(atreides, bene_gesserit, choam, emperor, fremen, guild, harkonnen),
]
_SHOWN = ("table", "board", "weather", "blow", "auction", "traffic", "battle", "promises")

RULES = Rules(Game, Factions, _PARTS, seated=seated, is_over=is_over, view=view, shown=_SHOWN)
