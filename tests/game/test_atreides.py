import pytest

from support.table import Table, bad_plan, fight, position, rules, seal

FORCES = {"atreides": {"basin:8": 8}, "guild": {"basin:8": 4}}
LEADERS = ["thufir-hawat", "lady-jessica", "gurney-halleck", "duncan-idaho", "dr-wellington-yueh"]


def asking(element, forces=FORCES, **setup):
    table = fight(forces, **{"game": "basic", "hands": {"guild": ["stunner", "shield", "karama"]}} | setup)
    return table.skip_to("prescience").play("atreides", "use-prescience", element=element)


@rules("ATR-1", "KAR-2")
def test_the_peek_needs_no_room_and_a_karama_stops_it_for_one_lot():
    hands = {"atreides": ["shield"] * 4, "guild": ["karama"]}
    table = Table("guild fremen atreides", hands=hands, lots=2).draw("hajr", "lasgun").cancel("guild", "peek")
    table.play("guild", "bid", amount=1).passes("fremen").play("guild", "pay-spice").stands("peek")
    assert [line for line in table.heard("atreides") if "sees" in line] == ["Atreides sees Lasgun"]


@rules("ATR-2", "SEE-25", "INF-21", "LEK-6")
def test_the_spice_card_that_atreides_sees_comes_next():
    def peeking():
        forces = {"atreides": {}, "guild": {}}
        return position("shipment", forces, hands={"guild": ["karama"]}, until="spice-blow", until_turn=3, game="basic")

    def seen(card):
        return peeking().stands("spice-peek").play(None, "look-at-spice", spice_card=card)

    table = seen("blow-red-chasm")
    assert table.told_apart_by(seen("shai-hulud-1")) == {"atreides"}
    table.skip_to("dial-storm").play("atreides", "dial-storm", dial=1).play("guild", "dial-storm", dial=1).finish()
    assert (table.board_spice, "the spice card is blow-red-chasm" in table.heard()) == ({"red-chasm:6": 8}, True)
    table = peeking().cancel("guild", "spice-peek")
    assert (table.asked, table.game.next_spice) == ("ship", None)


@rules("ATR-3")
@pytest.mark.parametrize(
    ("element", "action", "answer", "broken"),
    [
        ("leader", "tell-leader", {"leader": "guild-rep"}, {"leader": "esmar-tuek"}),
        ("weapon", "tell-card", {"card": "stunner"}, {"weapon": None}),
        ("defense", "tell-card", {"card": None}, {"defense": "shield-1"}),
        ("dial", "tell-dial", {"half_points": 4}, {"dial": 3}),
    ],
)
def test_an_answer_to_prescience_binds(element, action, answer, broken):
    table = asking(element).stands("prescience").play("guild", action, **answer)
    plan = {"dial": 2, "leader": "guild-rep", "weapon": "stunner"}
    assert table.asked == "plan"
    assert bad_plan(table, "guild", **plan | broken) in ("not-an-option", "not-a-legal-plan")
    assert seal(table, "guild", **plan).waiting == {"atreides"}


@rules("ATR-3")
def test_an_answer_must_fit_a_legal_plan():
    assert asking("weapon").stands("prescience").refusal("guild", "tell-card", card="shield-1") == "not-a-legal-plan"
    table = asking("leader").stands("prescience")
    assert table.refusal("guild", "tell-leader") == "not-a-legal-plan"
    assert table.refusal("guild", "tell-dial", half_points=2) == "wrong-moment"
    assert asking("dial").stands("prescience").refusal("guild", "tell-dial", half_points=10) == "not-an-option"


@rules("ATR-3", "ATR-4", "ALL-2", "SEE-27")
def test_prescience_serves_an_ally_and_can_be_cancelled():
    forces = {"emperor": {"basin:8": 1}, "guild": {"basin:8": 4}, "atreides": {}, "fremen": {}}

    def asked():
        return asking("dial", forces, alliances=[["atreides", "emperor"]])

    one, other = (asked().stands("prescience").play("guild", "tell-dial", half_points=dial) for dial in (2, 4))
    assert one.told_apart_by(other) == {"atreides", "emperor", "guild"}
    assert asked().cancel("guild", "prescience").asked == asking("dial").cancel("guild", "prescience").asked == "plan"
    assert fight(forces, game="basic").asked == "plan"


@rules("ATR-5", "INF-26")
def test_the_kwisatz_haderach_wakes_after_seven_losses_in_battle():
    def after_losing(count):
        forces = {"atreides": {"basin:8": count, "meridian:1": 1}, "guild": {"basin:8": 1, "meridian:1": 1}}
        table = seal(fight(forces, kwisatz_losses=3), "atreides", 0, "dr-wellington-yueh")
        seal(table, "guild", 0, "staban-tuek").skip_to("fight")
        return table.play("atreides", "fight", at="meridian:1", faction="guild")

    assert bad_plan(after_losing(3), "atreides", 0, "duncan-idaho", kwisatz_haderach=True) == "no-such-ability"
    table = seal(after_losing(4), "atreides", 0, "duncan-idaho", kwisatz_haderach=True)
    assert seal(table, "guild", 0.5, "esmar-tuek").finish().forces("atreides") == {"meridian:1": 1}
    assert fight(FORCES, kwisatz_losses=6).told_apart_by(fight(FORCES, kwisatz_losses=7)) == {"atreides"}


