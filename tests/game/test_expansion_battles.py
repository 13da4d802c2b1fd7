"""Battles of the expansion factions, and on homeworlds."""

import pytest

from dune_model.game.phases.battle_result import Outcome
from support.table import BG, bad_plan, fight, position, rules, seal

AT = "old-gap:9"
PAIR = {"ecaz": {AT: 5}, "guild": {AT: 4}, "emperor": {AT: 6}}
HOMEWORLDS = {"modules": ["homeworlds"]}


def winner(table):
    """Decline all that comes before the result."""
    while not (outcomes := [event for event in table.events() if isinstance(event, Outcome)]):
        seat = min(table.waiting)
        table.play(seat, "decide-traitor" if table.asked == "traitor" else "pass")
    return outcomes[0].winner and outcomes[0].winner.id


def dials(table, seat):
    return table.skip_to("plan").view(seat).leeway.arsenal.dials.high / 2


@rules("IXI-3", "IXI-4")
def test_cyborgs_count_two_and_suboids_half_with_no_support():
    forces = {"ixians": {AT: (1, 2)}, "guild": {AT: 1}}
    table = fight(forces, game="basic")
    assert dials(table, "ixians") == 4.5
    assert bad_plan(table, "ixians", 1, "cammar-pilru") == "not-an-option"
    table = fight(forces, hands={"guild": ["karama-1"]}).cancel("guild", "cyborg-strength")
    assert dials(table, "ixians") == 2.5
    assert bad_plan(table, "ixians", 2.5, "cammar-pilru", support=3) == "not-an-option"


@rules("TLX-11", "TLX-1")
def test_zoal_copies_the_opposing_disc_and_tleilaxu_calls_no_traitor():
    table = fight({"tleilaxu": {AT: 1}, "fremen": {AT: 1}}, game="basic", hands={"fremen": ["lasgun"]})
    seal(seal(table, "tleilaxu", 0, "zoal"), "fremen", 0, "stilgar", weapon="lasgun")
    assert table.waiting == {"fremen"}
    assert (winner(table), table.spice("fremen")) == ("fremen", 3 + 7)
    table = fight({"tleilaxu": {AT: 1}, "fremen": {AT: 1}}, game="basic")
    assert winner(seal(seal(table, "tleilaxu", 0, "zoal"), "fremen", 0, "stilgar")) == "tleilaxu"


def no_field(worth, **setup):
    table = position(
        "battle", {"atreides": {AT: 1}, "richese": {}}, game="basic", no_field={"at": AT, "worth": worth}, **setup
    )
    return table.skip_to("fight").play("atreides", "fight", at=AT, faction="richese")


@rules("RIC-5", "ATR-3", "SEE-31")
def test_a_no_field_is_hidden_until_the_plans_are_shown():
    table = no_field(5, tanks={"richese": 16}).skip_to("prescience")
    assert table.refusal("atreides", "use-prescience", element="dial") == "not-an-option"
    empty = no_field(0, tanks={"richese": 16})
    assert (dials(table, "richese"), dials(empty, "richese")) == (4, 0)
    assert table.told_apart_by(empty) == {"richese"}
    seal(seal(table, "richese", 4, "talis-balt"), "atreides", 0, "thufir-hawat")
    assert (table.forces("richese"), winner(table)) == ({AT: 4}, "richese")


def shared(lead, chooser="ecaz", forces=PAIR, **setup):
    table = position("battle", forces, game="basic", alliances=[["ecaz", "guild"]], **setup)
    return table.play("ecaz", "fight", at=AT, faction="emperor").play(chooser, "choose-lead", faction=lead)


@rules("ECA-2", "ECA-3", "ECA-4")
def test_ecaz_leads_its_allys_forces_and_adds_half_of_its_own():
    table = shared("ecaz")
    assert dials(table, "ecaz") == 4
    seal(seal(table, "ecaz", 1, "bindikk-narvi"), "emperor", 4, "bashar").skip_to("losses")
    table.play("guild", "take-losses", at=AT, regular=1).finish()
    assert [table.forces(seat) for seat in PAIR] == [{AT: 2}, {AT: 3}, {}]


@rules("ECA-3", "ECA-4")
def test_the_leads_place_settles_a_tie_and_both_lose_everything():
    table = shared("guild", forces={seat: PAIR[seat] for seat in ("ecaz", "emperor", "guild")})
    assert winner(seal(seal(table, "guild", 0, "guild-rep"), "emperor", 2, "bashar")) == "emperor"
    assert (table.tanks("ecaz"), table.tanks("guild")) == (5, 4)


