import pytest

from dune_model.game.components import Faction
from dune_model.spec.errors import InputError
from support.table import BG, Table, ids, position, rules

CARTHAG, ARRAKEEN = "carthag:10", "arrakeen:9"
SEMUTA = "richese-semuta-drug"
HOMEWORLDS = {"modules": ["homeworlds"]}
FULL = ["shield-1", "shield-2", "shield-3", "kulon"]


def supply(table):
    return ids(table.view("moritani").leeway.schemes.terrors)


def face_down(table):
    return {at.id: table.game.intrigue.terror[at] for at in table.game.intrigue.terror.held()}


def entered(*tokens, count=1, forces=None, **setup):
    seats = {"emperor": {}, "moritani": {}} | (forces or {})
    table = position("shipment", seats, terror={"placed": {CARTHAG: list(tokens)}}, **setup)
    return table.skip_to("ship", "emperor").play("emperor", "ship", to=CARTHAG, regular=count)


def revealed(token, **setup):
    return entered(token, **setup).play("moritani", "reveal-terror", terror=token)


def pause(**setup):
    return position("mentat-pause", {"moritani": {}, "emperor": {}, "harkonnen": {}}, **setup)


@rules("TER-1", "MOR-2", "INF-28")
def test_one_token_is_planted_face_down_even_under_the_storm():
    one, other = (
        pause(storm=10).play("moritani", "plant-terror", terror=token, to=CARTHAG).stands("terror")
        for token in ("atomics", "robbery")
    )
    assert face_down(one) == {CARTHAG: 1} and not one.game.stack
    assert one.told_apart_by(other) == {"moritani"}


@rules("TER-1", "MOR-2")
def test_a_token_moves_only_to_a_vacant_stronghold_and_a_karama_stops_it():
    def moving():
        return pause(terror={"placed": {CARTHAG: ["atomics"]}}, hands={"emperor": ["karama"]})

    for to in (CARTHAG, "hidden-mobile-stronghold", "polar-sink"):
        assert moving().refusal("moritani", "plant-terror", terror="robbery", to=to) == "not-an-option"
    move = {"origin": CARTHAG, "terror": "atomics", "to": ARRAKEEN}
    assert face_down(moving().play("moritani", "plant-terror", **move).stands("terror")) == {ARRAKEEN: 1}
    assert face_down(moving().play("moritani", "plant-terror", **move).cancel("emperor", "terror")) == {CARTHAG: 1}


@rules("TER-2", "SEE-32")
def test_a_declined_token_stays_hidden_and_an_ally_meets_none():
    one, other = (entered(token).passes("moritani") for token in ("atomics", "robbery"))
    assert face_down(one) == {CARTHAG: 1} and one.told_apart_by(other) == {"moritani"}
    assert entered("atomics", alliances=[["emperor", "moritani"]]).asked == "move"


@rules("MOV-4", "TER-2")
def test_intrusion_then_the_ambassador_then_terror_then_the_free_rider():
    table = entered("robbery", forces={BG: {CARTHAG: 1}, "ecaz": {}}, ambassadors={"posts": {CARTHAG: "guild"}})
    order = []
    while table.asked != "move":
        order.append(table.asked)
        table.passes(min(table.waiting))
    assert order == ["flip", "trigger-ambassador", "reveal-terror", "come-along"]


@rules("TER-2", "BEN-6")
def test_an_advisor_that_comes_along_meets_terror():
    table = entered("robbery", forces={BG: {}}).passes("moritani").play(BG, "come-along", to=CARTHAG)
    assert table.stands("free-rider").view(None).prompt.about is Faction.BENE_GESSERIT
    assert table.asked == "reveal-terror"


@rules("TER-3", "TER-4")
def test_assassination_pays_the_bounty_and_leaves_the_game():
    table = revealed("assassination", spice={"moritani": 0}).play(None, "strike-leader", leader="hasimir-fenring")
    assert (table.dead("emperor"), table.spice("moritani")) == ({"hasimir-fenring"}, 6)
    assert "assassination" not in supply(table) and not face_down(table)


