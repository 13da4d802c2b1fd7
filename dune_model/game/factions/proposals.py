"""Alliances that are made outside a Nexus, and Ecaz's own Ambassador (AMB-5, MOR-3)."""

from dune_model.game.alliances import form_alliance
from dune_model.game.components import ECAZ, FREMEN, GUILD, NOBODY, Faction, Factions
from dune_model.game.factions.benefits import Benefit
from dune_model.game.fares import CHEAP, fare, landing_places, promised_cargo
from dune_model.game.homeworlds import may_ally
from dune_model.game.leaders import duke_is_free, give_duke
from dune_model.game.modules import World
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.spec import action, frame, require, value


def can_leave_ally(game: Game, by: Faction) -> bool:
    """TRU-2: a promised shipment must stay affordable without the ally's pledge, or its Guild fare."""
    cargo = promised_cargo(game, by)
    is_cheap = bool(cargo.places & landing_places(game, by) & CHEAP)
    fee = fare(cargo.least, is_cheap=is_cheap, is_halved=by is GUILD)
    return game.board.ally[by] is None or by is FREMEN or fee <= game.spice[by]


@value
class Proposal(Window):
    """The entrant accepts, or refuses by passing."""

    suitor: Faction
    entrant: Faction

    def might_react(self, game: Game) -> Factions:
        return Factions.of(self.entrant)

    def seal(self, game: Game) -> None:
        """What comes with the alliance."""
        raise NotImplementedError

    @action
    def accept_alliance(self, game: Game, by: Faction) -> None:
        require(can_leave_ally(game, by), Refusal.BREAKS_A_PROMISE)
        game.stack.finish()
        form_alliance(game, self.suitor, by)
        self.seal(game)


def duke_can_be_had(game: Game) -> bool:
    """An occupier of Ecaz's homeworld comes first (HWC-12)."""
    return duke_is_free(game) and game.board.occupier[World.ECAZ] is None


@frame(inside=None)
class EcazsBenefit(Benefit):
    entrant: Faction
    was_refused: bool

    def ambassador(self) -> Faction:
        return ECAZ

    def may_take_duke(self, game: Game) -> bool:
        return duke_can_be_had(game) and game.board.duke is not self.beneficiary

    def may_propose(self, game: Game) -> bool:
        are_single = game.board.ally[ECAZ] is None and game.board.ally[self.entrant] is None
        return are_single and not self.was_refused and may_ally(game.board, ECAZ, self.entrant)

    def can_react(self, game: Game, by: Faction) -> bool:
        return self.may_take_duke(game) or self.may_propose(game)

    @action
    def take_duke(self, game: Game, by: Faction) -> None:
        require(self.may_take_duke(game), Refusal.OUT_OF_REACH)
        give_duke(game, by)
        game.stack.finish()

    @action
    def propose_alliance(self, game: Game, by: Faction, lends_duke: bool) -> None:
        require(self.may_propose(game), Refusal.NO_SUCH_ABILITY)
        require(not lends_duke or duke_can_be_had(game), Refusal.OUT_OF_REACH)
        game.stack.replace(EcazsProposal(NOBODY, ECAZ, self.entrant, lends_duke))


@frame(inside=None)
class EcazsProposal(Proposal):
    lends_duke: bool

    def seal(self, game: Game) -> None:
        if self.lends_duke and duke_can_be_had(game):
            give_duke(game, self.entrant)

    def conclude(self, game: Game) -> None:
        game.stack.push(EcazsBenefit(NOBODY, ECAZ, self.entrant, True))
