import pytest

from support.table import BG, advisors, fight, position, rules, seal


def dialed(forces, first=1, last=2, **setup):
    table = position("storm", forces, **setup)
    seats = list(forces)
    return table.play(seats[0], "dial-storm", dial=first).play(seats[-1], "dial-storm", dial=last)


@rules("STO-1", "MAP-3")
def test_the_first_storm_is_dialed_beside_sector_0_and_harms_only_where_it_lands():
    forces = {"guild": {"meridian:1": 2}, "emperor": {"red-chasm:6": 3}, "harkonnen": {}}
    table = position("storm", forces, turn=1, dots=[4, 10, 16], hands={"guild": ["weather-control"]})
    assert table.waiting == {"guild", "harkonnen"}
    assert table.refusal("guild", "dial-storm", dial=21) == "not-an-option"
    table.play("guild", "dial-storm", dial=20).play("harkonnen", "dial-storm", dial=4)
    assert (table.game.board.storm, table.tanks("guild"), table.tanks("emperor"), table.waiting) == (6, 0, 3, set())


@rules("STO-2")
def test_the_last_combatants_dial_one_to_three():
    forces = {"guild": {"basin:8": 1}, "emperor": {"basin:8": 1}, "harkonnen": {}}
    table = fight(forces, storm=16, dots=[1, 4, 7], until="storm", until_turn=3)
    seal(seal(table, "guild", 0, "staban-tuek"), "emperor", 0, "bashar").skip_to("dial-storm")
    assert table.waiting == {"guild", "emperor"}
    assert {table.refusal("guild", "dial-storm", dial=dial) for dial in (0, 4)} == {"not-an-option"}
    table.play("guild", "dial-storm", dial=3).play("emperor", "dial-storm", dial=2).finish()
    assert table.game.board.storm == 3


@rules("STO-3", "GEN-7")
def test_the_storm_deck_needs_fremen_and_the_advanced_game():
    assert position("storm", {"guild": {}, "emperor": {}}).asked == "dial-storm"
    assert position("storm", {"guild": {}, "fremen": {}}, game="basic").asked == "dial-storm"
    table = position("storm", {"guild": {}, "fremen": {}}, storm=14)
    assert table.refusal(None, "turn-storm-card", storm_card=7) == "not-an-option"
    assert table.play(None, "turn-storm-card", storm_card=6).finish().game.board.storm == 2


@rules("STO-5", "MAP-4")
def test_the_storm_takes_spice_and_unsheltered_forces_from_the_sectors_that_it_enters():
    safe = {"sihaya-ridge:8": 1, "imperial-basin:9": 1, "carthag:10": 1, "plastic-basin:11": 1, "tsimpo:12": 1}
    spice = {"sihaya-ridge:8": 6, "old-gap:9": 6, "broken-land:11": 8, "hagga-basin:12": 6}
    forces = {"guild": safe | {"old-gap:9": 2, "tsimpo:11": 3}, "emperor": {"arsunt:10": (1, 2)}}
    table = dialed(forces, storm=8, board_spice=spice).finish()
    assert (table.forces("guild"), table.tanks("guild"), table.tanks("emperor")) == (safe, 5, (1, 2))
    assert table.board_spice == {"sihaya-ridge:8": 6, "hagga-basin:12": 6}


@rules("STO-7", "MAP-3")
@pytest.mark.parametrize(("lands", "first"), [(3, "guild"), (4, "emperor"), (12, "emperor"), (13, "guild")])
def test_the_first_player_is_strictly_ahead_of_the_storm(lands, first):
    table = dialed({"guild": {}, "emperor": {}}, storm=lands - 3, dots=[4, 13]).finish()
    assert table.view(None).first_player.id == first


@rules("SPC-2", "STO-4", "STO-5", "DCK-2")
@pytest.mark.parametrize(("distance", "left"), [(0, {"basin:8": 2}), (10, {"red-chasm:6": 1})])
def test_weather_control_comes_after_the_dials_and_sets_the_distance(distance, left):
    forces = {"guild": {"red-chasm:6": 1, "basin:8": 2}, "emperor": {}}
    table = dialed(forces, storm=6, hands={"emperor": ["weather-control"]})
    assert (table.game.weather.distance, table.game.board.storm) == (3, 6)
    assert table.refusal("guild", "control-weather", distance=1) == "not-playable"
    assert table.refusal("emperor", "control-weather", distance=11) == "not-an-option"
    table.play("emperor", "control-weather", distance=distance).finish()
    assert (table.game.board.storm, table.forces("guild")) == (6 + distance, left)
    assert table.is_discarded("weather-control")


@rules("SPC-1", "STO-5", "GEN-2", "DCK-2")
def test_family_atomics_open_the_cities_to_this_very_storm():
    cities = {"arrakeen:9": 1, "carthag:10": 2, "imperial-basin:10": 3}
    forces = {"guild": {"pasty-mesa:5": 1}, "emperor": cities | {"shield-wall:7": 4, "rim-wall-west:8": 5}}
    table = dialed(forces, 2, 3, storm=6, hands={"guild": ["family-atomics"]})
    assert table.refusal("guild", "use-atomics") == "out-of-reach"  # Sector 6 lies between.
    table = dialed(forces | {"guild": {"pasty-mesa:7": 1}}, 2, 3, storm=6, hands={"guild": ["family-atomics"]})
    assert table.refusal("emperor", "use-atomics") == "not-playable"
    assert table.play("guild", "use-atomics").tanks("emperor") == 4
    assert table.finish().forces("emperor") == {"rim-wall-west:8": 5}
    assert (table.hand("guild"), table.is_discarded("family-atomics")) == (set(), False)


@rules("SPC-1", "BEN-5")
def test_advisors_set_off_no_atomics_and_die_in_the_storm():
    forces = {BG: {"gara-kulon:7": advisors(2)}, "guild": {"gara-kulon:7": 1}}
    table = dialed(forces, storm=4, hands={BG: ["family-atomics"]})
    assert table.refusal(BG, "use-atomics") == "out-of-reach"
    assert table.finish().tanks(BG) == 2


@rules("BEN-5")
def test_advisors_that_the_storm_leaves_alone_become_fighters():
    table = dialed({BG: {"old-gap:10": advisors(2)}, "guild": {"old-gap:9": 1}}, storm=6).finish()
    assert (table.forces(BG), table.advisors) == ({"old-gap:10": 2}, set())
