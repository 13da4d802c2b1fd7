"""What a battle brings besides the field: a tech token, Caladan's reinforcement, and CHOAM's income."""

from dune_model.game.components import ATREIDES, CHOAM, Faction, Factions
from dune_model.game.forces import present, send_in
from dune_model.game.geography import Location, Locations
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import Tech, Techs, World
from dune_model.game.moments import AfterResult
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.roster import Group
from dune_model.game.sides import opponent
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, Frame, action, frame, value


@value
class TechTaken(Event):
    by: Faction
    tech: Tech

    def __str__(self) -> str:
        return f"{self.by} takes {self.tech} from the loser"


def win_tech(game: Game, winner: Faction, tech: Tech) -> None:
    loser = opponent(game, winner)
    game.board.tech[loser] = game.board.tech[loser].minus(tech)
    game.board.tech[winner] = game.board.tech[winner].plus(tech)
    game.log.announce(TechTaken(winner, tech))


def claim_tech(game: Game, winner: Faction) -> None:
    """TEC-3."""
    tokens = game.board.tech[opponent(game, winner)]
    if len(tokens) > 1:
        game.stack.push(TakingTech(winner))
    else:
        win_tech(game, winner, tokens.first())


@frame(inside=AfterResult)
class TakingTech(Frame):
    winner: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.winner)

    def tokens(self, game: Game, by: Faction) -> Techs:
        return game.board.tech[opponent(game, by)]

    @action(tech=tokens)
    def take_tech(self, game: Game, by: Faction, tech: Tech) -> None:
        win_tech(game, by, tech)
        game.stack.finish()


def reinforceable(game: Game) -> Locations:
    """HWC-1. On Caladan itself the reserves are there already."""
    has_won = game.battle.winner is ATREIDES and is_high(game.board, World.CALADAN)
    return present(game.board, ATREIDES) & game.battle.field if has_won else Locations.none()


@frame(inside=AfterResult)
class ReinforcementOffer(Offer):
    @action(to=reinforceable)
    def reinforce(self, game: Game, by: Faction, to: Location) -> None:
        send_in(game, by, to, Group(1))
        game.stack.finish()


def choams_income(game: Game) -> int:
    """CHO-7: half of each other side's support, leaving out what CHOAM paid for its ally."""
    battle = game.battle
    if CHOAM not in game.table.seated or battle.callers:
        return 0
    income = 0
    for side in battle.sides.minus(CHOAM):
        income += (battle.shown[side].support - (battle.choam_paid if game.board.ally[CHOAM] is side else 0)) // 2
    return income


@frame(inside=AfterResult)
class BattleIncome(Ability):
    def use(self) -> Use:
        return Use.CANCEL_BATTLE_INCOME

    def settle(self, game: Game) -> None:
        pay(game, BANK, CHOAM, choams_income(game), Charge.BATTLE_INCOME)
