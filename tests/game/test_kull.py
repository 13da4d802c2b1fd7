import pytest

from support.table import Table, rules


def attempt(guild=("karama",), choam=("kull wahad",), **rulings):
    hands = {"guild": list(guild), "choam": list(choam), "fremen": ["richese-karama"]}
    table = Table("guild choam fremen", hands=hands, extra_cards=["richese-karama"], rulings=rulings)
    return table.draw("hajr").play("guild", "buy-with-karama", card="karama-1")


@rules("KULL-4", "KULL-5")
def test_choam_is_asked_whatever_it_holds_and_nothing_is_spent():
    table = attempt(choam=["shield"])
    assert (table.waiting, table.hand("guild")) == ({"choam"}, {"karama-1"})
    assert table.refusal("choam", "declare-kull") == "not-playable"
    assert table.passes("choam").hand("guild") == {"hajr"}


@rules("KUL-1", "KULL-1", "KULL-8")
def test_a_settled_kull_blocks_the_activator_and_the_auction_goes_on():
    table = attempt(guild=["karama", "karama"]).play("choam", "declare-kull")
    assert not table.game.karama_blocked
    table.passes("fremen guild")
    assert (table.hand("guild"), table.waiting) == ({"karama-1", "karama-2"}, {"guild"})
    assert table.is_discarded("kull wahad")
    assert table.refusal("guild", "buy-with-karama", card="karama-2") == "karama-blocked"
    assert not table.passes("guild choam fremen").game.karama_blocked


@rules("CHO-5", "KAR-8", "KULL-7", "KULL-9")
def test_a_different_karama_counters_and_the_attempt_resumes_once():
    table = attempt(guild=["karama", "karama"]).play("choam", "declare-kull")
    assert table.refusal("guild", "cancel", card="karama-1") == "not-playable"
    table.play("guild", "cancel", card="karama-2")
    assert table.refusal("choam", "declare-kull") == "not-playable"
    table.passes("choam")
    assert (table.hand("guild"), table.hand("choam")) == ({"hajr"}, {"ix-kull-wahad"})


@rules("KULL-9")
def test_a_kull_that_is_cashed_in_blocks_nobody():
    table = attempt(choam=["kull wahad", "karama"]).play("choam", "declare-kull")
    table.play("choam", "cash-in", card="karama-2", cards=["kull wahad"]).passes("guild fremen")
    assert (table.hand("guild"), table.spice("choam")) == ({"hajr"}, 5)


@rules("KULL-14")
def test_the_fence_does_not_depend_on_who_holds_kull():
    table = Table("guild choam", hands={"guild": ["karama"], "choam": ["karama"]}).draw("hajr")
    assert table.refusal("guild", "bid", amount=6) == "cannot-fund"
    assert table.passes("guild").play("choam", "bid", amount=6).game.auction.bid == 6


@pytest.mark.parametrize(
    ("ruling", "asked"),
    [("different-karama", {"guild", "fremen"}), ("third-parties-only", {"fremen"}), ("none", set())],
)
def test_who_may_counter(ruling, asked):
    table = attempt(kull_counter=ruling).play("choam", "declare-kull")
    assert (set() if table.game.karama_blocked else table.waiting) == asked


def test_the_same_karama_saves_its_owner_from_the_block_and_buys_nothing():
    table = attempt(kull_counter="same-karama").play("choam", "declare-kull")
    table.play("guild", "cancel", card="karama-1").passes("choam")
    assert (table.hand("guild"), bool(table.game.karama_blocked), table.waiting) == (set(), False, {"guild"})


def test_custody():
    assert attempt(kull_custody="discard").play("choam", "declare-kull").passes("guild fremen").is_discarded("karama-1")


@pytest.mark.parametrize(("ruling", "barred"), [("this-card", 1), ("same-name", 1), ("all-worthless", 6)])
def test_what_a_counter_bars(ruling, barred):
    hands = {"guild": ["karama", "karama"], "choam": ["kull wahad"]}
    table = Table("guild choam", hands=hands, lots=2, rulings={"prevented-worthless": ruling}).draw("hajr", "lasgun")
    table.play("guild", "buy-with-karama", card="karama-1").play("choam", "declare-kull")
    assert len(table.play("guild", "cancel", card="karama-2").passes("choam").game.barred_worthless) == barred


@rules("KULL-1", "KULL-8")
@pytest.mark.parametrize(("ruling", "kept"), [("before", True), ("after-return", True), ("after-discard", False)])
def test_kull_against_a_conversion(ruling, kept):
    hands = {"bene-gesserit": ["kulon", "baliset"], "choam": ["kull wahad"]}
    table = Table("bene-gesserit choam", hands=hands, rulings={"kull-conversion": ruling}).draw("hajr")
    table.play("bene-gesserit", "buy-with-karama", card="kulon")
    if ruling != "before":
        assert table.refusal("choam", "declare-kull") == "not-now"
        table.passes("choam")
    table.play("choam", "declare-kull").passes("bene-gesserit")
    assert ("kulon" in table.hand("bene-gesserit")) == kept
    assert table.refusal("bene-gesserit", "buy-with-karama", card="baliset") == "karama-blocked"


@rules("KULL-5")
@pytest.mark.parametrize(("ruling", "asked"), [("no", False), ("yes", True)])
def test_choams_own_karama(ruling, asked):
    table = Table("choam guild", hands={"choam": ["karama"]}, rulings={"kull-self-target": ruling}).draw("hajr")
    assert (table.play("choam", "buy-with-karama", card="karama-1").asked == "kull") == asked


@rules("KULL-14")
def test_a_blocked_overbid_can_restart_the_auction():
    hands = {"guild": ["karama"], "choam": ["kull wahad"]}
    table = Table("guild choam", hands=hands, rulings={"overbid": "restart-auction"}).draw("hajr")
    table.play("guild", "bid", amount=9).passes("choam").play("guild", "pay-with-karama", card="karama-1")
    assert table.play("choam", "declare-kull").passes("guild").play("guild", "default").waiting == {"choam"}
