"""Shipment and Movement by the core rules. Each faction's file has its own ways."""

import pytest

from support.table import BG, advisors, position, rules


def shipping(emperor=(), harkonnen=(), third=None, **setup):
    forces = {"emperor": dict(emperor), "harkonnen": dict(harkonnen)} | (third or {})
    return position("shipment", forces, **setup).skip_to("ship", "emperor")


def moving(*forces, **setup):
    return shipping(*forces, **setup).skip_to("move")


def can_move(table, origin, to):
    moves = table.walk.judge.engine.moves(table.game)
    return any(move.action == "move" and (move.args[0].id, move.args[1].id) == (origin, to) for move in moves)


@rules("SHP-1", "MOV-1", "STO-7")
def test_each_ships_once_and_then_moves_once_in_storm_order():
    table = position("shipment", {"emperor": {}, "harkonnen": {}}, storm=1)
    assert table.refusal("emperor", "ship", to="basin:8", regular=1) == "not-your-turn"
    assert (
        table.play("harkonnen", "ship", to="basin:8", regular=3).refusal("harkonnen", "ship", to="basin:8", regular=1)
        == "not-now"
    )
    table.play("harkonnen", "move", origin="basin:8", to="old-gap:10", regular=2)
    assert (table.forces("harkonnen"), table.asked, table.waiting) == (
        {"basin:8": 1, "old-gap:10": 2},
        "ship",
        {"emperor"},
    )


@rules("SHP-1")
def test_the_spice_peek_and_the_declarations_come_first():
    table = position("shipment", {"atreides": {"basin:8": 1}, BG: {"basin:8": advisors(1)}})
    assert table.asked == "cancel-spice-peek"
    assert table.passes(BG).play(None, "look-at-spice", spice_card="blow-old-gap").asked == "declare-fighters"
    assert table.passes(BG).asked == "ship"


@rules("SHP-2")
@pytest.mark.parametrize(("to", "left"), [("sietch-tabr:13", 6), ("pasty-mesa:5", 2), ("polar-sink", 2)])
def test_a_force_costs_one_into_a_stronghold_and_two_elsewhere(to, left):
    table = shipping().play("emperor", "ship", to=to, regular=3, elite=1)
    assert (table.spice("emperor"), table.forces("emperor"), table.reserves("emperor")) == (left, {to: (3, 1)}, (12, 4))


@rules("SHP-2", "SHP-3", "STO-6", "BEN-5")
def test_shipments_that_are_refused():
    third = {"atreides": {"carthag:10": 1, "basin:8": 1}, BG: {"arrakeen:9": advisors(1)}}
    table = shipping({"basin:8": 1}, {"carthag:10": 1, "arrakeen:9": 1, "basin:8": 1}, third, storm=16)
    for closed in ("carthag:10", "habbanya-sietch:16"):
        assert table.refusal("emperor", "ship", to=closed, regular=1) == "not-an-option"
    assert table.refusal("emperor", "ship", to="basin:8", regular=6) == "cannot-fund"
    assert table.refusal("emperor", "ship", to="basin:8", regular=0) == "nothing-chosen"
    assert table.refusal("emperor", "ship", to="arrakeen:9", regular=0, elite=6) == "not-an-option"
    assert table.refusal("emperor", "ship-across", origin="basin:8", to="meridian:0", regular=1) == "not-an-option"
    assert table.play("emperor", "ship", to="arrakeen:9", regular=1).forces("emperor")["arrakeen:9"] == 1


@rules("KAR-3", "KAR-1", "GUI-1")
@pytest.mark.parametrize("player", ["emperor", "harkonnen"])
def test_anybodys_karama_halves_a_fee_and_sends_it_to_the_bank(player):
    table = shipping(third={"guild": {}}, hands={player: ["karama", "karama"]})
    table.play(player, "ship-with-karama", card="karama-1")
    assert table.refusal(player, "ship-with-karama", card="karama-2") == "no-such-use"
    table.play("emperor", "ship", to="carthag:10", regular=5).skip_to("move")
    assert (table.spice("emperor"), table.spice("guild"), table.hand(player)) == (7, 5, {"karama-2"})
    assert table.is_discarded("karama-1")


@rules("ALL-4")
def test_an_ally_pays_part_of_a_fee():
    table = shipping(third={"guild": {}}, alliances=[["emperor", "harkonnen"]]).play("harkonnen", "pledge", spice=3)
    assert table.refusal("emperor", "ship", to="basin:8", regular=7) == "cannot-fund"
    table.play("emperor", "ship", to="basin:8", regular=6).skip_to("move")
    assert [table.spice(seat) for seat in ("emperor", "harkonnen", "guild")] == [1, 7, 17]


