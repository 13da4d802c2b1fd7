"""High Junction: the Guild lets another faction ship as the Guild itself does (HWC-6)."""

from dune_model.game.components import GUILD, Faction
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import World
from dune_model.game.phases.shipment import Shipping
from dune_model.game.records.traffic import Licence
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.spec import anytime, require


@anytime
def grant_licence(frame: Shipping, game: Game, by: Faction, half_price: bool) -> None:
    """No Karama can answer it (HOM-8)."""
    require(by is GUILD and by is not frame.mover and is_high(game.board, World.JUNCTION), Refusal.NO_SUCH_ABILITY)
    require(game.traffic.licence is None, Refusal.ALREADY_DONE)
    game.traffic.licence = Licence.HALF_PRICE if half_price else Licence.FULL_PRICE
