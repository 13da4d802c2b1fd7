import pytest

from dune_model.game.components import Faction
from dune_model.spec.errors import InputError
from support.table import BG, SPECTATOR, Table, advisors, fight, ids, position, rules, seal

CARTHAG, ARRAKEEN, BASIN, TUEKS = "carthag:10", "arrakeen:9", "imperial-basin:9", "tueks-sietch:4"
SEMUTA = "richese-semuta-drug"


def supply(table):
    return ids(table.view("ecaz").leeway.schemes.ambassadors)


def posts(table):
    return {at.id: one.id for one in Faction if (at := table.game.intrigue.posts[one])}


def entered(token, entrant="moritani", ally=None, *, ambassadors=None, forces=None, **setup):
    seats = {entrant: {}, "ecaz": {BASIN: 3}} | ({ally: {}} if ally else {}) | (forces or {})
    setup |= {"alliances": [["ecaz", ally]]} if ally else {}
    table = position("shipment", seats, ambassadors={"posts": {CARTHAG: token}} | (ambassadors or {}), **setup)
    return table.skip_to("ship", entrant).play(entrant, "ship", to=CARTHAG, regular=1)


def triggered(token, to="ecaz", **setup):
    table = entered(token, ally=None if to == "ecaz" else to, **setup)
    return table.skip_to("trigger-ambassador").play("ecaz", "trigger-ambassador", faction=to)


def posting(**setup):
    return (
        position("revival", {"ecaz": {}, "emperor": {}}, **setup)
        .skip_to("send-ambassadors")
        .play("ecaz", "send-ambassadors")
    )


@rules("AMB-1", "INF-30")
def test_ecaz_draws_five_that_only_it_sees():
    table = Table("ecaz emperor", phase="setup", card_sets=["base"])
    for faction in ("ecaz", "emperor"):
        table.skip_to("keep-traitor").play(
            faction, "keep-traitor", leader=min(ids(table.view(faction).screen.traitors))
        )
    table.skip_to("place-forces").play("ecaz", "place-forces", to=BASIN, regular=6).skip_to("dial-storm")
    assert len(supply(table) - {"ecaz"}) == 5 and "ecaz" in supply(table)
    assert not table.view("emperor").leeway.schemes.ambassadors
    assert not any("Ambassador" in line for line in table.heard("emperor"))


@rules("AMB-2", "ECA-1", "INF-29")
def test_each_costs_one_more_and_needs_a_vacant_stronghold_clear_of_the_storm():
    table = posting(spice={"ecaz": 5}, storm=4).stands("ambassadors")
    assert table.refusal("ecaz", "post-ambassador", ambassador="ecaz", to=TUEKS) == "not-an-option"
    table.play("ecaz", "post-ambassador", ambassador="ecaz", to=CARTHAG)
    assert table.refusal("ecaz", "post-ambassador", ambassador="atreides", to=CARTHAG) == "not-an-option"
    assert table.play("ecaz", "post-ambassador", ambassador="atreides", to=ARRAKEEN).spice("ecaz") == 2
    assert table.refusal("ecaz", "post-ambassador", ambassador="emperor", to="sietch-tabr:13") == "cannot-fund"
    assert posts(table) == {CARTHAG: "ecaz", ARRAKEEN: "atreides"}


@rules("ECA-1")
def test_a_karama_stops_all_of_the_turns_ambassadors():
    assert not posting(hands={"emperor": ["karama"]}).cancel("emperor", "ambassadors").game.stack


@rules("AMB-3")
def test_who_does_not_trigger_one():
    assert entered("emperor", "emperor").asked == "move"
    assert entered("guild", "emperor", alliances=[["ecaz", "emperor"]]).asked == "move"
    seats = {BG: {"imperial-basin:10": advisors(1)}, "ecaz": {BASIN: 1, CARTHAG: 1}}
    table = position("shipment", seats, ambassadors={"posts": {CARTHAG: "guild"}}).skip_to("move", BG)
    table.play(BG, "move", origin="imperial-basin:10", to=CARTHAG, regular=1)
    assert table.passes(BG).asked == "ship"


@rules("AMB-3", "AMB-9", "ECA-8")
def test_it_stays_unless_triggered_and_may_serve_the_ally():
    assert posts(entered("emperor").passes("ecaz")) == {CARTHAG: "emperor"}
    assert entered("emperor").refusal("ecaz", "trigger-ambassador", faction="moritani") == "not-an-option"
    table = triggered("emperor", "harkonnen", spice={"harkonnen": 0, "ecaz": 0})
    assert (table.spice("harkonnen"), table.spice("ecaz"), posts(table)) == (5, 0, {})


