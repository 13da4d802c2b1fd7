from support.table import Table, bad_plan, fight, position, rules, seal

LEADERS = ["feyd-rautha", "beast-rabban", "piter-de-vries", "captain-iakin-nefud", "umman-kudu"]
TWO_BATTLES = {"harkonnen": {"basin:8": 1, "meridian:1": 1}, "guild": {"basin:8": 1, "meridian:1": 1}, "fremen": {}}


def won(**setup):
    table = fight(TWO_BATTLES, hands={"guild": ["karama"]}, **setup)
    return seal(seal(table, "harkonnen", 0, "feyd-rautha"), "guild", 0, "guild-rep")


def seized(leader="staban-tuek"):
    return won().skip_to("capture").play("harkonnen", "capture").stands("capture").play(None, "seize", leader=leader)


def next_battle(table):
    return table.skip_to("fight").play("harkonnen", "fight", at="meridian:1", faction="guild")


@rules("HAR-1", "HAR-2", "GEN-4")
def test_the_bonus_needs_room_in_a_hand_of_eight_and_can_be_cancelled():
    def bought(held):
        cards = [*["shield"] * 4, *["snooper"] * 3][:held]
        table = Table("harkonnen guild", hands={"harkonnen": cards, "guild": ["karama"]}).draw("hajr")
        return table.play("harkonnen", "bid", amount=1).passes("guild").play("harkonnen", "pay-spice")

    assert [len(bought(held).finish().hand("harkonnen")) for held in (5, 6, 7)] == [7, 8, 8]
    assert bought(0).cancel("guild", "bonus").finish().hand("harkonnen") == {"hajr"}


@rules("HAR-3", "ALL-2")
def test_it_calls_a_traitor_for_its_ally_and_only_that_can_be_cancelled():
    def called(fighter):
        forces = {fighter: {"basin:8": 2}, "guild": {"basin:8": 3}}
        forces |= {seat: {} for seat in ("emperor", "harkonnen") if seat != fighter}
        setup = {"alliances": [["emperor", "harkonnen"]], "traitors": {"harkonnen": ["staban-tuek"]}}
        table = fight(forces, hands={"guild": ["karama"]}, game="basic", **setup)
        seal(seal(table, "guild", 0, "staban-tuek"), fighter, 1, "caid" if fighter == "emperor" else "umman-kudu")
        return table.play("harkonnen", "decide-traitor", call=True)

    table = called("emperor").finish()
    assert (table.tanks("guild"), table.tanks("emperor"), table.spice("emperor"), table.spice("harkonnen")) == (
        3,
        0,
        15,
        10,
    )
    table = called("emperor").cancel("guild", "ally-traitor").finish()
    assert (table.tanks("guild"), table.tanks("emperor"), table.dead("guild")) == (0, 2, set())
    assert called("harkonnen").play("guild", "decide-traitor").dead("guild") == {"staban-tuek"}


@rules("HAR-4", "INF-25", "LEK-6")
def test_it_kills_a_captive_in_secret_for_two_spice():
    table = seized().play("harkonnen", "kill-captive")
    assert (table.spice("harkonnen"), table.dead("guild")) == (12, {"staban-tuek"})
    assert table.told_apart_by(seized("guild-rep").play("harkonnen", "kill-captive")) == {"harkonnen", "guild"}
    table = won().skip_to("capture").play("harkonnen", "capture").cancel("guild", "capture")
    assert (table.asked, len(table.leaders("guild"))) == ("fight", 5)
    assert won(game="basic").play("harkonnen", "decide-traitor").play("guild", "decide-traitor").asked == "fight"


@rules("HAR-4")
def test_a_leader_that_fought_elsewhere_or_is_dead_is_not_drawn():
    table = next_battle(won(dead_leaders=["master-bewt"]))
    seal(seal(table, "harkonnen", 0, "beast-rabban"), "guild", 0, "esmar-tuek").skip_to("capture")
    moves = table.walk.judge.engine.moves(table.play("harkonnen", "capture").stands("capture").game)
    assert {move.args[0].id for move in moves} == {"staban-tuek", "esmar-tuek", "soo-soo-sook"}


