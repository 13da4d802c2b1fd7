import pytest

from support.table import BG, advisors, ids, position, rules

ARRAKEEN, CARTHAG, TUEKS = {"arrakeen:9": 1}, {"carthag:10": 1}, {"tueks-sietch:4": 1}
TABR, HABBANYA = {"sietch-tabr:13": 1}, {"habbanya-sietch:16": 1}
THREE = ARRAKEEN | CARTHAG | TUEKS


def winners(forces, allies="", predicted=None, **setup):
    setup |= {"alliances": [allies.split()]} if allies else {}
    setup |= {"prediction": {"faction": predicted[0], "turn": predicted[1]}} if predicted else {}
    return ids(position("mentat-pause", forces, **setup).view(None).winners)


@rules("VIC-1", "BEN-5")
@pytest.mark.parametrize(
    ("guild", "other", "won"),
    [
        (THREE, {}, True),
        (ARRAKEEN | CARTHAG, {}, False),
        (THREE, CARTHAG, False),
        (THREE, {"carthag:10": advisors(9)}, True),
    ],
)
def test_three_strongholds_win_unless_one_is_contested(guild, other, won):
    assert winners({"guild": guild, BG: other, "emperor": {}}) == ({"guild"} if won else set())


@rules("VIC-1")
def test_two_players_need_four_and_nobody_wins_before_the_pause():
    assert winners({"guild": THREE, "emperor": {}}) == set()
    assert winners({"guild": THREE | TABR, "emperor": {}}) == {"guild"}
    assert not position("collection", {"guild": THREE | TABR, "emperor": {}}).view(None).winners


@rules("VIC-1", "ALL-2")
def test_allies_need_four_between_them():
    assert winners({"guild": THREE, "emperor": {}, "fremen": {}}, "guild emperor") == set()
    assert winners({"guild": THREE, "emperor": TABR, "fremen": {}}, "guild emperor") == {"guild", "emperor"}


@rules("VIC-3", "BEN-1")
@pytest.mark.parametrize(
    ("allies", "predicted", "won"),
    [
        ("", ("guild", 2), {BG}),
        ("", ("guild", 3), {"guild"}),
        ("", ("emperor", 2), {"guild"}),
        ("guild emperor", ("emperor", 2), {BG}),
        ("guild bene-gesserit", ("guild", 2), {BG}),
    ],
)
def test_a_prediction_takes_the_win(allies, predicted, won):
    assert winners({"guild": THREE | TABR, "emperor": {}, BG: {}}, allies, predicted) == won


@rules("FRE-4", "VIC-4", "GUI-4", "GEN-1")
@pytest.mark.parametrize(
    ("others", "winner"),
    [
        ({"guild": TUEKS, "emperor": CARTHAG}, "fremen"),
        ({"fremen": TABR | HABBANYA, BG: TUEKS}, "fremen"),
        ({"fremen": TABR, BG: {"sietch-tabr:13": advisors(1)}}, "fremen"),
        ({"guild": TABR}, "guild"),
        ({BG: HABBANYA}, "guild"),
        *(({seat: TUEKS}, "guild") for seat in ("atreides", "harkonnen", "emperor")),
    ],
)
def test_after_the_last_turn_fremen_or_the_guild_win(others, winner):
    forces = {"fremen": {}, "guild": {}} | others
    assert (winners(forces, turn=9), winners(forces, turn=10)) == (set(), {winner})


@rules("VIC-4", "FRE-4", "BEN-1")
@pytest.mark.parametrize(
    ("winner", "forces"),
    [
        ("fremen", {"fremen": {}, "guild": {}}),
        ("guild", {"fremen": {}, "guild": TABR}),
        ("fremen", {"fremen": {}, "atreides": TABR | HABBANYA}),
    ],
)
def test_allies_share_the_default_wins_and_no_prediction_takes_them(winner, forces):
    assert winners({"emperor": {}, BG: {}} | forces, f"emperor {winner}", (winner, 10), turn=10) == {"emperor", winner}


@rules("VIC-4", "BEN-1")
def test_without_them_the_most_strongholds_win_counted_singly():
    forces = {"atreides": ARRAKEEN | TABR, "harkonnen": CARTHAG, "emperor": TUEKS, BG: {}}
    assert winners(forces, "harkonnen emperor", turn=10) == {"atreides"}
    assert winners(forces | {"emperor": TUEKS | HABBANYA}, turn=10) == {"atreides", "emperor"}
    assert winners(forces, predicted=("atreides", 10), turn=10) == {BG}
