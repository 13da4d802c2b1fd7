from dune_model.game.geography import (
    ARRAKIS,
    HOMEWORLDS,
    NEXT_TO,
    POLAR_SINK,
    SAND,
    STRONGHOLDS,
    TERRITORY,
    TERRITORY_CARDS,
    WORMS,
    Location,
)
from support.table import BG, Table, ids, rules

EVERYBODY = "atreides bene-gesserit emperor fremen guild harkonnen"


def set_up(factions, **setup):
    return Table(factions, phase="setup", until="setup", card_sets=["base"], **setup)


def keep_traitors(table):
    for seat in sorted(table.skip_to("keep-traitor").waiting):
        table.play(seat, "keep-traitor", leader=table.view(seat).screen.traitors.first().id)
    return table


@rules("MAP-1", "SET-1")
def test_the_board_and_the_spice_deck():
    territories = {TERRITORY[place] for place in ARRAKIS}
    assert (len(territories), len(ARRAKIS), len(SAND), len(STRONGHOLDS & ARRAKIS)) == (42, 86, 29, 5)
    assert (len(Location), len(HOMEWORLDS), POLAR_SINK.id) == (86 + 1 + 13, 13, "polar-sink")
    assert (len(TERRITORY_CARDS), len(WORMS)) == (15, 6)
    assert [len(Table("guild emperor", card_sets=sets).game.blow.deck) for sets in (["base"], ["base", "ix"])] == [
        21,
        22,
    ]
    assert all(place in NEXT_TO[other] for place in Location for other in NEXT_TO[place])


@rules("SET-1", "SET-4", "SET-5", "HAR-1", "GEN-3")
def test_six_factions_start_with_their_spice_forces_and_cards():
    table = keep_traitors(set_up(EVERYBODY, game="basic").play(BG, "predict", faction="guild", turn=3))
    assert table.refusal("fremen", "place-forces", to="carthag:10", regular=10) == "not-an-option"
    assert table.refusal("fremen", "place-forces", to="sietch-tabr:13", regular=11) == "not-an-option"
    table.play("fremen", "place-forces", to="sietch-tabr:13", regular=6)
    table.play("fremen", "place-forces", to="false-wall-west:17", regular=4).finish()
    seats = EVERYBODY.split()
    assert [table.spice(seat) for seat in seats] == [10, 5, 10, 3, 5, 10]
    assert [table.reserves(seat) for seat in seats] == [10, 19, 20, 10, 15, 10]
    assert [table.forces(seat) for seat in seats] == [
        {"arrakeen:9": 10},
        {"polar-sink": 1},
        {},
        {"sietch-tabr:13": 6, "false-wall-west:17": 4},
        {"tueks-sietch:4": 5},
        {"carthag:10": 10},
    ]
    assert ([len(table.hand(seat)) for seat in seats], table.view(None).deck_size) == ([1, 1, 1, 1, 1, 2], 26)
    assert [len(table.view(seat).screen.traitors) for seat in seats] == [1, 1, 1, 1, 1, 4]


@rules("SET-2", "BEN-1")
def test_the_prediction_comes_first_and_names_another_seated_faction():
    table = set_up("guild bene-gesserit")
    assert (table.waiting, len(table.game.traitor_deck), table.hand("guild")) == ({BG}, 10, set())
    assert {table.refusal(BG, "predict", faction=one, turn=3) for one in (BG, "fremen")} == {"not-an-option"}
    assert table.refusal(BG, "predict", faction="guild", turn=11) == "not-an-option"


@rules("SET-3", "SET-6")
def test_each_keeps_one_of_four_traitors_and_the_rest_go_back():
    table = set_up("guild emperor")
    assert table.refusal(None, "deal-traitor", leader="stilgar") == "not-an-option"
    for leader in ("esmar-tuek", "caid", "burseg", "bashar"):
        table.play(None, "deal-traitor", leader=leader)
    assert table.skip_to("keep-traitor").refusal("guild", "keep-traitor", leader="guild-rep") == "not-an-option"
    assert table.refusal("guild", "bribe", faction="emperor", spice=1) == "cannot-interrupt"
    keep_traitors(table.play("guild", "keep-traitor", leader="esmar-tuek"))
    assert (ids(table.view("guild").screen.traitors), len(table.game.traitor_deck)) == ({"esmar-tuek"}, 8)


@rules("SET-4", "BEN-5")
def test_fremen_choose_their_fedaykin_and_then_the_advisor_is_placed():
    def placed(to):
        table = keep_traitors(set_up("bene-gesserit fremen").play(BG, "predict", faction="fremen", turn=1))
        table.play("fremen", "place-forces", to="false-wall-south:3", regular=8, elite=2)
        return table.play(BG, "place-advisor", to=to)

    table = placed("false-wall-south:4")
    assert (table.reserves("fremen"), table.reserves(BG), table.advisors) == ((9, 1), 19, {"false-wall-south:4"})
    assert not placed("carthag:10").advisors


@rules("GEN-1", "MEN-1")
def test_a_turn_has_nine_phases_in_order():
    table = Table("guild emperor", phase="storm", until="mentat-pause", game="basic")
    table.play("guild", "dial-storm", dial=0).play("emperor", "dial-storm", dial=0).finish()
    ended = [line.removesuffix(" ends") for line in table.heard() if line.endswith(" ends")]
    phases = "Storm,Spice blow,Charity,Bidding,Revival,Shipment,Battle,Collection,Mentat pause"
    assert (ended, table.view(None).turn) == (phases.split(","), 2)
