import pytest

from support.table import BG, Table, advisors, bad_plan, fight, position, rules, seal

KARAMA = {"emperor": ["karama"]}


def shipped(sisters=(), to="carthag:10", **setup):
    table = position("shipment", {"emperor": {}, BG: dict(sisters)}, hands=KARAMA, **setup).skip_to("ship")
    return table.play("emperor", "ship", to=to, regular=2)


def their_turn(sisters, emperor, **setup):
    return position("shipment", {BG: sisters, "emperor": emperor}, hands=KARAMA, **setup)


def voiced(kind, must_play, hand, **setup):
    table = fight({BG: {"basin:8": 1}, "guild": {"basin:8": 1}}, hands={"guild": hand}, **setup)
    return table.skip_to("voice").play(BG, "use-voice", kind=kind, must_play=must_play)


@rules("BEN-2")
def test_a_free_rider_goes_to_the_polar_sink():
    table = shipped(game="basic")
    assert table.refusal(BG, "come-along", to="carthag:10") == "not-an-option"
    table.play(BG, "come-along", to="polar-sink").stands("free-rider")
    assert (table.forces(BG), table.reserves(BG), table.spice(BG)) == ({"polar-sink": 1}, 19, 5)
    assert shipped().play(BG, "come-along", to="polar-sink").cancel("emperor", "free-rider").forces(BG) == {}


@rules("BEN-2", "FRE-1")
@pytest.mark.parametrize(
    ("seat", "action", "args"),
    [("fremen", "ship", {}), ("guild", "ship-across", {"origin": "basin:8"}), (BG, "ship", {})],
)
def test_only_another_factions_shipment_from_off_planet_takes_one(seat, action, args):
    table = position("shipment", {seat: {"basin:8": 1}} | {"emperor" if seat == BG else BG: {}}, game="basic")
    table.play(seat, action, to="sietch-tabr:13", regular=1, **args)
    while table.asked.startswith("cancel"):
        table.passes(*table.waiting)
    assert table.asked == "move"


@rules("BEN-6")
def test_a_free_rider_may_land_as_an_advisor_unless_fighters_are_there():
    table = shipped().play(BG, "come-along", to="carthag:10").stands("free-rider")
    assert table.advisors == {"carthag:10"}
    assert shipped({"carthag:10": 1}).passes(BG).refusal(BG, "come-along", to="carthag:10") == "not-an-option"


@rules("BEN-7", "MOV-4")
def test_intrusion_comes_after_the_fee_and_before_the_free_rider():
    table = shipped({"old-gap:8": 1, "old-gap:10": 2}, "old-gap:9")
    assert (table.asked, table.spice("emperor")) == ("flip", 6)
    table.play(BG, "flip").stands("flip").play(BG, "come-along", to="old-gap:9").stands("free-rider")
    assert (table.advisors, table.asked) == ({"old-gap:8", "old-gap:9", "old-gap:10"}, "move")
    assert not shipped({"carthag:10": 1}).play(BG, "flip").cancel("emperor", "flip").advisors


@rules("BEN-7", "MOV-4")
def test_no_intrusion_by_an_ally_or_in_passing_or_in_the_basic_game():
    assert shipped({"carthag:10": 1}, alliances=[["emperor", BG]]).asked == "come-along"
    assert shipped({"carthag:10": 1}, game="basic").asked == "come-along"
    for to, asked in (("habbanya-sietch:16", "ship"), ("habbanya-ridge-flat:16", "flip")):
        forces = {"emperor": {"carthag:10": 1, "meridian:1": 1}, BG: {"habbanya-ridge-flat:17": 1}}
        table = position("shipment", forces, storm=5).skip_to("move")
        assert table.play("emperor", "move", origin="meridian:1", to=to, regular=1).asked == asked


@rules("BEN-6")
def test_arrivals_copy_the_stance_of_those_who_are_there():
    def arrived(sisters):
        table = their_turn(sisters, {"carthag:10": 1}).skip_to("ship")
        return table.play(BG, "ship", to="carthag:10", regular=2).advisors

    assert (arrived({"carthag:10": advisors(1)}), arrived({})) == ({"carthag:10"}, set())


@rules("BEN-6", "BEN-5")
def test_advisors_that_move():
    def moved(to, origin="basin:8"):
        sisters = {"basin:8": advisors(2), "rim-wall-west:8": 1}
        table = their_turn(sisters, {"basin:8": 1, "old-gap:9": 1}).skip_to("move")
        return table.play(BG, "move", origin=origin, to=to, regular=1)

    assert moved("sihaya-ridge:8").advisors == moved("rim-wall-west:8").advisors == {"basin:8"}
    assert moved("old-gap:8", "rim-wall-west:8").advisors == {"basin:8"}
    assert moved("old-gap:8").passes(BG).advisors == {"basin:8", "old-gap:8"}
    assert moved("old-gap:8").play(BG, "flip").stands("flip").advisors == {"basin:8"}
    assert moved("old-gap:8").play(BG, "flip").cancel("emperor", "flip").advisors == {"basin:8", "old-gap:8"}


