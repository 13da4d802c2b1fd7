"""Who can tell two tables apart. A faction's own looks are tested in its file."""

import pytest

from dune_model.game.components import Cards
from dune_model.spec.codec import move_from_json
from support.table import BG, MODEL, SPECTATOR, Table, fight, position, rules, seal

SEATS = {"guild": {"basin:8": 3}, "emperor": {"basin:8": 3}, BG: {}}
ALL = {*SEATS, SPECTATOR}


def differ(make, one, other):
    return make(one).told_apart_by(make(other))


def reviving(setup):
    return position("revival", **{"forces": SEATS} | setup)


def bidding(lots, **setup):
    return Table(" ".join(SEATS), lots=len(lots), **setup).draw(*lots)


@rules("INF-1", "INF-2", "INF-3", "INF-24")
@pytest.mark.parametrize(
    "change",
    [
        {"turn": 3},
        {"storm": 17},
        {"dots": [1, 4, 10]},
        {"alliances": [["guild", BG]]},
        {"forces": SEATS | {"emperor": {"basin:8": (2, 1)}}},
        {"tanks": {"guild": 1}},
        {"board_spice": {"old-gap:9": 1}},
        {"shield_wall": False},
        {"dead_leaders": ["caid"]},
    ],
)
def test_what_is_public(change):
    assert differ(reviving, {}, change) == ALL


@rules("INF-4", "INF-8", "INF-10", "INF-12", "INF-17", "INF-19", "INF-20", "LEK-1")
@pytest.mark.parametrize(
    ("key", "one", "other", "knowing"),
    [
        ("spice", {"guild": 1}, {"guild": 9}, {"guild"}),
        ("hands", {"guild": ["lasgun"]}, {"guild": ["karama"]}, {"guild"}),
        ("deck", ["lasgun", "hajr"], ["hajr", "kulon"], set()),
        ("discard", ["lasgun"], ["hajr"], set()),
        ("traitors", {"guild": ["caid"]}, {"guild": ["alia"]}, {"guild"}),
        ("prediction", {"faction": "guild", "turn": 3}, {"faction": "emperor", "turn": 4}, {BG}),
    ],
)
def test_what_is_secret_even_from_an_ally(key, one, other, knowing):
    assert differ(lambda item: reviving({key: item, "alliances": [["guild", "emperor"]]}), one, other) == knowing


@rules("INF-9", "BID-1", "SEE-34")
def test_hand_sizes_show_in_bidding_and_pile_sizes_always():
    one, other = {"hands": {"guild": ["hajr"]}}, {"hands": {"emperor": ["hajr"]}}
    assert differ(reviving, one, other) == {"guild", "emperor"}
    assert differ(lambda setup: bidding(["lasgun"], **setup), one, other) == ALL
    view = reviving({"discard": ["hajr", "kulon"]}).view(None)
    assert (view.deck_size, view.discard_size) == (31, 2)


@rules("INF-11", "SEE-5", "SEE-16")
def test_a_lot_is_seen_by_its_buyer_alone_and_unsold_lots_by_nobody():
    def sold(lots):
        return bidding(lots).play("guild", "bid", amount=1).skip_to("pay").play("guild", "pay-spice").finish()

    assert differ(bidding, ["hajr", "kulon"], ["lasgun", "stunner"]) == set()
    assert differ(sold, ["hajr", "kulon"], ["lasgun", "kulon"]) == {"guild"}
    assert differ(sold, ["hajr", "kulon"], ["hajr", "stunner"]) == set()


@rules("INF-6", "INF-15")
def test_bids_and_payments_are_open():
    assert differ(lambda amount: bidding(["hajr"]).play("guild", "bid", amount=amount), 1, 2) == ALL
    assert (
        "Spacing Guild pays the bank 4 (revival)"
        in reviving({"tanks": {"guild": 3}}).play("guild", "revive", regular=3).heard()
    )


@rules("INF-7")
def test_a_pledge_is_between_the_allies():
    def pledged(spice):
        return bidding(["hajr"], alliances=[["guild", BG]]).play(BG, "pledge", spice=spice)

    assert differ(pledged, 1, 2) == {"guild", BG}


@rules("INF-16", "SEE-21")
def test_storm_dials_are_shown_together():
    def dialed(dial):
        return position("storm", SEATS).play("guild", "dial-storm", dial=dial)

    assert differ(dialed, 1, 3) <= {"guild"}
    assert dialed(3).play(BG, "dial-storm", dial=1).heard() == ["Bene Gesserit dialed 1", "Spacing Guild dialed 3"]


