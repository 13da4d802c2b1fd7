from support.table import Table, rules

MIRROR = "richese-mirror-weapon"
FULL = ["shield-1", "shield-2", "shield-3", "shield-4"]
ARMIES = {"emperor": {"regular": 20}, "ixians": {"regular": 13, "elite": 7}}


def occupied(world, native, others="", **setup):
    """Guild stands alone on the native's homeworld."""
    forces = {"guild": {world: 1}, native: {}}
    setup = {"forces": forces, "tanks": {native: ARMIES.get(native, 20)}, "game": "basic"} | setup
    return Table(f"guild {native} {others}", modules=["homeworlds"], **setup)


def win(table, seat, amount):
    return table.skip_to("bid", seat).play(seat, "bid", amount=amount).skip_to("pay").play(seat, "pay-spice")


@rules("HWC-1", "HOM-8", "SEE-17")
def test_caladans_occupier_sees_a_lot_even_when_atreides_may_not():
    table = occupied("caladan", "atreides", "fremen", hands={"fremen": ["karama-1"]}).draw("hajr")
    table.cancel("fremen", "peek")
    assert [table.view(seat).lot and table.view(seat).lot.id for seat in ("guild", "atreides")] == ["hajr", None]


@rules("HWC-3")
def test_low_kaitain_halves_the_emperors_income():
    table = win(occupied("kaitain", "emperor", forces={}, tanks={"emperor": 16}), "guild", 3).finish()
    assert (table.spice("guild"), table.spice("emperor")) == (2, 12)


@rules("HWC-3", "HOM-8")
def test_kaitains_occupier_takes_the_rest_even_of_its_own_price_and_past_a_karama():
    table = win(occupied("kaitain", "emperor"), "guild", 3).finish()
    assert (table.spice("guild"), table.spice("emperor")) == (3, 12)
    table = win(occupied("kaitain", "emperor", hands={"guild": ["karama-1"]}), "guild", 3).cancel("guild", "income")
    assert (table.spice("guild"), table.spice("emperor")) == (3, 10)


@rules("HWC-7")
def test_giedi_primes_occupier_takes_the_bonus_or_gives_it_to_its_ally():
    def bought(**setup):
        return win(occupied("giedi-prime", "harkonnen", "fremen", **setup).draw("hajr"), "harkonnen", 1)

    allied = {"alliances": [["guild", "fremen"]]}
    assert bought().draw("lasgun").hand("guild") == {"lasgun"}
    assert bought(**allied).play("guild", "assign-bonus", faction="fremen").draw("lasgun").hand("fremen") == {"lasgun"}
    assert bought(hands={"guild": FULL}, **allied).draw("lasgun").hand("fremen") == {"lasgun"}
    assert bought(hands={"guild": FULL}).finish().hand("harkonnen") == {"hajr"}


@rules("HWC-8")
def test_the_occupier_of_ix_filters_the_row():
    table = occupied("ix", "ixians").draw("hajr", "kulon")
    assert (table.asked, table.waiting) == ("filter", {"guild"})
    assert (len(table.view("guild").prompt.cards), len(table.view("ixians").prompt.cards)) == (2, 0)


@rules("HWC-11", "INF-13")
def test_the_occupier_of_richese_picks_the_lot_and_takes_half():
    table = occupied("richese", "richese", "fremen").skip_to("announce-lot").play("richese", "announce-lot", first=True)
    assert (len(table.view("guild").prompt.cards), len(table.view("fremen").prompt.cards)) == (10, 0)
    table.play("guild", "pick-lot", card=MIRROR).play("richese", "choose-method", method="once-around")
    table.play("fremen", "bid", amount=3).passes("guild richese")
    assert (table.spice("richese"), table.spice("guild")) == (7, 6)


@rules("HWC-10", "SEMUTA-9")
def test_tupiles_occupier_and_its_ally_hold_a_fifth_card():
    hands = {"fremen": FULL}
    table = occupied("tupile", "choam", "fremen", hands=hands, alliances=[["guild", "fremen"]])
    assert len(win(table, "fremen", 1).hand("fremen")) == 5


@rules("HWC-10", "LEK-4")
def test_a_faction_that_has_lost_tupile_is_asked_to_discard_down_whatever_it_holds():
    def lost():
        setup = {"larger_hands": ["guild"], "hands": {"guild": FULL}, "until": "revival"}
        return Table("guild choam", modules=["homeworlds"], card_sets=["base"], **setup).draw("hajr")

    over = win(lost(), "guild", 1).skip_to("shed")
    assert over.refusal("guild", "shed") == "wrong-number"
    assert over.play("guild", "shed", card="hajr").hand("guild") == set(FULL)
    fits = lost().skip_to("shed")
    assert fits.refusal("guild", "shed", card="shield-1") == "wrong-number"
    assert not fits.play("guild", "shed").game.board.larger_hands
