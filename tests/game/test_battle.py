"""Battles by the core rules, mostly in the Basic game. Guild leaders are worth 5, 3, 3, 2 and 1."""

import pytest

from support.table import BG, advisors, bad_plan, fight, ids, position, rules, seal

FORCES = {"guild": {"old-gap:9": 6}, "emperor": {"old-gap:9": 5}}
GUILD_LEADERS = ["staban-tuek", "master-bewt", "esmar-tuek", "soo-soo-sook", "guild-rep"]
BETRAYAL = {"alliances": [["guild", "harkonnen"]], "traitors": {"harkonnen": ["alia"]}}


def basic(guild=(), emperor=(), forces=FORCES, **setup):
    return fight(forces, hands={"guild": list(guild), "emperor": list(emperor)}, **{"game": "basic"} | setup)


def lose(table, seat, regular, elite=0):
    return table.skip_to("losses").play(seat, "take-losses", at="old-gap:9", regular=regular, elite=elite)


@rules("BAT-1", "ALL-2", "BEN-5")
@pytest.mark.parametrize(
    ("guild", "other", "setup", "fought"),
    [
        ("old-gap:8", {"old-gap:10": 1}, {}, True),
        ("old-gap:8", {"old-gap:10": 1}, {"storm": 9}, False),
        ("carthag:10", {"carthag:10": 1}, {"storm": 10}, False),
        ("polar-sink", {"polar-sink": 1}, {}, False),
        ("old-gap:8", {"old-gap:8": advisors(1)}, {}, False),
        ("old-gap:8", {"old-gap:8": 1}, {"alliances": [["guild", BG]]}, False),
    ],
)
def test_who_must_fight(guild, other, setup, fought):
    assert position("battle", {"guild": {guild: 1}, BG: other}, **setup).asked == ("fight" if fought else None)


@rules("BAT-2", "BAT-6")
def test_the_aggressor_fights_all_its_battles_and_a_leader_stays_in_one_territory():
    forces = {
        "guild": {"basin:8": 1, "meridian:1": 1},
        "emperor": {"basin:8": 1},
        "fremen": {"basin:8": 1, "meridian:1": 1},
    }
    table = position("battle", forces, game="basic")
    assert table.refusal("guild", "pass") == "not-now"
    assert table.refusal("guild", "fight", at="meridian:1", faction="emperor") == "not-an-option"
    for enemy, leader in (("fremen", "jamis"), ("emperor", "bashar")):
        table.skip_to("fight").play("guild", "fight", at="basin:8", faction=enemy)
        seal(seal(table, "guild", 0, "staban-tuek"), enemy, 0, leader)
    table.skip_to("fight").play("guild", "fight", at="meridian:1", faction="fremen")
    assert bad_plan(table, "guild", 0, "staban-tuek") == bad_plan(table, "fremen", 0, "jamis") == "not-an-option"
    seal(seal(table, "guild", 0, "guild-rep"), "fremen", 0, "chani").finish()
    assert [table.forces(seat) for seat in forces] == [{"basin:8": 1}, {}, {"meridian:1": 1}]
    assert not any(table.game.battle.fought.items)


@rules("BAT-3")
def test_the_steps_of_a_battle():
    table = fight({"atreides": {"basin:8": 1}, BG: {"basin:8": 1}})
    steps = []
    while table.asked != "plan":
        steps.append(table.asked)
        table.passes(*table.waiting)
    assert steps == ["cancel-kwisatz-haderach", "voice", "prescience", "foresee"]
    assert seal(seal(table, BG, 0, "alia"), "atreides", 0, "duncan-idaho").asked == "traitor"


@rules("BAT-4", "BAT-5", "BAT-7", "SLT-1")
def test_plans_that_are_refused():
    table = basic(["stunner", "shield", "kulon", "cheap-hero"], dead_leaders=["guild-rep"])
    assert bad_plan(table, "guild", 7, "esmar-tuek") == "not-an-option"
    assert bad_plan(table, "guild", 1.5, "esmar-tuek") == "dial-does-not-add-up"
    assert bad_plan(table, "guild", 1, "esmar-tuek", support=1) == "not-an-option"
    assert bad_plan(table, "guild", 1) == "not-a-legal-plan"
    assert {bad_plan(table, "guild", 1, leader) for leader in ("guild-rep", "caid")} == {"not-an-option"}
    for cards in ({"weapon": "shield-1"}, {"defense": "stunner"}, {"weapon": "lasgun"}, {"hero": "cheap-hero-1"}):
        assert bad_plan(table, "guild", 1, "esmar-tuek", **cards) == "not-an-option"
    assert bad_plan(table, "guild", 1, "esmar-tuek", weapon="kulon", defense="kulon") == "not-a-legal-plan"
    assert seal(table, "guild", 6, "esmar-tuek").waiting == {"emperor"}


