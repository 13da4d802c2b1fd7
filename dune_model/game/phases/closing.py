"""How each phase closes (GEN-6)."""

from dune_model.game.factions.ambassadors import offer_ambassadors
from dune_model.game.factions.duke import claim_duke, dismiss_duke
from dune_model.game.phases.market import open_market
from dune_model.game.phases.turn import Closing, next_phase
from dune_model.game.state import Game, Phase
from dune_model.game.tech import pay_for_tech
from dune_model.spec import automatic


@automatic
def close_phase(frame: Closing, game: Game) -> None:
    if frame.tokens_due:
        game.stack.replace(Closing(False, frame.market_due))
        if game.phase is Phase.REVIVAL:
            offer_ambassadors(game)
        elif game.phase is Phase.SHIPMENT:
            claim_duke(game)
        else:
            dismiss_duke(game)
    elif frame.market_due:
        game.stack.replace(Closing(False, False))
        open_market(game)
    else:
        pay_for_tech(game)  # Last, since a special Karama can still set a token off in the market.
        next_phase(game)
