"""What a seat is shown of set-up, the storm, spice and victory."""

from dune_model.game.cards.gamont import GamontOffer
from dune_model.game.cards.harvester import HarvesterWindow
from dune_model.game.cards.jubba_cloak import CloakOffer
from dune_model.game.cards.thumper import ThumperWindow
from dune_model.game.components import Faction
from dune_model.game.geography import Locations
from dune_model.game.phases.collection import Splitting, Tribute
from dune_model.game.phases.setup import PlacingForces
from dune_model.game.questions import Prompt, Question
from dune_model.game.state import Game


def prompt(game: Game, seat: Faction | None) -> Prompt:
    stack = game.stack
    if stack.top_is(PlacingForces):
        placing = stack.top(PlacingForces)
        return Prompt(Question.PLACE_FORCES, places=placing.homes(game), count=placing.left)
    if stack.top_is(CloakOffer):
        return Prompt(Question.CLOAK, places=stack.top(CloakOffer).threatened)
    if stack.top_is(ThumperWindow):
        return Prompt(Question.THUMPER)
    if stack.top_is(HarvesterWindow):
        blown = stack.top(HarvesterWindow)
        return Prompt(Question.HARVESTER, places=Locations.of(blown.at), count=blown.amount)
    if stack.top_is(Splitting):
        splitting = stack.top(Splitting)
        proposed = splitting.proposed
        if proposed is None:
            return Prompt(Question.PROPOSE_SPLIT, count=splitting.gathered)
        return Prompt(Question.ACCEPT_SPLIT, count=splitting.gathered, price=proposed)
    if stack.top_is(Tribute):
        return Prompt(Question.SHARE_TRIBUTE, count=stack.top(Tribute).amount)
    return Prompt(Question.GAMONT) if stack.top_is(GamontOffer) else Prompt()
