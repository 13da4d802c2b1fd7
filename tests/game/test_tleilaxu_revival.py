"""Revival with Tleilaxu at the table."""

import pytest

from support.table import position, rules

ALLIED = [["guild", "tleilaxu"]]


def revival(seats="guild tleilaxu", game="basic", **setup):
    spice = dict.fromkeys(seats.split(), 10) | setup.pop("spice", {})
    return position("revival", {seat: {} for seat in seats.split()}, game=game, spice=spice, **setup)


@rules("TLX-4")
def test_tleilaxu_take_the_price_and_one_for_each_faction_that_revives_free():
    table = revival("atreides tleilaxu", tanks={"atreides": 3, "tleilaxu": 1})
    table.play("atreides", "revive", regular=1).stands("tanks-income")
    table.play("atreides", "revive", regular=2).stands("tanks-income")
    assert (table.spice("atreides"), table.spice("tleilaxu"), table.asked) == (8, 13, "revive")
    assert table.passes("atreides").play("tleilaxu", "revive", regular=1).finish().spice("tleilaxu") == 14


@rules("TLX-4")
def test_a_karama_keeps_one_payment_from_tleilaxu():
    table = revival(tanks={"guild": 3}, hands={"guild": ["karama-1"]}).play("guild", "revive", regular=3)
    table.stands("tanks-income").cancel("guild", "tanks-income")
    assert (table.spice("guild"), table.spice("tleilaxu"), table.tanks("guild")) == (6, 11, 0)


@rules("TLX-5")
def test_tleilaxu_revive_without_limit_at_half_price():
    table = revival("tleilaxu guild", tanks={"tleilaxu": 9}, dead_leaders=["zoal", "wykk"])
    table.play("tleilaxu", "revive", regular=9).skip_to("revive")
    for leader in ("zoal", "wykk"):
        table.play("tleilaxu", "revive-leader", leader=leader).skip_to("revive")
    assert (table.spice("tleilaxu"), table.tanks("tleilaxu"), table.dead("tleilaxu")) == (10 - 7 + 1 - 2 - 1, 0, set())


@rules("TLX-5")
def test_a_karama_puts_tleilaxu_on_ordinary_terms():
    table = revival("tleilaxu guild", tanks={"tleilaxu": 9}, dead_leaders=["zoal"], hands={"guild": ["karama-1"]})
    table.play("tleilaxu", "revive", regular=4).cancel("guild", "tleilaxu-revival")
    assert (table.spice("tleilaxu"), table.tanks("tleilaxu")) == (10, 9)
    assert table.refusal("tleilaxu", "revive", regular=4) == "over-the-limit"
    assert table.refusal("tleilaxu", "revive-leader", leader="zoal") == "not-an-option"
    assert table.play("tleilaxu", "revive", regular=3).spice("tleilaxu") == 8


@rules("TLX-6", "REV-3")
def test_tleilaxu_may_raise_a_limit_to_five_and_fremen_may_then_buy():
    def offered():
        return revival("fremen tleilaxu", tanks={"fremen": 6})

    assert offered().passes("tleilaxu").refusal("fremen", "revive", regular=4) == "over-the-limit"
    table = offered().play("tleilaxu", "grant").stands("raised-limit")
    assert table.refusal("fremen", "revive", regular=6) == "over-the-limit"
    assert table.play("fremen", "revive", regular=5).spice("fremen") == 6


@rules("TLX-9")
def test_tleilaxu_may_halve_their_allys_prices():
    dead = ["staban-tuek", "master-bewt", "esmar-tuek", "soo-soo-sook", "guild-rep"]
    table = revival(alliances=ALLIED, tanks={"guild": 3}, dead_leaders=dead)
    table.play("tleilaxu", "grant").stands("half-price").play("guild", "revive", regular=3).skip_to("revive")
    assert table.play("guild", "revive-leader", leader="staban-tuek").spice("guild") == 10 - 2 - 3


