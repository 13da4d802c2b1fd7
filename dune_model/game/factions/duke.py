"""Duke Vidal, as Moritani or an occupier of Ecaz claims him, and as he leaves."""

from dune_model.game.components import ECAZ, MORITANI, NOBODY, Faction, Factions
from dune_model.game.forces import occupied, occupied_by_any, side_of, under_storm
from dune_model.game.geography import STRONGHOLDS, Locations
from dune_model.game.homeworlds import occupying_side
from dune_model.game.leaders import duke_is_free, give_duke
from dune_model.game.modules import World
from dune_model.game.phases.turn import Closing
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability
from dune_model.spec import Frame, action, frame

BATTLES_FOR_THE_DUKE = 2


def moritanis_battles(game: Game) -> Locations:
    """DUK-3: the strongholds in which it must fight, and not with Ecaz."""
    board = game.board
    enemies = game.table.seated - side_of(board, MORITANI)
    fronts = occupied_by_any(board, enemies) - occupied_by_any(board, enemies & Factions.of(ECAZ))
    return (occupied(board, MORITANI) & STRONGHOLDS & fronts) - under_storm(board)


def claim_duke(game: Game) -> None:
    """DUK-3, HWC-12: as Shipment and Movement closes."""
    if not duke_is_free(game):
        return
    occupier = game.board.occupier[World.ECAZ]
    if occupier is None:
        if game.board.duke is not MORITANI and len(moritanis_battles(game)) >= BATTLES_FOR_THE_DUKE:
            game.stack.push(DukeClaim(NOBODY, MORITANI, False))
    elif game.board.ally[occupier] is not None:
        game.stack.push(AssigningDuke(occupier))
    elif game.board.duke is not occupier:
        give_duke(game, occupier)


@frame(inside=Closing)
class DukeClaim(Ability):
    """MOR-4."""

    def use(self) -> Use:
        return Use.CANCEL_DUKE

    def settle(self, game: Game) -> None:
        give_duke(game, MORITANI)


@frame(inside=Closing)
class AssigningDuke(Frame):
    occupier: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.occupier)

    def side(self, game: Game) -> Factions:
        return side_of(game.board, self.occupier)

    @action(faction=side)
    def assign_duke(self, game: Game, by: Faction, faction: Faction) -> None:
        if game.board.duke is not faction:
            give_duke(game, faction)
        game.stack.finish()


def dismiss_duke(game: Game) -> None:
    """DUK-3, AMB-5: as the turn ends. It pushes no frame."""
    holder = game.board.duke
    if holder is not None and duke_is_free(game) and holder not in occupying_side(game.board, World.ECAZ).plus(ECAZ):
        give_duke(game, None)