@rules("INF-23", "SEE-29")
def test_a_plan_is_secret_until_both_are_sealed_and_what_is_kept_is_open():
    def sealed(weapon):
        return seal(fight(SEATS, hands={"guild": ["kulon"]}), "guild", 0, "staban-tuek", weapon=weapon)

    def shown(weapon):
        return seal(sealed(weapon), "emperor", 0, "caid")

    assert (differ(sealed, None, "kulon"), differ(shown, None, "kulon")) == ({"guild"}, ALL)
    assert (
        differ(
            lambda cards: shown("kulon").skip_to("keep-cards").play("guild", "discard-played", cards=cards),
            [],
            ["kulon"],
        )
        == ALL
    )


@rules("SEE-22", "BAT-10", "LEK-2")
def test_a_traitor_shows_only_when_called_and_both_have_decided():
    def decided(held, call=False):
        table = seal(seal(fight(SEATS, traitors={"guild": [held]}), "guild", 0, "staban-tuek"), "emperor", 0, "caid")
        return table.play("guild", "decide-traitor", call=call)

    assert differ(lambda held: decided(held).finish(), "caid", "alia") == {"guild"}
    assert differ(lambda call: decided("caid", call), True, False) <= {"guild"}
    assert "Spacing Guild calls Caid as a traitor" in decided("caid", True).finish().heard()


@rules("SEE-24")
def test_the_prediction_is_shown_when_the_game_ends():
    table = position("mentat-pause", SEATS, turn=10, prediction={"faction": "emperor", "turn": 3})
    prediction = table.events()[-1].prediction
    assert (prediction.faction.id, prediction.turn) == ("emperor", 3)


def attempt(card):
    table = Table("guild choam", hands={"guild": ["karama", "karama"]}).draw("hajr")
    return table.play("guild", "buy-with-karama", card=card)


@rules("SEE-4", "INF-32", "SEE-33", "LEK-5")
def test_a_karama_shows_its_use_at_once_and_its_card_when_spent():
    assert differ(attempt, "karama-1", "karama-2") == {"guild"}
    assert attempt("karama-1").heard()[-1] == "Spacing Guild attempts a Karama (purchase)"
    assert "choam" in differ(lambda card: attempt(card).passes("choam"), "karama-1", "karama-2")


@rules("SEE-33", "LEK-5", "DCK-3")
def test_a_discard_from_the_hand_shows_only_a_count_and_plays_nothing():
    def cashed(card):
        table = Table("guild choam", hands={"choam": ["karama", "tleilaxu-ghola", "karama"]}).draw("hajr")
        return table.play("choam", "cash-in", card="karama-1", cards=[card])

    assert differ(cashed, "karama-2", "tleilaxu-ghola") == {"choam"}
    assert (cashed("karama-2").heard()[-1], cashed("karama-2").asked) == ("CHOAM discards 1 face down", "bid")


@rules("LEK-2", "LEK-4", "KAR-8")
def test_everybody_is_asked_whatever_it_holds():
    table = position("charity", SEATS, spice={"guild": 0, "emperor": 9})
    assert (table.asked, table.waiting) == ("cancel-charity", {"guild", "emperor"})
    assert (table.passes("guild").spice(BG), table.passes("emperor").spice(BG)) == (5, 7)
    assert (table.asked, table.waiting) == ("charity", {"guild", "emperor"})


@rules("LEK-3")
def test_a_refusal_changes_nothing_and_says_nothing_of_others():
    move = move_from_json(MODEL.rules, {"by": "guild", "action": "ghola-forces", "regular": 1, "elite": 0})
    tables = [reviving({"tanks": {"guild": 1}, "hands": {"emperor": [card]}}) for card in ("tleilaxu-ghola", "hajr")]
    assert [table.refusal("guild", "ghola-forces", regular=1) for table in tables] == ["not-playable"] * 2
    assert (tables[0].walk.probe(move), tables[0].walk.violations) == (False, [])


@rules("LEK-7", "INF-33")
def test_a_view_keeps_no_card_that_it_once_saw_and_no_frame_shows():
    table = Table("guild atreides", lots=2).draw("hajr", "lasgun").stands("peek")
    assert table.view("atreides").lot.id == "hajr"
    view = table.play("guild", "bid", amount=1).passes("atreides").play("guild", "pay-spice").view("atreides")
    assert (view.lot, view.hand, view.prompt.cards) == (None, Cards.none(), Cards.none())
    assert not {"stack", "deck", "row"} & {*MODEL.rules.shown, *dir(view)}
