"""Distrans, Nullentropy Box, Juice of Sapho in Bidding, and Richese's gift."""

import pytest

from support.table import Table, ids, rules

DISTRANS, BOX, SAPHO = "richese-distrans", "richese-nullentropy-box", "richese-juice-of-sapho"
SEMUTA, MIRROR, BURNER = "richese-semuta-drug", "richese-mirror-weapon", "richese-stone-burner"
FULL = ["shield-1", "shield-2", "shield-3", "shield-4"]


def seated(hands, **setup):
    cards = [card for hand in hands.values() for card in hand if card.startswith("richese")]
    table = Table("guild fremen ecaz", hands=hands, extra_cards=cards, **setup)
    return table if "phase" in setup else table.draw("hajr")


@rules("RCC-1", "SEE-10")
def test_distrans_sends_a_card_unseen_while_no_bid_is_under_way():
    def sent(card):
        return seated({"guild": [DISTRANS, card]}).play("guild", "play-distrans", card=card, faction="fremen")

    table = sent("kulon")
    assert (table.hand("guild"), table.hand("fremen"), table.is_discarded(DISTRANS)) == (set(), {"kulon"}, True)
    assert table.told_apart_by(sent("lasgun")) == {"guild", "fremen"}
    late = seated({"fremen": [DISTRANS, "kulon"]}).passes("guild")
    assert late.refusal("fremen", "play-distrans", card="kulon", faction="guild") == "wrong-moment"


@rules("RCC-1", "SEE-34", "LEK-3")
def test_a_full_hand_refuses_distrans_only_where_its_size_is_public():
    hands = {"guild": [DISTRANS, "kulon"], "fremen": FULL}
    assert seated(hands).refusal("guild", "play-distrans", card="kulon", faction="fremen") == "hand-full"
    table = seated(hands, phase="charity").play("guild", "play-distrans", card="kulon", faction="fremen")
    assert (table.hand("guild"), table.hand("fremen")) == ({"kulon"}, set(FULL))
    assert "Fremen has no room for the card" in table.heard()


@rules("RCC-3", "SEE-18")
def test_the_box_shows_the_pile_to_its_payer_and_works_from_a_full_hand():
    def taken(card):
        table = seated({"guild": [BOX, *FULL[:3]]}, discard=["lasgun", "kulon"]).play("guild", "open-box")
        assert [ids(table.view(seat).prompt.cards) for seat in ("guild", "fremen")] == [{"lasgun", "kulon"}, set()]
        return table.play("guild", "take-from-pile", card=card)

    table = taken("lasgun")
    assert (table.hand("guild"), table.spice("guild")) == ({"lasgun", *FULL[:3]}, 3)
    assert table.told_apart_by(taken("kulon")) == {"guild"}


@rules("RCC-3", "BID-6")
def test_the_box_needs_a_card_to_take_and_spice_that_backs_no_bid():
    assert seated({"guild": [BOX]}).refusal("guild", "open-box") == "nothing-chosen"
    table = seated({"guild": [BOX]}, discard=["kulon"]).play("guild", "bid", amount=4)
    assert table.refusal("guild", "open-box") == "cannot-fund"


@rules("RCC-2")
def test_sapho_opens_a_lot_or_waits_for_the_others():
    assert seated({"ecaz": [SAPHO, *FULL[:3]]}).play("ecaz", "bid-with-sapho", first=True).waiting == {"ecaz"}
    assert seated({"ecaz": [SAPHO]}).passes("guild").refusal("ecaz", "bid-with-sapho", first=True) == "wrong-moment"
    table = seated({"guild": [SAPHO]}).play("guild", "bid-with-sapho").passes("fremen").play("ecaz", "bid", amount=1)
    assert table.passes("fremen").waiting == {"guild"}


def cache_lot(hands, **setup):
    table = Table("richese guild fremen", game="basic", hands=hands, **setup).skip_to("announce-lot")
    table.play("richese", "announce-lot", first=True).play("richese", "pick-lot", card=BURNER)
    return table.play("richese", "choose-method", method="once-around")


@rules("RCC-2", "RIC-3")
def test_sapho_bids_after_richese_but_gives_no_second_turn():
    table = cache_lot({"guild": [SAPHO]}).play("guild", "bid-with-sapho").skip_to("bid", "richese")
    assert table.play("richese", "bid", amount=1).play("guild", "bid", amount=2).hand("guild") == {BURNER}
    assert cache_lot({"guild": [SAPHO]}).passes("guild").refusal("guild", "bid-with-sapho") == "wrong-moment"


@rules("RCC-2", "RIC-3")
def test_sapho_takes_no_turn_away_in_a_game_without_semuta_drug():
    table = cache_lot({"fremen": [SAPHO]}, removed=[SEMUTA]).play("fremen", "bid-with-sapho", first=True)
    assert table.passes("fremen").waiting == {"guild"}


@rules("RIC-8", "SEMUTA-9")
def test_richese_gives_its_ally_cache_cards_but_not_into_the_slot_of_a_bid():
    hands = {"richese": [MIRROR, BOX, "kulon"], "guild": FULL[:2]}
    table = cache_lot(hands, alliances=[["richese", "guild"]]).play("guild", "bid", amount=1)
    assert table.refusal("richese", "give-card", card="kulon") == "not-an-option"
    assert MIRROR in table.play("richese", "give-card", card=MIRROR).hand("guild")
    assert not any("Mirror" in line for line in table.heard("fremen"))
    assert table.refusal("richese", "give-card", card=BOX) == "hand-full"


@rules("SEMUTA-9", "HAR-2")
def test_no_gift_takes_the_slot_of_harkonnens_bonus():
    hands = {"richese": [MIRROR], "harkonnen": [*FULL, "snooper-1", "snooper-2"]}
    table = Table("harkonnen richese", game="basic", hands=hands, alliances=[["richese", "harkonnen"]])
    table.skip_to("announce-lot").play("richese", "announce-lot").skip_to("bid").play("harkonnen", "bid", amount=1)
    table.passes("richese").play("harkonnen", "pay-spice")
    assert (table.asked, table.refusal("richese", "give-card", card=MIRROR)) == ("cancel-bonus", "hand-full")


@rules("SEMUTA-4", "SEMUTA-5")
@pytest.mark.parametrize(
    ("card", "moves", "hand"),
    [
        (BOX, [("open-box", {}), ("take-from-pile", {"card": "lasgun"})], {"kulon", "lasgun"}),
        (DISTRANS, [("play-distrans", {"card": "kulon", "faction": "ecaz"})], set()),
        (SAPHO, [("bid-with-sapho", {"first": True})], {"kulon"}),
        ("karama-1", [("buy-with-karama", {"card": "karama-1"})], {"kulon", "hajr"}),
        ("karama-1", [("bid", {"amount": 9}), ("pay-with-karama", {"card": "karama-1"})], {"kulon", "hajr"}),
    ],
)
def test_semuta_takes_a_card_spent_in_bidding_and_undoes_nothing(card, moves, hand):
    table = seated({"guild": [card, "kulon"], "fremen": [SEMUTA]}, discard=["lasgun"])
    for action, arguments in moves:
        if action == "pay-with-karama":
            table.skip_to("pay")
        table.play("guild", action, **arguments)
    table.play("fremen", "play-semuta")
    assert (table.hand("fremen"), table.hand("guild")) == ({card}, hand)
