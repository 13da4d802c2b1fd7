"""Nobody loses its say, takes back a draw, or commits more than it has."""

from dune_model.game.choices import Plan
from dune_model.game.components import Faction
from dune_model.game.deck import Drawing
from dune_model.game.dials import Troops, troops_of
from dune_model.game.events import NothingToDraw, Received, Settled
from dune_model.game.payments import Charge, Paid
from dune_model.game.rulings import Asking, KullCounterRuling
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Window
from dune_model.invariants.terms import SPECIFICATION, free_cards, funds, in_deck
from dune_model.spec import Family, Log, claim


@SPECIFICATION.monitor(Family.EXACTLY_ONCE)
def each_seat_answers_once(before: Game, after: Game, log: Log) -> None:
    """A window waits for just those that have yet to pass, and an ability stands only once every rival has (KAR-8)."""
    if after.stack.top_is(Window):
        asked = after.stack.top(Window).waits_for(after)
        passed = after.stack.top(Window).passed
        claim(not asked & passed, "a seat that has passed is asked again")
        if after.stack.top(Window).asking(after) is Asking.NEUTRAL:
            claim(after.stack.top(Window).might_react(after) <= asked | passed, "a seat has lost its chance to answer")
    for settled in log.of(Settled):
        is_narrowed = settled.use is Use.CANCEL_KULL and before.rulings.kull_counter in (
            KullCounterRuling.THIRD_PARTIES_ONLY,
            KullCounterRuling.NONE,
        )
        if before.rulings.karama_window is Asking.NEUTRAL and not is_narrowed:
            rivals = before.table.seated.minus(before.stack.top(Ability).owner) - before.karama_blocked
            claim(rivals <= before.stack.top(Ability).passed, "an ability stood before every rival had passed")


@SPECIFICATION.monitor(Family.RULE)
def draws_are_final(before: Game, after: Game, log: Log) -> None:
    """A draw takes one card out of the deck, and a faction that is told of a new card holds it (LEK-6)."""
    if before.stack.top_is(Drawing) and not any(True for _ in log.of(NothingToDraw)):
        drawn = (in_deck(before) | before.discard) - in_deck(after) - after.discard
        claim(len(drawn) == 1, "a drawn card stayed in the deck, or took another with it")
    for received in log.of(Received):
        claim(received.card in after.hands[received.by], "a faction was shown a card that it did not get")


@SPECIFICATION.monitor(Family.PROGRESS)
def funded_bids_stay_funded(before: Game, after: Game, log: Log) -> None:
    """The spice behind a high bid goes to nothing but the lot (BID-6)."""
    leader = before.auction.leader
    if leader is not None and leader is after.auction.leader and before.auction.bid == after.auction.bid:
        if before.auction.bid <= funds(before, leader) and not any(one.charge is Charge.LOT for one in log.of(Paid)):
            claim(after.auction.bid <= funds(after, leader), "the spice behind a bid was spent on something else")


def is_made_up(troops: Troops, plan: Plan) -> bool:
    """ADV-1, in half points: each spice doubles one force that does not count in full already."""
    elite_half = 2 if troops.doubled else 1
    elite_is_full = troops.free or troops.elite_free
    for elite in range(troops.group.elite + 1):
        for on_elite in range(1 if elite_is_full else min(elite, plan.support) + 1):
            on_regular = plan.support - on_elite
            rest = plan.half_points - elite_half * (2 * elite if elite_is_full else elite + on_elite)
            if troops.suboids:
                fits = on_regular == 0 and 0 <= rest <= troops.group.regular
            elif troops.free:
                fits = on_regular == 0 and 0 <= rest <= 2 * troops.group.regular and rest % 2 == 0
            else:
                fits = on_regular <= rest - on_regular <= troops.group.regular
            if fits:
                return True
    return False


def check_plan(before: Game, by: Faction, plan: Plan) -> None:
    claim(is_made_up(troops_of(before, by), plan), "a dial is not what its forces and their support come to")
    named = int(plan.hero is not None) + int(plan.weapon is not None) + int(plan.defense is not None)
    cards = plan.cards()
    claim(len(cards) == named, "one card fills two slots of a plan")
    claim(cards <= free_cards(before, by) | before.plans[by].cards(), "a plan has a card that was not free to play")
    claim(plan.leader is None or plan.hero is None, "a plan has both a leader and a Cheap Hero")
    claim(plan.leader is None or plan.leader in before.courts[by].pool, "a plan has a leader that is not at hand")


@SPECIFICATION.monitor(Family.EXACTLY_ONCE)
def plans_count_everything_once(before: Game, after: Game) -> None:
    """Each force, spice, card and leader in a sealed plan is there to be played, and counts once (BAT-4, ADV-1)."""
    for side in after.battle.sealed - before.battle.sealed:
        check_plan(before, side, after.plans[side])
