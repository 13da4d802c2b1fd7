"""What Terror does to leaders and forces: Assassination, Atomics and Sneak Attack."""

from dune_model.game.components import MORITANI, Faction
from dune_model.game.factions.ambassador_forces import can_spare_forces
from dune_model.game.factions.terror_cards import Fallout
from dune_model.game.forces import full_strongholds, send_in, under_storm, wipe_out
from dune_model.game.geography import AROUND, Location
from dune_model.game.leaders import kill_leader
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.entry import enter
from dune_model.game.refusals import Refusal
from dune_model.game.roster import STRENGTH, Forces, Group, Leader, Leaders
from dune_model.game.state import Game
from dune_model.game.windows import Offer
from dune_model.spec import Frame, Span, action, chance, frame, require

MOST_SNEAKING = 5


def send_assassin(game: Game, entrant: Faction) -> None:
    """TER-4."""
    if game.courts[entrant].pool:
        game.stack.push(Stalking(entrant))


@frame(inside=None)
class Stalking(Frame):
    entrant: Faction

    def living(self, game: Game) -> Leaders:
        return game.courts[self.entrant].pool

    @chance(leader=living)
    def strike_leader(self, game: Game, leader: Leader) -> None:
        game.stack.finish()
        kill_leader(game, self.entrant, leader)
        pay(game, BANK, MORITANI, STRENGTH[leader], Charge.ASSASSINATION)


def detonate(game: Game, at: Location) -> None:
    """TER-5."""
    wipe_out(game, game.table.seated, AROUND[at])
    game.board.irradiated |= AROUND[at]
    ally = game.board.ally[MORITANI]
    if ally is not None:
        game.stack.push(Fallout(ally))
    game.stack.push(Fallout(MORITANI))


def offer_sneak_attack(game: Game, at: Location) -> None:
    """TER-9."""
    if at not in under_storm(game.board) | full_strongholds(game.board, MORITANI):
        game.stack.push(SneakOffer(MORITANI, at))


@frame(inside=None)
class SneakOffer(Offer):
    at: Location

    def in_reserve(self, game: Game) -> Span:
        return Span(1, min(game.board.armies[MORITANI].reserves.regular, MOST_SNEAKING))

    @action(regular=in_reserve)
    def sneak_in(self, game: Game, by: Faction, regular: Forces) -> None:
        require(can_spare_forces(game, by, regular), Refusal.BREAKS_A_PROMISE)
        send_in(game, by, self.at, Group(regular))
        game.stack.finish()
        enter(game, by, self.at, regular)
