"""Each property of the whole game catches a small slip in the rules, in plain random play or paired worlds."""

import tomllib
from random import Random

import pytest

from dune_model.catalog import SCENARIOS
from dune_model.counterexamples.fault import import_with
from dune_model.spec.judge import Judge
from dune_model.spec.pairing import Pairing
from dune_model.spec.properties import PAIRED, Form
from dune_model.spec.walk import Walk
from support.models import dune, patch

# The property, a scenario that meets the slip, and the patch.
SLIPS = [
    ("forces-add-up", "storm", "forces.py", "tanks.plus(group)", "tanks.plus(Group(group.size()))"),
    ("forces-move-lawfully", "movement", "factions/bene_gesserit.py", "self.to, Group(1))", "self.to, Group(2))"),
    ("leaders-in-one-place", "traitors", "factions/captives.py", "victim].pool.minus(leader)", "victim].pool"),
    (
        "leaders-move-lawfully",
        "revival",
        "tanks.py",
        "game.courts[by].dead.minus(leader)",
        "game.courts[by].dead - game.courts[by].dead",
    ),
    ("traitors-in-one-place", "set-up", "phases/setup.py", "game.traitors[by].minus(leader)", "game.traitors[by]"),
    (
        "traitors-stay-put",
        "traitors",
        "phases/battle.py",
        "game.calls_traitor[faction] = False",
        "game.traitors[faction] = Leaders.none()",
    ),
    ("spice-cards-in-one-place", "worms", "phases/spice_blow.py", "blow.discards.plus(spice_card)", "blow.discards"),
    ("only-the-bank-pays-the-banks-debts", "collection", "phases/collection.py", "BANK, by, income", "by, by, income"),
    (
        "ally-pays-its-pledge-once",
        "allied-bids",
        "payments.py",
        "game.pledged[ally] -= share",
        "game.pledged[ally] -= 0",
    ),
    ("bribes-arrive-once", "charity", "alliances.py", "escrow[faction] += spice", "escrow[by] += spice"),
    ("karama-takes-effect-once", "revival", "cards/special.py", "        if self.played:", "        if True:"),
    (
        "cards-are-spent-on-their-effects",
        "revival",
        "cards/ghola.py",
        "Source.GHOLA)\n    discard(game, by, Cards.of(GHOLA), shown=True)\n\n",
        "Source.GHOLA)\n\n",
    ),
    (
        "abilities-once-an-occasion",
        "battle",
        "phases/battle.py",
        "Preparing(self.due.minus(use))",
        "Preparing(self.due if use is Use.CANCEL_VOICE else self.due.minus(use))",
    ),
    ("set-up-deals-once", "set-up", "phases/setup.py", "game.table.seated.minus(HARKONNEN)", "game.table.seated"),
    ("storm-and-spice-come-once", "worms", "phases/spice_blow.py", "+= BLOW_SIZE", "+= 2 * BLOW_SIZE"),
    ("charity-once-a-turn", "charity", "phases/charity.py", "CHARITY - game.spice[by]", "CHARITY"),
    ("spice-collected-once", "collection", "phases/collection.py", "held & AIRFIELDS", "not held & AIRFIELDS"),
    ("revivals-paid-once", "revival", "phases/revival.py", "revived=self.revived + count", "revived=self.revived"),
    ("shipments-paid-once", "shipment", "phases/shipment.py", "self.answers - game.denied)", "self.answers)"),
    (
        "battle-settled-once",
        "battle",
        "phases/battle_result.py",
        "bounty += self.settle_side",
        "bounty += 2 * self.settle_side",
    ),
    ("commitments-can-be-met", "allied-bids", "payments.py", "own_spice(game, by) - backing", "game.spice[by]"),
    ("board-is-lawful", "worms", "alliances.py", "for faction in pair:", "for faction in Factions.of(by):"),
    (
        "storm-sector-is-closed",
        "movement",
        "fares.py",
        "Locations.all() - closed_to(game.board, by)",
        "Locations.all()",
    ),
    (
        "reaction-timing",
        "charity",
        "phases/charity.py",
        "return game.table.seated",
        "return NOBODY if game.spice[Faction.EMPEROR] > 1 else game.table.seated",
    ),
    (
        "same-options",
        "battle",
        "factions/bene_gesserit.py",
        "        game.stack.replace(Voice(",
        "        require(game.spice[by] > 0, Refusal.NO_SUCH_USE)\n        game.stack.replace(Voice(",
    ),
    (
        "lawful-release",
        "traitors",
        "phases/battle.py",
        "        game.calls_traitor[by] = call\n",
        "        game.calls_traitor[by] = call\n        game.battle.must_play = call\n",
    ),
]
#: Bidding's properties have bundled faults and fixtures, or tests of their own.
OF_BIDDING = {
    *("cards-in-one-place", "hands-within-limits", "reservations-match-frames", "temporary-zones-end-empty"),
    *("cards-move-lawfully", "spice-matches-payments", "lot-paid-once", "peek-once-a-lot", "bonus-once-a-lot"),
    *("row-dealt-once", "attempt-costs-nothing", "only-a-settled-kull-blocks", "every-discard-opens-a-window"),
}


def random_walks(model, scenario, prop, games):
    random, judge = Random(0), Judge(model, [prop])
    for _ in range(games):
        walk = Walk(judge, random.choice(scenario.setups), {}, scenario.scope)
        while not walk.violations and walk.here.open and len(walk.stops) < 150:
            action = random.choice(sorted({tried.move.action for tried in walk.here.open}))
            walk.step(random.choice([tried.move for tried in walk.here.open if tried.move.action == action]))
        yield walk


def leaks(model, scenario, prop, walks):
    pairing, firsts = Pairing(model), {}
    spectator = model.rules.seats.none()
    for game in (stop.position.game for walk in walks for stop in walk.stops):
        first = firsts.setdefault(pairing.knowledge(game, spectator), game)
        if first != game and next(pairing.leaks(first, game, spectator, scenario.scope, prop), None):
            return True
    return False


@pytest.mark.parametrize(("name", "where", "file", "old", "new"), SLIPS, ids=[slip[0] for slip in SLIPS])
def test_a_slip_is_caught(name, where, file, old, new):
    module = import_with([patch(f"game/{file}", old, new)], "dune_model.invariants.dune")
    model = module.MODEL
    scenario = module.scenario(tomllib.loads((SCENARIOS / f"{where}.toml").read_text(encoding="utf-8")), where, {}, {})
    prop = next(prop for prop in model.properties if prop.name == name)
    walks = random_walks(model, scenario, prop, 300)
    if prop in PAIRED:
        assert leaks(model, scenario, prop, walks)
    else:
        assert any(violation.property is prop for walk in walks for violation in walk.violations)


def test_no_property_is_left_without_a_slip():
    stated = {prop.name for prop in dune().model.properties if prop.form in (Form.INVARIANT, Form.MONITOR)}
    assert stated - OF_BIDDING <= {slip[0] for slip in SLIPS}
