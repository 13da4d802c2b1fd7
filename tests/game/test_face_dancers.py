import pytest

from support.table import BG, Table, advisors, fight, ids, position, rules, seal

FIELD = {"guild": {"basin:8": 4}, "emperor": {"basin:8": 1}, "tleilaxu": {"old-gap:9": 2}}


def guild_wins(dancers=("staban-tuek",), forces=FIELD, leader="staban-tuek", hero=None, **setup):
    table = fight(forces, traitors={"tleilaxu": list(dancers)}, game="basic", **setup)
    seal(seal(table, "guild", 3 if hero else 1, leader, hero=hero), "emperor", leader="bashar")
    at = next(iter(forces["guild"]))
    return table.skip_to("losses").play("guild", "take-losses", at=at, regular=3 if hero else 1)


def dancers(table):
    return ids(table.view("tleilaxu").screen.traitors)


@rules("TLX-1", "ECA-7", "INF-19")
def test_set_up_sets_a_loyal_leader_aside_and_deals_three_dancers():
    table = Table("tleilaxu ecaz", phase="setup").play(None, "draw-loyal", leader="sanya-ecaz").skip_to("keep-traitor")
    assert ids(table.game.reckoning.traitors_aside) == {"sanya-ecaz"}
    assert (table.waiting, dancers(table)) == ({"ecaz"}, set())
    table.play("ecaz", "keep-traitor", leader=min(ids(table.view("ecaz").screen.traitors)))
    assert len(dancers(table.skip_to("place-forces"))) == 3


@rules("TLX-2", "SEE-22")
def test_a_dancer_kills_the_winners_leader_and_takes_its_place():
    table = guild_wins()
    spice = table.spice("tleilaxu")
    table.play("tleilaxu", "reveal-dancer").play(
        "tleilaxu", "replace-forces", origin="old-gap:9", to="basin:8", regular=1
    )
    assert table.refusal("tleilaxu", "replace-forces", to="basin:8", regular=3) == "not-an-option"
    table.play("tleilaxu", "replace-forces", to="basin:8", regular=2)
    assert (table.forces("tleilaxu"), table.forces("guild")) == ({"basin:8": 3, "old-gap:9": 1}, {})
    assert (table.reserves("guild"), table.dead("guild"), table.spice("tleilaxu")) == (19, {"staban-tuek"}, spice)


@rules("TLX-2", "LEK-2", "INF-18")
def test_tleilaxu_is_asked_whatever_it_holds():
    table = guild_wins(["caid"])
    assert table.refusal("tleilaxu", "reveal-dancer") == "not-your-traitor"
    assert table.told_apart_by(guild_wins()) == {"tleilaxu"}


@rules("TLX-2")
def test_the_cheap_hero_card_is_a_dancer_too():
    table = guild_wins(
        ["cheap-hero-traitor"],
        leader=None,
        hero="cheap-hero-1",
        hands={"guild": ["cheap-hero"]},
        card_sets=["base", "ix"],
    )
    table.play("tleilaxu", "reveal-dancer").passes("tleilaxu")
    assert (table.forces("guild"), table.dead("guild")) == ({}, set())


@rules("TLX-2", "BEN-5", "BEN-7")
def test_advisors_stay_advisors_and_fighters_may_flip():
    def replaced(sisters):
        table = fight(FIELD | {BG: {"basin:8": sisters}}, traitors={"tleilaxu": ["staban-tuek"]})
        seal(seal(table, "guild", leader="staban-tuek"), "emperor", leader="bashar").skip_to("face-dancer")
        return table.play("tleilaxu", "reveal-dancer").play("tleilaxu", "replace-forces", to="basin:8", regular=4)

    assert replaced(advisors(1)).advisors == {"basin:8"}
    assert replaced(1).play(BG, "flip").stands("flip").advisors == {"basin:8"}


@rules("TLX-3")
def test_the_third_brings_three_new_ones():
    table = guild_wins(revealed_dancers=["caid", "blin"]).play("tleilaxu", "reveal-dancer").passes("tleilaxu")
    for leader in ("caid", "staban-tuek", "zoal"):
        table.play(None, "draw-traitor", leader=leader)
    assert (dancers(table), ids(table.game.reckoning.dancers_shown)) == ({"caid", "staban-tuek", "zoal"}, set())


