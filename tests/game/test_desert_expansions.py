"""The expansions in the storm and the spice blow."""

import pytest

from dune_model.spec.errors import InputError
from support.table import position, rules

IX = ["base", "ix"]


def storm(forces, **setup):
    """It moves from sector 7 to 9."""
    table = position("storm", forces, storm=7, game="basic", **setup).skip_to("dial-storm")
    for seat in sorted(table.waiting):
        table.play(seat, "dial-storm", dial=1)
    return table


def cloak(**hands):
    choam = {"old-gap:8": 1, "old-gap:9": 2, "basin:8": 4}
    forces = {"choam": choam, "guild": {"old-gap:9": 5}}
    return storm(forces, hands=hands, board_spice={"old-gap:9": 6}).skip_to("cloak")


@rules("WOR-3", "STO-4")
def test_jubba_cloak_saves_choams_forces_in_one_territory_and_nothing_else():
    table = cloak(choam=["jubba-cloak"]).play("choam", "wear-cloak", at="old-gap:9").finish()
    assert table.forces("choam") == {"old-gap:8": 1, "old-gap:9": 2}
    assert (table.tanks("guild"), table.board_spice, table.is_discarded("jubba-cloak")) == (5, {}, True)


@rules("WOR-3", "CHO-5", "LEK-2")
def test_choam_is_asked_without_the_cloak_and_keeps_one_that_is_cancelled():
    assert cloak().refusal("choam", "wear-cloak", at="old-gap:9") == "not-playable"
    table = cloak(choam=["jubba-cloak"], guild=["karama"]).play("choam", "wear-cloak", at="old-gap:9")
    assert (table.cancel("guild", "worthless").finish().tanks("choam"), table.hand("choam")) == (7, {"jubba-cloak"})


@rules("RIC-5", "STO-5", "SEE-31")
@pytest.mark.parametrize(("at", "dead", "shown"), [("old-gap:9", 3, 3), ("arrakeen:9", 0, None)])
def test_the_storm_shows_a_no_field_only_where_it_kills(at, dead, shown):
    table = storm({"richese": {}, "guild": {}}, no_field={"at": at, "worth": 3}).finish()
    assert (table.tanks("richese"), table.game.board.last_no_field) == (dead, shown)


@rules("IXI-6", "SPC-1")
def test_the_mobile_stronghold_is_safe_and_borders_the_shield_wall_that_it_points_at():
    forces = {"ixians": {"hidden-mobile-stronghold": 2}, "guild": {"shield-wall:8": 1}}
    table = storm(forces, mobile_stronghold="shield-wall:8", hands={"ixians": ["family-atomics"]})
    table.play("ixians", "use-atomics").finish()
    assert (table.tanks("ixians"), table.tanks("guild")) == (0, 1)


def blow(forces=None, **setup):
    """A worm would strike the Guild in Red Chasm."""
    forces = forces or {"guild": {"red-chasm:6": 2}, "emperor": {}}
    usual = {"card_sets": IX, "game": "basic", "spice_discards": ["blow-red-chasm"]}
    return position("spice-blow", forces, **usual | setup)


def turn_up(table, *cards):
    if table.asked == "thumper":
        table.passes(" ".join(table.waiting))
    for card in cards:
        table.play(None, "turn-up", spice_card=card)
    return table


def had_nexus(table):
    while table.game.stack and table.asked != "nexus":
        table.passes(min(table.waiting))
    return table.asked == "nexus"


@rules("SPI-9")
def test_sandtrout_ends_alliances_and_the_next_worm_only_doubles_the_blow():
    table = turn_up(blow(alliances=[["guild", "emperor"]]), "sandtrout")
    assert "Emperor and Spacing Guild part" in table.heard()
    turn_up(table, "shai-hulud-1", "blow-old-gap")
    assert (table.tanks("guild"), table.board_spice, had_nexus(table)) == (0, {"old-gap:9": 12}, False)


@rules("SPI-9")
def test_a_second_worm_after_sandtrout_acts_as_the_first_and_nothing_is_doubled():
    table = turn_up(blow(sandtrout=True), "shai-hulud-1", "shai-hulud-2", "blow-old-gap")
    assert (table.tanks("guild"), table.board_spice, had_nexus(table)) == (2, {"old-gap:9": 6}, True)


