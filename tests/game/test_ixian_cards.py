from dune_model.game.components import CARD_SETS
from support.table import Table, ids, rules

SEMUTA = "richese-semuta-drug"
ALLIED = {"alliances": [["ixians", "guild"]], "game": "basic"}


def sifted(factions="ixians guild", cards=("lasgun", "hajr", "kulon"), **setup):
    return Table(factions, **{"lots": 2} | setup).stands("filter").draw(*cards)


@rules("IXI-1", "SEE-6", "SET-5")
def test_ixians_keep_one_card_and_do_not_learn_who_gets_the_rest():
    def dealt(first, second):
        table = Table("ixians guild harkonnen", phase="setup", until="setup", game="basic")
        while table.asked != "first-card":
            if table.asked == "keep-traitor":
                seat = min(table.waiting)
                table.play(seat, "keep-traitor", leader=table.view(seat).screen.traitors.first().id)
            elif table.game.auction.sifter:
                table.draw("lasgun", "hajr", "kulon")
            else:
                table.play(None, "deal-traitor", leader=table.game.traitor_deck.first().id)
        assert ids(table.view("ixians").prompt.cards) == {"lasgun", "hajr", "kulon"}
        table.play("ixians", "keep-first-card", card="lasgun")
        return table.play(None, "share", card=first).play(None, "share", card=second).draw("baliset")

    table = dealt("hajr", "kulon")
    assert list(map(table.hand, ("ixians", "guild", "harkonnen"))) == [{"lasgun"}, {"hajr"}, {"kulon", "baliset"}]
    assert table.told_apart_by(dealt("kulon", "hajr")) == {"guild", "harkonnen"}


@rules("IXI-2", "SEE-15")
def test_the_filter_puts_one_card_back_and_hides_the_order_of_the_rest():
    def filtered(*order):
        table = sifted().play("ixians", "put-back", card="lasgun", on_top=True)
        for card in order:
            table.play(None, "shuffle-in", card=card)
        return table

    assert sifted().told_apart_by(sifted(cards=("lasgun", "hajr", "baliset"))) == {"ixians"}
    table = filtered("kulon", "hajr")
    assert (table.game.lot.id, ids(table.game.row), ids(table.game.deck.top)) == ("kulon", {"hajr"}, {"lasgun"})
    assert not table.told_apart_by(filtered("hajr", "kulon"))


@rules("IXI-2", "GEN-5")
def test_a_card_put_at_the_bottom_is_drawn_before_any_reshuffle():
    removed = sorted(ids(CARD_SETS["base"]) - {"lasgun", "hajr", "kulon"})
    table = sifted(
        "ixians harkonnen", ("lasgun", "hajr"), lots=1, card_sets=["base"], removed=removed, discard=["kulon"]
    )
    table.play("ixians", "put-back", card="lasgun").skip_to("bid").passes("ixians").play("harkonnen", "bid", amount=1)
    table.passes("ixians").play("harkonnen", "pay-spice").finish()
    assert (table.hand("harkonnen"), table.is_discarded("kulon")) == ({"lasgun", "hajr"}, True)


@rules("IXI-2")
def test_a_cancelled_filter_shows_nothing():
    table = Table("ixians guild", lots=2, hands={"guild": ["karama-1"]}).cancel("guild", "filter").draw("hajr", "kulon")
    assert (table.asked, table.game.lot.id, table.view("ixians").lot) == ("bid", "hajr", None)


@rules("IXI-8", "ATR-1")
def test_technology_swaps_one_lot_a_phase_before_atreides_looks():
    table = sifted("ixians atreides", hands={"ixians": ["baliset"]}).play("ixians", "put-back", card="lasgun")
    table.play(None, "shuffle-in", card="hajr").skip_to("technology").play("ixians", "use-technology")
    table.stands("technology").play("ixians", "swap-lot", card="baliset").stands("peek")
    assert (table.hand("ixians"), table.view("atreides").lot.id) == ({"hajr"}, "baliset")
    table.play("ixians", "bid", amount=1).passes("atreides").play("ixians", "pay-spice")
    assert table.asked == "cancel-peek"


def bought(**setup):
    table = sifted("ixians guild fremen", ("lasgun", "hajr"), lots=1, **ALLIED, **setup)
    table.play("ixians", "put-back", card="lasgun").skip_to("bid", "guild").play("guild", "bid", amount=1)
    return table.skip_to("pay").play("guild", "pay-spice").play("guild", "replace-lot")


@rules("IXI-9", "SEMUTA-3", "SEMUTA-5")
def test_the_ally_discards_face_down_and_draws_once_after_semuta():
    table = bought(extra_cards=[SEMUTA], hands={"fremen": [SEMUTA]}).stands("replacement")
    assert (table.asked, table.hand("guild"), ids(table.view("fremen").prompt.cards)) == ("semuta", set(), set())
    table.play("fremen", "play-semuta").draw("kulon")
    assert (table.hand("guild"), table.hand("fremen"), table.game.paused) == ({"kulon"}, {"hajr"}, True)


@rules("IXI-9")
def test_a_cancelled_replacement_keeps_the_card():
    assert bought(hands={"fremen": ["karama-1"]}).cancel("fremen", "replacement").finish().hand("guild") == {"hajr"}


@rules("IXI-9")
def test_a_black_market_card_can_be_replaced_and_a_cache_card_cannot():
    table = Table("richese guild ixians", alliances=ALLIED["alliances"], hands={"richese": ["kulon"]})
    table.play("richese", "offer-card", card="kulon", method="once-around").skip_to("bid")
    assert table.play("guild", "bid", amount=1).passes("ixians").asked == "replace-lot"
    table.skip_to("announce-lot").play("richese", "announce-lot", first=True)
    table.play("richese", "pick-lot", card=SEMUTA).play("richese", "choose-method", method="once-around")
    assert table.play("guild", "bid", amount=1).passes("ixians richese").asked == "cancel-filter"
