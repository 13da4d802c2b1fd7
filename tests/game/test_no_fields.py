from support.table import position, rules

ON_THE_BOARD = {"at": "polar-sink", "worth": 5}


def shipping(seat="richese", **setup):
    return position("shipment", {"richese": {}, "emperor": {}}, **setup).skip_to("ship", seat)


def placed(worth, **setup):
    return shipping(**setup).play("richese", "ship-no-field", to="red-chasm:6", worth=worth, regular=0)


@rules("RIC-5", "INF-27")
def test_a_no_field_costs_one_force_and_only_richese_knows_its_worth():
    table = placed(5).stands("no-field")
    assert (table.spice("richese"), table.forces("richese"), table.reserves("richese")) == (3, {"red-chasm:6": 0}, 20)
    assert table.told_apart_by(placed(0).stands("no-field")) == {"richese"}


@rules("RIC-5")
def test_a_cancelled_no_field_leaves_the_ordinary_shipment():
    table = placed(5, hands={"emperor": ["karama"]}).cancel("emperor", "no-field").skip_to("ship")
    assert table.refusal("richese", "ship-no-field", to="red-chasm:6", worth=3, regular=0) == "not-an-option"
    assert table.play("richese", "ship", to="red-chasm:6", regular=1).forces("richese") == {"red-chasm:6": 1}


@rules("RIC-5", "SEE-31")
def test_one_is_shown_with_what_reserves_there_are_and_is_not_used_twice_running():
    table = shipping(no_field=ON_THE_BOARD, tanks={"richese": 16})
    again = {"to": "red-chasm:6", "regular": 0}
    assert table.refusal("richese", "ship-no-field", worth=3, **again) == "not-an-option"
    assert table.play("richese", "show-no-field").forces("richese") == {"polar-sink": 4}
    assert "the No-Field is a 5" in table.heard()
    assert table.refusal("richese", "ship-no-field", worth=5, **again) == "not-playable"
    assert table.play("richese", "ship-no-field", worth=3, **again).asked == "cancel-no-field"


@rules("RIC-5")
def test_none_is_shown_at_will_once_battles_begin():
    table = position("battle", {"richese": {}, "emperor": {"basin:8": 1}}, no_field={"at": "basin:8", "worth": 3})
    assert table.refusal("richese", "show-no-field") == "wrong-moment"


@rules("RIC-5")
def test_richese_may_show_one_after_the_last_move():
    def met(worth):
        forces = {"richese": {}, "emperor": {"polar-sink": 1}}
        table = position("shipment", forces, no_field={"at": "imperial-basin:9", "worth": worth})
        return table.skip_to("move", "emperor").play(
            "emperor", "move", origin="polar-sink", to="imperial-basin:9", regular=1
        )

    assert (met(0).asked, met(0).told_apart_by(met(5))) == ("show-no-field", {"richese"})
    assert met(0).play("richese", "show-no-field").forces("richese") == {}
    assert met(5).passes("richese").game.paused


@rules("HWC-11")
def test_real_forces_come_along_only_from_a_high_world_and_a_low_one_pins_the_token():
    escorted = {"to": "carthag:10", "worth": 3, "regular": 2}
    assert shipping().refusal("richese", "ship-no-field", **escorted) == "not-an-option"
    table = shipping(modules=["homeworlds"]).play("richese", "ship-no-field", **escorted).skip_to("move")
    table.play("richese", "move-no-field", to="polar-sink", regular=1)
    assert (table.spice("richese"), table.forces("richese")) == (2, {"carthag:10": 1, "polar-sink": 1})
    assert table.game.board.no_field.id == "polar-sink"
    low = shipping(modules=["homeworlds"], no_field=ON_THE_BOARD, tanks={"richese": 11}).skip_to("move")
    assert low.refusal("richese", "move-no-field", to="imperial-basin:9", regular=0) == "not-an-option"


@rules("RIC-7")
def test_the_ally_pays_for_one_and_fills_a_lent_no_field_at_once():
    table = shipping("emperor", alliances=[["richese", "emperor"]], no_field=ON_THE_BOARD | {"worth": 0})
    assert table.refusal("richese", "lend-no-field", worth=5) == "not-playable"
    table.play("richese", "show-no-field").play("richese", "lend-no-field", worth=5)
    table.play("emperor", "ship-lent-no-field", to="carthag:10", elite=2).stands("no-field")
    assert (table.spice("emperor"), table.forces("emperor")) == (9, {"carthag:10": (3, 2)})
    assert (table.game.board.no_field, table.game.board.last_no_field) == (None, 5)


@rules("RIC-5", "MOV-4")
def test_one_enters_with_all_twenty_forces():
    seats = {"richese": {"imperial-basin:10": 20}, "moritani": {}}
    no_field = {"at": "imperial-basin:10", "worth": 0}
    table = position("shipment", seats, no_field=no_field, terror={"placed": {"carthag:10": ["robbery"]}})
    table.skip_to("move", "richese").play("richese", "move-no-field", to="carthag:10", regular=20)
    assert table.waiting == {"moritani"}
