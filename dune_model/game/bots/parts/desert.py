"""The bots' decisions about set-up, the storm, spice and victory."""

from dune_model.game.bots.desert import forces_in, havoc
from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.cards.harvester import HARVESTER
from dune_model.game.cards.thumper import THUMPER
from dune_model.game.components import FREMEN, Card, Factions
from dune_model.game.forces import group_in, present
from dune_model.game.geography import AREA, AROUND, HOMEWORLDS, NEXT_TO, STRONGHOLDS, Locations
from dune_model.game.questions import Prompt, Question
from dune_model.game.records.desert import Blow, Pile, Weather
from dune_model.game.state import Board
from dune_model.game.views import View


def settle_down(me: Mind, prompt: Prompt) -> Order:
    """Ecaz and Moritani keep their forces together, in a stronghold if one is free."""
    homes = prompt.places & STRONGHOLDS if prompt.places & STRONGHOLDS and not me.has_whim() else prompt.places
    return Order(Do.PLACE_FORCES, to=me.any_place(1, homes), regular=prompt.count)


def wear_cloak(me: Mind, board: Board, threatened: Locations) -> Order:
    best = threatened.first()
    for at in threatened:
        if group_in(board, me.seat, AROUND[at] & threatened).size() > group_in(board, me.seat, AROUND[best]).size():
            best = at
    return Order(Do.WEAR_CLOAK, at=best)


def thump(me: Mind, board: Board, blow: Blow) -> Order:
    """For what the worm eats, or for the Nexus."""
    target = blow.latest[Pile.A]
    eaten = 0 if target is None else havoc(me, board, AREA[target])
    wants_ally = board.ally[me.seat] is None and me.chance(1, 30)
    return Order(Do.PLAY_THUMPER) if me.turn > 1 and (eaten > 0 or (eaten == 0 and wants_ally)) else PASS


def harvest(me: Mind, board: Board, prompt: Prompt) -> Order:
    at = prompt.places.first()
    is_near = forces_in(board, Factions.of(me.seat), AROUND[at] | NEXT_TO[at]) > 0
    return Order(Do.PLAY_HARVESTER) if prompt.count > 0 and (is_near or me.chance(1, 25)) else PASS


def send_to_gamont(me: Mind, board: Board) -> Order:
    """A rival's last force in a stronghold, or on a whim any."""
    for rival in me.rivals:
        for at in present(board, rival) - HOMEWORLDS:
            group = group_in(board, rival, Locations.of(at))
            if (at in STRONGHOLDS and group.size() <= 1) or me.has_whim():
                is_hidden = group.size() == 0
                return Order(Do.SEND_TO_GAMONT, faction=rival, at=at, is_elite=group.elite > 0, at_no_field=is_hidden)
    return PASS


def answer(me: Mind, view: View, board: Board, weather: Weather, blow: Blow) -> Order:
    prompt = view.prompt
    question = prompt.question
    powers = me.cards - view.barred_worthless
    if question is Question.PLACE_FORCES and me.seat is not FREMEN:
        return settle_down(me, prompt)
    if question is Question.CLOAK:
        return wear_cloak(me, board, prompt.places) if Card.JUBBA_CLOAK in powers else PASS
    if question is Question.THUMPER:
        return thump(me, board, blow) if THUMPER in me.cards else PASS
    if question is Question.HARVESTER:
        return harvest(me, board, prompt) if HARVESTER in me.cards else PASS
    if question is Question.PROPOSE_SPLIT:
        return Order(Do.PROPOSE_SPLIT, spice=me.roll(1, prompt.count + 1)) if me.chance(2, 60) else PASS
    if question is Question.ACCEPT_SPLIT:
        return Order(Do.ACCEPT_SPLIT) if 2 * prompt.price >= prompt.count or me.has_whim() else PASS
    if question is Question.SHARE_TRIBUTE:
        return Order(Do.SHARE_TRIBUTE, spice=(prompt.count + 1) // 2) if me.chance(1, 5 * min(me.spice, 12)) else PASS
    if question is Question.GAMONT:
        return send_to_gamont(me, board) if Card.TRIP_TO_GAMONT in powers else PASS
    return NOTHING
