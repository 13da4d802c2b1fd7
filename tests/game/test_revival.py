import pytest

from support.table import BG, position, rules

GUILD_LEADERS = ["staban-tuek", "master-bewt", "esmar-tuek", "soo-soo-sook", "guild-rep"]


def revival(seats="guild emperor", **setup):
    return position("revival", {seat: {} for seat in seats.split()}, **setup)


@rules("REV-1", "REV-3")
@pytest.mark.parametrize(
    ("seat", "price"), [("atreides", 2), (BG, 4), ("emperor", 4), ("fremen", 0), ("guild", 4), ("harkonnen", 2)]
)
def test_three_forces_return_and_the_first_are_free(seat, price):
    other = "guild" if seat == "emperor" else "emperor"
    table = revival(f"{seat} {other}", game="basic", tanks={seat: 5}, spice={seat: 9, other: 0})
    table.play(seat, "revive", regular=1).play(seat, "revive", regular=2)
    assert (table.spice(seat), table.spice(other), table.tanks(seat), table.reserves(seat)) == (9 - price, 0, 2, 18)
    assert table.refusal(seat, "revive", regular=1) == "over-the-limit"


@rules("REV-1", "REV-7")
def test_revival_goes_in_storm_order_and_needs_the_spice():
    table = revival(storm=2, tanks={"guild": 3}, spice={"guild": 3})
    assert table.refusal("guild", "revive", regular=1) == "not-your-turn"
    assert table.passes("emperor").refusal("guild", "revive", regular=3) == "cannot-fund"
    assert table.refusal("guild", "revive", regular=0) == "nothing-chosen"


@rules("REV-2", "SPC-4")
def test_one_elite_force_returns_a_turn_from_any_source():
    hands = {"emperor": ["tleilaxu-ghola"]}
    table = revival("emperor guild", tanks={"emperor": (1, 3)}, hands=hands, until="revival", until_turn=3)
    assert table.refusal("emperor", "revive", regular=0, elite=2) == "not-an-option"
    assert table.play("emperor", "revive", regular=1, elite=1).spice("emperor") == 8
    assert {table.refusal("emperor", how, regular=0, elite=1) for how in ("revive", "ghola-forces")} == {
        "not-an-option"
    }
    table.skip_to("dial-storm").play("emperor", "ghola-forces", regular=0, elite=1)
    assert table.tanks("emperor") == (0, 1)


@rules("REV-4", "REV-5")
def test_one_leader_returns_for_its_strength_once_all_five_have_died():
    assert (
        revival(dead_leaders=GUILD_LEADERS[1:]).refusal("guild", "revive-leader", leader="guild-rep") == "not-an-option"
    )
    table = revival(dead_leaders=GUILD_LEADERS, spice={"guild": 4})
    assert table.refusal("guild", "revive-leader", leader="staban-tuek") == "cannot-fund"
    table.play("guild", "revive-leader", leader="esmar-tuek")
    assert (table.spice("guild"), table.leaders("guild")) == (1, {"esmar-tuek"})
    assert table.refusal("guild", "revive-leader", leader="guild-rep") == "already-done"


@rules("REV-5", "REV-6")
def test_a_revived_leader_is_still_a_traitor_and_then_waits_for_the_others():
    forces = {"guild": {"pasty-mesa:5": 1}, "emperor": {"pasty-mesa:5": 1}}
    traitors = {"emperor": ["guild-rep"]}
    table = position("revival", forces, dead_leaders=GUILD_LEADERS, traitors=traitors, until_turn=3, storm=4, lots=0)
    table.play("guild", "revive-leader", leader="guild-rep").skip_to("fight")
    table.play("guild", "fight", at="pasty-mesa:5", faction="emperor").skip_to("plan")
    table.play("guild", "seal-plan", half_points=0, leader="guild-rep")
    table.play("emperor", "seal-plan", half_points=0, leader="caid").play("emperor", "decide-traitor", call=True)
    table.skip_to("dial-storm").play("guild", "dial-storm", dial=1).play("emperor", "dial-storm", dial=1)
    assert table.skip_to("revive", "guild").refusal("guild", "revive-leader", leader="guild-rep") == "not-an-option"
    assert table.play("guild", "revive-leader", leader="soo-soo-sook").leaders("guild") == {"soo-soo-sook"}


@rules("REV-5")
def test_a_captive_does_not_hold_up_the_cohort():
    table = revival("guild harkonnen", dead_leaders=GUILD_LEADERS[1:], captives=GUILD_LEADERS[:1])
    assert table.play("guild", "revive-leader", leader="guild-rep").spice("guild") == 4


@rules("SPC-4", "GEN-6")
def test_a_ghola_brings_five_forces_or_any_leader_for_nothing_and_out_of_turn():
    def holding():
        return revival("emperor guild", tanks={"guild": 9}, dead_leaders=["staban-tuek"], hands=hands)

    hands = {"guild": ["tleilaxu-ghola"]}
    assert holding().refusal("guild", "ghola-forces", regular=6) == "not-an-option"
    assert holding().refusal("guild", "ghola-leader") == "not-dead"
    table = holding().play("guild", "ghola-forces", regular=5)
    assert table.refusal("guild", "ghola-leader", leader="staban-tuek") == "not-playable"
    table.passes("emperor").play("guild", "revive", regular=3)
    assert (table.tanks("guild"), table.spice("guild"), table.is_discarded("tleilaxu-ghola")) == (1, 1, True)
    table = holding().play("guild", "ghola-leader", leader="staban-tuek")
    assert (table.dead("guild"), table.spice("guild")) == (set(), 5)