@rules("TLX-7", "INF-7")
def test_a_leader_is_bought_back_early_at_a_private_price():
    def bought(price):
        table = revival("guild tleilaxu emperor", dead_leaders=["staban-tuek", "guild-rep"])
        table.play("guild", "request-leader", leader="staban-tuek").play("tleilaxu", "name-price", spice=price)
        return table.play("guild", "accept-price").stands("early-revival")

    table = bought(7)
    assert (table.spice("guild"), table.spice("tleilaxu"), table.dead("guild")) == (3, 17, {"guild-rep"})
    assert table.told_apart_by(bought(1)) == {"guild", "tleilaxu"}
    assert table.refusal("guild", "request-leader", leader="guild-rep") == "not-an-option"


@rules("TLX-8", "AUD-1", "DUK-4", "AUDIT-1")
def test_foreign_gholas_fill_the_pool_to_five_at_half_price():
    dead = ["zoal", "frankos-aru", "lady-jalma", "auditor", "duke-vidal"]
    table = revival("tleilaxu choam ecaz", "advanced", dead_leaders=dead)
    assert {table.refusal("tleilaxu", "revive-leader", leader=one) for one in dead[3:]} == {"not-an-option"}
    table.play("tleilaxu", "revive-leader", leader="frankos-aru").stands("foreign-ghola")
    assert (table.spice("tleilaxu"), "frankos-aru" in table.leaders("tleilaxu")) == (8, True)
    assert table.refusal("tleilaxu", "revive-leader", leader="lady-jalma") == "not-an-option"


@rules("TLX-10", "AUD-5", "AUDIT-9")
def test_the_special_karama_bars_a_declared_revival_but_not_a_ghola():
    hands = {"tleilaxu": ["karama-1"], "choam": ["tleilaxu-ghola"]}
    table = revival("choam tleilaxu", "advanced", dead_leaders=["auditor"], tanks={"choam": 2}, hands=hands)
    table.play("choam", "revive-leader", leader="auditor").play("tleilaxu", "bar-revival", card="karama-1")
    assert (table.asked, table.spice("choam"), table.dead("choam")) == ("revive", 10, {"auditor"})
    assert table.refusal("choam", "revive", regular=1) == "over-the-limit"
    assert table.refusal("choam", "revive-leader", leader="auditor") == "already-done"
    assert table.play("choam", "ghola-leader", leader="auditor").dead("choam") == set()


@rules("TLX-10", "KULL-1", "KULL-4")
def test_kull_wahad_lets_the_declared_revival_through():
    hands = {"tleilaxu": ["karama-1"], "choam": ["ix-kull-wahad"]}
    table = revival("guild tleilaxu choam", "advanced", tanks={"guild": 1}, hands=hands, card_sets=["base", "ix"])
    table.play("guild", "revive", regular=1).play("tleilaxu", "bar-revival", card="karama-1")
    table.play("choam", "declare-kull").skip_to("revive")
    assert (table.tanks("guild"), table.hand("tleilaxu"), bool(table.game.special_karama_used)) == (
        0,
        {"karama-1"},
        False,
    )


@rules("HWC-9", "HOM-3")
@pytest.mark.parametrize(("dead", "income"), [(11, 2), (12, 1)])
def test_a_tleilax_that_begins_low_earns_nothing_from_others_free_revivals(dead, income):
    table = revival("tleilaxu guild", tanks={"tleilaxu": dead, "guild": 1}, modules=["homeworlds"])
    table.play("tleilaxu", "revive", regular=2).skip_to("revive", "guild").play("guild", "revive", regular=1)
    assert table.finish().spice("tleilaxu") == 10 + income


@rules("HWC-9", "HOM-5")
@pytest.mark.parametrize("to", ["arrakeen:9", "junction"])
def test_high_tleilax_sends_free_revivals_straight_to_one_place(to):
    table = revival("tleilaxu guild", tanks={"tleilaxu": 3}, modules=["homeworlds"], storm=0)
    table.play("tleilaxu", "revive", regular=3).stands("tleilaxu-revival")
    assert table.refusal("tleilaxu", "deploy-revived", to="tleilax") == "not-an-option"
    assert table.play("tleilaxu", "deploy-revived", to=to).forces("tleilaxu") == {to: 2}
