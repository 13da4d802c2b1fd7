"""What the other expansion factions, their cards and the modules change in Revival."""

import pytest

from support.table import position, rules

HOMEWORLDS = {"modules": ["homeworlds"]}
CHOAMS = ["frankos-aru", "lady-jalma", "rajiv-londine", "duke-verdun", "viscount-tull"]
ECAZS = ["sanya-ecaz", "whitmore-bludd", "ilesa-ecaz", "rivvy-dinari", "bindikk-narvi"]


def revival(seats, **setup):
    spice = dict.fromkeys(seats.split(), 10)
    return position("revival", {seat: {} for seat in seats.split()}, spice=spice, **setup)


@rules("CHO-3")
def test_choam_pays_one_a_force_without_limit_until_a_karama_stops_it():
    def declared():
        table = revival("choam guild", tanks={"choam": 9}, hands={"guild": ["karama-1"]})
        return table.play("choam", "revive", regular=8)

    assert declared().stands("choam-revival").spice("choam") == 2
    table = declared().cancel("guild", "choam-revival")
    assert table.refusal("choam", "revive", regular=4) == "over-the-limit"
    assert table.play("choam", "revive", regular=3).spice("choam") == 4


@rules("WOR-5", "WOR-1")
@pytest.mark.parametrize("in_answer", [False, True])
def test_la_la_la_ends_free_revival_and_leaves_paid_revival(in_answer):
    table = revival("atreides choam", tanks={"atreides": 2}, hands={"choam": ["la-la-la"]})
    if in_answer:
        table.play("atreides", "revive", regular=2)
    table.play("choam", "play-la-la-la", faction="atreides").stands("worthless")
    assert (table.tanks("atreides"), table.spice("atreides"), table.is_discarded("la-la-la")) == (2, 10, True)
    assert table.play("atreides", "revive", regular=2).spice("atreides") == 6


@rules("SPC-8")
def test_recruits_doubles_free_revival_and_raises_the_limit_for_those_who_have_been_too():
    hands = {"guild": ["ecaz-recruits"]}
    table = revival("atreides guild", tanks={"atreides": 9}, hands=hands, card_sets=["base", "ecaz"])
    table.play("atreides", "revive", regular=3).passes("atreides").play("guild", "play-recruits").passes("guild")
    assert table.refusal("atreides", "revive", regular=5) == "over-the-limit"
    assert table.play("atreides", "revive", regular=4).spice("atreides") == 10 - 2 - 4


@rules("IXI-3", "REV-2", "EMP-3")
def test_a_cyborg_costs_three_and_can_be_the_free_one():
    table = revival("ixians emperor", tanks={"ixians": (1, 3)}, alliances=[["ixians", "emperor"]])
    assert table.play("ixians", "revive", regular=1, elite=2).spice("ixians") == 10 - 3 - 2
    table.passes("ixians").play("emperor", "revive-for-ally", regular=0, elite=1).stands("paid-revival")
    assert (table.spice("emperor"), table.tanks("ixians")) == (7, 0)


@rules("HWC-8")
def test_high_ix_returns_two_suboids_with_each_cyborg_that_is_paid_for():
    table = revival("ixians guild", tanks={"ixians": (5, 3)}, **HOMEWORLDS)
    assert table.play("ixians", "revive", regular=0, elite=1).tanks("ixians") == (5, 2)
    assert table.play("ixians", "revive", regular=0, elite=2).tanks("ixians") == 1


@rules("HOM-3")
def test_a_low_homeworld_adds_a_free_revival_and_one_to_the_limit():
    table = revival("guild emperor", tanks={"guild": 16}, **HOMEWORLDS)
    assert table.refusal("guild", "revive", regular=5) == "over-the-limit"
    assert table.play("guild", "revive", regular=4).spice("guild") == 6


@rules("HWC-4")
@pytest.mark.parametrize(("dead", "spice"), [(3, 10), (4, 8)])
def test_sardaukar_are_not_free_while_salusa_is_low(dead, spice):
    table = revival("emperor guild", tanks={"emperor": (1, dead)}, **HOMEWORLDS)
    assert table.play("emperor", "revive", regular=0, elite=1).spice("emperor") == spice
    assert table.play("emperor", "revive", regular=1).spice("emperor") == 8


@rules("HWC-5")
def test_a_revived_fedaykin_may_join_fremen_on_the_board():
    forces = {"fremen": {"sietch-tabr:13": 1}, "guild": {}}
    table = position("revival", forces, tanks={"fremen": (1, 1)}, **HOMEWORLDS)
    table.play("fremen", "revive", regular=1, elite=1)
    assert table.refusal("fremen", "deploy-revived", to="arrakeen:9") == "not-an-option"
    assert table.play("fremen", "deploy-revived", to="sietch-tabr:13").forces("fremen") == {"sietch-tabr:13": (1, 1)}


