"""What the five special Karamas of the base game have in common."""

import pytest

from support.table import fight, position, rules


def atreides(**setup):
    table = fight({"atreides": {"basin:8": 1}, "guild": {"basin:8": 1}, "choam": {}}, **setup)
    return table.skip_to("foresee"), "foresee-plan", {"faction": "guild"}


def emperor(**setup):
    return (
        position("revival", {"emperor": {}, "choam": {}}, tanks={"emperor": 6}, **setup),
        "resurrect-forces",
        {"regular": 3},
    )


def fremen(**setup):
    table = position("spice-blow", {"fremen": {}, "choam": {"basin:8": 2}}, removed=["thumper", "harvester"], **setup)
    return table.play(None, "turn-up", spice_card="blow-old-gap"), "summon-worm", {"territory": "basin"}


def guild(**setup):
    table = position("shipment", {"emperor": {}, "guild": {}, "choam": {}}, **setup).skip_to("ship")
    return table.play("emperor", "ship", to="carthag:10", regular=2), "stop-shipment", {}


def harkonnen(**setup):
    table = position("bidding", {"harkonnen": {}, "choam": {}}, **setup)
    return table.draw("hajr"), "exchange-cards", {"faction": "choam", "count": 1}


#: Each power, and whether a table shows its effect.
POWERS = {
    atreides: lambda table: table.skip_to("plan").waiting == {"guild"},
    emperor: lambda table: table.tanks("emperor") == 3,
    fremen: lambda table: table.tanks("choam") == 2,
    guild: lambda table: not table.skip_to("move").forces("emperor"),
    harkonnen: lambda table: "take-blind" in table.walk.judge.engine.offered(table.game),
}


def attempted(power):
    seat = power.__name__
    hands = {seat: ["karama", "karama"], "choam": ["kull wahad", "shield"]}
    table, action, args = power(hands=hands, card_sets=["base", "ix"])
    return table.play(seat, action, card="karama-1", **args), seat


@rules("KAR-1", "KAR-6", "KAR-7", "INF-3")
@pytest.mark.parametrize("power", POWERS)
def test_it_takes_effect_with_no_window_for_a_karama(power):
    table, seat = attempted(power)
    assert table.passes("choam").hand(seat) == {"karama-2"}
    assert [one.id for one in table.view(None).special_karama_used] == [seat]
    assert not (table.asked or "").startswith("cancel")
    assert POWERS[power](table)


@rules("KAR-6", "KUL-1", "KULL-1", "KULL-4")
@pytest.mark.parametrize("power", POWERS)
def test_kull_wahad_stops_it_and_leaves_it_unused(power):
    table, seat = attempted(power)
    table.play("choam", "declare-kull").stands("kull")
    assert (table.hand(seat), bool(table.view(None).special_karama_used)) == ({"karama-1", "karama-2"}, False)
    assert not POWERS[power](table)


@rules("KAR-6")
@pytest.mark.parametrize("level", ["basic", "advanced"])
def test_it_is_for_the_advanced_game_and_once(level):
    table, action, args = emperor(hands={"emperor": ["karama", "karama"]}, game=level)
    if level == "advanced":
        table.play("emperor", action, card="karama-2", **args)
    assert table.refusal("emperor", action, card="karama-1", **args) == "no-such-use"


@rules("KAR-7", "KAR-2")
def test_no_karama_answers_a_cards_effect_or_its_players_own_ability():
    hands = {"guild": ["karama", "tleilaxu-ghola"], "atreides": ["karama"]}
    table = position("bidding", {"guild": {}, "atreides": {}}, hands=hands, tanks={"guild": 2}).draw("hajr")
    assert table.refusal("atreides", "cancel", card="karama-2") == "not-your-turn"
    table.cancel("guild", "peek").play("guild", "ghola-forces", regular=2)
    assert (table.refusal("atreides", "cancel", card="karama-2"), table.tanks("guild")) == ("not-now", 0)