@rules("TLX-3")
def test_one_is_swapped_in_the_mentat_pause_unless_a_karama_stops_it():
    def swapping():
        table = position(
            "mentat-pause",
            {"tleilaxu": {}, "guild": {}},
            traitors={"tleilaxu": ["blin", "wykk"]},
            hands={"guild": ["karama"]},
        )
        return table.play("tleilaxu", "swap-dancer", leader="blin")

    assert dancers(swapping().stands("dancer-swap").play(None, "draw-traitor", leader="zoal")) == {"wykk", "zoal"}
    assert dancers(swapping().cancel("guild", "dancer-swap")) == {"blin", "wykk"}


@rules("HWC-9", "HOM-6")
@pytest.mark.parametrize(
    ("forces", "tanks"),
    [
        ({"guild": {"basin:8": 4, "tleilax": 1}, "emperor": {"basin:8": 1}, "tleilaxu": {}}, {"tleilaxu": 20}),
        ({"guild": {"kaitain": 4}, "emperor": {"polar-sink": 19}, "tleilaxu": {}}, {}),
    ],
)
def test_no_dancer_works_on_an_occupier_of_tleilax_or_on_another_homeworld(forces, tanks):
    table = guild_wins(forces=forces, tanks=tanks, modules=["homeworlds"])
    assert table.asked is None


@rules("BAT-15", "AUDIT-2", "AUDIT-4")
def test_the_audit_follows_the_capture_and_comes_before_the_dancer():
    forces = {"harkonnen": {"basin:8": 2}, "choam": {"basin:8": 1}, "tleilaxu": {}}
    table = fight(forces, modules=["tech-tokens"], tech_tokens={"choam": ["heighliners", "spice-production"]})
    seal(seal(table, "harkonnen", 2, "feyd-rautha", support=2), "choam", leader="auditor")
    table.skip_to("losses").play("harkonnen", "take-losses", at="basin:8", regular=2).stands("battle-income")
    table.play("harkonnen", "take-tech", tech="heighliners")
    assert [table.asked, table.passes("harkonnen").asked, table.passes("choam").asked] == [
        "capture",
        "audit",
        "face-dancer",
    ]


@rules("TLX-8", "HAR-5", "INF-25")
def test_a_ghola_that_harkonnen_kills_goes_to_its_own_tanks_unseen():
    def killed(leader):
        forces = {"harkonnen": {"basin:8": 1}, "tleilaxu": {"basin:8": 1}, "guild": {}, "emperor": {}}
        table = seal(seal(fight(forces, gholas=["caid"]), "harkonnen", leader="feyd-rautha"), "tleilaxu", leader="blin")
        table.skip_to("capture").play("harkonnen", "capture").stands("capture").play(None, "seize", leader=leader)
        return table.play("harkonnen", "kill-captive")

    assert killed("caid").dead("emperor") == {"caid"}
    assert killed("caid").told_apart_by(killed("wykk")) == {"harkonnen", "tleilaxu", "emperor"}


@rules("TLX-2", "HOM-6")
def test_on_tleilax_its_forces_come_home_from_the_board():
    table = guild_wins(
        forces={"guild": {"tleilax": 4}, "emperor": {"tleilax": 1}, "tleilaxu": {"old-gap:9": 2}},
        modules=["homeworlds"],
    )
    assert table.play("tleilaxu", "reveal-dancer").refusal("tleilaxu", "replace-forces", to="tleilax", regular=1)
    table.play("tleilaxu", "replace-forces", origin="old-gap:9", to="tleilax", regular=2).passes("tleilaxu")
    assert (table.reserves("tleilaxu"), table.forces("guild")) == (20, {})


@rules("TLX-2", "SHP-3", "ECA-2")
def test_a_winner_leaves_first_where_tleilaxu_would_be_a_third():
    """Ecaz stays in the stronghold from an alliance that has ended."""
    forces = {one: {"carthag:10": 4} for one in ("guild", "emperor", "ecaz")} | {"tleilaxu": {}}
    table = guild_wins(forces=forces).play("tleilaxu", "reveal-dancer")
    table.play("tleilaxu", "replace-forces", to="carthag:10", regular=2)
    assert (table.forces("tleilaxu"), table.forces("guild")) == ({"carthag:10": 2}, {})