@rules("SPI-9", "SPI-5")
@pytest.mark.parametrize(("turn", "waits"), [(1, False), (2, True)])
def test_sandtrout_waits_beyond_the_phase_but_not_on_the_first_turn(turn, waits):
    table = turn_up(blow(turn=turn), "sandtrout", "blow-old-gap").finish()
    assert (table.game.blow.sandtrout_waits, table.board_spice) == (waits, {"old-gap:9": 6})


@pytest.mark.parametrize("setup", [{"sandtrout": True}, {"spice_discards": ["sandtrout"]}])
def test_sandtrout_needs_the_ix_cards(setup):
    with pytest.raises(InputError, match="'ix'"):
        blow(card_sets=["base"], **setup)


@rules("SPC-5")
@pytest.mark.parametrize(("storm", "spice"), [(0, 13), (9, 1)])
def test_a_harvester_doubles_only_the_new_spice(storm, spice):
    table = turn_up(blow(storm=storm, hands={"guild": ["harvester"]}, board_spice={"old-gap:9": 1}), "blow-old-gap")
    assert table.refusal("emperor", "play-harvester") == "not-playable"
    assert table.play("guild", "play-harvester").board_spice == {"old-gap:9": spice}


@rules("SPC-6")
@pytest.mark.parametrize(("turn", "dead"), [(1, 0), (2, 2)])
def test_a_thumper_is_the_first_worm_except_on_the_first_turn(turn, dead):
    table = blow(turn=turn, hands={"emperor": ["thumper"]}).play("emperor", "play-thumper")
    assert (table.tanks("guild"), had_nexus(turn_up(table, "blow-old-gap"))) == (dead, turn > 1)


@rules("SPC-6", "SEMUTA-4", "SEMUTA-5")
def test_semuta_takes_the_thumper_before_its_worm_comes_once():
    hands = {"emperor": ["thumper"], "guild": ["semuta drug"]}
    table = blow(hands=hands, extra_cards=["semuta drug"]).play("emperor", "play-thumper")
    assert (table.asked, table.tanks("guild")) == ("semuta", 0)
    assert table.play("guild", "play-semuta").hand("guild") == {"ix-thumper"}
    assert table.heard().count("a worm strikes Red Chasm") == 1


@rules("RIC-5", "SPI-3")
def test_a_worm_shows_a_no_field_and_eats_what_it_was_worth():
    table = blow({"richese": {}, "guild": {}}, no_field={"at": "red-chasm:6", "worth": 5})
    assert (turn_up(table, "shai-hulud-1").tanks("richese"), table.reserves("richese")) == (5, 15)


@rules("HOM-5", "ALL-1")
def test_nobody_allies_with_a_faction_on_its_homeworld():
    table = blow({"guild": {"caladan": 1}, "atreides": {}, "emperor": {}}, modules=["homeworlds"])
    turn_up(table, "shai-hulud-1", "blow-old-gap").skip_to("nexus")
    assert table.refusal("guild", "offer-alliance", faction="atreides") == "not-an-option"
    assert table.refusal("atreides", "offer-alliance", faction="guild") == "not-an-option"
    table.play("guild", "offer-alliance", faction="emperor").play("emperor", "offer-alliance", faction="guild")
    assert "Emperor and Spacing Guild ally" in table.heard()


@rules("FRE-3", "ECA-2")
def test_fremen_may_ride_to_an_allied_ecaz():
    table = blow({"fremen": {"red-chasm:6": 2}, "ecaz": {"carthag:10": 1}}, alliances=[["fremen", "ecaz"]])
    turn_up(table, "shai-hulud-1").stands("worm-safety")
    turn_up(table, "blow-old-gap").skip_to("ride").play("fremen", "ride", to="carthag:10", regular=2)
    assert table.finish().forces("fremen") == {"carthag:10": 2}


@rules("SPC-6", "SPI-9", "SPC-5")
def test_sandtrout_stops_a_thumpers_worm_and_a_harvester_doubles_the_blow_again():
    table = blow(sandtrout=True, hands={"emperor": ["thumper", "harvester"]}).play("emperor", "play-thumper")
    turn_up(table, "blow-old-gap").play("emperor", "play-harvester")
    assert (table.tanks("guild"), table.board_spice, had_nexus(table)) == (0, {"old-gap:9": 24}, False)
