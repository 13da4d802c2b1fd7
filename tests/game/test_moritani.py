import pytest

from support.table import fight, ids, position, rules, seal

FIELD = {"moritani": {"basin:8": 1}, "guild": {"basin:8": 1}, "choam": {}}
FRONTS = {"moritani": {"arrakeen:9": 1, "carthag:10": 1}, "guild": {"arrakeen:9": 1, "carthag:10": 1}, "ecaz": {}}


def beaten(traitor="master-bewt", plan=None, **setup):
    table = fight(FIELD, traitors={"moritani": [traitor]}, **setup)
    seal(table, "moritani", leader="vando-terboli")
    return seal(table, "guild", leader="staban-tuek", **(plan or {}))


def duke(table):
    holder = table.game.board.duke
    return holder and holder.id


@rules("MOR-5", "SEE-22")
def test_an_assassination_pays_and_its_card_is_replaced_in_the_mentat_pause():
    table = beaten(until="mentat-pause", spice={"moritani": 0}).skip_to("assassinate")
    table.play("moritani", "assassinate", leader="master-bewt")
    assert (table.dead("guild"), table.spice("moritani")) == ({"master-bewt"}, 3)
    assert ids(table.game.reckoning.assassinated) == {"guild"}
    table.finish()
    assert ids(table.game.reckoning.traitors_aside) == {"master-bewt"}
    assert len(ids(table.view("moritani").screen.traitors) - {"master-bewt"}) == 1


@rules("MOR-5")
def test_the_leader_that_fought_is_no_mark_and_a_dead_one_pays_nothing():
    table = beaten("staban-tuek").skip_to("assassinate")
    assert table.refusal("moritani", "assassinate", leader="staban-tuek") == "not-an-option"
    table = beaten(dead_leaders=["master-bewt"], spice={"moritani": 0}).skip_to("assassinate")
    assert table.play("moritani", "assassinate", leader="master-bewt").spice("moritani") == 0


@rules("MOR-5")
@pytest.mark.parametrize("setup", [{"game": "basic"}, {"spent_traitors": ["master-bewt"]}])
def test_there_is_none_in_the_basic_game_or_twice_against_one_faction(setup):
    table = beaten(**setup).play("moritani", "decide-traitor").play("guild", "decide-traitor")
    assert table.asked == "market"


@rules("MOR-5")
def test_a_card_that_was_called_cannot_assassinate():
    table = fight(FRONTS, traitors={"moritani": ["master-bewt"]})
    seal(seal(table, "moritani", leader="trin-kronos"), "guild", leader="master-bewt")
    table.play("moritani", "decide-traitor", call=True).skip_to("fight").play(
        "moritani", "fight", at="carthag:10", faction="guild"
    )
    seal(seal(table, "moritani", leader="vando-terboli"), "guild", leader="staban-tuek").skip_to("assassinate")
    assert table.refusal("moritani", "assassinate", leader="master-bewt") == "not-an-option"


@rules("MOR-6", "SLT-3", "SEMUTA-2")
def test_its_ally_saves_one_card_after_the_winner_has_chosen():
    forces = {"guild": {"basin:8": 1}, "emperor": {"basin:8": 1}, "moritani": {}}
    hands = {"guild": ["cheap-hero", "stunner", "snooper"], "emperor": ["shield"]}
    table = fight(forces, hands=hands, alliances=[["guild", "moritani"]])
    seal(table, "guild", hero="cheap-hero-1", weapon="stunner", defense="snooper-1")
    seal(table, "emperor", leader="bashar", defense="shield-1").skip_to("keep-cards")
    assert len(table.view("guild").reserved) == 3
    table.play("emperor", "discard-played", cards=[])
    assert table.refusal("guild", "retain", card="cheap-hero-1") == "not-an-option"
    assert table.play("guild", "retain", card="stunner").hand("guild") == {"stunner"}


def spoils_attempted():
    hands = {"moritani": ["karama"], "guild": ["stunner", "kulon"], "choam": ["ix-kull-wahad"]}
    table = beaten(plan={"weapon": "stunner", "defense": "kulon"}, hands=hands, card_sets=["base", "ix"])
    return table.skip_to("spoils").play("moritani", "divide-spoils", card="karama-1", cards=["stunner"])


@rules("MOR-7")
def test_the_special_karama_decides_what_the_winner_keeps():
    table = spoils_attempted().passes("choam")
    assert (table.hand("guild"), table.asked) == ({"kulon"}, "assassinate")


@rules("MOR-7", "KULL-1")
def test_kull_wahad_gives_the_winner_its_choice_back():
    table = spoils_attempted().play("choam", "declare-kull").skip_to("keep-cards")
    assert (table.hand("moritani"), table.hand("guild")) == ({"karama-1"}, {"stunner", "kulon"})
    assert not table.game.special_karama_used


@rules("DUK-3", "MOR-4")
def test_two_battles_in_strongholds_win_the_duke_from_any_holder_unless_a_karama_stops_it():
    def shipping():
        return position("shipment", FRONTS, duke_vidal="ecaz", hands={"guild": ["karama"]})

    assert duke(shipping().stands("duke")) == "moritani"
    assert duke(shipping().cancel("guild", "duke")) == "ecaz"


@rules("DUK-3")
@pytest.mark.parametrize(
    "setup",
    [
        {"forces": FRONTS | {"guild": {"arrakeen:9": 1}, "ecaz": {"carthag:10": 1}}},
        {"forces": FRONTS, "storm": 9},
        {"forces": FRONTS, "dead_leaders": ["duke-vidal"]},
    ],
)
def test_ecaz_the_storm_or_his_death_deny_him(setup):
    assert duke(position("shipment", **setup).finish()) is None


@rules("DUK-1", "DUK-2", "DUK-3")
def test_he_leaves_after_one_battle_and_only_ecaz_keeps_him_past_the_turn():
    table = seal(fight(FIELD, duke_vidal="moritani"), "moritani", leader="duke-vidal")
    assert duke(seal(table, "guild", leader="staban-tuek").finish()) is None
    kept = [duke(position("mentat-pause", FRONTS, duke_vidal=seat).finish()) for seat in FRONTS]
    assert kept == [None, None, "ecaz"]


@rules("HWC-12")
def test_an_occupier_of_ecaz_overrides_moritani_and_may_give_him_to_its_ally():
    def occupied(**setup):
        forces = FRONTS | {"emperor": {"ecaz": 1}, "fremen": {}}
        return position("shipment", forces, tanks={"ecaz": 20}, modules=["homeworlds"], **setup)

    assert duke(occupied().finish()) == "emperor"
    table = occupied(alliances=[["emperor", "fremen"]]).skip_to("dukes-holder")
    assert duke(table.play("emperor", "assign-duke", faction="fremen")) == "fremen"


@rules("DUK-3", "HAR-4", "INF-3")
def test_a_captured_duke_stays_with_harkonnen():
    forces = {"harkonnen": {"basin:8": 1}, "moritani": {"basin:8": 1}}
    table = fight(forces, duke_vidal="moritani", until="mentat-pause")
    seal(seal(table, "harkonnen", leader="feyd-rautha"), "moritani", leader="trin-kronos")
    table.skip_to("capture").play("harkonnen", "capture").stands("capture").play(None, "seize", leader="duke-vidal")
    assert duke(table.finish()) == "harkonnen"
