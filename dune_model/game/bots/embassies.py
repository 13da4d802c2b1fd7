"""The bots' decisions about Ambassadors."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.bots.sites import site, targets
from dune_model.game.choices import DEFENSES, WEAPONS
from dune_model.game.components import EMPEROR, KARAMAS, WORTHLESS, Card, Cards
from dune_model.game.factions.ambassador_forces import MOST_REVIVED, MOST_SHIPPED
from dune_model.game.forces import group_in, side_of
from dune_model.game.geography import AROUND, STRONGHOLDS, Location, Locations
from dune_model.game.questions import Prompt, Question
from dune_model.game.roster import Group, Leaders
from dune_model.game.state import Board
from dune_model.game.views import View

#: What a bot keeps back for its shipment, and the most that it pays for one Ambassador.
SHIPPING_MONEY, DEAREST_POST = 2, 3


def least_useful(cards: Cards) -> Card:
    idle = cards & WORTHLESS if cards & WORTHLESS else cards - WEAPONS - DEFENSES - KARAMAS
    return idle.first() if idle else cards.first()


def answer(me: Mind, view: View, board: Board) -> Order:
    prompt = view.prompt
    question = prompt.question
    schemes = view.leeway.schemes
    if question in (Question.SEND_AMBASSADORS, Question.POST_AMBASSADOR):
        if me.is_bound or prompt.price > min(DEAREST_POST, view.screen.spare_spice - SHIPPING_MONEY):
            return PASS
        if question is Question.SEND_AMBASSADORS:
            return Order(Do.SEND_AMBASSADORS)
        ambassador = me.any_faction(1, schemes.ambassadors)
        return Order(Do.POST_AMBASSADOR, ambassador=ambassador, to=me.any_place(2, prompt.places))
    if question is Question.TRIGGER_AMBASSADOR:
        return Order(Do.TRIGGER_AMBASSADOR, faction=me.any_faction(1, side_of(board, me.seat)))
    if question is Question.COPY_AMBASSADOR:
        wants_spice = EMPEROR in schemes.undrawn and not me.has_whim()
        return Order(Do.COPY_AMBASSADOR, ambassador=EMPEROR if wants_spice else me.any_faction(1, schemes.undrawn))
    if question is Question.ACCEPT_ALLIANCE:
        is_willing = me.chance(1, 60 if board.ally[me.seat] is None else 20)
        return Order(Do.ACCEPT_ALLIANCE) if is_willing and not me.is_bound else PASS
    if question is Question.DUKE_OR_ALLIANCE:
        if prompt.factions and (not prompt.leaders or me.chance(1, 50)):
            return Order(Do.PROPOSE_ALLIANCE, lends_duke=bool(prompt.leaders) and me.chance(2, 50))
        return Order(Do.TAKE_DUKE) if prompt.leaders else PASS
    if question is Question.DISCARD_FOR_SPICE:
        sold = schemes.saleable if me.spice < SHIPPING_MONEY else schemes.saleable - WEAPONS - DEFENSES - KARAMAS
        return Order(Do.DISCARD_FOR_SPICE, cards=sold) if sold else PASS
    if question is Question.DISCARD_AND_DRAW:
        return Order(Do.DISCARD_AND_DRAW, card=least_useful(me.cards)) if me.cards else PASS
    if question is Question.BUY_FROM_DECK:
        return Order(Do.BUY_FROM_DECK) if schemes.can_benefit else PASS
    if question is Question.RELOCATE_GROUP:
        return relocate(me, board, prompt.places, schemes.havens)
    if question is Question.SHIP_FREE:
        return ship(me, board, prompt.places)
    return revive(me, prompt, schemes.revivable) if question is Question.REVIVE_FREE else NOTHING


def best_site(me: Mind, board: Board, among: Locations, count: int) -> Location | None:
    best: Location | None = None
    most = 0
    for place in among & targets(board):
        gain = site(me, board, place).gain(count)
        if gain > most:
            best = place
            most = gain
    return best


def at_most(group: Group, count: int) -> Group:
    elite = min(group.elite, count)
    return Group(min(group.regular, count - elite), elite)


def relocate(me: Mind, board: Board, origins: Locations, havens: Locations) -> Order:
    """All that stand in one place outside the strongholds, or else half of a garrison."""
    if not origins:
        return PASS
    origin = me.any_place(1, origins - STRONGHOLDS if origins - STRONGHOLDS else origins)
    there = group_in(board, me.seat, Locations.of(origin))
    group = at_most(there, there.size() // 2) if origin in STRONGHOLDS else there
    to = best_site(me, board, havens - AROUND[origin], group.size())
    if to is None:
        return PASS
    return Order(Do.RELOCATE_GROUP, origin=origin, to=to, regular=group.regular, elite=group.elite)


def ship(me: Mind, board: Board, landings: Locations) -> Order:
    group = at_most(board.armies[me.seat].reserves, MOST_SHIPPED)
    to = best_site(me, board, landings, group.size())
    return PASS if to is None or me.is_bound else Order(Do.SHIP_FREE, to=to, regular=group.regular, elite=group.elite)


def revive(me: Mind, prompt: Prompt, leaders: Leaders) -> Order:
    group = at_most(prompt.group, MOST_REVIVED)
    if leaders and (group.size() < MOST_REVIVED or me.chance(1, 50)):
        return Order(Do.REVIVE_LEADER_FREE, leader=leaders.first())
    return Order(Do.REVIVE_FORCES_FREE, regular=group.regular, elite=group.elite) if group.size() > 0 else PASS
