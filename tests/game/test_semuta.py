from support.table import Table, rules

SEMUTA = "richese-semuta-drug"


def cashing_in(guild=(SEMUTA,), **rulings):
    hands = {"choam": ["karama", "hajr", "kulon"], "guild": list(guild)}
    table = Table("guild choam fremen", hands=hands, extra_cards=[SEMUTA], rulings=rulings).draw("lasgun")
    return table.play("choam", "cash-in", card="karama-1", cards=["hajr", "kulon"])


def test_every_other_seat_is_asked_whoever_holds_it():
    table = cashing_in(guild=["shield"])
    assert table.waiting == {"guild", "fremen"}
    assert table.refusal("guild", "play-semuta") == "not-playable"


@rules("SEM-1", "SEM-3")
def test_a_sole_card_is_taken_at_once_and_the_effect_still_comes_once():
    table = cashing_in().play("guild", "play-semuta")
    assert (table.hand("guild"), table.spice("choam")) == ({"karama-1"}, 8)
    assert table.is_discarded(SEMUTA)
    assert table.passes("guild fremen").spice("choam") == 8


@rules("SEM-4", "SEE-19", "SEE-33")
def test_hidden_faces_are_shown_only_after_the_holder_commits():
    table = cashing_in().passes("guild fremen")
    assert not table.view("guild").prompt.cards
    table.play("guild", "play-semuta")
    assert [len(table.view(seat).prompt.cards) for seat in ("guild", "fremen", None)] == [2, 0, 0]
    assert table.refusal("guild", "take", card="karama-1") == "not-an-option"
    assert table.play("guild", "take", card="kulon").hand("guild") == {"kulon"}
    assert table.is_discarded("hajr")


@rules("SEM-5")
def test_a_full_hand():
    full = [SEMUTA, "shield", "shield", "shield"]
    assert cashing_in(full).refusal("guild", "play-semuta") == "not-playable"
    assert "karama-1" in cashing_in(full, semuta_full_hand="exchange").play("guild", "play-semuta").hand("guild")


def test_there_is_no_window_in_a_game_without_it():
    table = Table("guild choam", hands={"choam": ["karama", "hajr"]}).draw("lasgun")
    assert table.play("choam", "cash-in", card="karama-1", cards=["hajr"]).spice("choam") == 5