@rules("BAT-5", "SEE-14")
def test_a_faction_with_no_leader_says_so_and_plays_no_cards():
    table = basic(["stunner"], dead_leaders=GUILD_LEADERS).skip_to("plan")
    assert "Spacing Guild has no leader to play" in table.heard()
    assert bad_plan(table, "guild", 3, weapon="stunner") == "not-a-legal-plan"
    assert lose(seal(seal(table, "guild", 3), "emperor", 0, "caid"), "guild", 3).forces("emperor") == {}
    assert bad_plan(basic(["cheap-hero"], dead_leaders=GUILD_LEADERS), "guild", 3) == "not-a-legal-plan"


@rules("BAT-12", "BAT-14", "BAT-13")
@pytest.mark.parametrize(("dial", "winner", "tanks"), [(2, "guild", [2, 5]), (3, "emperor", [6, 3])])
def test_the_higher_score_wins_and_a_tie_goes_to_the_aggressor(dial, winner, tanks):
    table = seal(seal(basic(), "guild", 2, "esmar-tuek"), "emperor", dial, "caid").skip_to("losses")
    assert table.refusal(winner, "take-losses", at="old-gap:9", regular=1) == "not-an-option"
    lose(table, winner, dial)
    assert [table.tanks("guild"), table.tanks("emperor")] == tanks
    assert (table.spice("guild"), table.spice("emperor"), ids(table.game.board.fallen)) == (5, 10, set())


@rules("WPN-1", "WPN-2", "WPN-3", "DEF-1", "DEF-2", "WOR-1")
@pytest.mark.parametrize(
    ("weapon", "defense", "dies"),
    [
        *((weapon, "snooper-1", True) for weapon in ("crysknife", "maula-pistol", "slip-tip", "stunner", "lasgun")),
        *((weapon, "shield-1", True) for weapon in ("chaumas", "chaumurky", "ellaca-drug", "gom-jabbar")),
        ("slip-tip", "shield-1", False),
        ("gom-jabbar", "snooper-1", False),
        ("stunner", "baliset", True),
        ("kulon", "baliset", False),
    ],
)
def test_weapons_and_defenses(weapon, defense, dies):
    table = seal(basic([weapon], [defense]), "guild", 0, "guild-rep", weapon=weapon)
    seal(table, "emperor", 0, "bashar", defense=defense).skip_to("keep-cards")
    assert (table.dead("emperor"), table.waiting) == (({"bashar"}, {"guild"}) if dies else (set(), {"emperor"}))


@rules("BAT-12", "BAT-13", "BAT-15", "BAT-16", "INF-24")
def test_the_winner_is_paid_for_both_leaders_and_chooses_what_to_keep():
    table = basic(["stunner", "kulon", "hajr"], ["chaumas", "snooper"])
    seal(table, "guild", 2, "staban-tuek", weapon="stunner", defense="kulon")
    seal(table, "emperor", 1, "hasimir-fenring", weapon="chaumas", defense="snooper-1").skip_to("losses")
    assert (table.spice("guild"), table.tanks("emperor"), table.hand("emperor")) == (16, 5, set())
    assert ids(table.game.board.fallen) == {"staban-tuek", "hasimir-fenring"}
    assert lose(table, "guild", 2).refusal("guild", "discard-played", cards=["hajr"]) == "not-an-option"
    assert table.play("guild", "discard-played", cards=["kulon"]).hand("guild") == {"stunner", "hajr"}


@rules("SLT-2", "SLT-3")
def test_a_cheap_hero_carries_cards_is_worth_nothing_and_is_discarded():
    table = seal(basic(["cheap-hero", "stunner"], ["chaumas"]), "guild", 1, hero="cheap-hero-1", weapon="stunner")
    lose(seal(table, "emperor", 1, "bashar", weapon="chaumas"), "guild", 1).play("guild", "discard-played", cards=[])
    assert (table.spice("guild"), table.hand("guild"), table.is_discarded("cheap-hero-1")) == (7, {"stunner"}, True)


@rules("BAT-8", "BAT-9")
def test_a_traitor_wins_at_no_cost_and_forestalls_an_explosion():
    table = basic(["cheap-hero", "shield"], ["lasgun"], traitors={"guild": ["caid"]}, game="advanced")
    seal(table, "guild", 2, hero="cheap-hero-1", defense="shield-1", support=2)
    seal(table, "emperor", 3, "caid", weapon="lasgun", support=3)
    assert table.refusal("emperor", "decide-traitor", call=True) == "not-your-turn"
    table.play("guild", "decide-traitor", call=True).play("guild", "discard-played", cards=[])
    assert (table.spice("guild"), table.tanks("guild"), table.hand("guild")) == (8, 0, {"cheap-hero-1", "shield-1"})
    assert (table.spice("emperor"), table.tanks("emperor"), table.hand("emperor")) == (7, 5, set())
    assert (table.dead("emperor"), ids(table.view("guild").screen.traitors)) == ({"caid"}, {"caid"})