@rules("FRE-5", "HWC-5", "TER-5")
def test_forces_that_die_during_their_owners_turn_get_no_favour_that_was_never_granted():
    forces = {"emperor": {"carthag:10": 3}, "fremen": {"carthag:10": 1}, "moritani": {}}
    setup = {"alliances": [["emperor", "fremen"]], "terror": {"placed": {"carthag:10": ["atomics"]}}}
    table = position("revival", forces, tanks={"fremen": (0, 1)}, **setup, **HOMEWORLDS)
    table.play("emperor", "revive-for-ally", regular=0, elite=1).stands("paid-revival")
    table.play("fremen", "deploy-revived", to="carthag:10").play("moritani", "reveal-terror", terror="atomics")
    assert (table.tanks("emperor"), table.spice("emperor")) == (3, 8)
    assert table.play("emperor", "revive", regular=3).spice("emperor") == 4


@rules("AUD-5", "AUDIT-9")
def test_the_auditor_returns_at_once_for_two_as_the_one_leader():
    table = revival("choam guild", dead_leaders=["auditor"]).play("choam", "revive-leader", leader="auditor")
    assert (table.spice("choam"), table.dead("choam")) == (8, set())
    table = revival("choam guild", dead_leaders=["auditor", *CHOAMS]).play("choam", "revive-leader", leader="auditor")
    assert table.refusal("choam", "revive-leader", leader="lady-jalma") == "already-done"


@rules("AUD-5", "AUDIT-9")
@pytest.mark.parametrize(
    ("ruling", "dead", "open_to_revival"),
    [
        ("five-discs", ["auditor", *CHOAMS[:4]], ["auditor"]),
        ("five-discs", CHOAMS, CHOAMS),
        ("six-discs", ["auditor", *CHOAMS[:4]], ["auditor", *CHOAMS[:4]]),
        ("six-discs", CHOAMS[:4], []),
    ],
)
def test_the_auditor_opens_the_cohort_only_under_six_discs(ruling, dead, open_to_revival):
    table = revival("choam guild", dead_leaders=dead, rulings={"auditor-cohort": ruling})
    assert {leader.id for leader in table.view("choam").screen.cohort} == set(open_to_revival)


@rules("DUK-4")
def test_only_ecaz_revives_duke_vidal_for_five_and_his_death_counts_towards_five():
    hands = {"moritani": ["tleilaxu-ghola"]}
    table = revival("ecaz moritani", dead_leaders=["duke-vidal", *ECAZS[:4]], hands=hands)
    assert len(table.view("ecaz").screen.cohort) == 5
    assert table.refusal("moritani", "ghola-leader", leader="duke-vidal") == "not-an-option"
    table.play("ecaz", "revive-leader", leader="duke-vidal")
    assert (table.spice("ecaz"), "duke-vidal" in table.leaders("ecaz")) == (5, True)


@rules("HWC-12", "DUK-4")
def test_the_occupier_of_ecaz_revives_duke_vidal_in_its_place():
    forces = {"ecaz": {}, "guild": {"ecaz": 1}}
    table = position("revival", forces, tanks={"ecaz": 20}, dead_leaders=["duke-vidal"], **HOMEWORLDS)
    assert table.refusal("ecaz", "revive-leader", leader="duke-vidal") == "not-an-option"
    assert "duke-vidal" in table.passes("ecaz").play("guild", "revive-leader", leader="duke-vidal").leaders("guild")


@rules("TEC-2", "EMP-5")
@pytest.mark.parametrize(
    ("by", "action", "more", "income"),
    [
        ("emperor", "revive", {}, 1),
        ("emperor", "resurrect-forces", {"card": "karama-1"}, 1),
        ("emperor", "ghola-forces", {}, 0),
        ("tleilaxu", "revive", {}, 0),
    ],
)
def test_axlotl_tanks_pay_for_a_free_revival_by_anybody_but_tleilaxu(by, action, more, income):
    setup = {"modules": ["tech-tokens"], "tech_tokens": {"guild": ["axlotl-tanks"]}, "tanks": {by: 1}}
    table = revival("emperor tleilaxu guild", hands={"emperor": ["karama-1", "tleilaxu-ghola"]}, **setup)
    assert table.skip_to("revive", by).play(by, action, regular=1, **more).finish().spice("guild") == 10 + income


@rules("CHO-3", "TLX-6")
def test_tleilaxu_can_raise_the_limit_that_a_karama_has_put_on_choam():
    table = revival("choam tleilaxu", tanks={"choam": 9}, hands={"tleilaxu": ["karama-1"]})
    table.play("choam", "revive", regular=8).cancel("tleilaxu", "choam-revival")
    table.play("tleilaxu", "grant").stands("raised-limit")
    assert table.refusal("choam", "revive", regular=6) == "over-the-limit"
    assert table.play("choam", "revive", regular=5).skip_to("revive").tanks("choam") == 4
