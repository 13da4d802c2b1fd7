from support.table import Table, position, rules

SEMUTA = "richese-semuta-drug"


def cashing_in(guild=(SEMUTA,), **rulings):
    hands = {"choam": ["karama", "hajr", "kulon"], "guild": list(guild)}
    table = Table("guild choam fremen", hands=hands, extra_cards=[SEMUTA], rulings=rulings).draw("lasgun")
    return table.play("choam", "cash-in", card="karama-1", cards=["hajr", "kulon"])


@rules("SEMUTA-6")
def test_every_other_seat_is_asked_whoever_holds_it():
    table = cashing_in(guild=["shield"])
    assert table.waiting == {"guild", "fremen"}
    assert table.refusal("guild", "play-semuta") == "not-playable"


@rules("SEM-1", "SEM-3", "SEMUTA-1", "SEMUTA-4")
def test_a_sole_card_is_taken_at_once_and_the_effect_still_comes_once():
    table = cashing_in().play("guild", "play-semuta")
    assert (table.hand("guild"), table.spice("choam")) == ({"karama-1"}, 8)
    assert table.is_discarded(SEMUTA)
    assert table.passes("guild fremen").spice("choam") == 8


@rules("SEM-4", "SEE-19", "SEE-33", "SEMUTA-8")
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


@rules("SEM-3", "SEMUTA-3")
def test_no_any_time_action_comes_between_the_discard_and_the_claim():
    table = cashing_in([SEMUTA, "truthtrance"])
    question = {"card": "truthtrance-1", "faction": "choam", "least": 1}
    assert table.refusal("guild", "ask-spice", **question) == "cannot-interrupt"
    table.passes("guild fremen").play("guild", "play-semuta")
    assert table.refusal("guild", "ask-spice", **question) == "cannot-interrupt"


@rules("SEM-3", "GEN-5", "SEMUTA-3")
def test_the_window_comes_before_a_reshuffle():
    hands = {"harkonnen": ["karama"], "guild": [SEMUTA]}
    rest = [card.id for card in Table("harkonnen guild", hands=hands, extra_cards=[SEMUTA]).game.deck.middle]
    table = Table("harkonnen guild", hands=hands, extra_cards=[SEMUTA], discard=rest[1:]).draw(rest[0])
    table.play("harkonnen", "buy-with-karama", card="karama-1").play("guild", "play-semuta").stands("bonus")
    assert table.hand("guild") == {"karama-1"}
    assert table.refusal(None, "draw", card="karama-1") == "not-an-option"


@rules("SEM-5", "SEMUTA-9")
def test_a_slot_that_a_high_bid_needs_is_not_free():
    hands = {"choam": ["karama", "hajr"], "guild": [SEMUTA, "shield", "shield"]}
    table = Table("guild choam fremen", hands=hands, extra_cards=[SEMUTA]).draw("lasgun").play("guild", "bid", amount=1)
    assert (
        table.play("choam", "cash-in", card="karama-1", cards=["hajr"]).refusal("guild", "play-semuta")
        == "not-playable"
    )


@rules("LEK-2", "SEMUTA-7")
def test_nobody_else_can_tell_where_it_is_or_whether_it_fits():
    def offered(guild, fremen):
        hands = {"choam": ["tleilaxu-ghola"], "guild": guild, "fremen": fremen}
        seats = {"choam": {}, "guild": {}, "fremen": {}}
        table = position("collection", seats, hands=hands, tanks={"choam": 1}, extra_cards=[SEMUTA])
        return table.play("choam", "ghola-forces", regular=1)

    shields = ["shield"] * 3
    usable = offered([SEMUTA], shields)
    for other in (offered(["hajr"], shields), offered(shields, [SEMUTA]), offered([SEMUTA, *shields], [])):
        assert usable.told_apart_by(other) <= {"guild", "fremen"}
        assert other.waiting == {"guild", "fremen"}
