"""Harkonnen's captives (HAR-4)."""

from dune_model.game.components import HARKONNEN, NOBODY, TLEILAXU, Faction, Factions
from dune_model.game.leaders import free_captives_if_due, give_duke, send_to_tanks
from dune_model.game.moments import AfterResult
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.roster import AUDITOR, DUKE_VIDAL, NATIVE, Leader, Leaders
from dune_model.game.sides import opponent
from dune_model.game.slots import available_leaders
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, Frame, action, chance, decline, frame, value

SPICE_FOR_A_CAPTIVE = 2


def exposed_leaders(game: Game, loser: Faction) -> Leaders:
    """AUD-1."""
    return available_leaders(game, loser).minus(AUDITOR)


@frame(inside=AfterResult)
class CaptureOffer(Offer):
    """HAR-4."""

    @action
    def capture(self, game: Game, by: Faction) -> None:
        game.stack.replace(Capture(NOBODY, HARKONNEN, False))


@frame(inside=AfterResult)
class Capture(Ability):
    def use(self) -> Use:
        return Use.CANCEL_CAPTURE

    def settle(self, game: Game) -> None:
        loser = opponent(game, HARKONNEN)
        if exposed_leaders(game, loser):
            game.stack.push(Seizing(loser))


@value
class Seized(Event):
    leader: Leader

    def __str__(self) -> str:
        return f"Harkonnen seizes {self.leader}"


@value
class Executed(Event):
    leader: Leader

    def __str__(self) -> str:
        return f"Harkonnen kills {self.leader}"


def mourners(victim: Faction, leader: Leader) -> Factions:
    """INF-25. A ghola goes to the Tanks of its own faction."""
    return Factions.of(HARKONNEN, TLEILAXU, victim, NATIVE[leader])


@frame(inside=AfterResult)
class Seizing(Frame):
    victim: Faction

    def exposed(self, game: Game) -> Leaders:
        return exposed_leaders(game, self.victim)

    @chance(leader=exposed)
    def seize(self, game: Game, leader: Leader) -> None:
        if leader is DUKE_VIDAL:  # Everybody knows who holds him (INF-3).
            give_duke(game, HARKONNEN)
            game.board.duke_is_captive = True
        game.courts[self.victim].pool = game.courts[self.victim].pool.minus(leader)
        game.courts[HARKONNEN].pool = game.courts[HARKONNEN].pool.plus(leader)
        game.log.tell(Factions.of(HARKONNEN, self.victim), Seized(leader))
        game.stack.replace(Captive(self.victim, leader))


@frame(inside=AfterResult)
class Captive(Frame):
    victim: Faction
    leader: Leader

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(HARKONNEN)

    @decline
    def keep_captive(self, game: Game, by: Faction) -> None:
        free_captives_if_due(game)
        game.stack.finish()

    @action
    def kill_captive(self, game: Game, by: Faction) -> None:
        """It lies face down, as though it had died twice (HAR-5)."""
        send_to_tanks(game, self.leader, 2)
        game.log.tell(mourners(self.victim, self.leader), Executed(self.leader))
        pay(game, BANK, HARKONNEN, SPICE_FOR_A_CAPTIVE, Charge.CAPTIVE)
        game.stack.finish()
