import pytest

from support.table import bad_plan, fight, position, rules, seal

KARAMA = {"guild": ["karama"]}
ALLIED = [["fremen", "emperor"]]


def seated(phase, fremen=(), emperor=(), guild=(), **setup):
    forces = {"fremen": dict(fremen), "emperor": dict(emperor), "guild": dict(guild)}
    return position(phase, forces, **{"hands": KARAMA} | setup)


def worm(*forces, **setup):
    table = seated("spice-blow", *forces, **{"game": "basic", "spice_discards": ["blow-old-gap"]} | setup)
    return table.play(None, "turn-up", spice_card="shai-hulud-1")


@rules("FRE-1", "GUI-1", "GUI-6")
def test_fremen_arrive_free_within_two_borders_of_the_great_flat():
    table = seated("shipment").skip_to("ship", "fremen")
    assert table.refusal("fremen", "ship", to="carthag:10", regular=1) == "not-an-option"
    table.play("fremen", "ship", to="polar-sink", regular=17, elite=3)
    assert (table.asked, table.spice("fremen"), table.spice("guild"), table.reserves("fremen")) == ("move", 3, 5, 0)


@rules("FRE-1", "SHP-3")
def test_they_obey_the_storm_and_full_strongholds_in_the_basic_game():
    table = seated("shipment", {}, {"sietch-tabr:13": 1}, {"sietch-tabr:13": 1}, storm=14, game="basic")
    for closed in ("the-great-flat:14", "sietch-tabr:13"):
        assert table.refusal("fremen", "ship", to=closed, regular=1) == "not-an-option"


@rules("FRE-2", "MOV-2", "GEN-2", "KAR-2")
def test_their_range_is_two_unless_that_is_cancelled():
    def marching(forces=()):
        return seated("shipment", {"red-chasm:6": 2, **dict(forces)}).skip_to("move", "fremen")

    trip = {"origin": "red-chasm:6", "to": "tueks-sietch:4", "regular": 2}
    assert marching().refusal("fremen", "move", **trip | {"to": "false-wall-east:5"}) == "not-an-option"
    assert marching().play("fremen", "move", **trip).stands("range").forces("fremen") == {"tueks-sietch:4": 2}
    table = marching().play("fremen", "move", **trip).cancel("guild", "range")
    assert table.refusal("fremen", "move", **trip) == "not-an-option"
    assert table.play("fremen", "move", **trip | {"to": "south-mesa:4"}).forces("fremen") == {"south-mesa:4": 2}
    assert "tueks-sietch:4" in marching({"carthag:10": 1}).play("fremen", "move", **trip).forces("fremen")


@rules("FRE-3", "SPI-7", "SPI-3")
def test_they_survive_a_worm_and_ride_it_once_after_the_nexus():
    def riding():
        emperor, guild = {"basin:8": 1}, {"carthag:10": 1, "meridian:1": 4}
        table = worm({"old-gap:8": 2, "old-gap:10": 3}, emperor | {"carthag:10": 1}, guild, alliances=ALLIED, storm=16)
        return table.skip_to("nexus").skip_to("ride")

    table = riding()
    for closed in ("habbanya-sietch:16", "carthag:10", "basin:8"):
        assert table.refusal("fremen", "ride", to=closed, regular=1) == "not-an-option"
    table.play("fremen", "ride", to="meridian:1", regular=4).stands("ride")
    assert (table.forces("fremen")["meridian:1"], table.tanks("fremen"), table.tanks("guild")) == (4, 0, 0)
    assert table.game.paused
    assert "meridian:1" not in riding().play("fremen", "ride", to="meridian:1", regular=4).cancel(
        "guild", "ride"
    ).forces("fremen")
    assert worm({"old-gap:8": 2}).cancel("guild", "worm-safety").tanks("fremen") == 2


@rules("FRE-5", "ALL-2")
def test_they_choose_whether_a_worm_spares_their_ally():
    def threatened():
        return worm({}, {"old-gap:9": 3}, alliances=ALLIED)

    assert threatened().play("fremen", "grant").stands("ally-safety").tanks("emperor") == 0
    assert threatened().play("fremen", "grant").cancel("guild", "ally-safety").tanks("emperor") == 3
    assert threatened().passes("fremen").tanks("emperor") == 3


@rules("FRE-5")
def test_they_choose_whether_their_ally_revives_three_for_nothing():
    def offered():
        return seated("revival", alliances=ALLIED, tanks={"emperor": 3}).skip_to("grant")

    tables = [
        offered().play("fremen", "grant").stands("free-revival"),
        offered().play("fremen", "grant").cancel("guild", "free-revival"),
        offered().passes("fremen"),
    ]
    assert [table.play("emperor", "revive", regular=3).spice("emperor") for table in tables] == [10, 6, 6]


