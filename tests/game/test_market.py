"""The window that closes a phase: CHOAM's sales and trade, and the Emperor's discards on Kaitain."""

import pytest

from support.table import SPECTATOR, position, rules

HOMEWORLDS = {"modules": ["homeworlds"]}
ALLIED = [["emperor", "choam"]]


def market(hands, seats="choam guild", phase="collection", **setup):
    spice = dict.fromkeys(seats.split(), 0) | setup.pop("spice", {})
    return position(phase, {seat: {} for seat in seats.split()}, hands=hands, spice=spice, **setup)


def closing(hands, seats="emperor choam ecaz", **setup):
    return market(hands, seats, "bidding", lots=0, **{"spice": {"emperor": 4}} | HOMEWORLDS | setup)


@rules("CHO-4", "ECON-4", "DCK-3")
def test_a_worthless_card_sells_for_two_and_a_duplicate_for_three():
    table = market({"choam": ["kulon", "truthtrance-1", "truthtrance-2", "snooper-1"]})
    assert table.refusal("choam", "sell", card="snooper-1") == "not-an-option"
    assert table.refusal("choam", "sell", card="truthtrance-1") == "not-playable"
    assert table.play("choam", "sell", card="kulon").stands("sale").spice("choam") == 2
    table.play("choam", "sell", card="truthtrance-1", twin="truthtrance-2").stands("sale")
    assert (table.spice("choam"), table.hand("choam")) == (5, {"truthtrance-2", "snooper-1"})
    assert table.refusal("choam", "sell", card="truthtrance-2") == "not-an-option"


@rules("CHO-4", "CHO-6")
@pytest.mark.parametrize(
    ("ruling", "left"), [("this-card", {"shield-2", "kulon"}), ("same-name", {"kulon"}), ("all-worthless", set())]
)
def test_a_cancelled_sale_keeps_its_card_and_bars_what_the_ruling_says(ruling, left):
    hands = {"choam": ["kulon", "shield-1", "shield-2"], "guild": ["karama-1"]}
    table = market(hands, rulings={"prevented-worthless": ruling})
    table.play("choam", "sell", card="shield-1", twin="shield-2").cancel("guild", "sale")
    assert (table.spice("choam"), len(table.hand("choam"))) == (0, 3)
    assert {card.id for card in table.view("choam").leeway.allowance.for_sale} == left


@rules("HWC-10", "HWC-16", "ECON-4", "ECON-5")
def test_high_tupile_stops_only_the_sale_of_worthless_cards():
    hands = {"choam": ["kulon", "shield-1", "shield-2", "karama-1"]}
    table = market(hands, tanks={"choam": 9}, **HOMEWORLDS)
    assert table.refusal("choam", "sell", card="kulon") == "not-an-option"
    table.play("choam", "sell", card="shield-1", twin="shield-2").stands("sale")
    assert table.play("choam", "cash-in", card="karama-1", cards=["kulon"]).spice("choam") == 6


@rules("HOM-2", "ECON-4")
def test_visitors_do_not_raise_tupile():
    forces = {"choam": {}, "guild": {"tupile": 3}}
    table = position("collection", forces, hands={"choam": ["kulon"]}, tanks={"choam": 10}, **HOMEWORLDS)
    spice = table.skip_to("market").spice("choam")
    assert table.play("choam", "sell", card="kulon").stands("sale").spice("choam") == spice + 2


@rules("ECON-6", "HWC-16", "TLX-4", "SPC-4")
@pytest.mark.parametrize(("dead", "earned", "hand"), [(10, 0, {"kulon"}), (11, 2, set())])
def test_a_ghola_and_its_income_finish_inside_a_sale(dead, earned, hand):
    table = market({"choam": ["kulon", "tleilaxu-ghola"]}, "choam tleilaxu", tanks={"choam": dead}, **HOMEWORLDS)
    table.play("choam", "sell", card="kulon").play("choam", "ghola-forces", regular=1)
    assert (table.asked, table.is_discarded("tleilaxu-ghola")) == ("cancel-tanks-income", True)
    assert table.stands("tanks-income").asked == "cancel-sale"
    table.stands("sale")
    assert (table.spice("choam"), table.hand("choam"), table.spice("tleilaxu")) == (earned, hand, 1)
    assert table.tanks("choam") == dead - 1


@rules("KAR-8")
def test_a_card_on_sale_cannot_be_cashed_in_and_a_sale_lapses_without_its_twin():
    table = market({"choam": ["shield-1", "shield-2", "karama-1"]})
    table.play("choam", "sell", card="shield-1", twin="shield-2")
    assert table.refusal("choam", "cash-in", card="karama-1", cards=["shield-1"]) == "not-an-option"
    table.play("choam", "cash-in", card="karama-1", cards=["shield-2"]).stands("sale")
    assert (table.spice("choam"), table.hand("choam")) == (3, {"shield-1"})


