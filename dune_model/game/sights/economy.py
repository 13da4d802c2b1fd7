"""What a seat is shown of Charity, Revival and the market."""

from dune_model.game.allowances import (
    elite_can_be_free,
    forces_left,
    foreign_gholas,
    free_revivals,
    has_leader_revival,
    leader_price,
    revivable_leaders,
)
from dune_model.game.cards.amal import AmalWindow
from dune_model.game.choices import just
from dune_model.game.components import CHOAM, TLEILAXU, Cards, Faction
from dune_model.game.factions.deployment import Deployment
from dune_model.game.factions.early_revival import LeaderRequest, PriceNamed, requestable
from dune_model.game.factions.inflation import InflationOffer
from dune_model.game.phases.declared_revival import RevivalWindow
from dune_model.game.phases.market import Market, Sale, TradeOffer, for_sale
from dune_model.game.phases.revival import Reviving
from dune_model.game.questions import Prompt, Question
from dune_model.game.roster import Leader, Leaders
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.spec import value


@value
class Allowance:
    #: The forces that the reviver may still have, and how many of them free.
    forces: int = 0
    free: int = 0
    elite_can_be_free: bool = False
    #: The leaders that it can afford to revive, and those that it would have to ask Tleilaxu for.
    leaders: Leaders = Leaders.none()
    requestable: Leaders = Leaders.none()
    for_sale: Cards = Cards.none()
    may_trade: bool = False


def affordable_leaders(game: Game, seat: Faction) -> Leaders:
    found = revivable_leaders(game, seat) if has_leader_revival(game, seat) else foreign_gholas(game, seat)
    for leader in found:
        if leader_price(game, seat, leader) > game.spice[seat]:
            found = found.minus(leader)
    return found


def sight(game: Game, seat: Faction) -> Allowance:
    if game.stack.top_is(Market):
        return Allowance(for_sale=for_sale(game, seat), may_trade=game.stack.top(Market).may_trade(game, seat))
    if not game.stack.top_is(Reviving) or game.stack.top(Reviving).reviver is not seat:
        return Allowance()
    return Allowance(
        forces_left(game, seat),
        free_revivals(game, seat),
        elite_can_be_free(game, seat),
        affordable_leaders(game, seat),
        requestable(game, seat),
    )


def bargain(question: Question, seat: Faction | None, buyer: Faction, leader: Leader, price: int) -> Prompt:
    """INF-7."""
    if seat is buyer or seat is TLEILAXU:
        return Prompt(question, buyer, leaders=Leaders.of(leader), price=price)
    return Prompt(question, buyer)


def prompt(game: Game, seat: Faction | None) -> Prompt:
    stack = game.stack
    if stack.top_is(AmalWindow):
        return Prompt(Question.AMAL)
    if stack.top_is(Market):
        return Prompt(Question.MARKET)
    if stack.top_is(Sale):
        sale = stack.top(Sale)
        return Prompt(Question.CANCEL, CHOAM, Use.CANCEL_SALE, cards=just(sale.twin).plus(sale.card))
    if stack.top_is(TradeOffer):
        return Prompt(Question.TRADE, CHOAM, cards=game.deals.offered if seat is CHOAM else Cards.none())
    if stack.top_is(InflationOffer):
        return Prompt(Question.INFLATE)
    if stack.top_is(Reviving):
        return Prompt(Question.REVIVE, stack.top(Reviving).reviver)
    if stack.top_is(RevivalWindow):
        window = stack.top(RevivalWindow)
        wanted = window.leader
        leaders = Leaders.none() if wanted is None else Leaders.of(wanted)
        return Prompt(Question.REVIVAL_DECLARED, window.reviver, group=window.group, leaders=leaders)
    if stack.top_is(Deployment):
        offer = stack.top(Deployment)
        return Prompt(Question.DEPLOY_REVIVED, places=offer.sites(game), group=offer.group)
    if stack.top_is(LeaderRequest):
        request = stack.top(LeaderRequest)
        return bargain(Question.NAME_PRICE, seat, request.buyer, request.leader, 0)
    if stack.top_is(PriceNamed):
        named = stack.top(PriceNamed)
        return bargain(Question.ACCEPT_PRICE, seat, named.holder, named.leader, named.price)
    return Prompt()
