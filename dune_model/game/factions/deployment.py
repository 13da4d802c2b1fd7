"""Revived forces that a high homeworld sends straight to the board (HWC-5, HWC-9)."""

from dune_model.game.components import FREMEN, TLEILAXU, Faction
from dune_model.game.forces import open_to_shipment, present, send_in, territories_of, under_storm
from dune_model.game.geography import HOMEWORLDS, Location, Locations
from dune_model.game.homeworlds import is_high, open_worlds
from dune_model.game.modules import HOME_OF
from dune_model.game.phases.entry import enter
from dune_model.game.roster import Group
from dune_model.game.state import Board, Game
from dune_model.game.windows import Offer, Undisturbed
from dune_model.spec import action, frame


def offer_deployment(game: Game, by: Faction, group: Group, free: Group) -> None:
    """Call it just before the forces return, since they do not count towards the homeworld's level."""
    going = Group(0, group.elite) if by is FREMEN else free if by is TLEILAXU else Group()
    if going.size() > 0 and is_high(game.board, HOME_OF[by]) and by not in game.commerce.deployed:
        game.stack.push(Deployment(by, going))


def deployment_sites(board: Board, by: Faction) -> Locations:
    if by is FREMEN:
        return territories_of(present(board, by)) - under_storm(board) - HOMEWORLDS
    return open_to_shipment(board, by) | open_worlds(board, by)


@frame(inside=None)
class Deployment(Offer, Undisturbed):
    group: Group

    def sites(self, game: Game) -> Locations:
        return deployment_sites(game.board, self.holder)

    @action(to=sites)
    def deploy_revived(self, game: Game, by: Faction, to: Location) -> None:
        game.stack.finish()
        game.commerce.deployed = game.commerce.deployed.plus(by)
        send_in(game, by, to, self.group)
        if to not in HOMEWORLDS:
            enter(game, by, to, self.group.size())
