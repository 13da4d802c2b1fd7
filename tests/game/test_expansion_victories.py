"""The Mentat Pause and victory, with the expansions."""

import pytest

from support.table import ids, position, rules

TWO = {"arrakeen:9": 1, "carthag:10": 1}
THREE = TWO | {"tueks-sietch:4": 1}
TECH = ["axlotl-tanks", "heighliners", "spice-production"]


def winners(forces, **setup):
    return ids(position("mentat-pause", forces | {"emperor": {}}, **setup).finish().game.winners)


@rules("ECA-5", "VIC-1")
@pytest.mark.parametrize(("guild", "won"), [(THREE, {"ecaz", "guild"}), (TWO, set())])
def test_ecaz_and_its_ally_win_with_three_strongholds_that_both_occupy(guild, won):
    assert winners({"ecaz": THREE, "guild": guild}, alliances=[["ecaz", "guild"]]) == won


@rules("ECA-5", "VIC-4")
def test_a_shared_stronghold_counts_for_ecaz_alone():
    assert winners({"ecaz": TWO, "atreides": THREE}, alliances=[["ecaz", "atreides"]], turn=10) == {"ecaz"}


@rules("TEC-4")
def test_a_full_set_of_tech_tokens_is_a_stronghold_and_allies_cannot_pool_them():
    tech = {"modules": ["tech-tokens"]}
    assert winners({"guild": TWO, "atreides": {}}, tech_tokens={"guild": TECH}, **tech) == {"guild"}
    split = {"guild": TECH[:2], "atreides": TECH[2:]}
    assert not winners({"guild": THREE, "atreides": {}}, tech_tokens=split, alliances=[["guild", "atreides"]], **tech)


@rules("IXI-6", "VIC-1")
def test_the_mobile_stronghold_counts():
    assert winners({"ixians": {}, "guild": TWO | {"hidden-mobile-stronghold": 1}}) == {"guild"}


@rules("VIC-2")
@pytest.mark.parametrize(("storm", "first"), [(0, "ixians"), (2, "guild")])
def test_storm_order_decides_between_two_sides_with_three(storm, first):
    ixians = {"hidden-mobile-stronghold": 1, "sietch-tabr:13": 1, "habbanya-sietch:16": 1}
    assert winners({"ixians": ixians, "guild": THREE}, storm=storm) == {first}


@rules("HWC-12")
@pytest.mark.parametrize(
    ("ecaz", "won"),
    [
        ({"carthag:10": 1, "caladan": 1}, True),
        ({"carthag:10": 13, "caladan": 1}, False),
        ({"arrakeen:9": 1, "caladan": 1}, False),
        ({"carthag:10": 1, "salusa-secundus": 1}, False),
    ],
)
def test_high_ecaz_wins_with_a_shared_stronghold_and_two_factions_homeworlds(ecaz, won):
    forces = {"ecaz": ecaz, "guild": {"carthag:10": 1, "kaitain": 1}, "atreides": {}}
    setup = {"modules": ["homeworlds"], "tanks": {"atreides": 20, "emperor": (15, 5)}, "alliances": [["ecaz", "guild"]]}
    assert winners(forces, **setup) == ({"ecaz", "guild"} if won else set())


@rules("FRE-4")
@pytest.mark.parametrize(
    ("fremen", "richese", "won"),
    [
        ({"sietch-tabr:13": 1}, {}, {"fremen", "ecaz"}),
        ({}, {}, {"guild"}),
        ({"sietch-tabr:13": 1}, {"tueks-sietch:4": 1}, {"guild"}),
    ],
)
def test_an_allied_ecaz_may_share_a_sietch_and_richese_spoils_tueks(fremen, richese, won):
    forces = {"fremen": fremen, "ecaz": {"sietch-tabr:13": 1}, "richese": richese, "guild": {}}
    assert winners(forces, alliances=[["fremen", "ecaz"]], turn=10) == won


def gamont(richese, **setup):
    forces = {"choam": {}, "richese": richese, "guild": {}}
    return position("mentat-pause", forces, **{"hands": {"choam": ["trip-to-gamont"]}} | setup).skip_to("gamont")


@rules("WOR-6", "MEN-1")
def test_trip_to_gamont_comes_before_the_victory_check():
    table = gamont(THREE).play("choam", "send-to-gamont", faction="richese", at="carthag:10").finish()
    assert (table.reserves("richese"), bool(table.game.winners)) == (18, False)
    assert ids(gamont(THREE).finish().game.winners) == {"richese"}


@rules("WOR-6", "RIC-5")
@pytest.mark.parametrize(("worth", "left"), [(0, {}), (3, {"carthag:10": 2})])
def test_trip_to_gamont_shows_a_no_field_and_is_spent_either_way(worth, left):
    table = gamont({}, no_field={"at": "carthag:10", "worth": worth})
    table.play("choam", "send-to-gamont", faction="richese", at="carthag:10", at_no_field=True).finish()
    assert (table.forces("richese"), table.hand("choam")) == (left, set())


@rules("WOR-6", "RIC-5")
@pytest.mark.parametrize(("at_no_field", "left"), [(True, 2), (False, 1)])
def test_trip_to_gamont_is_aimed_at_a_no_field_or_at_a_force_beside_it(at_no_field, left):
    table = gamont({"carthag:10": 2}, no_field={"at": "carthag:10", "worth": 0})
    table.play("choam", "send-to-gamont", faction="richese", at="carthag:10", at_no_field=at_no_field).finish()
    assert (table.forces("richese"), table.game.board.no_field is None) == ({"carthag:10": left}, at_no_field)


@rules("WOR-1", "SEMUTA-4", "SEMUTA-5")
def test_semuta_takes_trip_to_gamont_and_the_force_still_goes():
    table = gamont(THREE, hands={"choam": ["trip-to-gamont"], "guild": ["semuta drug"]})
    table.play("choam", "send-to-gamont", faction="richese", at="carthag:10").skip_to("semuta")
    assert table.reserves("richese") == 17
    assert (table.play("guild", "play-semuta").hand("guild"), table.reserves("richese")) == ({"trip-to-gamont"}, 18)


@rules("BRI-3")
def test_no_bribe_is_paid_while_the_mentat_pause_waits():
    assert gamont({}).refusal("guild", "bribe", faction="choam", spice=1) == "wrong-moment"
