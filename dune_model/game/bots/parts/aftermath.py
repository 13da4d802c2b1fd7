"""The bots' decisions about a battle's aftermath."""

from dune_model.game.bots.mind import VETERAN, Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.components import WORTHLESS, Cards
from dune_model.game.factions.face_dancers import TLEILAX
from dune_model.game.forces import present
from dune_model.game.geography import HOMEWORLDS, STRONGHOLDS
from dune_model.game.questions import Prompt, Question
from dune_model.game.records.battle import Battle
from dune_model.game.roster import DISCS_OF, STRENGTH, Leaders
from dune_model.game.state import Board
from dune_model.game.views import View
from dune_model.spec import known

#: A bot pays to call off an audit only if that leaves it this much.
CUSHION = 4


def replace_forces(me: Mind, board: Board, battle: Battle, left: int) -> Order:
    """Reserves first, and then whatever stands outside a stronghold."""
    army = board.armies[me.seat]
    if army.reserves.regular > 0 and battle.at is not TLEILAX and not me.has_whim():
        return Order(Do.REPLACE_FORCES, to=battle.at, regular=min(left, army.reserves.regular))
    idle = present(board, me.seat) - battle.field - HOMEWORLDS - STRONGHOLDS
    if not idle:
        return PASS
    return Order(Do.REPLACE_FORCES, origin=idle.first(), to=battle.at, regular=min(left, army.regular[idle.first()]))


def swap_dancer(me: Mind, board: Board, dancers: Leaders) -> Order:
    """A card for one of its own leaders, or for a dead or weak one, is unlikely to win a battle."""
    for leader in dancers:
        if leader in DISCS_OF[me.seat] | board.fallen or (STRENGTH[leader] < 3 and me.chance(1, 50)):
            return Order(Do.SWAP_DANCER, leader=leader)
    return PASS


def as_moritanis_side(me: Mind, prompt: Prompt, traitors: Leaders) -> Order:
    worth_having = prompt.cards - WORTHLESS
    if prompt.question is Question.RETAIN:
        return Order(Do.RETAIN, card=worth_having.first()) if worth_having else PASS
    if prompt.question is Question.SPOILS:
        return Order(Do.DIVIDE_SPOILS, card=me.specials.first(), cards=worth_having) if me.specials else PASS
    marks = prompt.leaders & traitors
    return Order(Do.ASSASSINATE, leader=marks.first()) if marks else PASS


def answer(me: Mind, view: View, board: Board, battle: Battle) -> Order:
    prompt = view.prompt
    question = prompt.question
    if question is Question.LOSSES:
        return Order(Do.TAKE_LOSSES, at=prompt.places.first(), regular=prompt.group.regular, elite=prompt.group.elite)
    if question is Question.KEEP_CARDS:
        return Order(Do.DISCARD_PLAYED, cards=Cards.none() if me.has_whim() else prompt.cards & WORTHLESS)
    if question is Question.CAPTURE:
        return Order(Do.CAPTURE)
    if question is Question.CAPTIVE:
        keeps = STRENGTH[prompt.leaders.first()] >= 4 if me.level >= VETERAN else me.chance(1, 50)
        return Order(Do.KEEP_CAPTIVE if keeps else Do.KILL_CAPTIVE)
    if question is Question.SUBSTITUTE:
        return Order(Do.SUBSTITUTE, elite=prompt.count) if prompt.count > 0 else PASS
    if question in (Question.RETAIN, Question.SPOILS, Question.ASSASSINATE):
        return as_moritanis_side(me, prompt, view.screen.traitors)
    if question is Question.TAKE_TECH:
        return Order(Do.TAKE_TECH, tech=board.tech[known(prompt.about)].first())
    if question is Question.REINFORCE:
        return Order(Do.REINFORCE, to=prompt.places.first()) if not me.has_whim() else PASS
    if question is Question.AUDIT:
        return Order(Do.AUDIT)
    if question is Question.AUDIT_PRICE:
        pays = prompt.price + CUSHION <= view.screen.spare_spice and me.chance(1, 50)
        return Order(Do.PAY_OFF_AUDIT, count=prompt.price) if pays else PASS
    if question is Question.FACE_DANCER:
        is_wanted = prompt.about in me.rivals or me.has_whim()
        return Order(Do.REVEAL_DANCER) if prompt.leaders & view.screen.traitors and is_wanted else PASS
    if question is Question.REPLACE_FORCES:
        return replace_forces(me, board, battle, prompt.count)
    if question is Question.SWAP_DANCER:
        return swap_dancer(me, board, view.screen.traitors)
    if question is Question.DUKES_HOLDER:
        return Order(Do.ASSIGN_DUKE, faction=me.any_faction(1, prompt.factions))
    return NOTHING