@rules("ECA-3", "HWC-12")
def test_a_karama_parts_the_pair_and_a_low_ecaz_does_not_pick_the_lead():
    table = shared("ecaz", "emperor", hands={"emperor": ["karama-1"]}, tanks={"ecaz": 9}, **HOMEWORLDS)
    assert dials(table.cancel("emperor", "occupy"), "ecaz") == 5
    assert winner(seal(seal(table, "ecaz", 0, "bindikk-narvi"), "emperor", 1, "bashar")) == "emperor"


@rules("ECA-9", "KAR-6")
@pytest.mark.parametrize(
    ("cards", "wins"), [({}, "ecaz"), ({"weapon": "kulon"}, "ecaz"), ({"defense": "shield-1"}, "emperor")]
)
def test_the_leader_gap_counts_only_without_weapon_and_defense(cards, wins):
    table = fight({"ecaz": {AT: 1}, "emperor": {AT: 1}}, hands={"ecaz": ["karama-1", "kulon", "shield-1"]})
    table.skip_to("leader-gap").play("ecaz", "add-leader-gap", card="karama-1")
    assert winner(seal(seal(table, "ecaz", 0, "bindikk-narvi", **cards), "emperor", 0, "hasimir-fenring")) == wins


@rules("KULL-1", "ECA-9")
def test_kull_stops_the_leader_gap():
    hands = {"ecaz": ["karama-1"], "choam": ["ix-kull-wahad"]}
    table = fight({"ecaz": {AT: 1}, "choam": {AT: 1}}, hands=hands, card_sets=["base", "ix"])
    table.skip_to("leader-gap").play("ecaz", "add-leader-gap", card="karama-1").play("choam", "declare-kull")
    assert winner(seal(seal(table, "ecaz", 0, "bindikk-narvi"), "choam", 0, "lady-jalma")) == "choam"
    assert (table.hand("ecaz"), bool(table.game.special_karama_used)) == ({"karama-1"}, False)


def funded(spice, **setup):
    forces = {"guild": {AT: 4}, "emperor": {AT: 1}, "choam": {}}
    table = fight(forces, alliances=[["guild", "choam"]], spice={"guild": 1, "choam": 5}, **setup)
    return table.skip_to("fund-support").play("choam", "fund-support", spice=spice)


@rules("CHO-9", "INF-7")
def test_choam_pays_first_for_its_allys_support():
    table = funded(2)
    assert table.told_apart_by(funded(3)) == {"guild", "choam"}
    assert dials(table, "guild") == 3.5
    assert winner(seal(seal(table, "guild", 3, "guild-rep", support=3), "emperor", 0, "bashar")) == "guild"
    assert (table.spice("guild"), table.spice("choam")) == (0, 3)
    assert dials(funded(2, hands={"emperor": ["karama-1"]}).cancel("emperor", "ally-support"), "guild") == 2.5


@rules("CHO-9", "INF-7")
def test_only_the_allies_hear_who_paid_which_part_of_the_support():
    def fought(spice):
        return seal(seal(funded(spice), "guild", 2, "guild-rep", support=2), "emperor", 0, "bashar").skip_to("losses")

    assert fought(1).told_apart_by(fought(2)) == {"guild", "choam"}


@rules("RIC-5", "ECA-3")
def test_a_no_field_that_ecaz_dials_is_hidden_from_the_foe_until_the_plans():
    def led(worth):
        forces = {"guild": {AT: 1}, "ecaz": {AT: 1}, "richese": {}}
        setup = {"game": "basic", "alliances": [["ecaz", "richese"]], "no_field": {"at": AT, "worth": worth}}
        table = position("battle", forces, **setup).skip_to("fight").play("guild", "fight", at=AT, faction="ecaz")
        return table.play("ecaz", "choose-lead", faction="ecaz").skip_to("plan")

    assert led(3).told_apart_by(led(5)) == {"ecaz", "richese"}
    assert "the No-Field is a 3" in seal(seal(led(3), "ecaz", 3, "bindikk-narvi"), "guild", 0, "guild-rep").heard()


def invasion(world, native, **setup):
    return fight({"guild": {world: 4}, native: {}}, **{"game": "basic"} | HOMEWORLDS | setup)


@rules("HOM-1", "HOM-6", "HOM-7")
@pytest.mark.parametrize(("dial", "wins", "left"), [(2, "harkonnen", 3), (3, "guild", 0)])
def test_a_native_fights_with_its_reserves_and_its_bonus_and_alone_calls_traitors(dial, wins, left):
    table = invasion("giedi-prime", "harkonnen", tanks={"harkonnen": 17})
    assert dials(table, "harkonnen") == 3
    seal(seal(table, "guild", dial, "guild-rep"), "harkonnen", 0, "captain-iakin-nefud")
    assert table.waiting == {"harkonnen"}
    assert (winner(table), table.reserves("harkonnen")) == (wins, left)