@rules("BAT-9")
def test_the_callers_leader_lives_and_may_fight_elsewhere():
    forces = {"guild": {"basin:8": 1, "meridian:1": 1}, "emperor": {"basin:8": 1, "meridian:1": 1}}
    table = seal(basic([], ["stunner"], forces, traitors={"guild": ["caid"]}), "guild", 0, "staban-tuek")
    assert (
        seal(table, "emperor", 0, "caid", weapon="stunner").refusal("emperor", "decide-traitor", call=True)
        == "not-your-traitor"
    )
    table.play("guild", "decide-traitor", call=True).skip_to("fight")
    table.play("guild", "fight", at="meridian:1", faction="emperor")
    assert seal(table, "guild", 0, "staban-tuek").waiting == {"emperor"}


@rules("BAT-10")
def test_two_traitors_lose_everything():
    table = basic(["shield"], traitors={"guild": ["caid"], "emperor": ["guild-rep"]}, game="advanced")
    seal(seal(table, "guild", 1, "guild-rep", defense="shield-1", support=1), "emperor", 2, "caid", support=2)
    table.play("guild", "decide-traitor", call=True).play("emperor", "decide-traitor", call=True)
    assert [(table.spice(seat), table.tanks(seat), table.hand(seat)) for seat in FORCES] == [
        (4, 6, set()),
        (8, 5, set()),
    ]
    assert ids(table.game.board.fallen) == {"caid", "guild-rep"}


@rules("BAT-8", "BAT-11", "WPN-3", "DEF-1", "BEN-5")
@pytest.mark.parametrize("shielded", ["guild", "emperor"])
def test_a_lasgun_and_any_shield_destroy_the_whole_territory(shielded):
    forces = FORCES | {"fremen": {"old-gap:8": 2, "basin:8": 1}, BG: {"old-gap:10": advisors(3)}}
    hands = {"guild": ["lasgun"], "emperor": []}
    hands[shielded].append("shield")
    table = fight(forces, hands=hands, board_spice={"old-gap:9": 6})
    shields = {seat: "shield-1" if seat == shielded else None for seat in FORCES}
    seal(table, "guild", 1, "guild-rep", weapon="lasgun", defense=shields["guild"], support=1)
    seal(table, "emperor", 0, "caid", defense=shields["emperor"]).finish()
    assert ([table.tanks(seat) for seat in forces], table.board_spice) == ([6, 5, 2, 3], {})
    assert [(table.spice(seat), table.hand(seat)) for seat in FORCES] == [(4, set()), (10, set())]
    assert ids(table.game.board.fallen) == {"caid", "guild-rep"}


@rules("ADV-1", "GEN-7")
def test_a_force_counts_half_without_support_and_support_is_paid_win_or_lose():
    table = basic(game="advanced", spice={"guild": 2})
    assert bad_plan(table, "guild", 4.5, "guild-rep", support=3) == "not-an-option"
    assert bad_plan(table, "guild", 4, "guild-rep", support=1) == "not-an-option"
    seal(table, "guild", 3.5, "guild-rep", support=2)
    assert table.refusal("guild", "bribe", faction="emperor", spice=1) == "not-an-option"
    lose(seal(table, "emperor", 2, "bashar", support=1), "guild", 5)
    assert (table.spice("guild"), table.spice("emperor"), table.forces("guild")) == (0, 9, {"old-gap:9": 1})


@rules("ADV-2", "EMP-4")
def test_the_winner_chooses_among_the_losses_that_fit():
    table = fight({"emperor": {"old-gap:9": (5, 1)}, "guild": {"old-gap:9": 1}})
    seal(seal(table, "emperor", 3, "caid", support=1), "guild", 0, "guild-rep").skip_to("losses")
    moves = table.walk.judge.engine.moves(table.game)
    assert {move.args[1:] for move in moves if move.action == "take-losses"} == {(1, 2), (0, 5), (1, 3)}
    assert lose(table, "emperor", 2, 1).forces("emperor") == {"old-gap:9": 3}


@rules("BAT-14", "MAP-2")
def test_forces_beyond_the_storm_take_no_part():
    table = basic(forces={"guild": {"pasty-mesa:4": 2, "pasty-mesa:7": 4}, "emperor": {"pasty-mesa:5": 1}}, storm=6)
    assert bad_plan(table, "guild", 3, "guild-rep") == "not-an-option"
    seal(seal(table, "guild", 0, "guild-rep"), "emperor", 0, "caid").finish()
    assert table.forces("guild") == {"pasty-mesa:7": 4}


@rules("SPC-4", "REV-6")
def test_a_ghola_leader_can_fight_at_once():
    table = basic(["tleilaxu-ghola"], dead_leaders=["staban-tuek"]).play("guild", "ghola-leader", leader="staban-tuek")
    assert seal(seal(table, "guild", 0, "staban-tuek"), "emperor", 1, "caid").finish().tanks("emperor") == 5


@rules("BAT-16", "KAR-8")
def test_a_sealed_card_cannot_be_spent():
    table = fight({BG: {"basin:8": 1}, "guild": {"basin:8": 1}, "harkonnen": {}}, hands={BG: ["kulon"]}, **BETRAYAL)
    seal(seal(table, BG, 0, "alia", weapon="kulon"), "guild", 0, "guild-rep")
    table.play("harkonnen", "decide-traitor", call=True).skip_to("cancel-ally-traitor")
    assert table.refusal(BG, "cancel", card="kulon") == "not-playable"
