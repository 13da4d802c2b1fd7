"""A leader bought back from Tleilaxu before its cohort opens (TLX-7)."""

from dune_model.game.allowances import has_leader_revival
from dune_model.game.cohort import cohort, dead_leaders
from dune_model.game.components import NOBODY, TLEILAXU, Faction, Factions, Spice
from dune_model.game.payments import Charge, Paid, pay_privately
from dune_model.game.phases.declared_revival import RevivalLapsed
from dune_model.game.phases.revival import Reviving
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Leader, Leaders
from dune_model.game.state import Game
from dune_model.game.tanks import Source, bring_back
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Span, action, frame, require

HIGHEST_PRICE = 30


def requestable(game: Game, by: Faction) -> Leaders:
    """It asks once a turn, or a refused request could be made for ever."""
    if TLEILAXU not in game.table.seated.minus(by) or by in game.commerce.asked_for_leader:
        return Leaders.none()
    return dead_leaders(game, by) - cohort(game, by) if has_leader_revival(game, by) else Leaders.none()


@action(leader=requestable)
def request_leader(frame: Reviving, game: Game, by: Faction, leader: Leader) -> None:
    game.commerce.asked_for_leader = game.commerce.asked_for_leader.plus(by)
    game.stack.push(LeaderRequest(TLEILAXU, by, leader))


@frame(inside=Reviving)
class LeaderRequest(Offer):
    buyer: Faction
    leader: Leader

    def prices(self) -> Span:
        return Span(0, HIGHEST_PRICE)

    @action(spice=prices)
    def name_price(self, game: Game, by: Faction, spice: Spice) -> None:
        game.stack.replace(PriceNamed(self.buyer, self.leader, spice))


@frame(inside=Reviving)
class PriceNamed(Offer):
    leader: Leader
    price: Spice

    @action
    def accept_price(self, game: Game, by: Faction) -> None:
        require(self.price <= game.spice[by], Refusal.CANNOT_FUND)
        game.stack.replace(EarlyRevival(NOBODY, TLEILAXU, False, by, self.leader, self.price))


@frame(inside=Reviving)
class EarlyRevival(Ability):
    buyer: Faction
    leader: Leader
    price: Spice

    def use(self) -> Use:
        return Use.CANCEL_EARLY_REVIVAL

    def settle(self, game: Game) -> None:
        buyer = self.buyer
        if self.leader in game.courts[buyer].dead and self.price <= game.spice[buyer]:
            pay_privately(game, Factions.of(buyer, TLEILAXU), Paid(buyer, TLEILAXU, self.price, Charge.EARLY_REVIVAL))
            game.commerce.revived_leader = game.commerce.revived_leader.plus(buyer)
            bring_back(game, buyer, self.leader, Source.EARLY)
        else:
            game.log.announce(RevivalLapsed(buyer))