@rules("AMB-4", "AMB-7")
def test_the_fifth_copies_an_undrawn_one_before_five_are_drawn_afresh():
    table = triggered(BG, ambassadors={"set-aside": ["atreides", "choam", "fremen", "guild"]}, spice={"ecaz": 0})
    assert table.refusal("ecaz", "copy-ambassador", ambassador="guild") == "not-an-option"
    assert table.play("ecaz", "copy-ambassador", ambassador="emperor").spice("ecaz") == 5
    assert table.refusal(None, "draw-ambassador", ambassador=BG) == "not-an-option"
    for name in ("guild", "choam", "ixians", "richese", "emperor"):
        table.play(None, "draw-ambassador", ambassador=name)
    assert supply(table) == {"ecaz", "guild", "choam", "ixians", "richese", "emperor"}


@rules("AMB-4")
@pytest.mark.parametrize("wall", [True, False])
def test_a_storm_sends_it_home_where_there_is_no_shelter(wall):
    setup = {"storm": 8, "shield_wall": wall, "ambassadors": {"posts": {CARTHAG: "guild"}}}
    table = position("storm", {"ecaz": {}, "emperor": {}}, **setup)
    table.play("ecaz", "dial-storm", dial=1).play("emperor", "dial-storm", dial=2).finish()
    assert (posts(table), "guild" in supply(table)) == (({CARTHAG: "guild"}, False) if wall else ({}, True))


@rules("AMB-4")
def test_an_explosion_sends_it_home_and_leaves_terror():
    tokens = {"ambassadors": {"posts": {CARTHAG: "guild"}}, "terror": {"placed": {CARTHAG: ["robbery"]}}}
    forces = {"emperor": {CARTHAG: 1}, "ecaz": {CARTHAG: 1}, "moritani": {}}
    table = fight(forces, hands={"emperor": ["lasgun", "shield-1"]}, **tokens)
    seal(table, "emperor", leader="bashar", weapon="lasgun", defense="shield-1")
    seal(table, "ecaz", leader="sanya-ecaz").finish()
    assert (posts(table), "guild" in supply(table), table.game.intrigue.terror.total()) == ({}, True, 1)


@rules("AMB-5", "DUK-2")
def test_ecazs_own_brings_the_duke_or_an_ally_and_returns_to_supply():
    table = triggered("ecaz").play("ecaz", "propose-alliance").passes("moritani")
    assert table.refusal("ecaz", "propose-alliance") == "no-such-ability"
    assert "duke-vidal" in table.play("ecaz", "take-duke").leaders("ecaz") and "ecaz" in supply(table)
    table = triggered("ecaz").play("ecaz", "propose-alliance", lends_duke=True).play("moritani", "accept-alliance")
    assert table.game.board.ally[Faction.ECAZ] is table.game.board.duke is Faction.MORITANI
    assert triggered("ecaz", "emperor").refusal("emperor", "propose-alliance") == "no-such-ability"
    assert triggered("ecaz", dead_leaders=["duke-vidal"]).refusal("ecaz", "take-duke") == "out-of-reach"


@rules("AMB-6", "SEE-11")
def test_only_the_beneficiary_sees_the_entrants_hand():
    one, other = (triggered("atreides", "emperor", hands={"moritani": [card]}) for card in ("lasgun", "kulon"))
    assert ids(one.view("emperor").leeway.schemes.glimpse.cards) == {"lasgun"}
    assert one.told_apart_by(other) == {"moritani", "emperor"}


@rules("AMB-11", "SEE-23")
def test_only_the_beneficiary_sees_which_traitor_is_drawn():
    held = ["sanya-ecaz", "rivvy-dinari"]
    one, other = (
        triggered("harkonnen", traitors={"moritani": held}).play(None, "expose-traitor", leader=name) for name in held
    )
    assert one.view("ecaz").leeway.schemes.glimpse.traitor.id == "sanya-ecaz"
    assert one.told_apart_by(other) == {"ecaz"}


def selling(seller, away):
    setup = {"hands": {seller: ["kulon", "shield-1"]}, "spice": {seller: 0}, "modules": ["homeworlds"]}
    forces = {"choam": {TUEKS: away}}
    return triggered("choam", seller, forces=forces, **setup)


@rules("AMB-8", "HWC-16", "ECON-4", "ECON-5")
def test_high_tupile_refuses_a_whole_selection_with_a_worthless_card():
    both = ["kulon", "shield-1"]
    table = selling("choam", away=9)
    assert table.refusal("choam", "discard-for-spice", cards=both) == "not-an-option"
    assert (table.hand("choam"), table.spice("choam")) == (set(both), 0)
    assert table.play("choam", "discard-for-spice", cards=["shield-1"]).spice("choam") == 3
    assert selling("choam", away=10).play("choam", "discard-for-spice", cards=both).spice("choam") == 6
    assert selling("ecaz", away=9).play("ecaz", "discard-for-spice", cards=both).spice("ecaz") == 6