@rules("HAR-5", "SEE-30")
def test_a_captive_fights_once_and_goes_home():
    table = next_battle(seized().play("harkonnen", "keep-captive"))
    assert bad_plan(table, "guild", 0, "staban-tuek") == "not-an-option"
    assert not any("Staban Tuek" in line for line in table.heard())
    seal(seal(table, "harkonnen", 0, "staban-tuek"), "guild", 0, "esmar-tuek").finish()
    assert "Harkonnen: dial 0, support 0, Staban Tuek" in table.heard()
    assert (table.tanks("guild"), len(table.leaders("guild")), table.leaders("harkonnen")) == (2, 5, set(LEADERS))


@rules("HAR-5")
def test_a_captive_can_be_a_traitor_and_dies_into_its_own_tanks():
    table = fight(TWO_BATTLES, captives=["chani"], traitors={"guild": ["chani"]})
    seal(seal(table, "harkonnen", 0, "chani"), "guild", 0, "guild-rep").play("guild", "decide-traitor", call=True)
    assert (table.skip_to("fight").dead("fremen"), table.dead("harkonnen"), table.spice("guild")) == (
        {"chani"},
        set(),
        11,
    )


@rules("HAR-5")
def test_captives_go_home_when_the_last_of_its_own_dies():
    table = fight(TWO_BATTLES, captives=["chani"], dead_leaders=LEADERS[1:], hands={"guild": ["stunner"]})
    seal(seal(table, "harkonnen", 0, LEADERS[0]), "guild", 0, "guild-rep", weapon="stunner").skip_to("keep-cards")
    assert (table.leaders("harkonnen"), len(table.leaders("fremen"))) == (set(), 5)


@rules("HAR-5", "REV-5")
def test_a_leader_that_it_killed_waits_as_though_it_had_died_twice():
    dead = ["staban-tuek", "master-bewt", "esmar-tuek", "soo-soo-sook"]
    forces = {"harkonnen": {"basin:8": 1}, "guild": {"basin:8": 1}}
    table = fight(forces, dead_leaders=dead, until="revival", until_turn=3, lots=0)
    seal(seal(table, "harkonnen", 0, "feyd-rautha"), "guild", 0, "guild-rep").skip_to("capture")
    table.play("harkonnen", "capture").skip_to("captive").play("harkonnen", "kill-captive")
    table.play("harkonnen", "dial-storm", dial=1).play("guild", "dial-storm", dial=1).skip_to("revive", "guild")
    assert {leader.id for leader in table.view("guild").screen.cohort} == set(dead)


@rules("HAR-6", "SEE-9", "GEN-4")
def test_the_special_karama_takes_cards_blind_and_gives_as_many_back():
    def exchanged(taken):
        hands = {"harkonnen": ["karama", *["shield"] * 4, *["snooper"] * 3], "guild": ["lasgun", "hajr", "kulon"]}
        table = Table("guild harkonnen fremen", hands=hands).draw("stunner")
        assert (
            table.refusal("harkonnen", "exchange-cards", card="karama-1", faction="guild", count=4) == "not-an-option"
        )
        table.play("harkonnen", "exchange-cards", card="karama-1", faction="guild", count=2)
        return table.play(None, "take-blind", card="lasgun").play(None, "take-blind", card=taken)

    table = exchanged("hajr")
    assert (len(table.hand("harkonnen")), table.told_apart_by(exchanged("kulon"))) == (9, {"harkonnen", "guild"})
    assert table.refusal("harkonnen", "give-back", cards=["hajr"]) == "wrong-number"
    assert table.play("harkonnen", "give-back", cards=["hajr", "shield-1"]).hand("guild") == {
        "hajr",
        "kulon",
        "shield-1",
    }
    table = position("charity", {"harkonnen": {}, "guild": {}}, hands={"harkonnen": ["karama"], "guild": ["hajr"]})
    assert table.refusal("harkonnen", "exchange-cards", card="karama-1", faction="guild", count=1) == "not-an-option"
