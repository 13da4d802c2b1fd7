from dune_model.game.geography import SpiceCard
from support.table import BG, advisors, position, rules

NOBODY_THERE = {"guild": {}, "emperor": {}, "harkonnen": {}}


def blow(forces=NOBODY_THERE, **setup):
    return position("spice-blow", forces, **{"game": "basic", "spice_discards": ["blow-old-gap"]} | setup)


def turn_up(table, *cards):
    for card in cards:
        table.play(None, "turn-up", spice_card=card)
    return table


def nexus(**setup):
    return turn_up(blow(**setup), "shai-hulud-1", "blow-red-chasm")


def allies(table):
    return {seat.id: ally.id for seat in table.game.table.seated if (ally := table.game.board.ally[seat])}


@rules("SPI-1", "SPI-2", "MAP-4")
def test_a_blow_adds_to_the_pile_unless_it_is_under_the_storm():
    table = turn_up(blow(board_spice={"hagga-basin:12": 1}), "blow-hagga-basin")
    assert (table.board_spice, table.game.paused) == ({"hagga-basin:12": 7}, True)
    assert turn_up(blow(storm=12), "blow-hagga-basin").board_spice == {}
    assert blow().refusal(None, "turn-up", spice_card="blow-old-gap") == "not-an-option"


@rules("SPI-3", "SPI-4", "SPI-7", "BEN-5")
def test_the_first_worm_eats_the_latest_territory_and_one_nexus_follows_the_spice():
    forces = {"guild": {"old-gap:8": 2, "basin:8": 1}, BG: {"old-gap:10": advisors(3)}}
    table = blow(forces, game="advanced", board_spice={"old-gap:9": 6})
    turn_up(table, "shai-hulud-1", "shai-hulud-2", "blow-red-chasm")
    assert (table.forces("guild"), table.tanks(BG), table.board_spice) == ({"basin:8": 1}, 3, {"red-chasm:6": 8})
    assert (table.asked, table.heard().count("a worm strikes Old Gap")) == ("nexus", 1)
    assert not table.passes("guild bene-gesserit").waiting


@rules("SPI-5")
def test_a_worm_on_turn_1_does_nothing_and_goes_back():
    table = nexus(turn=1, forces={"guild": {"old-gap:9": 2}, "emperor": {}})
    assert (table.tanks("guild"), table.game.paused) == (0, True)
    assert SpiceCard.SHAI_HULUD_1 in table.game.blow.deck


@rules("SPI-6", "GEN-7")
def test_the_advanced_game_has_two_blows_on_separate_piles():
    forces = {"guild": {"old-gap:9": 1, "red-chasm:6": 2, "south-mesa:4": 4}, "emperor": {}}
    table = blow(forces, game="advanced", spice_discards=["blow-old-gap", "blow-red-chasm"])
    turn_up(table, "blow-south-mesa", "shai-hulud-1", "blow-funeral-plain")
    assert (table.tanks("guild"), table.asked) == (2, "nexus")
    assert table.board_spice == {"south-mesa:4": 10, "funeral-plain:14": 6}


@rules("SPI-8")
def test_an_empty_deck_is_remade_and_the_worm_keeps_its_target():
    discards = [card.id for card in SpiceCard if card.id != "sandtrout"]
    table = blow({"guild": {"wind-pass-north:17": 2}, "emperor": {}}, spice_discards=discards)
    turn_up(table, "shai-hulud-4", "blow-wind-pass-north")
    assert (table.tanks("guild"), table.board_spice, len(table.game.blow.deck)) == (2, {"wind-pass-north:16": 6}, 19)


@rules("ALL-1")
def test_an_alliance_needs_both_and_has_two_members():
    table = nexus().play("guild", "offer-alliance", faction="emperor")
    assert not allies(table.play("harkonnen", "offer-alliance", faction="guild"))
    table.play("emperor", "offer-alliance", faction="guild")
    assert table.refusal("harkonnen", "offer-alliance", faction="emperor") == "not-an-option"
    assert table.refusal("harkonnen", "leave-alliance") == "no-ally"
    assert allies(table.finish()) == {"guild": "emperor", "emperor": "guild"}


@rules("ALL-1")
def test_an_ally_can_be_swapped_in_a_nexus_and_only_there():
    table = nexus(alliances=[["guild", "emperor"]])
    assert table.refusal("guild", "offer-alliance", faction="harkonnen") == "not-an-option"
    table.play("guild", "leave-alliance").play("guild", "offer-alliance", faction="harkonnen")
    assert allies(table.play("harkonnen", "offer-alliance", faction="guild")).keys() == {"guild", "harkonnen"}
    table = position("charity", NOBODY_THERE, alliances=[["guild", "emperor"]])
    assert table.refusal("guild", "leave-alliance") == "not-now"