@rules("AMB-12", "SEMUTA-2", "SEMUTA-3")
def test_the_ixian_discard_has_its_window_before_the_draw():
    table = triggered("ixians", hands={"ecaz": ["lasgun"], "moritani": [SEMUTA]}, extra_cards=[SEMUTA])
    table.play("ecaz", "discard-and-draw", card="lasgun")
    assert (table.asked, table.hand("ecaz")) == ("semuta", set())
    table.play("moritani", "play-semuta").draw("kulon")
    assert (table.hand("moritani"), table.hand("ecaz")) == ({"lasgun"}, {"kulon"})


@rules("AMB-13")
def test_richeses_sells_a_card_to_who_has_room_and_three_spice():
    table = triggered("richese", spice={"ecaz": 3}).play("ecaz", "buy-from-deck").draw("kulon")
    assert (table.spice("ecaz"), table.hand("ecaz")) == (0, {"kulon"})
    assert triggered("richese", spice={"ecaz": 2}).refusal("ecaz", "buy-from-deck") == "not-playable"
    assert triggered("richese", hands={"ecaz": ["shield"] * 4}).refusal("ecaz", "buy-from-deck") == "not-playable"


@rules("LEK-4")
def test_skipping_a_choice_shows_who_is_too_poor():
    def told_apart(skip):
        one, other = (
            triggered("richese", spice={"ecaz": spice}, rulings={"ambassador-skip": skip}) for spice in (2, 3)
        )
        return one.told_apart_by(other)

    assert told_apart("neutral") == {"ecaz"}
    assert told_apart("auto-pass") == {"ecaz", "moritani", SPECTATOR}


@rules("AMB-10")
def test_the_fremens_moves_a_group_anywhere_that_is_open():
    table = triggered("fremen", storm=4, dots=[7, 10, 13], forces={"emperor": {CARTHAG: 1}})
    for closed in (TUEKS, CARTHAG):
        assert table.refusal("ecaz", "relocate-group", origin=BASIN, to=closed, regular=1) == "not-an-option"
    table.play("ecaz", "relocate-group", origin=BASIN, to="sietch-tabr:13", regular=2)
    assert table.forces("ecaz") == {BASIN: 1, "sietch-tabr:13": 2}


@rules("AMB-10", "RIC-5")
def test_it_moves_a_no_field_unseen():
    one, other = (
        triggered("fremen", "richese", no_field={"at": TUEKS, "worth": worth}).play(
            "richese", "relocate-group", origin=TUEKS, to=ARRAKEEN, regular=0, moves_no_field=True
        )
        for worth in (0, 5)
    )
    assert one.game.board.no_field.id == ARRAKEEN
    assert one.told_apart_by(other) == {"richese"}


@rules("AMB-14", "TER-5", "MOV-4")
def test_the_guilds_ships_four_free_and_they_meet_terror():
    table = triggered("guild", spice={"ecaz": 0}, terror={"atomics": TUEKS, "placed": {ARRAKEEN: ["robbery"]}})
    assert table.refusal("ecaz", "ship-free", to=TUEKS, regular=1) == "not-an-option"
    assert table.refusal("ecaz", "ship-free", to=ARRAKEEN, regular=5) == "not-an-option"
    assert table.play("ecaz", "ship-free", to=ARRAKEEN, regular=4).forces("ecaz")[ARRAKEEN] == 4
    assert table.asked == "reveal-terror"
    assert table.refusal("moritani", "offer-truce", terror="robbery") == "no-such-ability"


@rules("AMB-15")
def test_the_tleilaxus_revives_four_forces_or_one_leader():
    setup = {"tanks": {"ecaz": 5}, "dead_leaders": ["sanya-ecaz"], "spice": {"ecaz": 0}}
    table = triggered("tleilaxu", **setup)
    assert table.refusal("ecaz", "revive-forces-free", regular=5) == "not-an-option"
    assert (table.play("ecaz", "revive-forces-free", regular=4).tanks("ecaz"), table.asked) == (1, "move")
    assert not triggered("tleilaxu", **setup).play("ecaz", "revive-leader-free", leader="sanya-ecaz").dead("ecaz")


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"posts": {BASIN: "guild"}}, "not a stronghold"),
        ({"supply": ["moritani"]}, "no Ambassador"),
        ({"posts": {CARTHAG: "guild"}, "supply": ["guild"]}, "listed twice"),
        ({"supply": ["guild", "choam", "fremen", "emperor", "ixians", "richese"]}, "only five"),
        ({"retired": ["guild"]}, "retires"),
    ],
)
def test_a_position_with_impossible_ambassadors_is_refused(given, complaint):
    with pytest.raises(InputError, match=complaint):
        Table("ecaz emperor", ambassadors=given)
