"""A bot's dealings with other seats: alliances, spice, and its answers to their cards and shipments."""

from dune_model.game.bots.desert import fullest_sand
from dune_model.game.bots.mind import VETERAN, Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.bots.sites import players, strongholds_lacking, strongholds_of
from dune_model.game.components import EMPEROR, WORTHLESS, Faction, Factions
from dune_model.game.forces import present
from dune_model.game.geography import SAND, TERRITORY, Territory
from dune_model.game.homeworlds import may_ally
from dune_model.game.questions import Prompt, Question
from dune_model.game.records.desert import Blow
from dune_model.game.records.traffic import Traffic
from dune_model.game.state import Board, Phase
from dune_model.game.views import Screen

#: Spice that a bot keeps for itself.
_COMFORTABLE = 8


def negotiate(me: Mind, board: Board, blow: Blow) -> Order:
    """It accepts most offers, and makes its own to a faction with strongholds."""
    ally = board.ally[me.seat]
    if ally is not None:
        return Order(Do.LEAVE_ALLIANCE) if strongholds_of(board, Factions.of(ally)) == 0 and me.chance(1, 15) else PASS
    order = PASS
    highest = 0
    die = 1
    for other in me.rivals - blow.offers[me.seat]:
        die += 1
        held = 1 if me.level < VETERAN else strongholds_of(board, Factions.of(other))
        appeal = held + 5 * int(me.seat in blow.offers[other]) + me.roll(die, 8) - 8 + min(2, me.turn // 3)
        if board.ally[other] is None and len(me.rivals) > 1 and appeal > highest and may_ally(board, me.seat, other):
            highest = appeal
            order = Order(Do.OFFER_ALLIANCE, faction=other)
    return order


def share_spice(me: Mind, screen: Screen, board: Board, phase: Phase, question: Question | None) -> Order:
    spare = screen.spare_spice - _COMFORTABLE
    if spare <= 0 or me.is_bound or phase is Phase.BATTLE:
        return NOTHING
    if board.ally[me.seat] is not None and question in (Question.BID, Question.SHIP):
        if me.seat is EMPEROR and me.chance(1, 30):
            return Order(Do.GIVE_SPICE, spice=(spare + 1) // 2)
        if screen.pledged == 0:
            return Order(Do.PLEDGE, spice=spare)
    if me.rivals and me.chance(2, 2):
        # It pays a third party to stand up to a rival that is about to win.
        helper = me.any_faction(3, me.rivals)
        if me.has_whim() or (
            not is_near_victory(me, board, helper) and any(is_near_victory(me, board, one) for one in me.rivals)
        ):
            return Order(Do.BRIBE, faction=helper, spice=min(spare, 2))
    return NOTHING


def is_near_victory(me: Mind, board: Board, faction: Faction) -> bool:
    return strongholds_lacking(board, faction, players(me, board)) <= 1


def react(me: Mind, prompt: Prompt) -> Order:
    """With Kull Wahad or Semuta Drug, which it holds."""
    if me.is_bound:
        return PASS
    if prompt.question is Question.KULL:
        return Order(Do.DECLARE_KULL) if prompt.about in me.rivals else PASS
    return Order(Do.PLAY_SEMUTA) if prompt.cards - WORTHLESS or me.has_whim() else PASS


def stop_shipment(me: Mind, traffic: Traffic) -> Order:
    if me.specials and traffic.mover in me.rivals and traffic.fee >= 4:
        return Order(Do.STOP_SHIPMENT, card=me.specials.first())
    return PASS


def worm_site(me: Mind, board: Board) -> Territory:
    """On a whim it goes where the ally stands, whom Fremen can spare (FRE-5)."""
    ally = board.ally[me.seat]
    if ally is not None and me.has_whim():
        for at in present(board, ally):
            if TERRITORY[at] in SAND:
                return TERRITORY[at]
    return fullest_sand(me, board)
