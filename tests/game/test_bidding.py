from dune_model.game.components import CARD_SETS, Card
from dune_model.game.setups import read_cards_in_play
from support.table import Table, rules

FULL = ["shield-1", "shield-2", "shield-3", "shield-4"]


@rules("DCK-1")
def test_deck_sizes():
    sets = [["base"], ["base", "choam-richese"], ["base", "ix"], ["base", "ix", "choam-richese"], list(CARD_SETS)]
    assert [len(read_cards_in_play({"card-sets": chosen})) for chosen in sets] == [33, 35, 47, 47, 50]
    assert len(Card) == 64


@rules("BID-1", "BID-2", "GEN-4")
def test_a_full_hand_gets_no_lot_and_no_turn():
    table = Table("guild fremen ecaz", hands={"guild": FULL}, lots=6).draw("lasgun", "hajr")
    assert table.waiting == {"fremen"}
    assert table.view(None).row_size == 1


@rules("BID-4", "BID-5", "BID-6", "BID-7")
def test_a_pass_does_not_bar_a_later_raise_and_the_opener_rotates():
    table = Table("guild fremen ecaz", lots=2).draw("lasgun", "hajr")
    table.passes("guild").play("fremen", "bid", amount=1).passes("ecaz")
    assert table.refusal("guild", "bid", amount=1) == "bid-too-low"
    assert table.refusal("guild", "bid", amount=6) == "cannot-fund"
    table.play("guild", "bid", amount=5).passes("fremen ecaz").play("guild", "pay-spice")
    assert (table.hand("guild"), table.spice("guild"), table.waiting) == ({"lasgun"}, 0, {"fremen"})


@rules("BID-8")
def test_unsold_lots_go_back_in_order():
    table = Table("guild fremen", lots=2, deck=["lasgun", "hajr", "kulon"]).draw("lasgun", "hajr")
    table.passes("guild fremen")
    assert [card.id for card in reversed(table.game.deck.top.items)] == ["lasgun", "hajr", "kulon"]
    assert not table.waiting


@rules("EMP-1", "KAR-2")
def test_the_emperor_is_paid_unless_it_buys_or_is_cancelled():
    def sold(buyer):
        table = Table(f"{buyer} {'guild' if buyer == 'emperor' else 'emperor'}", hands={"guild": ["karama"]})
        return table.draw("hajr").play(buyer, "bid", amount=2).passes(*table.waiting).play(buyer, "pay-spice")

    assert sold("emperor").spice("emperor") == 8
    assert sold("guild").passes("guild").spice("emperor") == 12
    cancelled = sold("guild").play("guild", "cancel", card="karama-1")
    assert (cancelled.spice("emperor"), cancelled.spice("guild"), cancelled.hand("guild")) == (10, 3, {"hajr"})


@rules("ATR-1", "BID-3", "SEE-17")
def test_only_atreides_sees_the_lot_and_only_if_not_cancelled():
    table = Table("guild atreides", hands={"guild": ["karama"]}).draw("hajr")
    assert table.view("atreides").lot is None
    table.passes("guild")
    assert [table.view(seat).lot for seat in ("atreides", "guild", None)] == [Card.HAJR, None, None]
    table = Table("guild atreides", hands={"guild": ["karama"]}).draw("hajr").play("guild", "cancel", card="karama-1")
    assert (table.view("atreides").lot, table.waiting) == (None, {"guild"})


@rules("HAR-2", "KAR-5")
def test_harkonnen_draws_a_bonus_after_a_karama_purchase_too():
    table = Table("guild harkonnen", hands={"harkonnen": ["karama"]}).draw("hajr")
    table.play("harkonnen", "buy-with-karama", card="karama-1").passes("guild").draw("lasgun")
    assert (table.hand("harkonnen"), table.spice("harkonnen")) == ({"hajr", "lasgun"}, 10)


