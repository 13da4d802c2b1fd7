"""The bots' decisions about Terror tokens."""

from dune_model.game.bots.embassies import least_useful
from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.components import HAND_LIMIT, WORTHLESS
from dune_model.game.factions.terror_forces import MOST_SNEAKING
from dune_model.game.forces import group_in
from dune_model.game.geography import Location, Locations
from dune_model.game.questions import Prompt, Question
from dune_model.game.records.entry import Intrigue, Terror, Terrors
from dune_model.game.sights.entry import Schemes
from dune_model.game.state import Board
from dune_model.game.views import View


def any_terror(me: Mind, among: Terrors) -> Terror:
    left = among
    for _ in range(me.roll(3, len(among))):
        left = left.minus(left.first())
    return left.first()


def lying_in(schemes: Schemes, at: Location) -> Terrors:
    found = Terrors.none()
    for terror in Terror:
        if schemes.lairs[terror] is at:
            found = found.plus(terror)
    return found


def answer(me: Mind, view: View, board: Board, intrigue: Intrigue) -> Order:
    prompt = view.prompt
    question = prompt.question
    schemes = view.leeway.schemes
    if question is Question.PLANT_TERROR:
        return plant(me, schemes, intrigue.terror.held(), me.any_place(1, prompt.places))
    if question is Question.GRUMMAN:
        at = me.any_place(1, prompt.places)
        if schemes.terrors and me.chance(2, 70):
            return Order(Do.STACK_TERROR, terror=any_terror(me, schemes.terrors), to=at)
        return Order(Do.LIFT_TERROR, origin=at, terror=any_terror(me, lying_in(schemes, at)))
    if question is Question.REVEAL_TERROR:
        return strike(me, board, prompt, any_terror(me, lying_in(schemes, prompt.places.first())))
    if question is Question.EXTORTION:
        is_rich = view.screen.spare_spice >= 2 * prompt.price and not me.is_bound
        return Order(Do.PAY_EXTORTION) if is_rich and me.chance(1, 30) else PASS
    if question is Question.ROBBERY:
        wants_a_card = me.chance(1, 60 if len(view.hand) < HAND_LIMIT[me.seat] else 30)
        return Order(Do.STEAL_CARD if wants_a_card else Do.STEAL_SPICE)
    if question is Question.SHED_CARD:
        return Order(Do.SHED_CARD, card=least_useful(me.cards))
    if question is Question.SLIP_CARD:
        gives = bool(me.cards & WORTHLESS) or (bool(me.cards) and me.has_whim())
        return Order(Do.SLIP_CARD, card=least_useful(me.cards)) if gives else PASS
    if question is Question.SNEAK_IN:
        count = min(board.armies[me.seat].reserves.regular, MOST_SNEAKING)
        return Order(Do.SNEAK_IN, regular=count) if count > 0 and not me.is_bound else PASS
    return NOTHING


def plant(me: Mind, schemes: Schemes, placed: Locations, to: Location) -> Order:
    if placed and (not schemes.terrors or me.chance(2, 10)):
        origin = me.any_place(4, placed)
        return Order(Do.PLANT_TERROR, origin=origin, terror=any_terror(me, lying_in(schemes, origin)), to=to)
    return Order(Do.PLANT_TERROR, terror=any_terror(me, schemes.terrors), to=to)


def strike(me: Mind, board: Board, prompt: Prompt, terror: Terror) -> Order:
    if terror is Terror.ATOMICS and group_in(board, me.seat, prompt.places).size() >= prompt.count:
        return PASS
    is_lonely = board.ally[me.seat] is None
    offers = bool(prompt.factions) and not me.is_bound and me.chance(1, 30 if is_lonely else 5)
    return Order(Do.OFFER_TRUCE if offers else Do.REVEAL_TERROR, terror=terror)
