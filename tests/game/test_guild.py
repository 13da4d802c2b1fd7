import pytest

from support.table import position, rules

ALLIED = [["guild", "emperor"]]


def shipping(seat, **setup):
    forces = {"emperor": {"meridian:1": 5}, "guild": {"basin:8": 5, "habbanya-sietch:16": 1}, "harkonnen": {}}
    setup = {"game": "basic", "storm": 16, "hands": {"harkonnen": ["karama"]}} | setup
    return position("shipment", forces, **setup).skip_to("ship", seat)


def purses(table):
    return table.skip_to("move").spice("emperor"), table.spice("guild")


@rules("GUI-1")
def test_fees_go_to_the_guild_unless_that_is_cancelled():
    def shipped():
        return shipping("emperor").play("emperor", "ship", to="red-chasm:6", regular=3)

    assert purses(shipped()) == (4, 11)
    assert purses(shipped().cancel("harkonnen", "fee")) == (4, 5)


@rules("GUI-1", "GUI-2", "GUI-3")
@pytest.mark.parametrize(
    ("action", "args", "left", "reserves"),
    [
        ("ship", {"to": "carthag:10"}, 3, 11),
        ("ship", {"to": "red-chasm:6"}, 2, 11),
        ("ship-across", {"origin": "basin:8", "to": "carthag:10"}, 3, 14),
        ("ship-across", {"origin": "basin:8", "to": "red-chasm:6"}, 2, 14),
        ("ship-back", {"origin": "basin:8"}, 3, 17),
    ],
)
def test_the_guild_pays_the_bank_half_rounded_up(action, args, left, reserves):
    table = shipping("guild").play("guild", action, regular=3, **args)
    assert (purses(table), table.reserves("guild")) == ((10, left), reserves)
    assert table.forces("guild").get(args.get("to"), 0) == (3 if "to" in args else 0)


@rules("GUI-2", "STO-6")
def test_nothing_ships_out_of_the_storm_and_a_cancelled_route_leaves_the_ordinary_one():
    table = shipping("guild")
    assert table.refusal("guild", "ship-back", origin="habbanya-sietch:16", regular=1) == "not-an-option"
    table.play("guild", "ship-back", origin="basin:8", regular=2).cancel("harkonnen", "route")
    assert table.refusal("guild", "ship-across", origin="basin:8", to="carthag:10", regular=1) == "not-an-option"
    assert purses(table.play("guild", "ship", to="carthag:10", regular=2)) == (10, 4)


@rules("GUI-3", "KAR-2")
def test_with_its_fare_cancelled_it_chooses_again_at_the_full_fee():
    table = shipping("guild").play("guild", "ship", to="carthag:10", regular=8).cancel("harkonnen", "fare")
    assert table.refusal("guild", "ship", to="carthag:10", regular=8) == "cannot-fund"
    assert purses(table.play("guild", "ship", to="carthag:10", regular=4)) == (10, 1)


@rules("GUI-4", "GUI-1", "ALL-2")
def test_its_ally_pays_it_half_and_may_cross_ship():
    def allied():
        return shipping("emperor", alliances=ALLIED)

    across = {"origin": "meridian:1", "to": "carthag:10", "regular": 5}
    assert allied().refusal("emperor", "ship-back", origin="meridian:1", regular=1) == "no-such-ability"
    assert purses(allied().play("emperor", "ship-across", **across)) == (7, 8)
    assert purses(allied().play("guild", "pledge", spice=2).play("emperor", "ship-across", **across)) == (9, 4)
    table = allied().play("emperor", "ship", to="carthag:10", regular=5).cancel("harkonnen", "fare")
    assert purses(table.play("emperor", "ship", to="carthag:10", regular=5)) == (5, 10)
    table = allied().play("emperor", "ship-across", **across).cancel("harkonnen", "route")
    assert table.refusal("emperor", "ship-across", **across) == "not-an-option"


def order(goes_before, cancelled=False):
    table = position("shipment", {"emperor": {}, "guild": {}, "harkonnen": {}}, hands={"harkonnen": ["karama"]})
    movers = []
    while table.game.stack:
        if table.asked == "go-now" and len(movers) == goes_before:
            table.play("guild", "go-now")
        elif table.asked == "cancel-timing" and cancelled:
            table.cancel("harkonnen", "timing")
        else:
            movers += table.waiting if table.asked == "ship" else []
            table.passes(min(table.waiting))
    return " ".join(movers)


@rules("GUI-5")
def test_it_goes_when_it_likes_unless_that_is_cancelled():
    assert [order(place) for place in range(3)] == [
        "guild emperor harkonnen",
        "emperor guild harkonnen",
        "emperor harkonnen guild",
    ]
    assert order(0, cancelled=True) == order(2, cancelled=True) == "emperor guild harkonnen"


@rules("GUI-6")
@pytest.mark.parametrize(("ruling", "hand"), [("refund", {"karama-2"}), ("spent", set())])
def test_the_special_karama_stops_a_shipment_and_leaves_the_move(ruling, hand):
    hands = {"guild": ["karama-1"], "emperor": ["karama-2"]}
    table = shipping("emperor", game="advanced", hands=hands, rulings={"guild-stop-refund": ruling})
    table.play("emperor", "ship-with-karama", card="karama-2").play("emperor", "ship", to="carthag:10", regular=4)
    table.play("guild", "stop-shipment", card="karama-1")
    assert (table.asked, table.waiting, table.forces("emperor")) == ("move", {"emperor"}, {"meridian:1": 5})
    assert (purses(table), table.hand("emperor")) == ((10, 5), hand)