@rules("MOV-2", "MAP-2")
def test_the_range_is_one_border_and_three_with_ornithopters():
    table = moving({"red-chasm:6": 1})
    assert can_move(table, "red-chasm:6", "south-mesa:3")
    assert table.refusal("emperor", "move", origin="red-chasm:6", to="tueks-sietch:4", regular=1) == "not-an-option"
    table = shipping({"red-chasm:6": 1}, {"carthag:10": 1}).play("emperor", "ship", to="carthag:10", regular=1)
    assert table.refusal("emperor", "move", origin="red-chasm:6", to="polar-sink", regular=1) == "not-an-option"
    table.play("emperor", "move", origin="red-chasm:6", to="imperial-basin:10", regular=1)
    assert table.forces("emperor") == {"carthag:10": 1, "imperial-basin:10": 1}


@rules("MOV-1", "MAP-2")
def test_a_group_gathers_from_connected_sectors_only():
    forces = {"pasty-mesa:4": 2, "pasty-mesa:7": (1, 1)}
    table = moving(forces).play("emperor", "move", origin="pasty-mesa:4", to="pasty-mesa:5", regular=3, elite=1)
    assert (table.forces("emperor"), table.waiting) == ({"pasty-mesa:5": (3, 1)}, {"harkonnen"})
    split = moving(forces, storm=6)
    assert split.refusal("emperor", "move", origin="pasty-mesa:4", to="pasty-mesa:5", regular=3) == "not-an-option"


@rules("MOV-3", "STO-6")
def test_no_move_starts_in_crosses_or_ends_in_the_storm():
    table = moving({"pasty-mesa:5": 1, "false-wall-east:6": 1}, storm=6)
    assert can_move(table, "pasty-mesa:5", "tueks-sietch:4")
    assert not can_move(table, "pasty-mesa:5", "pasty-mesa:6")
    assert not can_move(table, "pasty-mesa:5", "pasty-mesa:7")
    assert not can_move(table, "false-wall-east:6", "polar-sink")


@rules("MOV-3")
def test_only_a_stronghold_with_two_others_blocks_a_move():
    others = {"carthag:10": 1, "tsimpo:10": 9}
    table = moving({"arsunt:10": 1, "broken-land:10": 1}, others, {"atreides": others})
    assert not can_move(table, "arsunt:10", "carthag:10")
    assert can_move(table, "broken-land:10", "tsimpo:10")
    assert can_move(moving({"arsunt:10": 1}, others), "arsunt:10", "carthag:10")


@rules("SPC-3")
def test_hajr_gives_a_second_move():
    assert moving({"red-chasm:6": 2}).refusal("emperor", "play-hajr") == "not-playable"
    table = moving({"red-chasm:6": 2}, hands={"emperor": ["hajr"]}).play("emperor", "play-hajr")
    table.play("emperor", "move", origin="red-chasm:6", to="south-mesa:4", regular=2)
    table.play("emperor", "move", origin="south-mesa:4", to="tueks-sietch:4", regular=1)
    assert (table.forces("emperor"), table.waiting) == ({"south-mesa:4": 1, "tueks-sietch:4": 1}, {"harkonnen"})
    assert table.is_discarded("hajr")


@rules("ALL-3")
def test_forces_that_end_their_turn_with_an_ally_die():
    def landed(to):
        table = shipping({}, {"old-gap:10": 1, "polar-sink": 1}, alliances=[["emperor", "harkonnen"]])
        return table.play("emperor", "ship", to=to, regular=2)

    table = landed("old-gap:8").finish()
    assert (table.tanks("emperor"), table.tanks("harkonnen")) == (2, 0)
    assert landed("polar-sink").finish().tanks("emperor") == 0
    assert (
        landed("old-gap:8").play("emperor", "move", origin="old-gap:8", to="basin:8", regular=2).tanks("emperor") == 0
    )


@rules("ALL-3")
def test_of_allies_that_were_together_the_second_must_leave_and_advisors_need_not():
    table = shipping({"basin:8": 2}, {"basin:8": 3}, alliances=[["emperor", "harkonnen"]]).finish()
    assert (table.tanks("emperor"), table.tanks("harkonnen")) == (0, 3)
    table = shipping({"basin:8": 2}, {}, {BG: {"basin:8": advisors(1)}}, alliances=[["emperor", BG]]).finish()
    assert (table.tanks("emperor"), table.tanks(BG)) == (0, 0)
