"""The words that the claims about economic steps share."""

from dune_model.game.components import CHOAM, NOBODY, Card, Faction, Factions
from dune_model.game.modules import HOME_OF, World
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.invariants.exactly_once.charity import home_is_low
from dune_model.invariants.terms import was_cancelled, was_settled
from dune_model.spec import Log


def is_offered_to(game: Game, holder: Faction) -> bool:
    return game.stack.top_is(Offer) and game.stack.top(Offer).holder is holder


def is_declared(game: Game, owner: Faction, use: Use) -> bool:
    """The ability is on top, and nobody has answered it yet."""
    if not game.stack.top_is(Ability) or game.stack.top(Ability).cancelled or game.stack.top(Ability).passed:
        return False
    return game.stack.top(Ability).owner is owner and game.stack.top(Ability).use() is use


def was_concluded(log: Log, use: Use) -> bool:
    return was_settled(log, use) or was_cancelled(log, use)


def occupiers_of(game: Game, world: World) -> Factions:
    """The occupier and its ally."""
    occupier = game.board.occupier[world]
    if occupier is None:
        return NOBODY
    ally = game.board.ally[occupier]
    return Factions.of(occupier) if ally is None else Factions.of(occupier, ally)


def home_is_high(game: Game, faction: Faction) -> bool:
    return HOME_OF[faction] in game.board.worlds and not home_is_low(game, faction)


def choam_may_have(game: Game, card: Card) -> bool:
    """LEK-2: as far as everybody can tell, CHOAM could use this Worthless card."""
    return CHOAM in game.table.seated and card in game.table.cards and card not in game.barred_worthless