@rules("TER-5", "SHP-3")
def test_atomics_kill_everybody_and_close_the_place_to_shipping_only():
    table = revealed("atomics", forces={"moritani": {CARTHAG: 2, "imperial-basin:10": 1}})
    assert (table.tanks("emperor"), table.tanks("moritani")) == (1, 2)
    assert table.skip_to("ship").refusal("moritani", "ship", to=CARTHAG, regular=1) == "not-an-option"
    table.passes("moritani").play("moritani", "move", origin="imperial-basin:10", to=CARTHAG, regular=1)
    assert table.forces("moritani") == {CARTHAG: 1}


@rules("TER-5", "SEMUTA-2")
def test_moritani_and_its_ally_discard_down_in_separate_batches():
    hands = {"moritani": FULL, "ecaz": ["snooper"] * 4, "emperor": [SEMUTA]}
    table = revealed(
        "atomics", forces={"ecaz": {}}, alliances=[["moritani", "ecaz"]], hands=hands, extra_cards=[SEMUTA]
    )
    assert table.play(None, "lose-card", card="kulon").waiting == {"emperor", "ecaz"}
    table.passes("emperor ecaz").play(None, "lose-card", card="snooper-2").play("emperor", "play-semuta")
    assert (len(table.hand("moritani")), len(table.hand("ecaz")), table.hand("emperor")) == (3, 3, {"snooper-2"})


@rules("TER-6")
def test_extortion_pays_in_the_mentat_pause_and_returns_unless_somebody_pays():
    table = revealed("extortion", spice={"moritani": 0}, until="mentat-pause")
    assert (table.spice("moritani"), table.skip_to("extortion").spice("moritani")) == (0, 5)
    assert "extortion" in supply(table.passes("emperor"))
    table = pause(terror={"extortion-due": True}, spice={"moritani": 0, "emperor": 2})
    assert table.refusal("emperor", "pay-extortion") == "cannot-fund"
    table.passes("emperor").play("harkonnen", "pay-extortion")
    assert table.spice("moritani") == 8 and "extortion" not in supply(table)


@rules("TER-7", "SEE-2")
def test_robbery_takes_half_rounded_up_and_only_the_two_see_how_much():
    one, other = (
        revealed("robbery", forces={"ecaz": {}}, spice={"emperor": spice, "moritani": 0}).play(
            "moritani", "steal-spice"
        )
        for spice in (6, 2)
    )
    assert (one.spice("emperor"), one.spice("moritani")) == (2, 3)
    assert one.told_apart_by(other) == {"emperor", "moritani"}


@rules("TER-7", "SEMUTA-2")
def test_a_robber_with_a_full_hand_draws_and_then_discards():
    assert revealed("robbery").play("moritani", "steal-card").draw("lasgun").asked == "move"
    table = revealed("robbery", hands={"moritani": FULL, "emperor": [SEMUTA]}, extra_cards=[SEMUTA])
    table.play("moritani", "steal-card").draw("lasgun").play("moritani", "shed-card", card="kulon")
    assert table.play("emperor", "play-semuta").hand("emperor") == {"kulon"}
    assert table.hand("moritani") == {*FULL[:3], "lasgun"}


@rules("TER-8", "SEE-10", "SEE-33", "SEMUTA-2", "SEMUTA-3")
def test_a_sabotaged_card_is_the_victims_discard_and_comes_before_the_gift():
    def sabotaged(card):
        hands = {"emperor": ["lasgun", "chaumas"], "moritani": [SEMUTA]}
        table = revealed("sabotage", forces={"ecaz": {}}, hands=hands, extra_cards=[SEMUTA])
        return table.play(None, "lose-card", card=card)

    table = sabotaged("lasgun")
    assert table.waiting == {"moritani", "ecaz"}
    assert table.told_apart_by(sabotaged("chaumas")) == {"emperor", "moritani"}
    table.play("moritani", "play-semuta").play("moritani", "slip-card", card="lasgun")
    assert table.hand("emperor") == {"lasgun", "chaumas"}


@rules("TER-8")
def test_an_empty_hand_loses_nothing_and_may_still_be_given_a_card():
    table = revealed("sabotage", hands={"moritani": ["kulon"]}).play("moritani", "slip-card", card="kulon")
    assert table.hand("emperor") == {"kulon"}


