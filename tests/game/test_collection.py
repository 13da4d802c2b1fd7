import pytest

from support.table import BG, advisors, position, rules


def collected(guild, other=(), **setup):
    forces = {"guild": guild, BG: dict(other)}
    table = position("collection", forces, spice={"guild": 0, BG: 0}, board_spice={"old-gap:9": 10}, **setup)
    return table.spice("guild"), table.spice(BG), table.board_spice.get("old-gap:9", 0)


@rules("COL-1", "COL-2")
@pytest.mark.parametrize(
    ("guild", "taken"),
    [
        ({"old-gap:9": 2, "old-gap:8": 5}, 4),
        ({"old-gap:9": 2, "arrakeen:9": 1}, 6),
        ({"old-gap:9": 2, "carthag:10": 1}, 6),
        ({"old-gap:9": 2, "tueks-sietch:4": 1}, 4),
        ({"old-gap:9": 6}, 10),
    ],
)
def test_each_force_takes_two_or_with_a_city_three(guild, taken):
    assert collected(guild, game="basic") == (taken, 0, 10 - taken)


@rules("COL-3", "GEN-7")
def test_stronghold_income():
    assert collected({"arrakeen:9": 1, "sietch-tabr:13": 1}, {"carthag:10": 1, "tueks-sietch:4": 1}) == (2, 3, 10)


@rules("COL-3")
def test_a_contested_city_gives_neither_income_nor_the_better_rate():
    assert collected({"carthag:10": 1, "old-gap:9": 1}, {"carthag:10": 1}, storm=10) == (2, 0, 8)


@rules("BEN-5")
def test_advisors_collect_nothing_and_contest_nothing():
    assert collected({"carthag:10": 1, "old-gap:9": 1}, {"carthag:10": advisors(1), "old-gap:9": advisors(4)}) == (
        5,
        0,
        7,
    )


def collect(forces, **setup):
    return position("collection", forces, spice=dict.fromkeys(forces, 0), **setup)


@rules("IXI-3", "IXI-4", "RIC-5")
def test_a_cyborg_takes_three_and_a_no_field_collects_as_one_force():
    forces = {"ixians": {"old-gap:9": (1, 2)}, "richese": {"red-chasm:6": 1}}
    table = collect(
        forces, board_spice={"old-gap:9": 10, "red-chasm:6": 10}, no_field={"at": "red-chasm:6", "worth": 5}
    )
    assert (table.spice("ixians"), table.spice("richese")) == (8, 4)


def shared_pile():
    forces = {"ecaz": {"old-gap:9": 3}, "guild": {"old-gap:9": 1}}
    return collect(forces, alliances=[["ecaz", "guild"]], board_spice={"old-gap:9": 7})


@rules("ECA-6")
def test_ecaz_and_its_ally_split_as_they_agree_or_else_evenly():
    agreed = shared_pile().play("ecaz", "propose-split", spice=1).play("guild", "accept-split")
    refused = shared_pile().play("ecaz", "propose-split", spice=1).passes("guild")
    tables = (agreed, refused, shared_pile().passes("ecaz"))
    assert [(table.spice("ecaz"), table.spice("guild")) for table in tables] == [(6, 1), (3, 4), (3, 4)]
    assert shared_pile().refusal("ecaz", "accept-split") == "wrong-moment"


@rules("ECA-6", "COL-3")
@pytest.mark.parametrize(("is_cancelled", "income"), [(False, 3), (True, 1)])
def test_a_karama_stops_only_ecazs_income_from_a_shared_stronghold(is_cancelled, income):
    forces = {"ecaz": {"carthag:10": 1, "tueks-sietch:4": 1}, "guild": {"carthag:10": 1}, "emperor": {}}
    table = collect(forces, alliances=[["ecaz", "guild"]], hands={"emperor": ["karama"]})
    (table.cancel("emperor", "shared-income") if is_cancelled else table).finish()
    assert (table.spice("ecaz"), table.spice("guild")) == (income, 2)


@rules("HOM-7")
def test_an_occupier_collects_and_may_share_with_its_ally():
    forces = {"guild": {"caladan": 1}, "atreides": {}, "emperor": {}}
    table = collect(forces, modules=["homeworlds"], tanks={"atreides": 20}, alliances=[["guild", "emperor"]])
    assert table.refusal("guild", "share-tribute", spice=3) == "not-an-option"
    assert (table.play("guild", "share-tribute", spice=1).spice("guild"), table.spice("emperor")) == (1, 1)


@rules("HWC-5")
def test_the_occupier_takes_half_of_all_that_fremen_gain():
    forces = {"fremen": {"old-gap:9": 2, "tueks-sietch:4": 1}, "guild": {"southern-hemisphere": 1}}
    table = collect(forces, modules=["homeworlds"], tanks={"fremen": (14, 3)}, board_spice={"old-gap:9": 3})
    assert (table.spice("fremen"), table.spice("guild")) == (2, 2 + 2)


@rules("HWC-7")
@pytest.mark.parametrize(
    ("harkonnen", "spice"),
    [
        ({"old-gap:9": 1}, 2 + 2),
        ({"old-gap:9": 1, "caladan": 1}, 2 + 2 + 2),
        ({"caladan": 1}, 2 + 2),
        ({"carthag:10": 1}, 2),
        ({"old-gap:9": 1, "polar-sink": 13}, 2),
    ],
)
def test_high_giedi_prime_pays_once_for_the_desert_or_a_homeworld(harkonnen, spice):
    setup = {"modules": ["homeworlds"], "tanks": {"atreides": 20}, "board_spice": {"old-gap:9": 6}}
    assert collect({"harkonnen": harkonnen, "atreides": {}}, **setup).spice("harkonnen") == spice
