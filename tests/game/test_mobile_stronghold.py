from support.table import BG, position, rules

HMS = "hidden-mobile-stronghold"
COURSE = {"via": "cielago-north:2", "then_via": "cielago-depression:1", "to": "cielago-south:1", "spared": []}
SPICE = {"cielago-north:2": 8, "cielago-south:1": 3, "red-chasm:6": 8}


def manned(phase, rivals=None, **setup):
    forces = {"ixians": {HMS: (1, 1)}} | (rivals or {"emperor": {}})
    return position(phase, forces, **{"storm": 17, "board_spice": SPICE, "spice": {"ixians": 0}} | setup)


def points_at(table):
    return table.game.board.mobile_stronghold.id


@rules("IXI-6")
def test_it_is_placed_after_the_first_storm_outside_every_stronghold():
    table = manned("storm", turn=1, storm=0).play("ixians", "dial-storm", dial=1).play("emperor", "dial-storm", dial=1)
    assert table.skip_to("place-stronghold").refusal("ixians", "place-stronghold", to="carthag:10") == "not-an-option"
    assert points_at(table.play("ixians", "place-stronghold", to="old-gap:9")) == "old-gap:9"


@rules("IXI-6")
def test_others_walk_in_and_only_ixians_and_their_free_rider_ship_in():
    table = manned("shipment", {"emperor": {"polar-sink": 1}, BG: {}}, spice={"ixians": 1})
    table.play("ixians", "ship", to=HMS, regular=1).play(BG, "come-along", to=HMS).skip_to("ship", "emperor")
    assert table.refusal("emperor", "ship", to=HMS, regular=1) == "not-an-option"
    table.passes("emperor").play("emperor", "move", origin="polar-sink", to=HMS, regular=1)
    assert (table.forces("ixians"), table.forces("emperor"), table.advisors) == ({HMS: (2, 1)}, {HMS: 1}, {HMS})


@rules("IXI-6", "STO-6")
def test_it_is_closed_with_the_location_that_it_points_at():
    table = manned("shipment", mobile_stronghold="cielago-west:17").skip_to("ship", "ixians")
    assert table.refusal("ixians", "ship", to=HMS, regular=1) == "not-an-option"
    assert table.passes("ixians").refusal("ixians", "move", origin=HMS, to="polar-sink", regular=1) == "not-an-option"


@rules("IXI-7")
def test_it_takes_two_spice_a_force_at_each_stop_unless_that_is_cancelled():
    def declared():
        return manned("storm", hands={"emperor": ["karama"]}).play("ixians", "move-stronghold", **COURSE)

    table = declared().stands("stronghold-move")
    assert (points_at(table), table.spice("ixians")) == ("cielago-south:1", 7)
    assert table.board_spice == {"cielago-north:2": 4, "red-chasm:6": 8}
    table = declared().cancel("emperor", "stronghold-move")
    assert (points_at(table), table.spice("ixians"), table.asked) == ("polar-sink", 0, "dial-storm")


@rules("IXI-7")
def test_it_may_leave_spice_lying_on_its_course():
    table = manned("storm")
    assert table.refusal("ixians", "move-stronghold", **COURSE | {"spared": ["red-chasm:6"]}) == "not-an-option"
    table.play("ixians", "move-stronghold", **COURSE | {"spared": ["cielago-north:2"]}).stands("stronghold-move")
    assert (table.spice("ixians"), table.board_spice) == (3, {"cielago-north:2": 8, "red-chasm:6": 8})


@rules("IXI-6", "BAT-1")
def test_nobody_fights_in_it_under_the_storm():
    assert manned("battle", {"emperor": {HMS: 1}}, mobile_stronghold="cielago-west:0").asked == "fight"
    assert manned("battle", {"emperor": {HMS: 1}}, mobile_stronghold="cielago-west:17").game.paused


@rules("IXI-7", "HWC-8")
def test_it_cannot_cross_the_storm_or_leave_while_ix_is_low():
    assert manned("storm", storm=2).refusal("ixians", "move-stronghold", **COURSE) == "not-an-option"
    assert manned("storm", modules=["homeworlds"], tanks={"ixians": (7, 6)}).asked == "move-stronghold"
    assert manned("storm", modules=["homeworlds"], tanks={"ixians": (8, 6)}).asked == "dial-storm"


@rules("IXI-10")
def test_the_special_karama_moves_it_two_borders_even_after_the_move():
    table = manned("shipment", hands={"ixians": ["karama-1"]}).skip_to("move")
    table.play("ixians", "move", origin=HMS, to="polar-sink", regular=1)
    far = {"card": "karama-1", "via": "cielago-north:2", "spared": []}
    assert table.refusal("ixians", "relocate", to="cielago-south:1", **far) == "not-an-option"
    table.play("ixians", "relocate", to="cielago-depression:1", **far)
    assert (points_at(table), table.spice("ixians"), table.waiting) == ("cielago-depression:1", 2, {"emperor"})


@rules("IXI-10", "KULL-1")
def test_kull_wahad_leaves_it_where_it_is():
    hands = {"ixians": ["karama-1"], "choam": ["ix-kull-wahad"]}
    table = manned("shipment", {"choam": {}}, hands=hands, card_sets=["base", "ix"])
    table.play("ixians", "relocate", card="karama-1", to="cielago-north:2", spared=[])
    table.play("choam", "declare-kull").passes("ixians")
    assert (points_at(table), table.hand("ixians"), table.asked) == ("polar-sink", {"karama-1"}, "ship")
    assert not table.game.special_karama_used


@rules("IXI-3", "IXI-4")
def test_suboids_go_two_borders_only_with_a_cyborg_and_a_karama_stops_that():
    def at_the_sink():
        forces = {"ixians": {"polar-sink": (2, 1)}, "emperor": {}}
        return position("shipment", forces, game="basic", hands={"emperor": ["karama"]}).skip_to("move")

    far = {"origin": "polar-sink", "to": "arrakeen:9", "regular": 2}
    table = at_the_sink()
    assert table.refusal("ixians", "move", **far) == "not-an-option"
    assert table.play("ixians", "move", elite=1, **far).stands("range").forces("ixians") == {"arrakeen:9": (2, 1)}
    table = at_the_sink().play("ixians", "move", elite=1, **far).cancel("emperor", "range")
    assert table.refusal("ixians", "move", elite=1, **far) == "not-an-option"
