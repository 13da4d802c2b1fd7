"""What may happen inside a pending Karama attempt, and Kull Wahad against a promise."""

import pytest

from support.table import BG, SPECTATOR, Table, fight, ids, position, rules

CARDS = {"card_sets": ["base", "ix"], "extra_cards": ["richese-karama"]}
THIRD = "richese-karama"


def purchase(**hands):
    """The Guild attempts to buy the first of two lots."""
    hands = {"guild": ["karama-1"], "choam": ["kull wahad"]} | hands
    table = Table("guild choam harkonnen", hands=hands, lots=2, **CARDS).draw("hajr", "lasgun")
    return table.play("guild", "buy-with-karama", card="karama-1")


def exchange(table, victim, taken, given):
    table.play("harkonnen", "exchange-cards", card=THIRD, faction=victim, count=1).passes("choam")
    return table.play(None, "take-blind", card=taken).play("harkonnen", "give-back", cards=[given])


def blocked(table):
    return ids(table.view(None).karama_blocked)


@rules("KULL-2")
def test_a_blocked_karama_can_still_change_hands_and_a_cashed_one_sets_nothing_off():
    table = purchase(harkonnen=[THIRD, "shield-1"]).play("choam", "declare-kull").stands("kull")
    assert (exchange(table, "guild", "karama-1", "shield-1").hand("harkonnen"), table.asked) == ({"karama-1"}, "bid")
    table = Table("choam guild", hands={"choam": ["karama", "karama"]}, rulings={"kull-self-target": "yes"}).draw(
        "hajr"
    )
    table.play("choam", "cash-in", card="karama-1", cards=["karama-2"]).passes("choam")
    assert (table.is_discarded("karama-2"), table.asked) == (True, "bid")


@rules("KULL-3")
@pytest.mark.parametrize(("card", "hand"), [("karama-2", ["karama-1"]), ("karama-1", ["karama-1", *["shield"] * 3])])
def test_an_invalid_attempt_changes_nothing_and_opens_no_window(card, hand):
    table, untouched = (Table("choam guild", hands={"guild": hand}).draw("hajr") for _ in range(2))
    assert table.refusal("guild", "buy-with-karama", card=card)
    assert (table.told_apart_by(untouched), table.asked) == (set(), "bid")


@rules("KULL-1", "KULL-4")
def test_kull_stops_an_exchange_before_any_card_is_drawn():
    table = purchase(harkonnen=[THIRD]).play("harkonnen", "exchange-cards", card=THIRD, faction="guild", count=1)
    assert table.refusal(None, "take-blind", card="karama-1") == "not-now"
    table.play("choam", "declare-kull").stands("kull")
    assert (blocked(table), table.hand("harkonnen"), table.hand("guild")) == ({"harkonnen"}, {THIRD}, {"karama-1"})


@rules("KULL-6", "KULL-12")
def test_an_attempt_whose_card_is_taken_aborts_and_its_twin_does_not_stand_in():
    table = exchange(
        purchase(guild=["karama-1", "karama-2"], harkonnen=[THIRD, "shield-1"]), "guild", "karama-1", "shield-1"
    )
    table.passes("choam")
    assert (table.hand("guild"), table.asked, table.waiting) == ({"karama-2", "shield-1"}, "bid", {"guild"})


@rules("KULL-9", "KULL-12")
def test_a_declared_kull_that_harkonnen_takes_blocks_nobody():
    table = purchase(harkonnen=[THIRD, "shield-1"]).play("choam", "declare-kull")
    exchange(table, "choam", "ix-kull-wahad", "shield-1").stands("kull")
    assert (blocked(table), table.hand("guild")) == (set(), {"hajr"})


@rules("KULL-10")
def test_a_cash_in_stands_when_the_attempt_around_it_is_stopped():
    table = purchase(choam=["kull wahad", "karama-2", "shield-1"])
    table.play("choam", "cash-in", card="karama-2", cards=["shield-1"]).play("choam", "declare-kull").stands("kull")
    assert (blocked(table), table.spice("choam"), table.hand("choam")) == ({"guild"}, 5, set())


@rules("KULL-1", "KULL-13")
@pytest.mark.parametrize("is_stopped", [False, True])
def test_kull_on_the_karama_that_cancels_a_conversion(is_stopped):
    hands = {BG: ["kulon"], "guild": ["karama"], "choam": ["kull wahad"]}
    table = Table(f"{BG} guild choam", hands=hands).draw("hajr").play(BG, "buy-with-karama", card="kulon")
    table.cancel("guild", "conversion")
    if is_stopped:
        table.play("choam", "declare-kull").stands("kull").stands("conversion")
    else:
        table.passes("choam")
    assert table.is_discarded("kulon")
    assert (table.hand(BG), table.hand("guild")) == (({"hajr"}, {"karama-1"}) if is_stopped else (set(), set()))