@rules("ATR-5")
def test_losses_to_the_storm_do_not_count():
    table = position("storm", {"atreides": {"meridian:1": 9}, "guild": {}})
    table.play("atreides", "dial-storm", dial=1).play("guild", "dial-storm", dial=1).finish()
    assert (table.tanks("atreides"), table.view("atreides").screen.kwisatz_losses) == (9, 0)


@rules("ATR-5", "ATR-6")
def test_it_bars_a_traitor_call_adds_nothing_to_a_dead_leader_and_keeps_to_one_territory():
    forces = {"atreides": {"basin:8": 1, "meridian:1": 1}, "guild": {"basin:8": 1, "meridian:1": 1}}
    table = fight(forces, kwisatz_losses=7, hands={"guild": ["stunner"]}, traitors={"guild": ["thufir-hawat"]})
    seal(table, "atreides", 0, "thufir-hawat", kwisatz_haderach=True)
    assert seal(table, "guild", 0, "guild-rep", weapon="stunner").waiting == {"atreides"}
    table.skip_to("keep-cards").play("guild", "discard-played", cards=[])
    assert (table.spice("guild"), table.game.board.kwisatz_haderach_dead) == (10, False)
    table.play("atreides", "fight", at="meridian:1", faction="guild")
    assert bad_plan(table, "atreides", 0, "lady-jessica", kwisatz_haderach=True) == "no-such-ability"


@rules("ATR-5", "GEN-7")
def test_it_can_be_cancelled_and_is_not_in_the_basic_game():
    cancelled = fight(FORCES, kwisatz_losses=7, hands={"guild": ["karama"]}).cancel("guild", "kwisatz-haderach")
    for table in (cancelled, fight(FORCES, kwisatz_losses=7, game="basic")):
        assert bad_plan(table, "atreides", 0, "lady-jessica", kwisatz_haderach=True) == "no-such-ability"


def exploded(dead):
    hands = {"atreides": ["lasgun", "shield", "tleilaxu-ghola"]}
    table = fight(FORCES, kwisatz_losses=7, hands=hands, dead_leaders=dead, until="revival", until_turn=3, lots=0)
    seal(table, "atreides", 0, LEADERS[0], weapon="lasgun", defense="shield-1", kwisatz_haderach=True)
    seal(table, "guild", 0, "guild-rep").skip_to("dial-storm")
    table.play("atreides", "dial-storm", dial=1).play("guild", "dial-storm", dial=1)
    return table.skip_to("revive", "atreides")


@rules("ATR-6", "REV-4", "BAT-11")
def test_after_an_explosion_it_returns_as_the_turns_leader_or_by_ghola():
    table = exploded(LEADERS[1:]).play("atreides", "revive-leader")
    assert (table.spice("atreides"), table.game.board.kwisatz_haderach_dead) == (8, False)
    assert table.refusal("atreides", "revive-leader", leader="duncan-idaho") == "already-done"
    table = exploded([])
    assert table.refusal("atreides", "revive-leader") == "wrong-moment"
    assert not table.play("atreides", "ghola-leader").game.board.kwisatz_haderach_dead


@rules("ATR-7", "SEE-28")
def test_the_special_karama_shows_one_whole_plan_in_any_battle():
    def foreseen(leader):
        forces = {"emperor": {"basin:8": 1}, "guild": {"basin:8": 4}, "atreides": {}}
        table = fight(forces, hands={"atreides": ["karama"]}).skip_to("foresee")
        table.play("atreides", "foresee-plan", card="karama-1", faction="guild")
        assert bad_plan(table, "emperor", 0, "caid") == "not-your-turn"
        return seal(table, "guild", 1, leader)

    table = foreseen("guild-rep")
    assert (table.view("atreides").screen.foreseen.leader.id, table.waiting) == ("guild-rep", {"emperor"})
    assert table.told_apart_by(foreseen("esmar-tuek")) == {"atreides", "guild"}


@rules("ATR-3", "SPC-4")
def test_after_the_answer_no_leader_a_ghola_cannot_fight():
    forces = {"guild": {"basin:8": 4}, "atreides": {"basin:8": 1}}
    dead = ["staban-tuek", "master-bewt", "esmar-tuek", "soo-soo-sook", "guild-rep"]
    table = asking("leader", forces, dead_leaders=dead, hands={"guild": ["tleilaxu-ghola"]}).stands("prescience")
    table.play("guild", "tell-leader").play("guild", "ghola-leader", leader="guild-rep")
    assert bad_plan(table, "guild", 1, "guild-rep") == "not-an-option"
    assert seal(table, "guild", 1).waiting == {"atreides"}
