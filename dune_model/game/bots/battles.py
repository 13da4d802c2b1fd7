"""A bot's decisions in a battle, apart from its plan."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.bots.plans import opponent
from dune_model.game.choices import DEFENSES, OF_KIND, WEAPONS, Element, Kind, kinds_among
from dune_model.game.components import CARD_SETS, TRUTHTRANCES
from dune_model.game.forces import side_of
from dune_model.game.geography import STRONGHOLDS
from dune_model.game.phases.battle_order import foes_at, fronts
from dune_model.game.records.battle import Battle
from dune_model.game.roster import HERO_TRAITOR, Leaders
from dune_model.game.state import Board

#: The kinds that every deck has.
_KINDS = tuple(kinds_among(CARD_SETS["base"]))
_ELEMENTS = tuple(Element)


def fight(me: Mind, board: Board) -> Order:
    """Strongholds first, while its best leader is free."""
    order = NOTHING
    for at in fronts(board, me.seat, me.rivals):
        if order.action is None or at in STRONGHOLDS:
            order = Order(Do.FIGHT, at=at, faction=me.any_faction(1, foes_at(board, me.rivals, at)))
    return order


def voice(me: Mind) -> Order:
    if me.cards & OF_KIND[Kind.PROJECTILE_WEAPON]:
        return Order(Do.USE_VOICE, kind=Kind.PROJECTILE_DEFENSE)
    if me.cards & OF_KIND[Kind.POISON_WEAPON]:
        return Order(Do.USE_VOICE, kind=Kind.POISON_DEFENSE)
    has_snooper = bool(me.cards & OF_KIND[Kind.POISON_DEFENSE])
    return Order(Do.USE_VOICE, kind=Kind.PROJECTILE_WEAPON if has_snooper else Kind.POISON_WEAPON)


def prescience(me: Mind) -> Order:
    if me.has_whim():
        return Order(Do.USE_PRESCIENCE, element=_ELEMENTS[me.roll(1, len(_ELEMENTS))])
    if me.cards & DEFENSES:
        return Order(Do.USE_PRESCIENCE, element=Element.WEAPON)
    return Order(Do.USE_PRESCIENCE, element=Element.DEFENSE if me.cards & WEAPONS else Element.DIAL)


def foresee(me: Mind, battle: Battle) -> Order:
    if me.specials and me.seat in battle.sides and me.chance(1, 60):
        return Order(Do.FORESEE_PLAN, card=me.specials.first(), faction=opponent(me, battle))
    return PASS


def interrogate(me: Mind, battle: Battle, leaders: Leaders) -> Order:
    """A Truthtrance ties an opponent down before it plans."""
    cards = me.cards & TRUTHTRANCES
    other = opponent(me, battle)
    if not cards or me.chance(5, 30):
        return NOTHING
    if other in battle.sealed:
        return Order(Do.ASK_TRAITOR, card=cards.first(), faction=other, suspect=leaders.first()) if leaders else NOTHING
    if me.chance(6, 50):
        return Order(Do.ASK_WILL_DIAL, card=cards.first(), faction=other, least=1 + battle.forces[other].size() // 2)
    return Order(Do.ASK_WILL_PLAY, card=cards.first(), faction=other, kind=_KINDS[me.roll(7, len(_KINDS))])


def accuse(me: Mind, board: Board, battle: Battle, traitors: Leaders) -> Order:
    other = battle.defender if battle.aggressor in side_of(board, me.seat) else battle.aggressor
    plan = battle.shown[other]
    return Order(Do.DECIDE_TRAITOR, call=(plan.leader if plan.hero is None else HERO_TRAITOR) in traitors)
