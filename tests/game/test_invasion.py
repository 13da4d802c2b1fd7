from dune_model.game.homeworlds import natives
from dune_model.game.modules import Tech, World
from dune_model.game.roster import Group
from support.table import BG, position, rules


def shipping(forces, **setup):
    return position("shipment", forces, **{"modules": ["homeworlds"], "game": "basic"} | setup)


def occupier(table, world):
    faction = table.game.board.occupier[world]
    return faction and faction.id


@rules("HOM-5", "HOM-7")
def test_an_invasion_costs_one_a_force_and_occupies_a_world_once_the_native_has_left():
    table = shipping({"fremen": {}, "harkonnen": {}}, tanks={"harkonnen": 19})
    table.play("fremen", "ship", to="giedi-prime", regular=3).skip_to("ship", "harkonnen")
    assert (table.spice("fremen"), occupier(table, World.GIEDI_PRIME)) == (0, None)
    assert occupier(table.play("harkonnen", "ship", to="carthag:10", regular=1), World.GIEDI_PRIME) == "fremen"


@rules("HOM-5", "ECA-2")
def test_no_shipment_goes_to_a_world_of_its_own_side_or_one_that_its_ally_is_on():
    table = shipping({"emperor": {}, "ecaz": {"giedi-prime": 1}, "harkonnen": {}}, alliances=[["emperor", "ecaz"]])
    for world in ("kaitain", "ecaz", "giedi-prime", "caladan"):
        assert table.refusal("emperor", "ship", to=world, regular=1) == "not-an-option"


@rules("HOM-5", "HWC-6", "HOM-8")
def test_invaders_leave_only_with_junctions_licence_which_no_karama_answers():
    table = shipping({"emperor": {"junction": 3}, "guild": {}})
    leaving = {"origin": "junction", "regular": 3}
    assert table.refusal("emperor", "ship-back", **leaving) == "not-an-option"
    table.play("guild", "grant-licence", half_price=True).play("emperor", "ship-back", **leaving)
    assert table.asked == "cancel-fee"
    assert (table.skip_to("move").spice("emperor"), table.spice("guild"), table.reserves("emperor")) == (8, 7, 20)


@rules("HWC-6")
def test_a_low_junction_grants_nothing_and_keeps_half_of_a_fee():
    def purses(dead):
        table = shipping({"emperor": {}, "guild": {}, "harkonnen": {"junction": 1}}, tanks={"guild": dead})
        assert table.refusal("guild", "grant-licence") == "no-such-ability"
        table.play("emperor", "ship", to="carthag:10", regular=5).skip_to("move")
        return [table.spice(seat) for seat in ("emperor", "guild", "harkonnen")]

    assert purses(16) == [5, 8, 10]
    assert purses(20) == [5, 8, 12]


@rules("HWC-6", "HWC-17")
def test_half_of_a_fee_is_rounded_once_whoever_contributes():
    table = shipping(
        {"emperor": {}, "harkonnen": {}, "guild": {}}, tanks={"guild": 16}, alliances=[["emperor", "harkonnen"]]
    )
    table.play("harkonnen", "pledge", spice=1).play("emperor", "ship", to="red-chasm:6", regular=1).skip_to("move")
    assert [table.spice(seat) for seat in ("emperor", "harkonnen", "guild")] == [9, 9, 6]


@rules("HWC-6", "GUI-1")
def test_the_guilds_own_pledge_goes_first_into_the_half_that_it_loses():
    table = shipping({"emperor": {}, "guild": {}}, tanks={"guild": 16}, alliances=[["emperor", "guild"]])
    table.play("guild", "pledge", spice=3).play("emperor", "ship", to="red-chasm:6", regular=4).skip_to("move")
    assert (table.spice("emperor"), table.spice("guild")) == (9, 3)


@rules("HOM-4")
def test_the_emperor_shifts_forces_as_its_move_and_ships_from_both_worlds():
    table = shipping({"emperor": {}, "harkonnen": {}}, game="advanced", shifted={"regular": 3})
    table.play("emperor", "ship-from-both", to="carthag:10", regular=4, elite=1, from_salusa=2, from_kaitain=0)
    table.play("emperor", "shift-forces", world="kaitain", regular=0, elite=3)
    worlds = [natives(table.game.board, world) for world in (World.KAITAIN, World.SALUSA_SECUNDUS)]
    assert (worlds, table.waiting) == ([Group(10, 3), Group(1, 1)], {"harkonnen"})


@rules("HWC-1")
def test_a_low_caladan_loses_the_look_at_the_spice_deck():
    assert shipping({"atreides": {}, "emperor": {}}, tanks={"atreides": 14}).asked == "cancel-spice-peek"
    assert shipping({"atreides": {}, "emperor": {}}, tanks={"atreides": 15}).asked == "ship"


@rules("HWC-2", "BEN-2")
def test_free_riders_come_in_pairs_from_a_high_wallach_and_never_from_a_low_one_or_to_a_homeworld():
    def shipped(dead, to):
        return shipping({"emperor": {}, BG: {}}, tanks={BG: dead}).play("emperor", "ship", to=to, regular=1)

    assert shipped(9, "carthag:10").play(BG, "come-in-pair").skip_to("move").forces(BG) == {"polar-sink": 2}
    assert shipped(10, "carthag:10").asked == shipped(0, "wallach-ix").asked == "move"


@rules("TEC-2", "HOM-5")
def test_fremen_set_off_heighliners_only_by_leaving_arrakis():
    def is_due(to):
        table = shipping({"fremen": {}, "emperor": {}}, modules=["homeworlds", "tech-tokens"])
        return Tech.HEIGHLINERS in table.play("fremen", "ship", to=to, regular=1).game.board.tech_due

    assert is_due("kaitain") and not is_due("sietch-tabr:13")


@rules("ECA-2", "ALL-3")
def test_ecaz_and_its_ally_share_a_stronghold_and_count_as_one():
    forces = {"emperor": {}, "ecaz": {"carthag:10": 1}, "harkonnen": {"carthag:10": 1}, "guild": {}}
    table = shipping(forces, modules=[], alliances=[["emperor", "ecaz"]])
    table.play("emperor", "ship", to="carthag:10", regular=2).skip_to("ship", "guild")
    assert table.forces("emperor") == {"carthag:10": 2}
    assert table.refusal("guild", "ship", to="carthag:10", regular=1) == "not-an-option"


@rules("TER-5", "SHP-3")
def test_nobody_ships_under_the_aftermath_but_forces_may_walk_in():
    table = shipping({"fremen": {"plastic-basin:13": 1}, "moritani": {}}, modules=[], terror={"atomics": "sietch-tabr"})
    assert table.refusal("fremen", "ship", to="sietch-tabr:13", regular=1) == "not-an-option"
    table.passes("fremen").play("fremen", "move", origin="plastic-basin:13", to="sietch-tabr:13", regular=1)
    assert table.forces("fremen") == {"sietch-tabr:13": 1}
    assert table.refusal("moritani", "ship", to="sietch-tabr:13", regular=1) == "not-an-option"