@rules("TER-9")
def test_five_sneak_in_free_where_there_is_room():
    table = revealed("sneak-attack", spice={"moritani": 0})
    assert table.refusal("moritani", "sneak-in", regular=6) == "not-an-option"
    assert table.play("moritani", "sneak-in", regular=5).forces("moritani") == {CARTHAG: 5}
    assert revealed("sneak-attack", forces={"harkonnen": {CARTHAG: 1}}).asked == "move"


def offered(token, **setup):
    table = entered(token, forces={"harkonnen": {}}, alliances=[["emperor", "harkonnen"]], **setup)
    return table.play("moritani", "offer-truce", terror=token)


@rules("MOR-3", "SEE-32")
def test_an_accepted_truce_breaks_alliances_and_the_token_goes_back_unseen():
    one, other = (offered(token).stands("truce").play("emperor", "accept-alliance") for token in ("atomics", "robbery"))
    allies = one.game.board.ally
    assert (allies[Faction.EMPEROR], allies[Faction.HARKONNEN]) == (Faction.MORITANI, None)
    assert len(supply(one)) == 6 and one.told_apart_by(other) <= {"moritani"}


@rules("MOR-3")
def test_a_refusal_reveals_the_token_and_a_karama_stops_only_the_offer():
    assert offered("atomics").stands("truce").passes("emperor").tanks("emperor") == 1
    table = offered("atomics", hands={"harkonnen": ["karama"]}).cancel("harkonnen", "truce")
    assert table.refusal("moritani", "offer-truce", terror="atomics") == "no-such-ability"
    assert face_down(table.passes("moritani")) == {CARTHAG: 1}


@rules("MOR-3", "TRU-2")
def test_moritani_keeps_the_ally_that_its_promised_shipment_needs():
    table = position(
        "shipment",
        {"emperor": {"imperial-basin:10": 1}, "moritani": {}, "guild": {}},
        terror={"placed": {CARTHAG: ["atomics"]}},
        hands={"emperor": ["truthtrance"]},
        spice={"moritani": 1},
        alliances=[["moritani", "guild"]],
        game="basic",
    )
    table.play("emperor", "ask-will-ship", card="truthtrance-1", faction="moritani", least=2)
    table.play("moritani", "answer", yes=True).skip_to("move")
    table.play("emperor", "move", origin="imperial-basin:10", to=CARTHAG, regular=1)
    assert table.refusal("moritani", "offer-truce", terror="atomics") == "breaks-a-promise"


@rules("HWC-13")
def test_high_grumman_stacks_or_lifts_a_token_for_four_spice():
    def collecting(away):
        setup = {"terror": {"placed": {CARTHAG: ["atomics"]}}, "spice": {"moritani": 0}} | HOMEWORLDS
        return position("collection", {"moritani": {"polar-sink": away}, "emperor": {}}, **setup)

    table = collecting(12).play("moritani", "stack-terror", terror="robbery", to=CARTHAG)
    assert (face_down(table), table.spice("moritani")) == ({CARTHAG: 2}, 4)
    table = collecting(12).play("moritani", "lift-terror", origin=CARTHAG, terror="atomics")
    assert (len(supply(table)), table.spice("moritani")) == (6, 4)
    assert not collecting(13).game.stack


@rules("HWC-13")
def test_stacked_tokens_strike_in_turn():
    table = entered("extortion", "atomics").play("moritani", "reveal-terror", terror="extortion")
    assert table.play("moritani", "reveal-terror", terror="atomics").tanks("emperor") == 1


@rules("HWC-13")
def test_low_grumman_needs_three_entrants_and_its_occupier_is_safe():
    low = {"moritani": {"polar-sink": 13}}
    asked = [entered("atomics", count=count, forces=low, **HOMEWORLDS).asked for count in (2, 3)]
    assert asked == ["move", "reveal-terror"]
    occupied = {"emperor": {"grumman": 1}, "moritani": {"polar-sink": 20}}
    assert entered("atomics", count=3, forces=occupied, **HOMEWORLDS).asked == "move"


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"placed": {"hidden-mobile-stronghold": ["atomics"]}}, "not a stronghold"),
        ({"placed": {CARTHAG: ["extortion"]}, "extortion-due": True}, "listed twice"),
        ({"atomics": CARTHAG}, "one card fewer"),
    ],
)
def test_a_position_with_impossible_terror_is_refused(given, complaint):
    with pytest.raises(InputError, match=complaint):
        Table("moritani emperor", terror=given, hands={"moritani": FULL})
