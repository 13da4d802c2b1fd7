from contextlib import suppress

import attrs
import pytest

from dune_model.counterexamples.replay import DoesNotApply, Replayer, Setting
from dune_model.counterexamples.shrink import shrink
from dune_model.spec.codec import move_from_json
from dune_model.spec.scenario import Scope
from dune_model.spec.survey import Witness
from dune_model.spec.walk import Trace
from support.models import dune


def trace(model, setup, text):
    moves = []
    for words in (line.split() for line in text.split(",")):
        data = {"action": "draw", "card": words[1]} if words[0] == "draw" else {"by": words[0], "action": words[1]}
        if words[2:]:
            data |= {"amount": int(words[2])} if words[2].isdigit() else {"card": words[2]}
        moves.append(move_from_json(model.rules, data))
    return Trace(model.normalise(setup), tuple(moves))


def shrunk(model, rulings, name, worlds, observer=None):
    setting = Setting(model, rulings, Scope({"amount": 9}))
    prop = next(prop for prop in model.properties if prop.name == name)
    replayer = Replayer(setting, prop)
    return replayer, shrink(setting, replayer.replay(Witness(prop, worlds, observer)))


@pytest.fixture(scope="module")
def deadlock():
    model = dune().model
    setup = {
        "factions": ["guild", "choam", "fremen"],
        "card-sets": ["base", "ix", "ecaz"],
        "hands": {"guild": ["shield", "karama"], "choam": ["kull wahad", "lasgun"], "fremen": ["hajr"]},
        "lots": 2,
    }
    long = trace(
        model,
        setup,
        "draw stunner, draw chaumas, guild pass, choam pass, fremen bid 1, guild pass, choam pass, fremen pay-spice,"
        "choam bid 1, fremen bid 2, guild bid 8, choam pass, fremen pass, guild pay-with-karama karama-1,"
        "choam declare-kull, fremen pass, guild pass",
    )
    return shrunk(model, {"overbid": "late-guard"}, "no-deadlock", (long,))


def test_steps_arguments_and_the_deal_all_shrink(deadlock):
    (world,) = deadlock[1].witness.worlds
    assert [move.action for move in world.moves] == ["draw", "bid", "pass", "pay-with-karama", "declare-kull", "pass"]
    assert world.moves[1].args == (1,)
    assert world.setup["hands"] == {"guild": ["karama-1"], "choam": ["ix-kull-wahad"]}
    assert (world.setup["spice"], world.setup["card-sets"]) == ({"guild": 0, "choam": 0}, ["base", "ix"])


def test_no_single_step_can_go(deadlock):
    replayer, finding = deadlock
    (world,) = finding.witness.worlds
    still_violating = []
    for at in range(len(world.moves)):
        shorter = Trace(world.setup, world.moves[:at] + world.moves[at + 1 :])
        with suppress(DoesNotApply):
            still_violating.append(replayer.replay(attrs.evolve(finding.witness, worlds=(shorter,))))
    assert not any(still_violating)


def test_a_leak_shrinks_to_one_difference():
    model = dune().model
    table = {"factions": ["guild", "choam", "fremen"], "card-sets": ["base", "ix"], "lots": 1}
    first = table | {
        "hands": {"guild": ["karama"], "choam": ["kull wahad", "hajr"], "fremen": ["kulon"]},
        "spice": {"choam": 7},
    }
    second = table | {
        "hands": {"guild": ["karama"], "choam": ["shield", "lasgun"], "fremen": ["stunner"]},
        "spice": {"fremen": 9},
    }
    play = "guild bid 2, choam pass, guild buy-with-karama karama-1"
    worlds = (trace(model, first, f"draw chaumas, {play}"), trace(model, second, f"draw baliset, {play}"))
    guild = model.rules.seats.of(worlds[0].moves[1].by)
    _, finding = shrunk(model, {"kull-window": "auto-pass"}, "reaction-timing", worlds, guild)
    one, other = finding.witness.worlds
    assert (finding.actions, one.moves, len(finding.witness.observer)) == (1, other.moves, 0)
    assert [key for key in one.setup if one.setup[key] != other.setup[key]] == ["hands"]
    assert one.setup["hands"] == {"guild": ["karama-1"], "choam": ["ix-kull-wahad"]}
    assert len(other.setup["hands"]["choam"]) == 1


def test_a_long_leak_starts_again_from_two_late_saves():
    model = dune().model
    table = {"factions": ["guild", "choam"], "card-sets": ["base", "ix"], "spice": {"guild": 70, "choam": 70}}
    raises = ", ".join(f"{('choam', 'guild')[amount % 2]} bid {amount}" for amount in range(1, 63))
    play = f"draw chaumas, draw baliset, {raises}, guild buy-with-karama karama-1"
    worlds = tuple(
        trace(model, table | {"hands": {"guild": ["karama"], "choam": [card]}}, play)
        for card in ("kull wahad", "shield")
    )
    _, finding = shrunk(model, {"kull-window": "auto-pass"}, "reaction-timing", worlds, model.rules.seats.none())
    assert [list(world.setup) for world in finding.witness.worlds] == [["save"], ["save"]]
    assert finding.actions <= 2
