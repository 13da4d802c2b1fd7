import pytest

from support.table import position, rules

SEMUTA, ORNITHOPTER, SAPHO = "richese-semuta-drug", "richese-ornithopter", "richese-juice-of-sapho"


def holding(forces, hands, **setup):
    extra = [card for cards in hands.values() for card in cards if card.startswith("richese-")]
    return position("shipment", forces, **{"game": "basic", "hands": hands, "extra_cards": extra} | setup)


def flying(two_groups):
    table = holding({"emperor": {"polar-sink": 3}, "harkonnen": {}}, {"emperor": [ORNITHOPTER], "harkonnen": [SEMUTA]})
    return table.skip_to("move").play("emperor", "play-ornithopter", two_groups=two_groups)


@rules("RCC-4", "SEMUTA-5")
def test_an_ornithopter_flies_three_borders_and_is_discarded_afterwards():
    table = flying(False)
    assert not table.is_discarded(ORNITHOPTER)
    table.play("emperor", "move", origin="polar-sink", to="sietch-tabr:13", regular=3).play("harkonnen", "play-semuta")
    assert (table.hand("harkonnen"), table.forces("emperor")) == ({ORNITHOPTER}, {"sietch-tabr:13": 3})


@rules("RCC-4")
def test_an_ornithopters_two_groups_are_different_ones_with_their_usual_range():
    table = flying(True).play("emperor", "move", origin="polar-sink", to="imperial-basin:9", regular=2)
    assert table.refusal("emperor", "move", origin="imperial-basin:9", to="arrakeen:9", regular=1) == "not-an-option"
    assert table.refusal("emperor", "move", origin="polar-sink", to="arrakeen:9", regular=1) == "not-an-option"
    table.play("emperor", "move", origin="polar-sink", to="imperial-basin:9", regular=1)
    assert table.is_discarded(ORNITHOPTER) and table.skip_to("ship").waiting == {"harkonnen"}


@rules("RCC-2", "SEMUTA-5")
@pytest.mark.parametrize(
    ("first", "order"), [(True, ["harkonnen", "emperor", "guild"]), (False, ["emperor", "guild", "harkonnen"])]
)
def test_sapho_goes_before_the_first_player_or_after_the_guild(first, order):
    table = holding(
        {"emperor": {}, "harkonnen": {}, "guild": {}}, {"harkonnen": [SAPHO], "guild": [SEMUTA]}, game="advanced"
    )
    table.play("harkonnen", "ship-with-sapho", first=first).play("guild", "play-semuta")
    assert table.hand("guild") == {SAPHO}
    turns = []
    for _ in order:
        turns += table.skip_to("ship").waiting
        table.skip_to("move")
    assert turns == order
    assert table.refusal("guild", "ship-with-sapho") == "wrong-moment"


@rules("WOR-4", "SEMUTA-5")
def test_kulon_adds_a_border_once_its_window_has_closed():
    table = holding({"choam": {"polar-sink": 1}, "emperor": {}}, {"choam": ["kulon"], "emperor": [SEMUTA]})
    far = {"origin": "polar-sink", "to": "arrakeen:9", "regular": 1}
    assert table.skip_to("move").refusal("choam", "move", **far) == "not-an-option"
    assert not table.play("choam", "play-kulon").stands("worthless").game.traffic.has_kulon
    table.play("emperor", "play-semuta").skip_to("move").play("choam", "move", **far)
    assert (table.hand("emperor"), table.forces("choam")) == ({"kulon"}, {"arrakeen:9": 1})


def before_arrakeen(*cards):
    forces = {"emperor": {"old-gap:9": 1}, "choam": {"arrakeen:9": 1}}
    return holding(forces, {"choam": list(cards), "emperor": [SEMUTA, "karama"]})


INTO_ARRAKEEN = {"origin": "old-gap:9", "to": "arrakeen:9", "regular": 1}


@rules("WOR-2", "SEMUTA-5")
def test_baliset_in_advance_bars_a_move_and_no_shipment():
    table = before_arrakeen("baliset").play("choam", "play-baliset", faction="emperor", territory="arrakeen")
    table.stands("worthless").play("emperor", "play-semuta").skip_to("ship")
    assert table.play("emperor", "ship", to="arrakeen:9", regular=2).forces("emperor")["arrakeen:9"] == 2
    assert table.refusal("emperor", "move", **INTO_ARRAKEEN) == "not-an-option"


@rules("WOR-2", "LEK-2")
def test_baliset_in_answer_gives_the_move_back_and_choam_is_asked_whatever_it_holds():
    def declared(card):
        return before_arrakeen(card).skip_to("move").play("emperor", "move", **INTO_ARRAKEEN)

    table = declared("baliset")
    assert table.told_apart_by(declared("shield-1")) == {"choam"}
    table.play("choam", "bar-move").skip_to("move")
    assert (table.waiting, table.forces("emperor")) == ({"emperor"}, {"old-gap:9": 1})
    table = declared("baliset").play("choam", "bar-move").cancel("emperor", "worthless").skip_to("ship")
    assert (table.hand("choam"), table.forces("emperor")) == ({"baliset"}, {"arrakeen:9": 1})


def at_karama_rate(choams, **setup):
    hands = {"emperor": ["karama-1"], "guild": ["karama-2"], "choam": [choams]}
    forces = {"emperor": {}, "guild": {}, "choam": {}}
    table = holding(forces, hands, game="advanced", card_sets=["base", "ix"], **setup).skip_to("ship")
    return table.play("emperor", "ship-with-karama", card="karama-1")


def stop_attempted(choams, **setup):
    table = at_karama_rate(choams, **setup).skip_to("ship").play("emperor", "ship", to="carthag:10", regular=4)
    return table.play("guild", "stop-shipment", card="karama-2")


@rules("KULL-1", "KAR-3")
def test_kull_on_a_karama_shipment_leaves_the_full_fee():
    table = at_karama_rate("ix-kull-wahad").play("choam", "declare-kull").skip_to("ship")
    table.play("emperor", "ship", to="carthag:10", regular=4).skip_to("move")
    assert (table.spice("emperor"), table.spice("guild"), table.hand("emperor")) == (6, 9, {"karama-1"})


@rules("KULL-16", "KULL-1", "GUI-6")
def test_a_prevented_stop_leaves_the_shipment_and_its_rate_card_untouched():
    table = stop_attempted("ix-kull-wahad").play("choam", "declare-kull").skip_to("move")
    assert (table.spice("emperor"), table.spice("guild"), table.forces("emperor")) == (8, 5, {"carthag:10": 4})
    assert table.is_discarded("karama-1") and table.hand("guild") == {"karama-2"}


@rules("GUI-6", "SEMUTA-5")
def test_semuta_can_claim_a_stopped_rate_card_only_if_it_is_spent():
    def stopped(refund):
        return stop_attempted(SEMUTA, rulings={"guild-stop-refund": refund}).skip_to("semuta").passes("emperor choam")

    table = stopped("refund")
    assert (table.asked, table.hand("emperor")) == ("move", {"karama-1"})
    assert stopped("spent").play("choam", "play-semuta").hand("choam") == {"karama-1"}