def worm(**hands):
    """The Guild attempts to let a worm eat the Fremen. Harkonnen has passed on their safety already."""
    forces = {"fremen": {"red-chasm:6": 1}, "guild": {"basin:8": 1}, "choam": {}, "harkonnen": {}}
    hands = {"fremen": ["karama-1"], "guild": ["karama-2"], "choam": ["kull wahad"]} | hands
    setup = {"spice_discards": ["blow-red-chasm", "blow-old-gap"], "removed": ["thumper"], "until": "charity"}
    table = position("spice-blow", forces, hands=hands, **setup, **CARDS)
    return table.play(None, "turn-up", spice_card="shai-hulud-1").passes("harkonnen").cancel("guild", "worm-safety")


def summon(table):
    return table.play("fremen", "summon-worm", card="karama-1", territory="basin")


@rules("KULL-11", "KULL-12")
def test_a_summons_inside_an_attempt_leaves_it_and_the_passes_beneath_as_they_were():
    table = summon(worm()).passes("choam")
    assert (table.tanks("guild"), table.asked, table.view(None).prompt.about.id) == (1, "kull", "guild")
    table.play("choam", "declare-kull").stands("kull")
    assert (table.asked, table.waiting) == ("cancel-worm-safety", {"choam"})


@rules("KULL-8", "KULL-12")
def test_a_block_outlasts_a_summoned_worm_and_ends_with_the_phase():
    table = summon(worm().play("choam", "declare-kull").stands("kull")).passes("choam")
    assert (table.tanks("guild"), blocked(table), table.hand("guild")) == (1, {"guild"}, {"karama-2"})
    assert blocked(table.skip_to("nexus")) == {"guild"}
    assert blocked(table.skip_to("amal")) == set()


@rules("KULL-11")
def test_three_attempts_nest_and_each_commits_once():
    table = summon(worm(harkonnen=[THIRD])).play("choam", "declare-kull").cancel("harkonnen", "kull")
    assert [ids(table.view(seat).reserved) for seat in ("guild", "fremen", "harkonnen")] == [
        {"karama-2"},
        {"karama-1"},
        {THIRD},
    ]
    table.passes("choam choam")
    assert (table.tanks("guild"), table.tanks("fremen"), len(table.game.discard)) == (1, 1, 3)


@rules("FRE-11")
def test_no_worm_is_summoned_once_the_last_blow_is_over():
    table = position("spice-blow", {"fremen": {}, "choam": {}}, hands={"fremen": ["karama"], "choam": ["kulon"]})
    table.skip_to("market")
    assert table.refusal("fremen", "summon-worm", card="karama-1", territory="basin") == "not-an-option"


def promised_shipment():
    """One spice pays for two forces only at the Guild's own fare."""
    hands = {"emperor": ["truthtrance-1", "karama-1"], "choam": ["kull wahad"]}
    forces = {"guild": {}, "emperor": {}, "choam": {}}
    table = position("shipment", forces, game="basic", hands=hands, spice={"guild": 1}, **CARDS)
    return table.play("emperor", "ask-will-ship", card="truthtrance-1", faction="guild", least=2).play(
        "guild", "answer", yes=True
    )


@rules("KULL-15")
def test_a_promise_lapses_only_once_the_karama_against_it_has_gone_through():
    def cancelled():
        return promised_shipment().play("guild", "ship", to="arrakeen:9", regular=2).cancel("emperor", "fare")

    assert cancelled().play("choam", "declare-kull").skip_to("move").forces("guild") == {"arrakeen:9": 2}
    assert cancelled().passes("choam").passes("guild").forces("guild") == {}
    assert promised_shipment().refusal("guild", "pass") == "breaks-a-promise"


@rules("KULL-1", "KULL-8")
def test_the_block_falls_on_the_player_of_the_karama_and_not_on_the_shipper():
    table = promised_shipment().play("emperor", "ship-with-karama", card="karama-1")
    assert blocked(table.play("choam", "declare-kull").stands("kull")) == {"emperor"}


def asked_for_a_worthless_card(choam):
    hands = {"atreides": ["truthtrance-1", "karama-1"], "choam": choam}
    table = fight({"atreides": {"basin:8": 1}, "choam": {"basin:8": 1}}, hands=hands, **CARDS).skip_to("foresee")
    return table.play("atreides", "ask-will-play", card="truthtrance-1", faction="choam", kind="worthless")


@rules("KULL-15")
def test_choam_cannot_spend_its_promised_card_as_kull_and_no_power_starts_in_a_trance():
    table = asked_for_a_worthless_card(["kull wahad", "karama-2", "shield-1"])
    assert table.refusal("choam", "cash-in", card="karama-2", cards=["shield-1"]) == "cannot-interrupt"
    table.play("choam", "answer", yes=True).play("atreides", "foresee-plan", card="karama-1", faction="choam")
    assert table.refusal("choam", "declare-kull") == "not-playable"


@rules("KULL-17")
def test_rivals_see_who_attempts_what_and_never_which_card():
    def attempted(card):
        table = Table("guild choam", hands={"guild": ["karama-1", "karama-2"], "choam": ["kull wahad"]}).draw("hajr")
        return table.play("guild", "buy-with-karama", card=card)

    one, other = attempted("karama-1"), attempted("karama-2")
    assert (one.view(None).prompt.about.id, one.view(None).prompt.use.id) == ("guild", "purchase")
    assert not one.told_apart_by(other) & {"choam", SPECTATOR}
    assert "Spacing Guild may play no Karama this phase" in one.play("choam", "declare-kull").stands("kull").heard()


