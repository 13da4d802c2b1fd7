"""The words that the claims about every phase's steps share."""

from dune_model.game.components import CHOAM, Card, Faction
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family

monitor = SPECIFICATION.monitor(Family.RULE)


def is_offered(game: Game, to: Faction) -> bool:
    return game.stack.top_is(Offer) and game.stack.top(Offer).holder is to


def is_declared(game: Game, owner: Faction, use: Use) -> bool:
    """Whether this ability has just been laid open to a Karama (KAR-2)."""
    if not game.stack.top_is(Ability):
        return False
    is_fresh = not game.stack.top(Ability).cancelled and not game.stack.top(Ability).passed
    return is_fresh and game.stack.top(Ability).owner is owner and game.stack.top(Ability).use() is use


def choam_might_play(game: Game, card: Card) -> bool:
    """On public facts (LEK-2)."""
    return CHOAM in game.table.seated and card in game.table.cards and card not in game.barred_worthless
