"""Revealing a Terror token, or offering the entrant an alliance in its place (TER-2, MOR-3)."""

from dune_model.game.components import ECAZ, MORITANI, NOBODY, Faction
from dune_model.game.factions.proposals import Proposal, can_leave_ally
from dune_model.game.factions.terror import move_terror, take_up
from dune_model.game.factions.terror_cards import Robbery, sabotage
from dune_model.game.factions.terror_forces import detonate, offer_sneak_attack, send_assassin
from dune_model.game.forces import present, side_of
from dune_model.game.geography import Location
from dune_model.game.homeworlds import is_low, may_ally, occupying_side
from dune_model.game.modules import World
from dune_model.game.phases.entry import MeetsTerror
from dune_model.game.records.entry import Terror, Terrors
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Forces
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, Frame, action, automatic, frame, require, value

#: HWC-13.
FEWEST_WHILE_LOW = 3


@value
class TerrorRevealed(Event):
    terror: Terror
    entrant: Faction
    at: Location

    def __str__(self) -> str:
        return f"{self.entrant} meets {self.terror.id.replace('-', ' ').title()} in {self.at}"


@automatic
def meet_terror(frame: MeetsTerror, game: Game) -> None:
    game.stack.finish()
    is_immune = frame.entrant in side_of(game.board, MORITANI) | occupying_side(game.board, World.GRUMMAN)
    are_too_few = frame.count < FEWEST_WHILE_LOW and is_low(game.board, World.GRUMMAN)
    is_there = frame.at in present(game.board, frame.entrant)
    if game.intrigue.terror[frame.at] > 0 and is_there and not is_immune and not are_too_few:
        may_offer = frame.entrant is not ECAZ and may_ally(game.board, MORITANI, frame.entrant)
        game.stack.push(TerrorOffer(MORITANI, frame.entrant, frame.at, frame.count, may_offer))


def reveal(game: Game, terror: Terror, entrant: Faction, at: Location, count: int) -> None:
    """TER-3. A token that Grumman stacked on it has its turn afterwards."""
    take_up(game, terror)
    game.intrigue.revealed = game.intrigue.revealed.plus(terror)
    game.log.announce(TerrorRevealed(terror, entrant, at))
    if game.intrigue.terror[at] > 0:
        game.stack.push(MeetsTerror(entrant, at, count))
    game.stack.push(Strike(terror, entrant, at))


@frame(inside=None)
class TerrorOffer(Offer):
    entrant: Faction
    at: Location
    count: Forces
    may_offer_truce: bool

    def tokens(self, game: Game) -> Terrors:
        return game.plots.terrors_in(self.at)

    @action(terror=tokens)
    def reveal_terror(self, game: Game, by: Faction, terror: Terror) -> None:
        game.stack.finish()
        reveal(game, terror, self.entrant, self.at, self.count)

    @action(terror=tokens)
    def offer_truce(self, game: Game, by: Faction, terror: Terror) -> None:
        require(self.may_offer_truce, Refusal.NO_SUCH_ABILITY)
        require(can_leave_ally(game, by), Refusal.BREAKS_A_PROMISE)
        game.stack.replace(TruceDeclared(NOBODY, MORITANI, False, self.entrant, self.at, self.count, terror))


@frame(inside=None)
class TruceDeclared(Ability):
    """If it is cancelled, Moritani chooses again without it (KAR-2)."""

    entrant: Faction
    at: Location
    count: Forces
    terror: Terror

    def use(self) -> Use:
        return Use.CANCEL_TRUCE

    def settle(self, game: Game) -> None:
        game.stack.push(Truce(NOBODY, MORITANI, self.entrant, self.at, self.count, self.terror))

    def forfeit(self, game: Game) -> None:
        game.stack.push(TerrorOffer(MORITANI, self.entrant, self.at, self.count, False))


@frame(inside=None)
class Truce(Proposal):
    at: Location
    count: Forces
    terror: Terror

    def seal(self, game: Game) -> None:
        move_terror(game, self.terror, None)

    def conclude(self, game: Game) -> None:
        reveal(game, self.terror, self.entrant, self.at, self.count)


@frame(inside=None)
class Strike(Frame):
    terror: Terror
    entrant: Faction
    at: Location

    @automatic
    def resume(self, game: Game) -> None:
        game.stack.finish()
        if self.terror is Terror.ASSASSINATION:
            send_assassin(game, self.entrant)
        elif self.terror is Terror.ATOMICS:
            detonate(game, self.at)
        elif self.terror is Terror.EXTORTION:
            game.intrigue.extortion_due = True
        elif self.terror is Terror.ROBBERY:
            game.stack.push(Robbery(self.entrant))
        elif self.terror is Terror.SABOTAGE:
            sabotage(game, self.entrant)
        else:
            offer_sneak_attack(game, self.at)
