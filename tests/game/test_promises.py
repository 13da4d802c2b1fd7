"""The closed forms behind dials, plans and promises, each against a brute force that shares no code with it."""

from functools import cache
from itertools import combinations, cycle, product
from random import Random

import pytest

from dune_model.game.choices import Kind, Plan, Promise, Query, Topic, kinds_among
from dune_model.game.components import Card, Cards, Faction
from dune_model.game.dials import Troops, can_dial, can_dial_within, highest_dial, least_support, makes_up
from dune_model.game.fares import Cargo, can_ship, cargo_after
from dune_model.game.geography import TERRITORY, Territory
from dune_model.game.roster import LEADERS_OF, Group, Leaders
from dune_model.game.slots import allows, is_possible, slots_after, slots_for
from dune_model.invariants.dune import MODEL
from dune_model.spec import Span
from dune_model.spec.engine import Engine
from dune_model.spec.scenario import Scope

EMPEROR = Faction.EMPEROR
ENGINE = Engine(MODEL.rules)
LEADERS = list(LEADERS_OF[EMPEROR])[:2]
CHEMISTRY, WEIRDING_WAY, SPECIAL = Card.IX_CHEMISTRY, Card.IX_WEIRDING_WAY, Card.ECAZ_REINFORCEMENTS
WEAPONS = [Card.CRYSKNIFE, Card.IX_POISON_BLADE, Card.CHAUMAS, Card.LASGUN, WEIRDING_WAY]
DEFENSES = [Card.SHIELD_1, Card.IX_SHIELD_SNOOPER, CHEMISTRY]
WORTHLESS = [Card.BALISET, Card.KULON]
HERO = Card.CHEAP_HERO_1


def every_dial(troops):
    """Each way to leave tokens out, dial them, or dial and support them: half points, spice, and the loss."""
    regular, elite, worth = troops.group.regular, troops.group.elite, 2 if troops.doubled else 1
    for bare, paid, bare_elite, paid_elite in product(*[range(regular + 1)] * 2, *[range(elite + 1)] * 2):
        free_elite = troops.free or troops.elite_free
        is_idle = paid if troops.suboids else troops.free and bare
        if (
            bare + paid <= regular
            and bare_elite + paid_elite <= elite
            and not is_idle
            and not (free_elite and bare_elite)
        ):
            half_points = bare + 2 * paid + worth * (bare_elite + 2 * paid_elite)
            spice = (0 if troops.free else paid) + (0 if free_elite else paid_elite)
            yield half_points, spice, Group(bare + paid, bare_elite + paid_elite)


@pytest.mark.rules("ADV-1", "IXI-4", "HWC-4")
@pytest.mark.parametrize(("elite_free", "suboids"), [(False, False), (True, False), (False, True)])
@pytest.mark.parametrize(("doubled", "free"), list(product([False, True], repeat=2)))
def test_dials_agree_with_every_way_to_commit_the_tokens(doubled, free, elite_free, suboids):
    for regular, elite in product((0, 1, 2, 4), range(4)):
        troops = Troops(Group(regular, elite), doubled, free, elite_free, suboids)
        ways = set(every_dial(troops))
        plans = {(half_points, spice) for half_points, spice, _ in ways}
        for half_points, spice in product(range(22), range(8)):
            assert can_dial(troops, half_points, spice) == ((half_points, spice) in plans), (troops, half_points, spice)
            for lost in (Group(*counts) for counts in product(range(regular + 1), range(elite + 1))):
                assert makes_up(troops, lost, half_points, spice) == ((half_points, spice, lost) in ways)
        for spice in range(8):
            assert highest_dial(troops, spice) == max(dial for dial, cost in plans if cost <= spice)
        for dial, _ in plans:
            assert least_support(troops, dial) == min(spice for its, spice in plans if its == dial)
        for spice, low, width in product((0, 1, 2, 3, 7), range(22), (0, 1, 2, 30)):
            exists = any(low <= dial <= low + width and cost <= spice for dial, cost in plans)
            assert can_dial_within(troops, spice, Span(low, low + width)) == exists, (troops, spice, low, width)


def every_plan(leaders, hand):
    commanders = [(leader, None) for leader in leaders] + [(None, HERO)] * (HERO in hand)
    weapons = [None, *(card for card in hand if card in [*WEAPONS, *WORTHLESS, SPECIAL, CHEMISTRY])]
    defenses = [None, *(card for card in hand if card in [*DEFENSES, *WORTHLESS, SPECIAL, WEIRDING_WAY])]
    return [
        Plan(leader=leader, hero=hero, weapon=weapon, defense=defense)
        for (leader, hero), weapon, defense in product(commanders, weapons, defenses)
        if weapon is None or weapon is not defense
        if weapon is not CHEMISTRY or defense in DEFENSES
        if defense is not WEIRDING_WAY or weapon in WEAPONS
    ] or [Plan()]


