"""CHOAM's charity, Inflation, Amal and the tech token that charity sets off."""

import pytest

from support.table import BG, SPECTATOR, position, rules


def charity(seats="choam guild emperor", **setup):
    spice = dict.fromkeys(seats.split(), 0) | setup.pop("spice", {})
    return position("charity", {seat: {} for seat in seats.split()}, spice=spice, **setup)


@rules("CHO-1", "CHA-2")
def test_choam_takes_two_a_seat_and_then_pays_the_claims():
    table = charity(spice={"emperor": 1}).stands("charity-income")
    assert (table.spice("choam"), table.waiting) == (6, {"guild", "emperor"})
    table.play("guild", "claim-charity").play("emperor", "claim-charity")
    assert [table.spice(seat) for seat in ("choam", "guild", "emperor")] == [3, 2, 2]


@rules("CHO-1")
def test_after_a_karama_the_bank_pays_and_choam_may_claim():
    table = charity(hands={"guild": ["karama-1"]}).cancel("guild", "charity-income")
    table.play("choam", "claim-charity").play("guild", "claim-charity")
    assert (table.spice("choam"), table.spice("guild")) == (2, 2)


@rules("CHO-1", "SEE-34")
def test_the_bank_pays_all_of_a_claim_that_choam_cannot_and_everybody_sees_it():
    def after_a_bribe(spice):
        table = charity(spice={"choam": spice}).stands("charity-income")
        return table.play("choam", "bribe", faction="emperor", spice=5).play("guild", "claim-charity")

    poor, richer = after_a_bribe(0), after_a_bribe(1)
    assert (poor.spice("choam"), poor.spice("guild"), richer.spice("choam")) == (1, 2, 0)
    assert SPECTATOR in poor.told_apart_by(richer)


@rules("CHO-2", "BEN-9", "HOM-3", "BRI-3")
def test_double_doubles_all_charity_but_not_a_low_homeworlds_spice():
    table = charity(f"choam {BG} guild", inflation="double", modules=["homeworlds"], tanks={"choam": 10, "guild": 16})
    table.stands("charity-income").stands("charity")
    assert table.refusal("choam", "bribe", faction="guild", spice=1) == "wrong-moment"
    table.play("guild", "claim-charity")
    assert [table.spice(seat) for seat in ("choam", BG, "guild")] == [12 + 1 - 8, 4, 4 + 1]


@rules("CHO-2")
def test_cancel_pays_nobody():
    table = charity(f"choam {BG}", inflation="cancel")
    assert (table.asked, table.spice("choam"), table.spice(BG)) == ("market", 0, 0)


@rules("CHO-2")
@pytest.mark.parametrize(
    ("stage", "side"), [("double", "cancel"), ("cancel", "double"), ("flipped-to-cancel", None), ("spent", None)]
)
def test_inflation_flips_once_and_then_leaves_for_good(stage, side):
    table = position("mentat-pause", {"choam": {}, "guild": {}}, inflation=stage, removed=["trip-to-gamont"])
    table.skip_to("market")
    shown = table.game.commerce.inflation
    assert (shown and shown.id, table.game.commerce.inflation_flipped) == (side, True)


@rules("CHO-2")
def test_a_karama_stops_only_the_placement():
    def placing():
        table = position("mentat-pause", {"choam": {}, "guild": {}}, hands={"guild": ["karama-1"]})
        return table.skip_to("inflate").play("choam", "inflate", doubles=True)

    assert placing().stands("inflation").game.commerce.inflation.id == "double"
    commerce = placing().cancel("guild", "inflation").game.commerce
    assert (commerce.inflation, commerce.inflation_flipped) == (None, False)


@rules("TEC-2")
@pytest.mark.parametrize(("claims", "income"), [("", 0), ("emperor", 2), ("emperor atreides", 2)])
def test_spice_production_pays_once_for_each_token_held_and_ignores_bene_gesserit(claims, income):
    tokens = {"guild": ["spice-production", "heighliners"]}
    table = charity(f"guild {BG} emperor atreides", modules=["tech-tokens"], tech_tokens=tokens).stands("charity")
    for seat in claims.split():
        table.play(seat, "claim-charity")
    assert table.spice("guild") == 0
    assert table.finish().spice("guild") == income


@rules("SPC-7", "SEE-2", "GEN-6")
def test_amal_takes_half_of_all_held_spice_in_private_as_a_phase_opens():
    def played(spice):
        spice, hands = {"guild": 5, "emperor": spice}, {"guild": ["ix-amal"]}
        table = charity("guild emperor fremen", spice=spice, hands=hands, card_sets=["base", "ix"], until="bidding")
        table.play("guild", "bribe", faction="fremen", spice=2).skip_to("amal")
        assert table.waiting == {"guild", "emperor", "fremen"}
        assert table.refusal("emperor", "play-amal") == "not-playable"
        return table.play("guild", "play-amal")

    table = played(8)
    assert (table.spice("guild"), table.spice("emperor"), table.is_discarded("ix-amal")) == (1, 4, True)
    assert sum(table.game.board.escrow[seat] for seat in table.game.table.seated) == 2
    assert table.told_apart_by(played(9)) == {"emperor"}