@rules("HOM-6", "BAT-11")
def test_an_explosion_takes_only_the_bonus_of_the_natives():
    table = invasion("wallach-ix", BG, hands={"guild": ["lasgun", "shield-1"]})
    seal(seal(table, "guild", 0, "guild-rep", weapon="lasgun", defense="shield-1"), BG, 0, "alia").finish()
    assert (table.tanks("guild"), table.tanks(BG)) == (4, 3)


@rules("SLT-4", "SLT-5", "HOM-6")
def test_a_native_cannot_withdraw_or_dial_its_reinforcements():
    hands = {"fremen": ["ecaz-reinforcements", "ecaz-harass-withdraw"]}
    table = invasion("southern-hemisphere", "fremen", hands=hands, tanks={"fremen": 16}, card_sets=["base", "ecaz"])
    assert bad_plan(table, "fremen", 0, "jamis", weapon="ecaz-harass-withdraw") == "not-an-option"
    assert bad_plan(table, "fremen", 2, "jamis", weapon="ecaz-reinforcements") == "dial-does-not-add-up"


@rules("HOM-6", "BAT-11")
def test_a_native_chooses_whom_an_explosion_takes():
    table = invasion("ix", "ixians", hands={"guild": ["lasgun", "shield-1"]})
    seal(seal(table, "guild", 0, "guild-rep", weapon="lasgun", defense="shield-1"), "ixians", 0, "cammar-pilru")
    assert table.skip_to("lose-reserves").refusal("ixians", "lose-reserves", elite=3) == "not-an-option"
    assert table.play("ixians", "lose-reserves", elite=1).finish().tanks("ixians") == (1, 1)


@rules("SLT-4", "HOM-6")
@pytest.mark.parametrize(("dial", "given"), [(0, {0, 1, 2}), (2, {0, 1}), (4, {0})])
def test_a_native_chooses_its_reinforcements_from_what_it_has_not_dialed(dial, given):
    def sealed():
        setup = {"hands": {"ixians": ["ecaz-reinforcements"]}, "card_sets": ["base", "ecaz"]}
        table = seal(invasion("ix", "ixians", tanks={"ixians": (10, 5)}, **setup), "guild", 0, "guild-rep")
        return seal(table, "ixians", dial, "cammar-pilru", weapon="ecaz-reinforcements").play(
            "ixians", "decide-traitor"
        )

    assert (sealed().asked == "lose-reserves") == (len(given) > 1)
    if len(given) > 1:
        assert sealed().refusal("ixians", "lose-reserves", elite=max(given) + 1) == "not-an-option"
        assert sealed().play("ixians", "lose-reserves", elite=1).tanks("ixians") == (12, 6)


@rules("SLT-4", "HOM-6")
def test_a_native_may_dial_its_regular_forces_and_give_up_elite_ones():
    setup = {"hands": {"ixians": ["ecaz-reinforcements"]}, "card_sets": ["base", "ecaz"]}
    table = seal(invasion("ix", "ixians", tanks={"ixians": (12, 4)}, **setup), "guild", 0, "guild-rep")
    seal(table, "ixians", 0.5, "cammar-pilru", weapon="ecaz-reinforcements").play("ixians", "decide-traitor")
    assert table.tanks("ixians") == (12, 7)


@rules("HWC-4")
@pytest.mark.parametrize(("forces", "dial"), [({}, 4.5), ({"salusa-secundus": 1}, 1.5)])
def test_sardaukar_need_no_support_while_salusa_is_high_and_are_weak_once_it_is_occupied(forces, dial):
    armies = {"emperor": {AT: (1, 2)}, "guild": {AT: 1} | forces}
    table = fight(armies, spice={"emperor": 0}, tanks={"emperor": (0, 3 * len(forces))}, **HOMEWORLDS)
    assert dials(table, "emperor") == dial


@rules("HWC-2")
def test_the_occupier_of_wallach_is_deaf_to_the_voice():
    table = fight({BG: {AT: 1}, "guild": {AT: 1, "wallach-ix": 1}}, game="basic", tanks={BG: 19}, **HOMEWORLDS)
    assert table.asked == "plan"


@rules("BAT-11", "AMB-4")
def test_an_explosion_sends_an_ambassador_home():
    forces = {"guild": {"carthag:10": 1}, "emperor": {"carthag:10": 1}, "ecaz": {}}
    table = fight(
        forces, game="basic", hands={"guild": ["lasgun", "shield-1"]}, ambassadors={"posts": {"carthag": "emperor"}}
    )
    assert table.game.intrigue.posted()
    seal(seal(table, "guild", 0, "guild-rep", weapon="lasgun", defense="shield-1"), "emperor", 0, "caid").finish()
    assert not table.game.intrigue.posted()