@rules("CHO-9", "SEE-10")
def test_allies_swap_one_card_once_a_turn_and_nobody_else_sees_which():
    def traded(card):
        hands = {"choam": [card], "emperor": ["lasgun"]}
        table = market(hands, "choam emperor guild", alliances=ALLIED, until="mentat-pause")
        return table.play("choam", "offer-trade", card=card).play("emperor", "accept-trade", card="lasgun")

    table = traded("shield-1")
    assert (table.hand("choam"), table.hand("emperor")) == ({"lasgun"}, {"shield-1"})
    assert table.told_apart_by(traded("snooper-1")) == {"choam", "emperor"}
    table.passes("choam").skip_to("market")
    assert table.refusal("choam", "offer-trade", card="lasgun") == "no-such-ability"


@rules("ECON-1", "ECON-2", "ECON-3", "HWC-15")
def test_a_trade_asks_the_emperor_again_and_the_card_can_go_through_kaitain():
    table = closing({"choam": ["karama-1"], "emperor": ["lasgun"]}, alliances=ALLIED)
    assert table.waiting == {"emperor", "choam"}
    table.passes("emperor").play("choam", "offer-trade", card="karama-1")
    assert table.play("emperor", "accept-trade", card="lasgun").waiting == {"emperor", "choam"}
    table.passes("choam").play("emperor", "pay-to-discard", cards=["karama-1"])
    assert table.heard()[-2:] == ["Emperor pays the bank 2 (kaitain)", "Emperor discards 1 face down"]
    assert (table.spice("emperor"), table.waiting) == (2, {"choam"})


@rules("ECON-2", "HWC-15")
def test_kaitain_needs_the_spice_a_high_level_and_the_end_of_bidding():
    hands = {"emperor": ["lasgun", "kulon", "baliset"], "choam": ["shield-1"]}
    assert closing(hands).refusal("emperor", "pay-to-discard", cards=hands["emperor"]) == "cannot-fund"
    assert closing(hands).refusal("choam", "pay-to-discard", cards=["shield-1"]) == "no-such-ability"
    assert closing(hands, tanks={"emperor": 11}).waiting == {"choam"}
    assert market(hands, "choam emperor", **HOMEWORLDS).waiting == {"choam"}


@rules("ECON-3", "LEK-2", "INF-9")
def test_only_an_empty_hand_in_bidding_is_not_waited_for():
    assert not closing({}).game.stack
    assert closing({"emperor": ["lasgun"], "choam": ["shield-1"]}, spice={}).waiting == {"emperor", "choam"}
    assert closing({}, extra_cards=["richese-distrans"]).waiting == {"emperor", "choam"}
    assert market({}).waiting == {"choam"}


@rules("KULL-2", "DCK-3")
def test_a_blocked_faction_can_still_trade_and_discard_a_karama():
    hands = {"emperor": ["karama-1", "karama-2"], "choam": ["kulon", "ix-kull-wahad", "lasgun"]}
    table = closing(hands, alliances=ALLIED, tanks={"choam": 10}, card_sets=["base", "ix"])
    table.play("choam", "sell", card="kulon").cancel("emperor", "sale").play("choam", "declare-kull")
    table.skip_to("market").play("emperor", "pay-to-discard", cards=["karama-1"])
    assert table.asked == "market"
    table.play("choam", "offer-trade", card="lasgun").play("emperor", "accept-trade", card="karama-2")
    assert (table.asked, table.hand("choam")) == ("market", {"karama-2"})


@rules("ECON-7", "ECON-8", "INF-31")
def test_poison_income_tells_only_ecaz_until_ecaz_spends_it():
    def discarded(card):
        table = closing({"emperor": [card]}, "emperor ecaz guild", tanks={"ecaz": 3}, until="revival")
        return table.play("emperor", "pay-to-discard", cards=[card]).skip_to("revive", "ecaz")

    poison, shield = discarded("chaumas"), discarded("shield-1")
    assert poison.told_apart_by(shield) == {"ecaz"}
    assert shield.refusal("ecaz", "revive", regular=3) == "cannot-fund"
    assert SPECTATOR in poison.play("ecaz", "revive", regular=3).told_apart_by(shield)


@rules("ECON-3")
def test_a_card_from_outside_the_window_asks_a_finished_owner_again():
    distrans = "richese-distrans"
    hands = {"choam": ["shield-1"], "ecaz": [distrans, "kulon"], "emperor": ["lasgun"]}
    table = closing(hands, extra_cards=[distrans]).passes("emperor")
    assert table.waiting == {"choam"}
    assert table.play("ecaz", "play-distrans", card="kulon", faction="emperor").waiting == {"emperor", "choam"}
    assert table.play("emperor", "pay-to-discard", cards=["kulon"]).hand("emperor") == {"lasgun"}


@rules("ECON-2", "DCK-3")
def test_kaitain_charges_for_each_card_and_plays_none():
    table = closing({"emperor": ["karama-1", "tleilaxu-ghola"], "choam": ["kull wahad"]}, card_sets=["base", "ix"])
    table.play("emperor", "pay-to-discard", cards=["karama-1", "tleilaxu-ghola"])
    assert (table.spice("emperor"), table.hand("emperor"), table.asked) == (0, set(), "market")
