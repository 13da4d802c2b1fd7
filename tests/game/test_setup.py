import pytest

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
from dune_model.game.phases.storm import TechDealt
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


@rules("SET-3", "SET-4", "MOR-1", "ECA-7", "AUD-1", "TLX-1", "AMB-1")
def test_the_expansion_factions_set_up_with_moritani_last():
    table = Table("moritani ecaz tleilaxu choam atreides", phase="setup", until="setup")
    assert {"auditor", "cheap-hero-traitor"} <= ids(table.game.traitor_deck)
    assert table.skip_to("keep-traitor").waiting == {"moritani", "ecaz", "choam", "atreides"}
    assert (len(table.game.reckoning.traitors_aside), "auditor" in table.leaders("choam")) == (1, True)
    assert keep_traitors(table).skip_to("place-forces").waiting == {"ecaz"}
    assert table.refusal("ecaz", "place-forces", to="carthag:10", regular=6) == "not-an-option"
    table.play("ecaz", "place-forces", to="imperial-basin:8", regular=6)
    for taken in ("arrakeen:9", "imperial-basin:10", "hidden-mobile-stronghold"):
        assert table.refusal("moritani", "place-forces", to=taken, regular=6) == "not-an-option"
    table.play("moritani", "place-forces", to="old-gap:8", regular=2)
    assert table.refusal("moritani", "place-forces", to="carthag:10", regular=4) == "not-an-option"
    table.play("moritani", "place-forces", to="old-gap:9", regular=4).finish()
    assert (len(table.view("tleilaxu").screen.traitors), table.reserves("moritani")) == (3, 14)


@rules("SET-3", "AUD-1", "ECA-7")
def test_the_basic_game_has_no_auditor_and_no_loyal_leader():
    table = set_up("choam ecaz", game="basic").skip_to("keep-traitor")
    assert (len(table.game.traitor_deck), bool(table.game.reckoning.traitors_aside)) == (2, False)


@rules("SET-5", "IXI-1", "HAR-1")
def test_harkonnen_draws_its_second_card_after_the_ixian_deal():
    table = keep_traitors(set_up("harkonnen ixians")).draw("lasgun", "hajr")
    table.play("ixians", "keep-first-card", card="lasgun").play(None, "share", card="hajr").draw("kulon")
    assert (table.hand("ixians"), table.hand("harkonnen")) == ({"lasgun"}, {"hajr", "kulon"})


@rules("SET-3")
def test_set_up_goes_on_when_nobody_has_a_traitor_to_choose():
    table = set_up("harkonnen tleilaxu").finish()
    assert [len(table.view(seat).screen.traitors) for seat in ("harkonnen", "tleilaxu")] == [4, 3]


@rules("TEC-1", "STO-1")
@pytest.mark.parametrize(
    ("factions", "dealt"), [("guild fremen emperor atreides", ["emperor", "atreides"]), ("guild fremen", ["guild"])]
)
def test_spare_tech_tokens_are_dealt_in_storm_order_after_the_first_storm(factions, dealt):
    table = Table(factions, phase="storm", game="basic", modules=["tech-tokens"])
    first, *_, last = factions.split()
    table.play(first, "dial-storm", dial=2).play(last, "dial-storm", dial=0)
    assert table.refusal(None, "deal-token", token="spice-production") == "not-an-option"
    assert [event.to.id for event in table.finish().events() if isinstance(event, TechDealt)] == dealt
