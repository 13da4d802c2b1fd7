"""How a bot gets its dead back."""

from dune_model.game.allowances import LIMIT, PRICE_A_CYBORG, PRICE_A_FORCE
from dune_model.game.bots.mind import VETERAN, Mind
from dune_model.game.bots.orders import NOTHING, PASS, Do, Order
from dune_model.game.cards.ghola import GHOLA, MOST_FORCES
from dune_model.game.cards.recruits import RECRUITS
from dune_model.game.cohort import may_revive_duke
from dune_model.game.components import CHOAM, EMPEROR, IXIANS, TLEILAXU, Card, Faction
from dune_model.game.geography import STRONGHOLDS, Locations
from dune_model.game.questions import Prompt
from dune_model.game.records.economy import Commerce
from dune_model.game.roster import DUKE_VIDAL, STRENGTH, Group, Leader, Leaders
from dune_model.game.sights.economy import Allowance
from dune_model.game.state import Board
from dune_model.game.views import Screen, View
from dune_model.spec import evolve, known

#: What it keeps for a shipment, before it pays to revive.
_KEPT = 5


def strongest(leaders: Leaders) -> Leader:
    best = leaders.first()
    for leader in leaders:
        if STRENGTH[leader] > STRENGTH[best]:
            best = leader
    return best


def has_great_leader(leaders: Leaders) -> bool:
    return any(STRENGTH[leader] >= 5 for leader in leaders)


def from_tanks(action: Do, board: Board, whose: Faction, most: int, with_elite: bool) -> Order:
    """Elite forces first, as far as they may still return this turn (REV-2)."""
    tanks = board.armies[whose].tanks
    cap = most if whose is IXIANS else int(whose not in board.elite_revived)
    elite = min(min(most, tanks.elite), cap) if with_elite else 0
    group = Group(max(0, min(tanks.regular, most - elite)), elite)
    return Order(action, regular=group.regular, elite=elite) if group.size() > 0 else NOTHING


def affordable(me: Mind, whose: Faction) -> int:
    spare = max(0, me.spice - _KEPT)
    return spare // PRICE_A_CYBORG if whose is IXIANS else spare // PRICE_A_FORCE


def revive(me: Mind, screen: Screen, board: Board, commerce: Commerce, allowance: Allowance) -> Order:
    if me.seat is EMPEROR and me.specials:
        if has_great_leader(screen.dead_leaders) or (screen.dead_leaders and me.has_whim()):
            return Order(Do.RESURRECT_LEADER, card=me.specials.first(), leader=strongest(screen.dead_leaders))
        if board.armies[me.seat].tanks.regular > (0 if me.has_whim() else LIMIT):
            return evolve(from_tanks(Do.RESURRECT_FORCES, board, me.seat, LIMIT, True), card=me.specials.first())
    if allowance.leaders:
        return Order(Do.REVIVE_LEADER, leader=strongest(allowance.leaders))
    if has_great_leader(allowance.requestable) and me.spice > _KEPT:
        return Order(Do.REQUEST_LEADER, leader=strongest(allowance.requestable))
    bought = affordable(me, me.seat)
    if me.has_whim() or (me.level >= VETERAN and board.armies[me.seat].reserves.size() > 2 * LIMIT):
        bought = 0
    most = min(allowance.forces, allowance.free + bought)
    own = from_tanks(Do.REVIVE, board, me.seat, most, allowance.elite_can_be_free or bought > 0)
    if own.action is not None:
        return own
    ally = board.ally[me.seat]
    if me.seat is EMPEROR and ally is not None and not commerce.ally_helped and ally not in commerce.no_revival:
        own = from_tanks(Do.REVIVE_FOR_ALLY, board, ally, min(LIMIT, affordable(me, ally)), True)
    return PASS if own.action is None else own


def object_to_revival(me: Mind, view: View, commerce: Commerce) -> Order:
    reviver = known(view.prompt.about)
    if reviver not in me.rivals or me.is_bound:
        return PASS
    if me.seat is TLEILAXU and me.specials and me.chance(1, 25):
        return Order(Do.BAR_REVIVAL, card=me.specials.first())
    if me.seat is CHOAM and Card.LA_LA_LA in me.cards - view.barred_worthless and me.chance(1, 50):
        return Order(Do.PLAY_LA_LA_LA, faction=reviver)
    return PASS


def name_price(me: Mind, prompt: Prompt) -> Order:
    if prompt.about not in me.rivals:
        return Order(Do.NAME_PRICE, spice=0)
    return Order(Do.NAME_PRICE, spice=STRENGTH[prompt.leaders.first()] + me.roll(1, 3)) if me.chance(2, 70) else PASS


def deploy(me: Mind, places: Locations) -> Order:
    wanted = places if me.has_whim() else places & STRONGHOLDS
    return Order(Do.DEPLOY_REVIVED, to=me.any_place(1, wanted)) if wanted and me.chance(2, 50) else PASS


def use_recruits(me: Mind, board: Board, commerce: Commerce) -> Order:
    is_worth_it = board.armies[me.seat].tanks.size() > LIMIT and not commerce.recruiting
    return Order(Do.PLAY_RECRUITS) if RECRUITS in me.cards and is_worth_it else NOTHING


def use_ghola(me: Mind, board: Board, dead: Leaders) -> Order:
    if GHOLA not in me.cards:
        return NOTHING
    if may_revive_duke(board, me.seat):
        return Order(Do.GHOLA_LEADER, leader=DUKE_VIDAL)
    if has_great_leader(dead.minus(DUKE_VIDAL)):
        return Order(Do.GHOLA_LEADER, leader=strongest(dead.minus(DUKE_VIDAL)))
    is_worth_it = board.armies[me.seat].tanks.size() >= MOST_FORCES or me.has_whim()
    return from_tanks(Do.GHOLA_FORCES, board, me.seat, MOST_FORCES, True) if is_worth_it else NOTHING
