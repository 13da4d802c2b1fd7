"""Whose turn it is in Shipment and Movement (SHP-1), and the Guild's choice of when to go (GUI-5)."""

from dune_model.game.cards.sapho_shipping import offer_sapho
from dune_model.game.components import ATREIDES, GUILD, NOBODY, Faction, Factions
from dune_model.game.factions.bene_gesserit import could_fight, offer_declarations
from dune_model.game.factions.spice_peek import SpicePeek
from dune_model.game.geography import NOWHERE, Territories
from dune_model.game.homeworlds import is_low
from dune_model.game.modules import World
from dune_model.game.phases.lulls import Lull
from dune_model.game.phases.movement import NextMover, shared_with_ally
from dune_model.game.phases.shipment import Shipping
from dune_model.game.phases.turn import end_phase
from dune_model.game.state import Game, in_storm_order
from dune_model.game.uses import Use
from dune_model.game.windows import declare
from dune_model.spec import Frame, action, automatic, decline, frame


def open_shipment(game: Game) -> None:
    game.stack.replace(NextMover())
    offer_sapho(game)
    offer_declarations(game, could_fight(game.board))
    if ATREIDES in game.table.seated and not is_low(game.board, World.CALADAN):  # HWC-1
        game.stack.push(SpicePeek(NOBODY, ATREIDES, False))


def next_in_line(game: Game) -> Factions:
    """Those from whom the next mover comes. Juice of Sapho outranks the Guild's choice (RCC-2)."""
    left = game.table.seated - game.traffic.done
    if left & game.traffic.early:
        return left & game.traffic.early
    return left - game.traffic.late if left - game.traffic.late else left


def begin_turn(game: Game, mover: Faction) -> None:
    """Of allies that were together already, the one that goes second must leave (ALL-3)."""
    ally = game.board.ally[mover]
    game.traffic.mover = mover
    game.traffic.ally = ally
    game.traffic.shared = NOWHERE if ally in game.traffic.done else shared_with_ally(game.board, mover)
    game.stack.replace(Shipping(mover))


@automatic
def resume(frame: NextMover, game: Game) -> None:
    left = next_in_line(game)
    if not left:
        game.traffic.done = NOBODY
        game.traffic.shipped = NOBODY
        game.traffic.guild_waited = False
        game.traffic.early = NOBODY
        game.traffic.late = NOBODY
        for faction in game.table.seated:
            game.traffic.barred[faction] = Territories.none()
        end_phase(game)
    elif game.table.advanced and GUILD in left and left.minus(GUILD) and Use.CANCEL_TIMING not in game.denied:
        game.stack.replace(GuildTiming())
    else:
        begin_turn(game, in_storm_order(game, left))


@frame(inside=())
class GuildTiming(Lull):
    """A Karama can answer only when the Guild first leaves its place in the order."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(GUILD)

    def is_due(self, game: Game) -> bool:
        return in_storm_order(game, next_in_line(game).plus(GUILD)) is GUILD

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.stack.replace(GuildChose(False))
        if self.is_due(game) and not game.traffic.guild_waited:
            game.traffic.guild_waited = True
            declare(game, GUILD, Use.CANCEL_TIMING)

    @action
    def go_now(self, game: Game, by: Faction) -> None:
        game.stack.replace(GuildChose(True))
        if not self.is_due(game):
            declare(game, GUILD, Use.CANCEL_TIMING)


@frame(inside=())
class GuildChose(Frame):
    goes_now: bool

    @automatic
    def resume(self, game: Game) -> None:
        left = next_in_line(game)
        if Use.CANCEL_TIMING not in game.denied:
            left = Factions.of(GUILD) if self.goes_now else left.minus(GUILD)
        begin_turn(game, in_storm_order(game, left))
