"""How each phase begins."""

from dune_model.game.cards.amal import offer_amal
from dune_model.game.phases.aftermath import NextBattle
from dune_model.game.phases.bidding import BiddingOpens
from dune_model.game.phases.charity import open_charity
from dune_model.game.phases.collection import Collecting
from dune_model.game.phases.hand_limits import review_hand_limits
from dune_model.game.phases.mentat_pause import MentatPause
from dune_model.game.phases.revival import open_revival
from dune_model.game.phases.setup import open_setup
from dune_model.game.phases.shipping_order import open_shipment
from dune_model.game.phases.spice_blow import open_spice_blow
from dune_model.game.phases.storm import open_storm
from dune_model.game.phases.turn import Opening, PhaseOpens
from dune_model.game.state import Game, Phase
from dune_model.spec import automatic


@automatic
def prepare_phase(frame: Opening, game: Game) -> None:
    if frame.limits_due:
        game.stack.replace(Opening(False))
        review_hand_limits(game)
    else:
        game.stack.replace(PhaseOpens())
        offer_amal(game)


@automatic
def open_phase(frame: PhaseOpens, game: Game) -> None:
    if game.phase is Phase.SETUP:
        open_setup(game)
    elif game.phase is Phase.STORM:
        open_storm(game)
    elif game.phase is Phase.SPICE_BLOW:
        open_spice_blow(game)
    elif game.phase is Phase.CHARITY:
        open_charity(game)
    elif game.phase is Phase.BIDDING:
        game.stack.replace(BiddingOpens())
    elif game.phase is Phase.REVIVAL:
        open_revival(game)
    elif game.phase is Phase.SHIPMENT:
        open_shipment(game)
    elif game.phase is Phase.BATTLE:
        game.stack.replace(NextBattle())
    elif game.phase is Phase.COLLECTION:
        game.stack.replace(Collecting(game.table.seated))
    else:
        game.stack.replace(MentatPause())