@rules("BEN-5", "MOV-2")
def test_advisors_give_no_ornithopters_but_fly_with_those_of_fighters():
    trip = {"origin": "arrakeen:9", "to": "polar-sink", "regular": 1}
    sisters, emperor = {"arrakeen:9": advisors(1)}, {"arrakeen:9": 1}
    assert their_turn(sisters, emperor).skip_to("move").refusal(BG, "move", **trip) == "not-an-option"
    assert "polar-sink" in their_turn(sisters | {"carthag:10": 1}, emperor).skip_to("move").play(
        BG, "move", **trip
    ).forces(BG)


@rules("BEN-8")
def test_advisors_declare_for_battle_where_they_may():
    barred = ["habbanya-sietch:16", "carthag:10", "basin:8"]
    forces = {
        BG: {place: advisors(1) for place in [*barred, "arrakeen:9", "red-chasm:6"]},
        "emperor": {"habbanya-sietch:16": 1, "carthag:10": 1, "arrakeen:9": 1, "red-chasm:6": 1},
        "harkonnen": {"carthag:10": 1},
        "guild": {"basin:8": 1},
    }
    table = position("shipment", forces, storm=16, alliances=[[BG, "guild"]], hands=KARAMA)
    assert {table.refusal(BG, "declare-fighters", at=place) for place in barred} == {"not-an-option"}
    table.play(BG, "declare-fighters", at="red-chasm:6").cancel("emperor", "flip")
    table.play(BG, "declare-fighters", at="arrakeen:9").stands("flip")
    assert table.advisors == {*barred, "red-chasm:6"}


@rules("BEN-3", "SLT-6")
@pytest.mark.parametrize(
    ("kind", "slot", "card"),
    [
        ("projectile-weapon", "weapon", "stunner"),
        ("poison-weapon", "weapon", "chaumas"),
        ("lasgun", "weapon", "lasgun"),
        ("projectile-defense", "defense", "shield-1"),
        ("poison-defense", "defense", "snooper-1"),
        ("worthless", "defense", "kulon"),
        ("cheap-hero", "hero", "cheap-hero-1"),
    ],
)
def test_the_voice_compels_and_forbids(kind, slot, card):
    with_it, without = {slot: card, "leader": None if slot == "hero" else "guild-rep"}, {"leader": "guild-rep"}
    for must_play, obeying, defying in ((True, with_it, without), (False, without, with_it)):
        table = voiced(kind, must_play, [card])
        assert bad_plan(table, "guild", **defying) in ("not-an-option", "not-a-legal-plan")
        assert seal(table, "guild", **obeying).waiting == {BG}


@rules("BEN-3", "SEE-13")
def test_who_cannot_obey_plays_freely_and_nobody_learns_it():
    unable, able = (voiced("lasgun", True, [card]).skip_to("plan") for card in ("stunner", "lasgun"))
    assert unable.told_apart_by(able) == {"guild"}
    assert unable.told_apart_by(voiced("lasgun", False, ["stunner"]).skip_to("plan")) == {BG, "guild", "spectator"}
    assert seal(unable, "guild", 0, "guild-rep", weapon="stunner").waiting == {BG}
    table = voiced("lasgun", True, ["lasgun", "karama"]).cancel("guild", "voice")
    assert seal(table, "guild", 0, "guild-rep").waiting == {BG}


@rules("BEN-4", "ALL-2")
def test_the_voice_serves_an_ally():
    def commanded():
        table = fight(forces, hands={"guild": ["shield", "karama"]}, alliances=[["emperor", BG]])
        return table.play(BG, "use-voice", kind="projectile-defense", must_play=False)

    forces = {"emperor": {"basin:8": 1}, "guild": {"basin:8": 1}, BG: {}}
    assert bad_plan(commanded(), "guild", 0, "guild-rep", defense="shield-1") == "not-an-option"
    assert seal(commanded().cancel("guild", "voice"), "guild", 0, "guild-rep", defense="shield-1").waiting == {
        "emperor"
    }
    assert fight(forces).asked == "plan"


@rules("BEN-10", "WOR-1", "KAR-7", "KAR-8")
def test_a_worthless_card_cancels_and_a_cancelled_conversion_reopens_the_window():
    def converted():
        table = Table("atreides bene-gesserit", hands={BG: ["kulon", "baliset"], "atreides": ["karama"]})
        return table.draw("hajr").play(BG, "cancel", card="kulon")

    table = converted().stands("conversion")
    assert (table.view("atreides").lot, table.asked, table.hand(BG)) == (None, "bid", {"baliset"})
    table = converted().cancel("atreides", "conversion")
    assert (table.asked, table.is_discarded("kulon")) == ("cancel-peek", True)
    assert table.play(BG, "cancel", card="baliset").stands("conversion").view("atreides").lot is None