@rules("KULL-15")
def test_a_promise_cannot_rest_on_a_cash_in_that_is_still_pending():
    hands = {"emperor": ["truthtrance-1"], "choam": ["karama-1", "shield-1"]}
    setup = {"hands": hands, "spice": {"choam": 0}, "rulings": {"kull-self-target": "yes"}}
    table = position("shipment", {"choam": {}, "emperor": {}}, **setup, **CARDS)
    table.play("choam", "cash-in", card="karama-1", cards=["shield-1"])
    table.play("emperor", "ask-will-ship", card="truthtrance-1", faction="choam", least=1)
    assert table.refusal("choam", "answer", yes=True) == "breaks-a-promise"


@rules("KULL-2", "KULL-8")
def test_a_blocked_faction_may_trade_its_karama_in_the_market():
    hands = {"guild": ["karama-1"], "choam": ["kull wahad", "shield-1"]}
    table = Table("guild choam", hands=hands, alliances=[["guild", "choam"]]).draw("hajr")
    table.play("guild", "buy-with-karama", card="karama-1").play("choam", "declare-kull").skip_to("market")
    assert blocked(table) == {"guild"}
    table.play("choam", "offer-trade", card="shield-1").play("guild", "accept-trade", card="karama-1")
    assert (table.hand("choam"), table.hand("guild")) == ({"karama-1"}, {"shield-1"})


@rules("KULL-17")
def test_all_see_the_innermost_attempt_under_a_number_of_its_own():
    def seen():
        (attempt,) = {table.view(seat).attempt for seat in ("guild", "choam", None)}
        return attempt.number, attempt.use and attempt.use.id

    table = Table("guild choam", hands={"guild": ["karama-1", "karama-2"], "choam": ["kull wahad"]}).draw("hajr")
    assert seen() == (0, None)
    table.play("guild", "buy-with-karama", card="karama-1").play("choam", "declare-kull")
    assert seen() == (1, "purchase")
    table.play("guild", "cancel", card="karama-2")
    assert seen() == (2, "cancel-kull")
    table.passes("choam")
    assert seen() == (0, None)


@rules("KULL-17", "KAR-3")
def test_all_see_whose_shipment_a_karama_is_for():
    seats = {"emperor": {}, "guild": {}, "choam": {}}
    table = position("shipment", seats, hands={"guild": ["karama-1"]}, card_sets=["base", "ix"])
    attempt = table.skip_to("ship").play("guild", "ship-with-karama", card="karama-1").view(None).attempt
    assert (attempt.by.id, attempt.recipient.id) == ("guild", "emperor")


@rules("KULL-2")
def test_a_blocked_faction_may_send_its_karama_away_with_distrans():
    distrans = "richese-distrans"
    hands = {"guild": ["karama-1", distrans], "choam": ["kull wahad"]}
    table = Table("guild choam", hands=hands, extra_cards=[distrans]).draw("hajr")
    table.play("guild", "buy-with-karama", card="karama-1").play("choam", "declare-kull").stands("kull")
    table.play("guild", "play-distrans", card="karama-1", faction="choam")
    assert (table.hand("choam"), table.asked) == ({"karama-1"}, "bid")


@rules("KULL-9")
def test_a_countered_kull_is_kept_and_cannot_meet_the_next_attempt():
    table = purchase(harkonnen=[THIRD], guild=["karama-1", "karama-2"]).play("choam", "declare-kull")
    table.play("harkonnen", "cancel", card=THIRD).passes("choam")
    assert (table.hand("guild"), table.hand("choam")) == ({"karama-2", "hajr"}, {"ix-kull-wahad"})
    table.play("guild", "buy-with-karama", card="karama-2")
    assert table.refusal("choam", "declare-kull") == "not-playable"


@rules("KULL-12")
def test_an_exchange_lifts_no_block():
    table = purchase(harkonnen=[THIRD, "shield-1"]).play("choam", "declare-kull").stands("kull")
    assert blocked(exchange(table, "guild", "karama-1", "karama-1")) == {"guild"}
    assert table.refusal("guild", "buy-with-karama", card="karama-1") == "karama-blocked"


@rules("KULL-15", "TRU-2")
def test_bene_gesserit_cannot_convert_the_worthless_card_that_it_has_promised():
    hands = {"atreides": ["truthtrance-1"], BG: ["kulon"]}
    table = fight({"atreides": {"basin:8": 1}, BG: {"basin:8": 1}}, hands=hands).skip_to("prescience")
    table.play("atreides", "ask-will-play", card="truthtrance-1", faction=BG, kind="worthless")
    table.play(BG, "answer", yes=True).play("atreides", "use-prescience", element="dial")
    assert table.refusal(BG, "cancel", card="kulon") == "breaks-a-promise"
