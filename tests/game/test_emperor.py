import pytest

from support.table import bad_plan, fight, position, rules, seal

SEATS = {"emperor": {}, "guild": {}, "fremen": {}}


def allied(phase="revival", **setup):
    return position(phase, SEATS, **{"alliances": [["emperor", "guild"]], "hands": {"fremen": ["karama"]}} | setup)


@rules("EMP-2", "INF-7")
def test_a_gift_is_private_and_can_be_spent_at_once():
    def given(spice):
        return allied(tanks={"guild": 3}, spice={"guild": 0}).play("emperor", "give-spice", spice=spice)

    table = given(4).stands("gift")
    assert table.told_apart_by(given(5).stands("gift")) == {"emperor", "guild"}
    table.passes("emperor").play("guild", "revive", regular=3)
    assert (table.spice("emperor"), table.spice("guild")) == (6, 0)
    table = given(4).cancel("fremen", "gift")
    assert (table.spice("emperor"), table.spice("guild")) == (10, 0)


@rules("EMP-2", "ALL-4")
def test_only_the_emperor_gives_and_only_to_an_ally():
    assert allied().refusal("guild", "give-spice", spice=1) == "not-an-option"
    assert allied().refusal("emperor", "give-spice", spice=11) == "not-an-option"
    assert allied(alliances=[]).refusal("emperor", "give-spice", spice=1) == "not-an-option"


@rules("EMP-3")
def test_the_emperor_pays_for_three_more_of_its_allys_forces():
    def paid():
        return allied(tanks={"guild": 8}).play("emperor", "revive-for-ally", regular=3)

    table = paid().stands("paid-revival")
    assert table.refusal("emperor", "revive-for-ally", regular=1) == "already-done"
    table.passes("emperor").play("guild", "revive", regular=3)
    assert (table.tanks("guild"), table.spice("emperor"), table.spice("guild")) == (2, 4, 1)
    table = paid().cancel("fremen", "paid-revival")
    assert (table.tanks("guild"), table.spice("emperor")) == (8, 10)
    assert allied(tanks={"guild": 8}).refusal("emperor", "revive-for-ally", regular=4) == "not-an-option"
    assert (
        allied(tanks={"guild": 8}, spice={"emperor": 3}).refusal("emperor", "revive-for-ally", regular=2)
        == "cannot-fund"
    )


@rules("EMP-4")
@pytest.mark.parametrize(
    ("enemy", "cancelled", "most"), [("guild", False, 4), ("guild", True, 2), ("fremen", False, 2)]
)
def test_sardaukar_count_double_except_against_fremen_or_a_karama(enemy, cancelled, most):
    table = fight({"emperor": {"basin:8": (0, 2)}, enemy: {"basin:8": 1}}, hands={enemy: ["karama"]})
    if cancelled:
        table.cancel(enemy, "sardaukar")
    assert bad_plan(table, "emperor", most + 0.5, "caid", support=2) == "not-an-option"
    assert seal(table, "emperor", most, "caid", support=2).waiting == {enemy}


@rules("EMP-5", "REV-2")
def test_the_special_karama_revives_three_forces_or_a_leader_for_nothing():
    def holding(phase="revival"):
        return allied(phase, tanks={"emperor": (7, 2)}, dead_leaders=["caid"], hands={"emperor": ["karama"]})

    assert holding("charity").refusal("emperor", "resurrect-leader", card="karama-1", leader="caid") == "no-such-use"
    assert holding().refusal("emperor", "resurrect-forces", card="karama-1", regular=4) == "wrong-number"
    assert holding().refusal("emperor", "resurrect-forces", card="karama-1", regular=0, elite=2) == "not-an-option"
    table = holding().play("emperor", "resurrect-forces", card="karama-1", regular=2, elite=1)
    assert (table.play("emperor", "revive", regular=3).tanks("emperor"), table.spice("emperor")) == ((2, 1), 6)
    table = holding().play("emperor", "resurrect-leader", card="karama-1", leader="caid")
    assert (table.dead("emperor"), table.spice("emperor")) == (set(), 10)