@rules("FRE-6", "STO-3", "SEE-26", "INF-22")
def test_they_alone_see_the_next_storm_card():
    def after_storm():
        return seated("storm", until_turn=3, lots=0).play(None, "turn-storm-card", storm_card=1)

    def seen(sectors):
        return after_storm().stands("storm-peek").play(None, "look-at-storm", sectors=sectors)

    assert seen(5).told_apart_by(seen(2)) == {"fremen"}
    assert seen(5).finish().game.board.storm == 6
    assert after_storm().cancel("guild", "storm-peek").view("fremen").screen.next_storm is None


@rules("FRE-7", "SPI-4")
def test_they_place_each_further_worm_on_sand():
    def second(**setup):
        return worm({"meridian:0": 1}, {"meridian:1": 2}, **setup).play(None, "turn-up", spice_card="shai-hulud-2")

    assert second().asked is None
    table = second(game="advanced", storm=5)
    assert table.refusal("fremen", "place-worm", territory="pasty-mesa") == "not-an-option"
    table.play("fremen", "place-worm", territory="meridian").skip_to("ride")
    assert (table.tanks("emperor"), table.tanks("fremen")) == (2, 0)
    table = second(game="advanced").play("fremen", "place-worm", territory="meridian")
    assert table.cancel("guild", "worm-placement").tanks("emperor") == 0


@rules("FRE-8")
def test_the_storm_kills_half_of_them_rounded_up():
    def stormed(forces):
        return seated("storm", forces).play(None, "turn-storm-card", storm_card=2)

    assert stormed({"meridian:1": 5, "cielago-east:2": 1}).finish().forces("fremen") == {"meridian:1": 2}
    assert stormed({"meridian:1": 5}).cancel("guild", "storm-safety").tanks("fremen") == 5
    table = stormed({"meridian:1": (1, 3)}).skip_to("storm-losses")
    assert table.refusal("fremen", "lose-to-storm", elite=0) == "not-an-option"
    assert table.play("fremen", "lose-to-storm", elite=2).forces("fremen") == {"meridian:1": (1, 1)}
    table = seated("storm", {"meridian:1": 5}, game="basic")
    assert table.play("fremen", "dial-storm", dial=1).play("guild", "dial-storm", dial=1).finish().tanks("fremen") == 5


@rules("FRE-8", "STO-6")
def test_they_may_arrive_in_the_storm_at_that_loss_and_cannot_move_in_it():
    def arrived():
        return (
            seated("shipment", storm=14).skip_to("ship", "fremen").play("fremen", "ship", to="wind-pass:14", regular=5)
        )

    table = arrived().stands("storm-safety")
    assert (table.forces("fremen"), table.tanks("fremen")) == ({"wind-pass:14": 2}, 3)
    assert table.refusal("fremen", "move", origin="wind-pass:14", to="polar-sink", regular=1) == "not-an-option"
    assert arrived().cancel("guild", "storm-safety").tanks("fremen") == 5


@rules("FRE-9", "FRE-10")
@pytest.mark.parametrize(("cancelled", "most"), [(None, 7), ("fedaykin", 5), ("full-strength", 3.5)])
def test_fedaykin_count_double_and_no_fremen_need_support(cancelled, most):
    table = fight({"fremen": {"basin:8": (3, 2)}, "guild": {"basin:8": 1}}, hands=KARAMA, spice={"fremen": 0})
    if cancelled:
        table.cancel("guild", cancelled)
    assert bad_plan(table, "fremen", most + 0.5, "jamis") == "not-an-option"
    seal(seal(table, "fremen", most, "jamis"), "guild", 0, "guild-rep").skip_to("losses")
    assert table.play("fremen", "take-losses", at="basin:8", regular=3, elite=2).tanks("fremen") == (3, 2)


@rules("FRE-11")
def test_the_special_karama_summons_a_worm_and_the_blow_ends_with_a_nexus():
    def blown(**setup):
        table = seated("spice-blow", {"red-chasm:6": 1}, {"red-chasm:6": 2}, hands={"fremen": ["karama"]}, **setup)
        return table.play(None, "turn-up", spice_card="blow-red-chasm")

    summons = {"card": "karama-1", "territory": "red-chasm"}
    assert blown(turn=1).asked is None
    assert blown().refusal("fremen", "summon-worm", **summons | {"territory": "carthag"}) == "not-an-option"
    table = blown().play("fremen", "summon-worm", **summons)
    assert (table.tanks("emperor"), table.tanks("fremen"), table.board_spice) == (2, 0, {})
    assert (table.asked, len(table.game.blow.discards), table.skip_to("ride").waiting) == ("nexus", 1, {"fremen"})
    assert blown(alliances=ALLIED).play("fremen", "summon-worm", **summons, spares_ally=True).tanks("emperor") == 0
    assert (
        seated("charity", hands={"fremen": ["karama"]}).refusal("fremen", "summon-worm", **summons) == "not-an-option"
    )