@rules("KAR-5")
def test_a_karama_purchase_needs_room_before_the_card_leaves():
    table = Table("guild fremen", hands={"fremen": [*FULL[:3], "karama"]}).draw("hajr")
    assert table.refusal("fremen", "buy-with-karama", card="karama-1") == "no-such-use"


@rules("KAR-4")
def test_an_overbid_must_be_paid_with_its_karama():
    table = Table("guild emperor", hands={"guild": ["karama"]}).draw("hajr").play("guild", "bid", amount=9)
    assert table.passes("emperor").refusal("guild", "pay-spice") == "cannot-fund"
    assert table.refusal("guild", "default") == "can-pay"
    table.play("guild", "pay-with-karama", card="karama-1")
    assert (table.hand("guild"), table.spice("guild"), table.spice("emperor")) == ({"hajr"}, 5, 10)


@rules("BEN-10")
def test_a_winner_whose_conversion_is_cancelled_defaults_and_is_left_out():
    table = Table("bene-gesserit guild", hands={"bene-gesserit": ["kulon"], "guild": ["karama"]}).draw("hajr")
    table.play("bene-gesserit", "bid", amount=9).passes("guild").play("bene-gesserit", "pay-with-karama", card="kulon")
    assert table.play("guild", "cancel", card="karama-1").is_discarded("kulon")
    table.play("bene-gesserit", "default").play("guild", "bid", amount=1).play("guild", "pay-spice")
    assert table.hand("guild") == {"hajr"}


@rules("GEN-7", "KAR-6")
def test_the_basic_game_has_no_conversion_or_cash_in():
    hands = {"bene-gesserit": ["kulon"], "choam": ["karama", "hajr"]}
    table = Table("bene-gesserit choam", game="basic", hands=hands).draw("lasgun")
    assert table.refusal("bene-gesserit", "buy-with-karama", card="kulon") == "not-an-option"
    assert table.refusal("choam", "cash-in", card="karama-1", cards=["hajr"]) == "no-such-use"


@rules("CHO-10")
def test_the_cash_in_pays_three_a_card_once_a_game():
    table = Table("guild choam", hands={"choam": ["karama", "karama", "hajr", "kulon", "lasgun"]}).draw("stunner")
    assert table.refusal("choam", "cash-in", card="karama-1", cards=["karama-1"]) == "not-an-option"
    table.play("choam", "cash-in", card="karama-1", cards=["hajr", "kulon"])
    assert (table.spice("choam"), table.waiting) == (8, {"guild"})
    assert table.refusal("choam", "cash-in", card="karama-2", cards=["lasgun"]) == "no-such-use"


@rules("BID-4", "STO-7")
def test_the_first_player_opens():
    assert Table("guild fremen emperor", storm=4).draw("hajr").waiting == {"emperor"}


@rules("GEN-5")
def test_an_empty_deck_is_remade_from_the_discards_and_then_runs_out():
    others = [card.id for card in CARD_SETS["base"] if card is not Card.HAJR]
    table = Table("guild fremen", card_sets=["base"], lots=2, removed=others, discard=["hajr"]).draw("hajr")
    view = table.view(None)
    assert (view.deck_size, view.discard_size, view.row_size, table.waiting) == (0, 0, 0, {"guild"})


@rules("ALL-4", "BID-6")
def test_an_ally_pays_part_of_a_bid_and_cannot_take_it_back():
    table = Table("guild fremen emperor", alliances=[["guild", "fremen"]]).draw("hajr")
    assert table.refusal("emperor", "pledge", spice=1) == "not-an-option"
    assert table.play("fremen", "pledge", spice=2).refusal("guild", "bid", amount=8) == "cannot-fund"
    assert table.play("guild", "bid", amount=6).refusal("fremen", "pledge", spice=0) == "backs-a-price"
    assert table.refusal("guild", "bribe", faction="emperor", spice=2) == "not-an-option"
    table.passes("fremen emperor").play("guild", "pay-spice").finish()
    assert [table.spice(seat) for seat in ("guild", "fremen", "emperor")] == [1, 1, 16]
