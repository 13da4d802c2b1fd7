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
