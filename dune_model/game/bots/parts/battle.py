"""The bots' decisions about a battle, up to its result."""

from dune_model.game.bots import battles, campaign
from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.bots.plans import opponent
from dune_model.game.cards.after_plans import PORTABLE_SNOOPER
from dune_model.game.cards.before_plans import RESIDUAL_POISON
from dune_model.game.cards.sapho import SAPHO
from dune_model.game.choices import Element, kinds_among
from dune_model.game.components import RICHESE, Cards
from dune_model.game.dials import Troops, regulars_that_fit
from dune_model.game.forces import side_of
from dune_model.game.questions import Question
from dune_model.game.records.battle import Battle
from dune_model.game.state import Board, Table
from dune_model.game.views import View
from dune_model.game.weapons import disc

_MOST_FUNDED = 6


def play_first(me: Mind, battle: Battle) -> Order:
    if RESIDUAL_POISON in me.cards and me.chance(1, 80):
        return Order(Do.PLAY_RESIDUAL_POISON)
    can_attack = SAPHO in me.cards and me.seat is battle.defender
    return Order(Do.ATTACK_WITH_SAPHO) if can_attack and me.chance(2, 70) else PASS


def any_command(me: Mind, cards: Cards) -> Order:
    kinds = kinds_among(cards)
    for _ in range(me.roll(1, len(kinds))):
        kinds = kinds.minus(kinds.first())
    return Order(Do.USE_VOICE, kind=kinds.first(), must_play=me.chance(2, 50))


def prescience(me: Mind, board: Board, battle: Battle) -> Order:
    order = battles.prescience(me)
    is_present = RICHESE in battle.sides or battle.beside is RICHESE
    is_masked = is_present and RICHESE not in side_of(board, me.seat) and board.no_field in battle.field
    return Order(Do.USE_PRESCIENCE, element=Element.LEADER) if is_masked and order.element is Element.DIAL else order


def activate(me: Mind, battle: Battle) -> Order:
    """It trades its leader for one that is at least as strong."""
    own = battle.shown[me.seat]
    theirs = battle.shown[opponent(me, battle)]
    return Order(Do.ACTIVATE, yes=me.chance(1, 50) if me.has_whim() else disc(own, theirs) <= disc(theirs, own))


def commit_forces(me: Mind, battle: Battle, troops: Troops) -> Order:
    """As few tokens as can be."""
    order = NOTHING
    for elite in range(troops.group.elite + 1):
        fitting = regulars_that_fit(troops, battle.shown[me.seat], elite)
        if fitting.low <= fitting.high and (order.action is None or fitting.low + elite < order.regular + order.elite):
            order = Order(Do.COMMIT_FORCES, regular=fitting.low, elite=elite)
    return order


def answer(me: Mind, view: View, table: Table, board: Board, battle: Battle) -> Order:
    question = view.prompt.question
    if question is Question.BATTLE_ORDER:
        return Order(Do.FIGHT_WITH_SAPHO, first=me.chance(2, 70)) if SAPHO in me.cards and me.chance(1, 25) else PASS
    if question is Question.LEAD:
        return Order(Do.CHOOSE_LEAD, faction=me.any_faction(1, view.prompt.factions))
    if question is Question.BATTLE_CARDS:
        return play_first(me, battle)
    if question is Question.FUND_SUPPORT:
        spice = min(view.screen.spare_spice // 2, _MOST_FUNDED)
        return Order(Do.FUND_SUPPORT, spice=spice) if spice > 0 else PASS
    if question is Question.VOICE and me.has_whim():
        return any_command(me, table.cards)
    if question is Question.PRESCIENCE:
        return prescience(me, board, battle)
    if question is Question.LEADER_GAP:
        return Order(Do.ADD_LEADER_GAP, card=me.specials.first()) if me.specials and me.chance(1, 60) else PASS
    if question is Question.LATE_SNOOPER:
        is_armed = battle.shown[opponent(me, battle)].weapon is not None
        return Order(Do.ADD_SNOOPER) if PORTABLE_SNOOPER in me.cards and is_armed else PASS
    if question is Question.FLIP and battle.is_resolved:  # A Face Dancer's forces intrude (BEN-7).
        return campaign.flip(me, board, view.prompt.places.first())
    if question is Question.LOSE_RESERVES:
        return Order(Do.LOSE_RESERVES, elite=view.prompt.count)
    if question is Question.ACTIVATE:
        return activate(me, battle)
    return commit_forces(me, battle, view.leeway.arsenal.troops) if question is Question.COMMIT_FORCES else NOTHING