@cache
def keeps(plan, promise):
    query = promise.query
    if query.topic is Topic.WILL_LEAD_WITH:
        return (plan.leader is query.leader) == promise.yes
    kinds = set(kinds_among(plan.cards()))
    if plan.weapon is CHEMISTRY:
        kinds = {*kinds_among(plan.cards().minus(CHEMISTRY)), Kind.CHEMISTRY, Kind.POISON_WEAPON}
    if plan.defense is WEIRDING_WAY:
        kinds = {*kinds_among(plan.cards().minus(WEIRDING_WAY)), Kind.WEIRDING_WAY, Kind.PROJECTILE_DEFENSE}
    return (query.kind in kinds) == promise.yes


def test_plans_agree_with_every_plan_that_a_hand_allows():
    random, cards = Random(0), [*WEAPONS, *DEFENSES, *WORTHLESS, SPECIAL, HERO]
    queries = [Query(EMPEROR, Topic.WILL_PLAY, kind=kind) for kind in kinds_among(Cards.of(*cards))]
    queries += [Query(EMPEROR, Topic.WILL_LEAD_WITH, leader=leader) for leader in LEADERS]
    promises = [Promise(query, yes) for query in queries for yes in (False, True)]
    verdicts = set()
    hands = [hand for size in range(5) for hand in combinations(cards, size)]
    for hand, count in zip(random.sample(hands, 400), cycle((1, 2, 0, 1, 1))):
        slots, legal = slots_for(Leaders.of(*LEADERS[:count]), Cards.of(*hand)), every_plan(LEADERS[:count], hand)
        for _ in range(4):
            for promise in promises:
                verdict = is_possible(slots_after(slots, promise))
                assert verdict == any(keeps(plan, promise) for plan in legal), (hand, count, slots, promise)
                verdicts.add(verdict)
            promise = random.choice([one for one in promises if any(keeps(plan, one) for plan in legal)])
            slots, legal = slots_after(slots, promise), [plan for plan in legal if keeps(plan, promise)]
        for leader, hero, weapon, defense in product([None, *LEADERS], [None, HERO], *[[None, *hand[-3:]]] * 2):
            plan = Plan(leader=leader, hero=hero, weapon=weapon, defense=defense)
            assert allows(slots, plan) == (plan in legal), (hand, slots, plan)
    assert verdicts == {False, True}


def accepted(game, action, by):
    others = frozenset((name, None) for name in MODEL.rules.actions if name != action)
    return [move.args for move in ENGINE.moves(game, Scope(without=others)) if move.by is by]


def shipping_turn(faction, spice, allied):
    full = {"atreides": {"arrakeen": 1}, "harkonnen": {"arrakeen": 1}}
    game = MODEL.start(
        {
            "factions": [faction, "guild", "atreides", "harkonnen"],
            "game": "basic",
            "phase": "shipment",
            "storm": 16,
            "dots": [1, 4, 7, 10],
            "spice": {faction: spice},
            "forces": full | {faction: {}},
            "tanks": {faction: 16},
            "alliances": [[faction, "guild"]] * allied,
        },
        {},
    )
    while game.traffic.mover is None:
        game = ENGINE.apply(game, next(tried.move for tried in ENGINE.attempts(game) if tried.after))
    return game


@pytest.mark.parametrize(("faction", "allied"), [("emperor", False), ("emperor", True), ("fremen", False)])
def test_shipping_promises_agree_with_every_shipment_that_the_rules_accept(faction, allied):
    lands = [one for one in Territory if one.id in ("arrakeen", "carthag", "habbanya-sietch", "sietch-tabr", "old-gap")]
    verdicts = set()
    for spice in (0, 1, 3, 4):
        game = shipping_turn(faction, spice, allied)
        by = game.traffic.mover
        ways = {(TERRITORY[to], regular + elite) for to, regular, elite in accepted(game, "ship", by)} | {(None, 0)}
        queries = [Query(by, Topic.WILL_SHIP_TO, territory=land) for land in lands]
        queries += [Query(by, Topic.WILL_SHIP, number=least) for least in range(1, 6)]
        for pair in product([Promise(query, yes) for query in queries for yes in (False, True)], repeat=2):
            exists = any(
                all(
                    (land is one.query.territory if one.query.territory else count >= one.query.number) == one.yes
                    for one in pair
                )
                for land, count in ways
            )
            assert can_ship(game, by, cargo_after(cargo_after(Cargo(), pair[0]), pair[1])) == exists, (spice, pair)
            verdicts.add(exists)
    assert verdicts == {False, True}
